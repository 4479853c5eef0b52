package rollout

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// pendingState is that of a rollout whose latest edit has no status yet.
const pendingState = "Pending"

// Status is where a rollout stands.
type Status struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// State is the reason of the Ready condition, or Pending.
	State   string `json:"state"`
	Message string `json:"message,omitempty"`
	Paused  bool   `json:"paused,omitempty"`
	// Warning says what is wrong with what the stages select.
	Warning string  `json:"warning,omitempty"`
	Stages  []Stage `json:"stages"`
}

// Stage is a stage's settings and its clusters.
type Stage struct {
	Name          string                       `json:"name"`
	MaxConcurrent *intstr.IntOrString          `json:"maxConcurrent,omitempty"`
	Soak          *metav1.Duration             `json:"soak,omitempty"`
	Approval      string                       `json:"approval,omitempty"`
	Counts        map[infrav1.RolloutState]int `json:"counts"`
	Clusters      []infrav1.RolloutCluster     `json:"clusters"`
}

// StatusOf sums up a rollout.
func StatusOf(rollout *infrav1.AzureRollout) *Status {
	s := &Status{
		Namespace: rollout.Namespace, Name: rollout.Name, Paused: rollout.Spec.Paused,
		State: pendingState, Message: "the manager has not reported on its latest spec yet",
	}
	if ready := meta.FindStatusCondition(rollout.Status.Conditions, infrav1.ReadyCondition); ready != nil && isCurrent(rollout) {
		s.State, s.Message = ready.Reason, ready.Message
	}
	selected := meta.FindStatusCondition(rollout.Status.Conditions, infrav1.ClustersSelectedCondition)
	if selected != nil && selected.Status == metav1.ConditionFalse && selected.Reason != s.State {
		s.Warning = selected.Message
	}
	for _, declared := range render.StagesOf(rollout) {
		stage := Stage{
			Name: declared.Name, MaxConcurrent: declared.MaxConcurrent, Soak: declared.Soak, Approval: declared.Approval,
			Counts: map[infrav1.RolloutState]int{}, Clusters: []infrav1.RolloutCluster{},
		}
		if i := slices.IndexFunc(rollout.Status.Stages, func(reported infrav1.RolloutStageStatus) bool { return reported.Name == declared.Name }); i >= 0 {
			stage.Clusters = append(stage.Clusters, rollout.Status.Stages[i].Clusters...)
		}
		for _, cluster := range stage.Clusters {
			stage.Counts[cluster.State]++
		}
		s.Stages = append(s.Stages, stage)
	}
	return s
}
