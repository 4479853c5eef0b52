package render

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// SelectingStage returns the index of the first stage of a rollout that selects a Cluster, or -1. A selector that cannot be read,
// which admission refuses, selects every Cluster, so that none slips through.
func SelectingStage(rollout *infrav1.AzureRollout, cluster *clusterv1.Cluster) int {
	if rollout.Namespace != cluster.Namespace {
		return -1
	}
	return slices.IndexFunc(rollout.Spec.Stages, func(stage infrav1.RolloutStage) bool {
		selector, err := metav1.LabelSelectorAsSelector(&stage.Selector)
		return err != nil || selector.Matches(labels.Set(cluster.Labels))
	})
}

// StageOf returns the index of a Cluster's stage in a rollout, or -1. A Cluster that is no longer selected keeps its stage for as
// long as the rollout lists it as a member, so that a mistyped label releases nothing. If that stage has gone, it gets the last.
func StageOf(rollout *infrav1.AzureRollout, cluster *clusterv1.Cluster) int {
	if i := SelectingStage(rollout, cluster); i >= 0 || rollout.Namespace != cluster.Namespace {
		return i
	}
	for member := range strings.FieldsSeq(rollout.Annotations[infrav1.MembersAnnotation]) {
		if name, stage, _ := strings.Cut(member, "/"); name == cluster.Name {
			if i := slices.IndexFunc(rollout.Spec.Stages, func(s infrav1.RolloutStage) bool { return s.Name == stage }); i >= 0 {
				return i
			}
			return len(rollout.Spec.Stages) - 1
		}
	}
	return -1
}

// RolloutsOf returns, by name, the rollouts that hold a Cluster's changes back. One that has been deleted, or that no longer selects
// the Cluster, goes on doing so until it lets the Cluster go, or another has taken its place.
func RolloutsOf(cluster *clusterv1.Cluster, rollouts []*infrav1.AzureRollout) []*infrav1.AzureRollout {
	var selecting, former []*infrav1.AzureRollout
	for _, rollout := range rollouts {
		switch {
		case cluster == nil:
		case rollout.DeletionTimestamp == nil && SelectingStage(rollout, cluster) >= 0:
			selecting = append(selecting, rollout)
		case StageOf(rollout, cluster) >= 0:
			former = append(former, rollout)
		}
	}
	byName := func(a, b *infrav1.AzureRollout) int { return cmp.Compare(a.Name, b.Name) }
	if len(selecting) == 0 && len(former) > 0 {
		return []*infrav1.AzureRollout{slices.MinFunc(former, byName)}
	}
	slices.SortFunc(selecting, byName)
	return selecting
}
