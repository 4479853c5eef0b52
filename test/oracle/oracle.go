// Package oracle judges what programs did to Azure by what users asked for. It hears of the manifests, of what
// people did in the portal and of Azure's request log, and works out for itself who owns each resource. It imports
// nothing of the product, and reads neither its records nor its tags.
//
// It finds these faults:
//   - a DELETE that the resource's owner did not ask for, or that takes along what is not the caller's to delete;
//   - any other write to a resource that the caller does not own, or the creation of one that it does not declare;
//   - a setting that moved though no writer declares it, and a resource that vanished with no DELETE.
//
// Programs act late, so what a user has taken back stays in force until Rest.
package oracle

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// Lag is how long a manager may take from seeing something to handing ASO a write, or sending a DELETE.
const Lag = 5 * time.Second

// Oracle watches over the resources of one sequence of steps. IDs are in lower case.
type Oracle struct {
	// Deletes and Puts count the requests that were judged, and Compared the resources whose settings were, after a write.
	Deletes, Puts, Compared int

	// manifests has the versions in force of each Cluster, by ClientID, the latest last.
	manifests map[string][]version
	resources map[string]*resource
	faults    []string
}

type version struct {
	Cluster
	// superseded is zero for the latest.
	superseded time.Time
}

// New returns an oracle that knows of no resource.
func New() *Oracle {
	return &Oracle{manifests: map[string][]version{}, resources: map[string]*resource{}}
}

// Faults returns what has been found so far.
func (o *Oracle) Faults() []string { return o.faults }

func (o *Oracle) fault(format string, args ...any) {
	o.faults = append(o.faults, fmt.Sprintf(format, args...))
}

// Existing returns the IDs of the resources that should exist, parents first.
func (o *Oracle) Existing() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o.resources)), func(id string) bool { return !o.resources[id].exists })
}

// Declare takes a Cluster's manifests as they are from now on.
func (o *Oracle) Declare(c Cluster, now time.Time) {
	versions := o.manifests[c.ClientID]
	if len(versions) > 0 {
		last := &versions[len(versions)-1]
		last.superseded = now
		for id, r := range o.resources {
			before := last.takeovers(id)
			if slices.ContainsFunc(c.takeovers(id), func(place string) bool { return !slices.Contains(before, place) }) {
				r.askedAgain[c.ClientID] = now
			}
		}
	}
	o.manifests[c.ClientID] = append(versions, version{Cluster: c})
}

// Planted says that a person has made a resource. capzCluster is the Cluster whose CAPZ tag covers it, if any.
func (o *Oracle) Planted(id, capzCluster string, now time.Time) {
	o.create(id, person, now).capzCluster = capzCluster
	o.Edited(id, now)
}

// Edited says that a person has changed a resource. A write that is under way may undo that.
func (o *Oracle) Edited(id string, now time.Time) {
	if r := o.resources[id]; r != nil {
		r.edited = now
		r.noteWrite(person, now)
	}
}

// Wiped says that a person has replaced all of a resource's tags.
func (o *Oracle) Wiped(id string, now time.Time) {
	o.Edited(id, now)
	for other, r := range o.resources {
		if other == id || isSubnet(other) && parentOf(other) == id {
			r.forgetTakeover(now)
		}
	}
}

// Rest says that ASO had no write in hand at a moment, and that Judge and Compare have been called since. What was
// taken back more than Lag before then loses its force.
func (o *Oracle) Rest(moment time.Time) {
	horizon := moment.Add(-Lag)
	o.takeOver()
	for who, versions := range o.manifests {
		o.manifests[who] = slices.DeleteFunc(versions, func(v version) bool { return !v.superseded.IsZero() && v.superseded.Before(horizon) })
	}
	for id, r := range o.resources {
		if r.created.Before(horizon) {
			r.created = time.Time{}
		}
		if r.edited.Before(horizon) {
			r.edited = time.Time{}
		}
		if r.lastWrite.Before(horizon) {
			o.settleOwner(id, r)
		}
		maps.DeleteFunc(r.owners, func(who string, _ *ownership) bool {
			return !o.anyVersion(who, func(c Cluster) bool {
				return slices.ContainsFunc(c.Objects, func(object Object) bool { return object.names(id) })
			})
		})
	}
}

func (o *Oracle) anyVersion(who string, test func(Cluster) bool) bool {
	return slices.ContainsFunc(o.manifests[who], func(v version) bool { return test(v.Cluster) })
}

func (o *Oracle) everyVersion(who string, test func(Cluster) bool) bool {
	return !o.anyVersion(who, func(c Cluster) bool { return !test(c) })
}

func (o *Oracle) latest(who string) Cluster {
	if versions := o.manifests[who]; len(versions) > 0 {
		return versions[len(versions)-1].Cluster
	}
	return Cluster{}
}

func (o *Oracle) nameOf(who string) string {
	c := o.latest(who)
	return fmt.Sprintf("%s in management cluster %d (client %.8s)", c.key(), c.ManagementCluster, who)
}

func parentOf(id string) string { return path.Dir(path.Dir(id)) }

func typeOf(id string) string { return path.Base(path.Dir(id)) }

func isSubnet(id string) bool { return typeOf(id) == "subnets" }

func isUnder(id, parent string) bool { return strings.HasPrefix(id, parent+"/") }

// short leaves out the subscription, the group and the provider.
func short(id string) string {
	if _, rest, found := strings.Cut(id, "/providers/"); found {
		_, rest, _ = strings.Cut(rest, "/")
		return rest
	}
	return "the resource group"
}
