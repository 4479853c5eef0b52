package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// AzureRolloutKind is the kind of AzureRollout.
const AzureRolloutKind = "AzureRollout"

// ApprovedAnnotation lists the changes of an AzureRollout that a person has approved, as <cluster>/<change ID> with spaces
// between them. `capaks rollout approve` adds to it. An entry is removed once its change is no longer pending.
const ApprovedAnnotation = "aks.infrastructure.cluster.x-k8s.io/approved"

// MembersAnnotation is where the provider lists the Clusters of an AzureRollout, as <cluster>/<stage> with spaces between them.
// It tells the stage of a Cluster that the rollout no longer selects.
const MembersAnnotation = "aks.infrastructure.cluster.x-k8s.io/members"

// The reasons of an AzureRollout's Ready condition, besides Ready and Deleting.
const (
	// RollingOutReason means that some clusters have changes to make.
	RollingOutReason = "RollingOut"
	// ApprovalNeededReason means that a stage is next, and waits for `capaks rollout approve`.
	ApprovalNeededReason = "ApprovalNeeded"
	// RolloutPausedReason means that spec.paused keeps clusters from beginning.
	RolloutPausedReason = "RolloutPaused"
	// HaltedReason means that a cluster's change has failed or has left it unhealthy, so that no other cluster follows.
	HaltedReason = "Halted"
)

// ClustersSelectedCondition is false on an AzureRollout whose selectors are probably not what was meant.
const (
	ClustersSelectedCondition = "ClustersSelected"
	// SelectedReason means that each stage has a cluster, and that no other rollout has any of them.
	SelectedReason = "Selected"
	// EmptyStageReason means that a stage selects no cluster.
	EmptyStageReason = "EmptyStage"
	// NoLongerSelectedReason means that no stage selects one of the rollout's clusters any more. It leaves once it has made its changes.
	NoLongerSelectedReason = "NoLongerSelected"
	// RolloutConflictReason means that another rollout selects one of the clusters too. That cluster's changes wait.
	RolloutConflictReason = "RolloutConflict"
)

// AzureRolloutSpec sorts the Clusters of a namespace into stages.
type AzureRolloutSpec struct {
	// Stages are gone through in order. A Cluster belongs to the first stage that selects it.
	// +listType=atomic
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	Stages []RolloutStage `json:"stages" edit:"none"`

	// Paused keeps further clusters from beginning. Those that have begun finish.
	// +optional
	Paused bool `json:"paused,omitempty" edit:"none"`
}

// RolloutStage is a group of clusters that change before the next group does.
type RolloutStage struct {
	// Name identifies the stage in messages and commands.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$`
	Name string `json:"name"`

	// Selector picks Clusters by their labels. An empty selector ({}) picks all that no earlier stage has.
	Selector metav1.LabelSelector `json:"selector"`

	// MaxConcurrent is how many of the stage's clusters may change at once, as a number or as a percentage such as 25%,
	// which is rounded up. The default is all of them.
	// +optional
	MaxConcurrent *intstr.IntOrString `json:"maxConcurrent,omitempty"`

	// Soak is how long each of the stage's clusters must stay healthy after a change before later stages begin, such as 24h.
	// +optional
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')",message="must be a duration in hours, minutes or seconds, such as 24h, 1h30m or 90s"
	Soak *metav1.Duration `json:"soak,omitempty"`

	// Approval is Automatic (the default), or Manual to have the stage's changes wait for `capaks rollout approve`.
	// +optional
	// +kubebuilder:validation:Enum=Automatic;Manual
	Approval string `json:"approval,omitempty"`
}

// ApprovalManual is the value of a stage's approval that waits for a person.
const ApprovalManual = "Manual"

// RolloutState is where a cluster stands in a rollout.
type RolloutState string

