package manifest

import (
	"fmt"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// Rollouts returns the set's AzureRollouts.
func (s *Set) Rollouts() (rollouts []*infrav1.AzureRollout) {
	for _, o := range s.Objects(infrav1.AzureRolloutKind) {
		rollouts = append(rollouts, o.Typed.(*infrav1.AzureRollout))
	}
	return rollouts
}

// Selectable returns the Clusters that a rollout can select: those of the set's clusters, and its neighbours.
func (s *Set) Selectable(clusters []*Cluster) (selectable []*clusterv1.Cluster) {
	for _, c := range clusters {
		if c.Cluster != nil && (c.ControlPlane != nil || c.Unexpanded() != "") {
			selectable = append(selectable, c.Cluster)
		}
	}
	for _, o := range s.Neighbours {
		selectable = append(selectable, o.Typed.(*clusterv1.Cluster))
	}
	return selectable
}

// checkSelections warns of what a rollout would report in its condition ClustersSelected. Files without any Cluster say
// nothing of that.
func (s *Set) checkSelections(findings Findings, clusters []*Cluster) {
	rollouts, selectable := s.Rollouts(), s.Selectable(clusters)
	if len(selectable) == 0 {
		return
	}
	// A selector that cannot be read selects every Cluster, and has its error already.
	rollouts = slices.DeleteFunc(rollouts, func(r *infrav1.AzureRollout) bool {
		o := s.Get(RolloutKey(r))
		return o.Unfilled || len(o.flaws) > 0 || findings[o.Key].Errors() > 0
	})
	for _, rollout := range rollouts {
		o, selects := s.Get(RolloutKey(rollout)), map[int]bool{}
		for _, cluster := range selectable {
			selects[render.SelectingStage(rollout, cluster)] = true
		}
		for i, stage := range rollout.Spec.Stages {
			if !selects[i] {
				const empty = "stage %s selects none of these Clusters, and an empty stage holds up nothing: check the labels of those in namespace %s, and the earlier stages"
				findings.add(o, o.Problemf(fmt.Sprintf("spec.stages[%d].selector", i), empty, stage.Name, o.Namespace).AsWarning())
			}
		}
	}
	for _, cluster := range selectable {
		rivals := render.RolloutsOf(cluster, rollouts)
		for i := 0; len(rivals) > 1 && i < len(rivals); i++ {
			const twice = "AzureRollout %s selects Cluster %s too, whose changes wait until only one does: change a selector"
			o, path := s.Get(RolloutKey(rivals[i])), fmt.Sprintf("spec.stages[%d].selector", render.SelectingStage(rivals[i], cluster))
			findings.add(o, o.Problemf(path, twice, rivals[(i+1)%len(rivals)].Name, cluster.Name).AsWarning())
		}
	}
}

// RolloutKey returns the key of a rollout in a set.
func RolloutKey(rollout *infrav1.AzureRollout) Key {
	return Key{Kind: infrav1.AzureRolloutKind, Namespace: rollout.Namespace, Name: rollout.Name}
}
