package v1beta1

// RecoverAnnotation with the value "true" lets an object take back the Azure resources that carry its Cluster's
// ownership tag, or CAPZ's. On a Cluster it covers all of that Cluster's objects, and on a control plane its pools.
const RecoverAnnotation = "aks.infrastructure.cluster.x-k8s.io/recover"

// ManagementMode says what to do about Azure resources that already exist.
// +kubebuilder:validation:Enum=Create;Adopt;Observe
type ManagementMode string

// The management modes.
const (
	ModeCreate  ManagementMode = "Create"
	ModeAdopt   ManagementMode = "Adopt"
	ModeObserve ManagementMode = "Observe"
)

// DeletionPolicy says what deleting an object does in Azure.
// +kubebuilder:validation:Enum=Delete;Orphan;Hold
type DeletionPolicy string

// The deletion policies.
const (
	OnDeleteDelete DeletionPolicy = "Delete"
	OnDeleteOrphan DeletionPolicy = "Orphan"
	OnDeleteHold   DeletionPolicy = "Hold"
)

// Management says how far the provider may go in Azure.
type Management struct {
	// Mode is Create (the default: make what is missing, and take over nothing), Adopt (take over what
	// exists) or Observe (only read).
	// +optional
	Mode ManagementMode `json:"mode,omitempty"`

	// OnDelete is Delete (remove what is ours from Azure), Orphan (leave Azure untouched) or Hold (delete
	// nothing, and wait). The default is Delete in mode Create, and otherwise Orphan.
	// +optional
	OnDelete DeletionPolicy `json:"onDelete,omitempty"`

	// Drift is Correct (the default: report a declared setting that was changed in Azure, and put it back) or Report
	// (only report it).
	// +optional
	Drift DriftPolicy `json:"drift,omitempty"`
}

// EffectiveMode is Mode with its default.
func (m Management) EffectiveMode() ManagementMode {
	if m.Mode == "" {
		return ModeCreate
	}
	return m.Mode
}

// EffectiveOnDelete is OnDelete with its default.
func (m Management) EffectiveOnDelete() DeletionPolicy {
	switch {
	case m.Mode == ModeObserve, m.Mode == ModeAdopt && m.OnDelete == "":
		return OnDeleteOrphan
	case m.OnDelete == "":
		return OnDeleteDelete
	}
	return m.OnDelete
}
