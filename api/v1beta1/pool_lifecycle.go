package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ReplacementStrategy says how a pool gets a setting that Azure fixes at creation.
// +kubebuilder:validation:Enum=Never;CreateBeforeDelete;DeleteBeforeCreate
type ReplacementStrategy string

// The replacement strategies.
const (
	ReplaceNever       ReplacementStrategy = "Never"
	CreateBeforeDelete ReplacementStrategy = "CreateBeforeDelete"
	DeleteBeforeCreate ReplacementStrategy = "DeleteBeforeCreate"
)

// PoolReplacement says how to change a setting that Azure fixes at creation.
type PoolReplacement struct {
	// Strategy is Never, CreateBeforeDelete or DeleteBeforeCreate. Never, the default, refuses an edit that needs a new
	// pool. CreateBeforeDelete adds the new pool, then drains and deletes the old one. DeleteBeforeCreate drains and
	// deletes the old pool first, so it needs no spare quota.
	// +optional
	Strategy ReplacementStrategy `json:"strategy,omitempty"`
}

// Allowed reports whether an edit may replace the pool.
func (r PoolReplacement) Allowed() bool {
	return r.Strategy != "" && r.Strategy != ReplaceNever
}

// PoolManagement says how far the provider may go with a pool.
type PoolManagement struct {
	// Mode is Create, Adopt or Observe. The default is the control plane's mode. Set it to manage a pool of a cluster that
	// is only observed.
	// +optional
	Mode ManagementMode `json:"mode,omitempty"`

	// OnDelete says what deleting the pool's objects does in Azure: Delete, Orphan or Hold. The default is the control
	// plane's setting, or Orphan for an adopted pool.
	// +optional
	OnDelete DeletionPolicy `json:"onDelete,omitempty"`

	// Drift is Correct or Report. The default is the control plane's setting.
	// +optional
	Drift DriftPolicy `json:"drift,omitempty"`
}

// PoolTimeouts say when an operation on a pool is reported as overdue.
type PoolTimeouts struct {
	// Create is how long the pool's creation may take. The default is 60m.
	// +optional
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')",message="must be a duration in hours, minutes or seconds, such as 24h, 1h30m or 90s"
	Create *metav1.Duration `json:"create,omitempty"`

	// Update is how long a change, an upgrade or a replacement may take. The default is 60m.
	// +optional
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')",message="must be a duration in hours, minutes or seconds, such as 24h, 1h30m or 90s"
	Update *metav1.Duration `json:"update,omitempty"`

	// Delete is how long the pool's deletion may take. The default is 60m.
	// +optional
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')",message="must be a duration in hours, minutes or seconds, such as 24h, 1h30m or 90s"
	Delete *metav1.Duration `json:"delete,omitempty"`
}

// PoolOperation is an operation on a pool.
type PoolOperation struct {
	// Type is Create, Update or Delete.
	Type string `json:"type"`

	// StartTime is when the provider first saw the operation under way.
	StartTime metav1.Time `json:"startTime"`
}

// UndeclaredPool is an agent pool that no manifest declares.
type UndeclaredPool struct {
	// Name is the pool's name in Azure.
	Name string `json:"name"`

	// Mode is System or User.
	// +optional
	Mode string `json:"mode,omitempty"`
}