// The values of RolloutState.
const (
	RolloutUpToDate RolloutState = "UpToDate"
	RolloutWaiting  RolloutState = "Waiting"
	RolloutChanging RolloutState = "Changing"
	RolloutSoaking  RolloutState = "Soaking"
	RolloutFailed   RolloutState = "Failed"
	RolloutSkipped  RolloutState = "Skipped"
	RolloutUnknown  RolloutState = "Unknown"
)

// RolloutStates lists them all.
var RolloutStates = []RolloutState{RolloutUpToDate, RolloutWaiting, RolloutChanging, RolloutSoaking, RolloutFailed, RolloutSkipped, RolloutUnknown}

// AzureRolloutStatus reports on a rollout.
type AzureRolloutStatus struct {
	// ObservedGeneration is the generation that the Ready condition is about. It is -1 until the provider has seen the object.
	// +optional
	// +kubebuilder:default=-1
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Stages has one entry for each of spec.stages.
	// +optional
	// +listType=atomic
	Stages []RolloutStageStatus `json:"stages,omitempty"`

	// Conditions say what is happening and what is awaited.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// RolloutStageStatus reports on a stage.
type RolloutStageStatus struct {
	// Name is the stage's name.
	Name string `json:"name"`

	// Clusters are those that the stage selects, in the order of their names.
	// +optional
	// +listType=atomic
	Clusters []RolloutCluster `json:"clusters,omitempty"`
}

// RolloutCluster reports on one cluster of a stage.
type RolloutCluster struct {
	// Name is the Cluster's name.
	Name string `json:"name"`

	// State is UpToDate, Waiting, Changing, Soaking, Failed, Skipped or Unknown.
	State RolloutState `json:"state"`

	// Message says why the cluster has failed, is skipped or is unknown, or until when it soaks. It also names its paused pools.
	// +optional
	Message string `json:"message,omitempty"`

	// Changes are those that the cluster has yet to finish.
	// +optional
	// +listType=atomic
	Changes []Change `json:"changes,omitempty"`

	// Allowed has the IDs of the changes that may begin.
	// +optional
	// +listType=atomic
	Allowed []string `json:"allowed,omitempty"`

	// Unapproved has the IDs of the changes that still need a person's approval.
	// +optional
	// +listType=atomic
	Unapproved []string `json:"unapproved,omitempty"`

	// WaitingFor says what the changes that are not allowed wait for, unless that is only the cluster's change window.
	// +optional
	WaitingFor string `json:"waitingFor,omitempty"`
}

// AzureRollout holds back the upgrades, rolls, replacements and node image upgrades of the Clusters in its namespace, so that
// they happen stage by stage. It needs the feature gate Rollout.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1beta1"
// +kubebuilder:metadata:labels="clusterctl.cluster.x-k8s.io/move-hierarchy=true"
// +kubebuilder:resource:categories=cluster-api
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type AzureRollout struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AzureRolloutSpec `json:"spec"`
	// +kubebuilder:default={}
	Status AzureRolloutStatus `json:"status,omitempty,omitzero"`
}

// GetConditions returns the object's conditions.
func (o *AzureRollout) GetConditions() []metav1.Condition { return o.Status.Conditions }

// SetConditions replaces the object's conditions.
func (o *AzureRollout) SetConditions(conditions []metav1.Condition) { o.Status.Conditions = conditions }

// SetObservedGeneration sets status.observedGeneration.
func (o *AzureRollout) SetObservedGeneration(generation int64) {
	o.Status.ObservedGeneration = generation
}

// StatusOf returns what the rollout reports of a Cluster. It is empty for one that the rollout has not seen.
func (o *AzureRollout) StatusOf(cluster string) RolloutCluster {
	for _, stage := range o.Status.Stages {
		for _, status := range stage.Clusters {
			if status.Name == cluster {
				return status
			}
		}
	}
	return RolloutCluster{}
}

// AzureRolloutList is a list of AzureRollout objects.
// +kubebuilder:object:root=true
type AzureRolloutList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AzureRollout `json:"items"`
}

func init() {
	objectTypes = append(objectTypes, &AzureRollout{}, &AzureRolloutList{})
}
