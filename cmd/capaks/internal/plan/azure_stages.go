package plan

import (
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/preflight"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// stageSizes holds, by rollout, how many Clusters each of its stages selects.
type stageSizes map[manifest.Key]map[string]int

// countStages counts nothing unless Azure is read.
func (c Comparison) countStages(clusters []*manifest.Cluster) stageSizes {
	if c.Azure == nil {
		return nil
	}
	sizes, selectable := stageSizes{}, c.After.Selectable(clusters)
	for _, rollout := range c.After.Rollouts() {
		counts := map[string]int{}
		for _, cluster := range selectable {
			if stage := render.StageOf(rollout, cluster); stage != nil {
				counts[stage.Name]++
			}
		}
		sizes[manifest.RolloutKey(rollout)] = counts
	}
	return sizes
}

// awaitedStage returns the stage in which the cluster's rolls and replacements wait for their turn. It is empty if one of them
// does not wait, as with the annotation bypass-until.
func (p *clusterPlan) awaitedStage(sizes stageSizes) preflight.Stage {
	waits := func(change Change) bool { return change.isHeld }
	beginsAtOnce := func(change Change) bool { return !change.isHeld && (change.Action == Roll || change.Action == Replace) }
	if len(p.after.Rollouts) != 1 || !slices.ContainsFunc(p.plan.Changes, waits) || slices.ContainsFunc(p.plan.Changes, beginsAtOnce) {
		return preflight.Stage{}
	}
	rollout := p.after.Rollouts[0]
	stage := render.StageOf(rollout, p.after.Cluster)
	limit := render.MaxConcurrent(*stage, sizes[manifest.RolloutKey(rollout)][stage.Name])
	return preflight.Stage{Rollout: rollout.Namespace + "/" + rollout.Name, Name: stage.Name, MaxConcurrent: limit}
}
