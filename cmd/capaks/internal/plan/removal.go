package plan

import (
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

var removals = map[plan.Removal]Action{plan.Deleted: Delete, plan.Released: Release, plan.Refused: Refuse}

func (p *clusterPlan) removal(old *plan.Declared, before plan.Declaration) Change {
	removal, note := p.forecast.Removal(old, before, p.after.Manifests, p.ownerStays(old))
	stays := removal == plan.Released || removal == plan.Untouched && old.Pool != nil
	if stays && p.isInDeletedCluster(old, before) {
		removal, note = plan.Deleted, "it cannot outlast its AKS cluster"
	}
	change := Change{Action: removals[removal]}
	if note != "" {
		change.Notes = []string{note}
	}
	return change
}

// isInDeletedCluster reports whether the plan deletes the AKS cluster that a resource is in. Azure then deletes the resource too,
// whatever its policy says.
func (p *clusterPlan) isInDeletedCluster(old *plan.Declared, before plan.Declaration) bool {
	return slices.ContainsFunc(before, func(cluster *plan.Declared) bool {
		return kinds.Of(cluster.Object) == kinds.Cluster && strings.HasPrefix(old.Key, cluster.Key+"/") &&
			!p.ownerStays(cluster) && p.removal(cluster, before).Action == Delete
	})
}

// ownerStays is false if a resource's object goes, as a pool's also does with its MachinePool, and has no successor.
func (p *clusterPlan) ownerStays(old *plan.Declared) bool {
	if p.after.Cluster == nil {
		return false
	}
	keepsMachinePool := old.Pool == nil || p.after.Member(rules.MachinePoolKind, old.Pool.MachinePool.Name) != nil
	return keepsMachinePool && p.after.Member(old.Owner.Kind, old.Owner.Name) != nil || p.forecast.HandsOver(old.Owner, p.after.Manifests)
}
