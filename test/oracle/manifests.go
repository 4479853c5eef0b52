package oracle

import (
	"cmp"
	"slices"
)

// Cluster is what a user has said in one application of a Cluster's manifests. The oracle keeps it, so it must not
// be changed after Declare.
type Cluster struct {
	// ClientID is the principal that it signs in as. No other Cluster has it, so it tells whose a request is.
	ClientID string
	// ManagementCluster, Namespace and Name say where it was applied.
	ManagementCluster int
	Namespace, Name   string
	// Recover is the annotation on the Cluster.
	Recover bool
	// ControlPlane is what its pools fall back on.
	ControlPlane Management
	// Disturbed says that a slip may have cost it its hold on a resource, so others need not give way to it.
	Disturbed bool
	// Objects are those that still exist.
	Objects []Object
}

// Management is an object's spec.management and its recover annotation.
type Management struct {
	Mode, OnDelete string
	Recover        bool
}

// The values of Management's fields.
const (
	Adopt   = "Adopt"
	Observe = "Observe"

	Delete = "Delete"
	Orphan = "Orphan"
	Hold   = "Hold"
)

// Object is a control plane, an AzureCluster or a pool.
type Object struct {
	// Name is never used twice in a Cluster.
	Name string
	Pool bool
	Management
	// Deleted says that the user has deleted it, or what it belongs to.
	Deleted bool
	// Replaced says that its Cluster refers to another object in its place.
	Replaced bool
	// Declares maps the ID of each resource, in lower case, to the dotted paths of the settings that are declared.
	Declares map[string][]string
	// Dropped are the IDs that it once declared.
	Dropped []string
}

func (c Cluster) key() string { return c.Namespace + "/" + c.Name }

func (o Object) declares(id string) bool {
	_, declared := o.Declares[id]
	return declared
}

func (o Object) names(id string) bool { return o.declares(id) || slices.Contains(o.Dropped, id) }

// effective returns an object's management with what it inherits.
func (c Cluster) effective(o Object) Management {
	m := o.Management
	if o.Pool {
		m = Management{cmp.Or(m.Mode, c.ControlPlane.Mode), cmp.Or(m.OnDelete, c.ControlPlane.OnDelete), m.Recover || c.ControlPlane.Recover}
	}
	m.Recover = m.Recover || c.Recover
	return m
}

// has reports whether an object that may write to Azure passes a test.
func (c Cluster) has(test func(Object, Management) bool) bool {
	return slices.ContainsFunc(c.Objects, func(o Object) bool {
		m := c.effective(o)
		return m.Mode != Observe && test(o, m)
	})
}

// keeps reports whether an object that the user has not deleted declares a resource.
func (c Cluster) keeps(id string) bool {
	return slices.ContainsFunc(c.Objects, func(o Object) bool { return !o.Deleted && !o.Replaced && o.declares(id) })
}

// asksToDelete reports whether the user has asked for a resource to go, if it is this Cluster's.
func (c Cluster) asksToDelete(id string, adopted bool) bool {
	handedOver := slices.ContainsFunc(c.Objects, func(o Object) bool { return !o.Replaced && o.declares(id) })
	return !c.keeps(id) && c.has(func(o Object, m Management) bool {
		switch {
		case slices.Contains(o.Dropped, id):
			return !adopted || m.OnDelete == Delete
		case !o.Deleted || !o.declares(id) || o.Replaced && handedOver:
			return false
		case m.OnDelete != "":
			return m.OnDelete == Delete
		}
		// A pool that was added to an adopted cluster is not itself adopted.
		return !adopted && (m.Mode != Adopt || o.Pool)
	})
}

// takeovers names each place where the manifests ask to take a resource over.
func (c Cluster) takeovers(id string) []string {
	var places []string
	for _, o := range c.Objects {
		m := c.effective(o)
		for place, asks := range map[string]bool{
			"mode": m.Mode == Adopt, "annotation": o.Recover, "Cluster": c.Recover, "control plane": o.Pool && c.ControlPlane.Recover,
		} {
			if asks && m.Mode != Observe && o.declares(id) {
				places = append(places, o.Name+" "+place)
			}
		}
	}
	return places
}
