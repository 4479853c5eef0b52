package plan

import (
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// replacementAwaitsWindowOrRollout is false of a replacement that has begun: one that has its successor, or drains an agent pool
// to make room for it.
func (p *pool) replacementAwaitsWindowOrRollout(next replacement) (bool, error) {
	old := p.agentPool(next.Serving)
	hasSuccessor := next.Target != "" && !p.agentPool(next.Target).refused()
	if !hasWindowOrRollout(p.Manifests) || hasSuccessor || old == nil || old.Sent == nil ||
		p.Infra.Spec.Replacement.Strategy == infrav1.DeleteBeforeCreate && old.nodes.Draining > 0 {
		return false, nil
	}
	r, err := render.AgentPool(p.Manifests, p.Pool, p.livePool(old))
	if err != nil {
		return false, err
	}
	values := make([]string, len(old.fit.Differences))
	for i, difference := range old.fit.Differences {
		values[i] = difference.Field + " " + difference.Declared
	}
	// A successor also gets the settings that would otherwise take a roll, so an edit of those makes it another change.
	leadsTo := []any{values, r.Declared().Only(render.PoolRollPaths...), render.VMSizes(r.Declared())}
	replace := newChange(p.Name(), replaceChange, leadsTo, "the replacement of pool %s for %s", p.Name(), Shorten(strings.Join(values, ", "), longestValues))
	// A successor has the declared version from the start, so the replacement is the upgrade too.
	return !p.mayBegin(append(p.upgradeOf(old, ""), replace)...), nil
}

// longestValues bounds a description, of which a rollout's status has one for each change of each cluster.
const longestValues = 120

// upgradeOf returns an agent pool's upgrade, if it has one ahead of it. That includes what has yet to be passed on to it, as
// a pool follows its control plane, and Cluster API upgrades a topology's pools one by one. sent is the version in its next write.
func (p *pool) upgradeOf(m *agentPool, sent string) []infrav1.Change {
	version := p.Version()
	if entry, deferred := p.TopologyEntry(p.Pool); entry != nil && !deferred {
		version = p.Cluster.Spec.Topology.Version
	}
	if render.Newer(version, render.Newest(finalVersion(p.Manifests), p.ControlPlane.Status.Version)) {
		version = "" // The control plane is not going there.
	}
	return upgradeTo(render.Newest(version, sent), m.version, p.Name(), "pool "+p.Name())
}

// withoutWaitingChanges returns an agent pool's Input less the changes that wait for a change window or a rollout, so that
// scaling and all other edits go on. drift is what is then no longer compared.
func (p *pool) withoutWaitingChanges(key string, in lifecycle.Input) (_ lifecycle.Input, drift []lifecycle.Drift, err error) {
	if in.Live = p.cluster.Children[key]; !hasWindowOrRollout(p.Manifests) || in.Live == nil {
		return in, nil, nil
	}
	m := p.agentPool(in.Live.Name())
	if m == nil || !m.created() || slices.Contains(in.Resource.Pinned, "") {
		return in, nil, nil
	}
	changed, drift := lifecycle.Differences(in)
	sent, _ := in.Resource.Declared()[versionPath].(string)
	roll := rollOf(in.Resource, rolledPaths(changed, render.PoolRollPaths), p.Name(), "pool "+p.Name())
	rolls := slices.Concat(roll, p.exchangeOf(in, changed))
	if p.replacementWaits {
		rolls = nil // The successor gets those settings.
	}
	if p.mayBegin(slices.Concat(p.upgradeOf(m, sent), rolls, p.imageUpgradeOf(m))...) {
		return in, nil, nil
	}
	return withoutRoll(in, changed, drift)
}

// exchangeOf returns no change unless a write would give a pool of type VirtualMachines another VM size, for which AKS replaces its Nodes.
func (p *pool) exchangeOf(in lifecycle.Input, changed []string) []infrav1.Change {
	if !exchangesVMs(in, changed) {
		return nil
	}
	sizes := render.VMSizes(in.Resource.Declared())
	return []infrav1.Change{newChange(p.Name(), resizeChange, sizes, "the roll of pool %s for %s", p.Name(), Shorten(strings.Join(sizes, ", "), longestValues))}
}

// imageUpgradeOf returns an agent pool's node image upgrade, if one is due and has not been sent.
func (p *pool) imageUpgradeOf(m *agentPool) []infrav1.Change {
	if m.tracked == nil || !m.tracked.Record.Manages() || m.Stopped() || !p.imageUpgradeIsDue(m.tracked) ||
		m.tracked.Record.Operations[upgradeImageOperation].State == lifecycle.OperationRunning {
		return nil
	}
	return []infrav1.Change{newChange(p.Name(), imageChange, render.Passed(p.Infra.Spec.NodeImage.UpgradeAfter, p.Now), "the node image upgrade of pool %s", p.Name())}
}

// explainWait puts what the pool's changes wait for in place of a Result that only says that they have not been made. A pool to
// which Cluster API has not yet passed on its topology's version stays Ready.
func (p *pool) explainWait(result Result) Result {
	asked := render.Newer(p.Version(), p.Infra.Status.Version) || !p.awaitsTopology() ||
		slices.ContainsFunc(p.changes.list, func(change infrav1.Change) bool { return change.Version == "" })
	unmade := []string{infrav1.ReadyReason, infrav1.ReplacementNeededReason, infrav1.WaitingForControlPlaneReason}
	if p.changes.wait.Reason == "" || !asked || !slices.Contains(unmade, result.Reason) ||
		result.Reason == infrav1.ReplacementNeededReason && !p.replacementWaits {
		return result
	}
	return p.changes.wait
}

// awaitsTopology is true while Cluster API has yet to give the pool its topology's version. Until then it passes on no other
// edit of that pool either.
func (p *pool) awaitsTopology() bool {
	entry, _ := p.TopologyEntry(p.Pool)
	return entry != nil && render.Newer(p.Cluster.Spec.Topology.Version, p.Version())
}
