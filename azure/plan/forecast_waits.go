package plan

import (
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// AwaitedUnpause is what every change to a paused object waits for.
const AwaitedUnpause = "the end of the pause"

// Intent is a write or a deletion that an edit calls for. Before is nil for a creation, and After for a deletion.
type Intent struct {
	Before, After *Declared
	// Replaces and UpgradesTo say what the edit does to an agent pool, and Operations what else it brings.
	Replaces   bool
	UpgradesTo string
	Operations Operations

	// WaitsFor is filled in by Defer, as is the rest.
	WaitsFor string
	// IsHeld is set if that is a change window or a rollout. Of the settings, only those within the paths Held then wait.
	IsHeld bool
	Held   []string
	// GoesAhead names what else does not wait then, such as a stop.
	GoesAhead []string
}

func (i *Intent) subject() *Declared {
	if i.After != nil {
		return i.After
	}
	return i.Before
}

// Defer says which intents wait for the end of a pause or a stop, directly or through another that they must follow, and
// which wait for a change window or a rollout.
func (f Forecast) Defer(intents []*Intent, after render.Manifests) {
	inForce := Snapshot{Manifests: after}
	if after.Cluster == nil {
		inForce.Manifests = f.Before
	}
	stopped := after.Cluster != nil && after.ControlPlane != nil && f.staysStopped(after)
	for _, i := range intents {
		r := i.subject()
		o, _ := objectIn(after, r.Owner)
		if o == nil {
			o, _ = objectIn(f.Before, r.Owner)
		}
		switch {
		case o != nil && inForce.Pauses(o):
			i.WaitsFor = AwaitedUnpause
		case stopped && needsRunning(i, resource.Canonical(after.ClusterID())):
			i.WaitsFor = awaitedStart
		}
	}
	for spreading := true; spreading; {
		spreading = false
		for _, i := range intents {
			for _, other := range intents {
				if i.WaitsFor == "" && other.WaitsFor != "" && i.follows(other) {
					i.WaitsFor, spreading = other.WaitsFor, true
				}
			}
		}
	}
	f.markWaitingChanges(intents, after)
}

// needsRunning is true of what AKS refuses for a stopped cluster.
func needsRunning(i *Intent, cluster string) bool {
	r := i.subject()
	grants := i.After != nil && kinds.GrantOf(r.Object) != ""
	return r.Key == cluster || resource.ParentOf(r.Object) == cluster && !grants
}

// follows reports whether an intent waits for another: a write for what it refers to, and a deletion for what uses it.
func (i *Intent) follows(other *Intent) bool {
	refersTo := func(r *Declared, key string) bool {
		return r != nil && slices.ContainsFunc(slices.Concat(r.Declared().References(), r.After), func(id string) bool { return resource.Within(resource.Canonical(id), key) })
	}
	r, isCluster := i.subject(), kinds.Of(other.subject().Object) == kinds.Cluster
	switch {
	case i.After != nil:
		// AKS makes an add-on's identity when it turns the add-on on.
		awaitsAddon := isCluster && i.Before == nil && strings.HasPrefix(render.GrantIn(r.Object), "add-on ")
		return other.After != nil && r.Owner == other.After.Owner && (refersTo(r, other.After.Key) || awaitsAddon)
	case isCluster && kinds.Of(r.Object).RemovedLast && render.GrantIn(r.Object) == "":
		return true
	}
	return refersTo(other.Before, r.Key) || kinds.Of(r.Object).Content && other.After == nil && resource.ParentOf(r.Object) == other.Before.Key
}

// staysStopped reports whether the cluster is stopped, and the edit does not start it.
func (f Forecast) staysStopped(after render.Manifests) bool {
	var o Operations
	if after.ControlPlane.Spec.Management.Mode != infrav1.ModeObserve {
		o.changePower(f.clusterPowerBefore(), after.ClusterPower(f.Now), true)
	}
	return f.wasStopped() && !o.Starts
}
