package render

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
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

// StageOf returns a Cluster's stage in a rollout, or nil. A Cluster that is no longer selected keeps its stage for as long as the
// rollout lists it as a member, so that a mistyped label releases nothing.
func StageOf(rollout *infrav1.AzureRollout, cluster *clusterv1.Cluster) *infrav1.RolloutStage {
	if i := SelectingStage(rollout, cluster); i >= 0 {
		return &rollout.Spec.Stages[i]
	}
	if name := listedStage(rollout, cluster); name != "" {
		return new(stageNamed(rollout, name))
	}
	return nil
}

// StagesOf returns a rollout's stages in their order. Those that have been removed from its spec and still have members come last.
func StagesOf(rollout *infrav1.AzureRollout) []infrav1.RolloutStage {
	stages := slices.Clone(rollout.Spec.Stages)
	for member := range RolloutEntries(rollout, infrav1.MembersAnnotation) {
		if _, name := member.Split(); !slices.ContainsFunc(stages, isNamed(name)) {
			stages = append(stages, stageNamed(rollout, name))
		}
	}
	return stages
}

// MaxConcurrent returns how many of a stage's clusters may change at once, or 0 for no limit. size is the number of its clusters,
// or 0 if that is not known, when a percentage sets no limit. A value that admission refuses lets one cluster change.
func MaxConcurrent(stage infrav1.RolloutStage, size int) int {
	if stage.MaxConcurrent == nil {
		return 0
	}
	limit, _ := intstr.GetScaledValueFromIntOrPercent(stage.MaxConcurrent, size, true)
	return max(limit, min(size, 1))
}

// listedStage returns the name of the stage under which a rollout lists a Cluster as a member, or "".
func listedStage(rollout *infrav1.AzureRollout, cluster *clusterv1.Cluster) string {
	if rollout.Namespace != cluster.Namespace {
		return ""
	}
	for member := range RolloutEntries(rollout, infrav1.MembersAnnotation) {
		if name, stage := member.Split(); name == cluster.Name {
			return stage
		}
	}
	return ""
}

// stageNamed gives a stage that has been removed the strictest settings, as its own are no longer known.
func stageNamed(rollout *infrav1.AzureRollout, name string) infrav1.RolloutStage {
	if i := slices.IndexFunc(rollout.Spec.Stages, isNamed(name)); i >= 0 {
		return rollout.Spec.Stages[i]
	}
	return infrav1.RolloutStage{Name: name, MaxConcurrent: new(intstr.FromInt32(1)), Approval: infrav1.ApprovalManual}
}

func isNamed(name string) func(infrav1.RolloutStage) bool {
	return func(stage infrav1.RolloutStage) bool { return stage.Name == name }
}

// RolloutsOf returns, by name, the rollouts that hold a Cluster's changes back. A deleted rollout keeps its members until it has
// gone, as only it knows their halts and soaks. One that no longer selects the Cluster keeps it unless another does.
func RolloutsOf(cluster *clusterv1.Cluster, rollouts []*infrav1.AzureRollout) []*infrav1.AzureRollout {
	if cluster == nil {
		return nil
	}
	var deleted, selecting, others []*infrav1.AzureRollout
	for _, rollout := range rollouts {
		switch {
		case rollout.DeletionTimestamp != nil && listedStage(rollout, cluster) != "":
			deleted = append(deleted, rollout)
		case rollout.DeletionTimestamp == nil && SelectingStage(rollout, cluster) >= 0:
			selecting = append(selecting, rollout)
		case StageOf(rollout, cluster) != nil:
			others = append(others, rollout)
		}
	}
	byName := func(a, b *infrav1.AzureRollout) int { return cmp.Compare(a.Name, b.Name) }
	switch {
	case len(deleted) > 0:
		return []*infrav1.AzureRollout{slices.MinFunc(deleted, byName)}
	case len(selecting) == 0 && len(others) > 0:
		return []*infrav1.AzureRollout{slices.MinFunc(others, byName)}
	}
	slices.SortFunc(selecting, byName)
	return selecting
}
