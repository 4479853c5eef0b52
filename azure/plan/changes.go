package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// The types of change, which are a part of each ID.
const (
	upgradeChange = "upgrade"
	rollChange    = "roll"
	resizeChange  = "resize"
	replaceChange = "replace"
	imageChange   = "image"
)

// AwaitedTurn is what a cluster waits for in a rollout that is going well. Each new message would cost every waiting cluster
// a write, so this one names no other cluster, and stays the same from an edit until its turn.
const AwaitedTurn = "its turn"

// changes is what a pass has found of one object's upgrades, rolls, replacements and node image upgrades.
type changes struct {
	list []infrav1.Change
	// compared is set once the object's manifest has been compared with Azure, so that the list is complete.
	compared bool
	// wait says what the list waits for. It has no reason if the changes may begin.
	wait Result
}

// upgradeWaits reports whether one of the changes that wait is an upgrade.
func (c changes) upgradeWaits() bool {
	return slices.ContainsFunc(c.list, func(change infrav1.Change) bool { return change.Version != "" && !change.Begun })
}

// newChange returns a change of a pool or, with no pool's name, of the control plane. values are what it leads to.
func newChange(pool, changeType string, values any, format string, args ...any) infrav1.Change {
	return infrav1.Change{ID: pool + "/" + changeType + "/" + resource.Hash(resource.JSON(values)), Description: fmt.Sprintf(format, args...)}
}

// upgradeTo returns no change unless a version is above the running one.
func upgradeTo(version, running, pool, subject string) []infrav1.Change {
	if running == "" || !render.Newer(version, running) {
		return nil
	}
	change := newChange(pool, upgradeChange, version, "the upgrade of %s to v%s", subject, version)
	change.Version = "v" + version
	return []infrav1.Change{change}
}

// rolledPaths returns the entries of rollPaths at or below which a write changes something.
func rolledPaths(changed, rollPaths []string) (rolled []string) {
	for _, path := range rollPaths {
		within := func(other string) bool { return resource.Within(other, path) }
		if slices.ContainsFunc(changed, within) && !resource.WithinAny(path, rolled) {
			rolled = append(rolled, path)
		}
	}
	return rolled
}

// rollOf returns no change unless a write changes some of the paths for which AKS rolls Nodes.
func rollOf(r resource.Resource, rolled []string, pool, subject string) []infrav1.Change {
	if len(rolled) == 0 {
		return nil
	}
	names := make([]string, len(rolled))
	for i, path := range rolled {
		names[i] = resource.Dotted(path)
	}
	values := []any{rolled, r.Declared().Only(rolled...)}
	return []infrav1.Change{newChange(pool, rollChange, values, "the roll of %s for %s", subject, strings.Join(names, ", "))}
}

// hasWindowOrRollout reports whether the cluster has a change window or belongs to a rollout.
func hasWindowOrRollout(m render.Manifests) bool {
	return m.ControlPlane != nil && (m.ControlPlane.Spec.ChangeWindow != nil || len(m.Rollouts) > 0)
}

// mayBegin notes changes of the object, and reports whether they may begin. An object's changes begin together or not at all, as
// one write can carry several of them.
func (o *owner) mayBegin(found ...infrav1.Change) bool {
	c := &o.changes
	for _, change := range found {
		if !slices.ContainsFunc(c.list, func(other infrav1.Change) bool { return other.ID == change.ID }) {
			c.list = append(c.list, change)
		}
	}
	if len(c.list) == 0 {
		return true
	}
	window := o.ChangeWindow(o.Now)
	o.recheck(window.Until.Sub(o.Now))
	c.wait = cmp.Or(o.awaitedTurn(window), o.awaitedWindow(window))
	if bypass := o.BypassUntil(); c.wait.Reason != "" && bypass.After(o.Now) {
		o.recheck(bypass.Sub(o.Now))
		c.wait, o.bypassed = Result{}, append(o.bypassed, found...)
	}
	for i := range c.list {
		c.list[i].Begun = c.wait.Reason == ""
	}
	return c.wait.Reason == ""
}

// awaitedTurn says what the object's changes wait for in the cluster's rollout.
func (o *owner) awaitedTurn(window render.Window) Result {
	if len(o.Rollouts) == 0 {
		return Result{}
	}
	what, rollout := describeChanges(o.changes.list), o.Rollouts[0]
	status := rollout.StatusOf(o.Key.Name)
	switch {
	case len(o.Rollouts) > 1:
		return Waiting(infrav1.WaitingForRolloutReason, "%s until only one rollout selects this Cluster: change a selector of AzureRollout %s or %s",
			what, rollout.Name, o.Rollouts[1].Name)
	case !slices.ContainsFunc(o.changes.list, func(change infrav1.Change) bool { return !slices.Contains(status.Allowed, change.ID) }):
		return Result{}
	case status.WaitingFor == "" && !window.Open:
		return Result{}
	}
	stage := render.StageOf(rollout, o.Cluster).Name
	return Waiting(infrav1.WaitingForRolloutReason, "%s, in stage %s of AzureRollout %s, for %s", what, stage, rollout.Name, cmp.Or(status.WaitingFor, AwaitedTurn))
}

func (o *owner) awaitedWindow(window render.Window) Result {
	if window.Open {
		return Result{}
	}
	return Waiting(infrav1.WaitingForChangeWindowReason, "%s for %s", describeChanges(o.changes.list), describeWindow(window))
}

// describeChanges begins a sentence on what some changes wait for.
func describeChanges(list []infrav1.Change) string {
	descriptions := make([]string, len(list))
	for i, change := range list {
		descriptions[i] = change.Description
	}
	if len(list) == 1 {
		return descriptions[0] + " waits"
	}
	return lifecycle.Some(descriptions, " and ") + " wait"
}

// describeWindow names a closed window.
func describeWindow(window render.Window) string {
	if window.Until.IsZero() {
		return "the change window, which never opens: correct the control plane's spec.changeWindow"
	}
	return "the change window, which opens on " + window.Until.Format("Mon 2006-01-02 at 15:04 MST")
}

// withPinned leaves some paths of a resource as they are, and returns the drift in those.
func withPinned(in lifecycle.Input, paths []string, drift []lifecycle.Drift) (lifecycle.Input, []lifecycle.Drift) {
	in.Resource.Pinned = slices.Concat(in.Resource.Pinned, paths)
	return in, slices.DeleteFunc(drift, func(d lifecycle.Drift) bool { return !resource.WithinAny(d.Path, paths) })
}

// finalVersion is the version at which the control plane's upgrades end. Under a ClusterClass, Cluster API passes the topology's
// version on a moment later, or in several steps.
func finalVersion(m render.Manifests) string {
	return render.Newest(m.ControlPlane.Spec.Version, m.Cluster.Spec.Topology.Version)
}

// withDrift adds the drift in what withPinned has pinned to a resource's state.
func withDrift(state lifecycle.State, drift []lifecycle.Drift) lifecycle.State {
	state.Drift = slices.Concat(state.Drift, drift)
	return state
}

// awaitsWindowOrRollout reports whether an object only waits for its change window or its rollout.
func (r Result) awaitsWindowOrRollout() bool {
	return r.Reason == infrav1.WaitingForRolloutReason || r.Reason == infrav1.WaitingForChangeWindowReason
}
