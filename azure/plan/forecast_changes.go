package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// markWaitingChanges says which intents wait for a change window or a rollout, wholly or in part.
func (f Forecast) markWaitingChanges(intents []*Intent, after render.Manifests) {
	if after.Cluster == nil || f.Before.ControlPlane == nil || !hasWindowOrRollout(after) {
		return
	}
	upgrade := upgradeTo(render.Newest(after.ControlPlane.Spec.Version), f.Version(), "", "the control plane")
	upgradeAwaits := f.awaited(after, upgrade)
	for _, i := range intents {
		if i.WaitsFor != "" || i.After == nil || i.After.ReadOnly || f.IsForeign(i.After) {
			continue
		}
		// Cluster API passes nothing on to a topology's pools during an upgrade, even one that only waits.
		entry, _ := after.TopologyEntry(orEmpty(i.After.Pool))
		frozen := entry != nil && upgradeAwaits != ""
		switch exists := i.Before != nil && (!i.Before.ReadOnly || f.IsOurs(i.After)); {
		case !exists && frozen:
			i.WaitsFor = "the cluster's upgrade, as Cluster API creates no pool until that is over"
		case !exists:
		case i.After.Pool != nil:
			f.markWaitingPool(i, after)
			if waiting := pathsOutside(f.changedPaths(i, after), []string{"/count"}); frozen && len(waiting) > 0 {
				i.WaitsFor, i.IsHeld, i.Held = upgradeAwaits, true, waiting
				i.GoesAhead = slices.DeleteFunc(i.GoesAhead, func(part string) bool { return part != "count" })
			}
		case i.After.Key == resource.Canonical(after.ClusterID()):
			changed := f.changedPaths(i, after)
			rolled := rolledPaths(changed, render.ClusterRollPaths)
			roll := rollOf(i.After.Resource, rolled, "", "every pool")
			longTerm := f.Before.ControlPlane.Spec.SupportPlan == infrav1.LongTermSupport
			i.await(f.awaited(after, slices.Concat(upgrade, roll)), waitingClusterPaths(rolled, changed, upgrade != nil, longTerm))
		}
	}
	f.markWaitingSubnets(intents)
}

// markWaitingSubnets has the deletion of a subnet, and of the roles on it, wait for the replacement of a pool that is still in it.
func (f Forecast) markWaitingSubnets(intents []*Intent) {
	for _, pool := range intents {
		if !pool.Replaces || !pool.IsHeld {
			continue
		}
		nodes, pods := render.PoolSubnets(f.Before, *pool.Before.Pool)
		for _, subnet := range []string{nodes, pods} {
			for _, i := range intents {
				if subnet != "" && i.After == nil && resource.Within(i.Before.Key, resource.Canonical(subnet)) {
					i.WaitsFor = cmp.Or(i.WaitsFor, pool.WaitsFor)
				}
			}
		}
	}
}

func (f Forecast) markWaitingPool(i *Intent, after render.Manifests) {
	name, changed := i.After.Pool.Name(), f.changedPaths(i, after)
	found := upgradeTo(i.UpgradesTo, i.Before.Running, name, "pool "+name)
	if i.Operations.RollsBack {
		changed = append(changed, "/"+imageProperty)
	}
	waiting := rolledPaths(changed, render.PoolRollPaths)
	roll := rollOf(i.After.Resource, waiting, name, "pool "+name)
	from, to := f.Settings(i.Before, i.After)
	exchanges := !i.Replaces && render.ExchangesVMs(from, to)
	if exchanges {
		roll, waiting = append(roll, newChange(name, resizeChange, render.VMSizes(to), "the roll")), append(waiting, render.VMSizesPath)
	}
	switch {
	case !i.Replaces:
		found, waiting = append(found, roll...), append(waiting, versionPath)
	case isReplacing(i.Before.Pool.Infra):
		return // It has begun.
	default:
		found, waiting = append(found, newChange(name, replaceChange, nil, "the replacement")), pathsOutside(changed, scalingPaths)
	}
	if i.Operations.UpgradesImage {
		found = append(found, newChange(name, imageChange, render.Passed(i.After.Pool.Infra.Spec.NodeImage.UpgradeAfter, f.Now), "the node image upgrade"))
	}
	i.await(f.awaited(after, found), waiting)
	// One setting has both the size and the count of a pool's VMs. With a single size, the count is sent all the same.
	was, _ := render.CountIn(from)
	if is, _ := render.CountIn(to); exchanges && i.IsHeld && was != is && len(render.VMSizes(from)) == 1 && len(render.VMSizes(to)) == 1 {
		i.GoesAhead = append(i.GoesAhead, "count")
	}
}

// await has an intent's disruptive part, with some of its settings, wait for something. It does nothing if that is "".
func (i *Intent) await(awaited string, paths []string) {
	if awaited != "" {
		i.WaitsFor, i.IsHeld, i.Held, i.GoesAhead = awaited, true, paths, i.Operations.neverWaiting()
	}
}

// changedPaths returns the settings that an intent's write changes, for an edit or to put drift back.
func (f Forecast) changedPaths(i *Intent, after render.Manifests) (changed []string) {
	from, to := f.Settings(i.Before, i.After)
	corrections := f.Corrections(i.After, after)
	for path := range from.With(to) {
		isCorrected := slices.ContainsFunc(corrections, func(drift infrav1.Drift) bool { return drift.Path == resource.Dotted(path) })
		if isCorrected || !reflect.DeepEqual(from[path], to[path]) {
			changed = append(changed, path)
		}
	}
	return changed
}

func pathsOutside(paths, parents []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool { return resource.WithinAny(path, parents) })
}

// awaited asks the manager's own gate whether the changes of one object may begin, and says what they wait for if not.
func (f Forecast) awaited(after render.Manifests, changes []infrav1.Change) string {
	pending := orEmpty(f.Before.ControlPlane.Status.Changes).Pending
	changes = slices.DeleteFunc(slices.Clone(changes), func(change infrav1.Change) bool {
		return slices.ContainsFunc(pending, func(other infrav1.Change) bool { return other.ID == change.ID && other.Begun })
	})
	key := types.NamespacedName{Namespace: after.Cluster.Namespace, Name: after.Cluster.Name}
	gate := &owner{pass: &pass{Snapshot: Snapshot{Manifests: after, Key: key}}, Update: &Update{Now: f.Now}}
	if gate.mayBegin(changes...) {
		return ""
	}
	var awaited []string
	if len(after.Rollouts) > 0 {
		awaited = append(awaited, describeTurn(after))
	}
	if window := after.ChangeWindow(f.Now); !window.Open {
		awaited = append(awaited, describeWindow(window))
	}
	return strings.Join(awaited, ", and for ")
}

// describeTurn names a cluster's place in its rollout.
func describeTurn(m render.Manifests) string {
	rollout := m.Rollouts[0]
	if len(m.Rollouts) > 1 {
		return fmt.Sprintf("only one of the AzureRollouts %s and %s to select this Cluster", rollout.Name, m.Rollouts[1].Name)
	}
	stage := render.StageOf(rollout, m.Cluster)
	turn := "its turn"
	if stage.Approval == infrav1.ApprovalManual {
		turn = "approval and its turn"
	}
	if turn += " in stage " + stage.Name + " of AzureRollout " + rollout.Name; rollout.Spec.Paused {
		turn += ", which is paused"
	}
	return turn
}
