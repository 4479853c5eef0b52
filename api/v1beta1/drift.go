package v1beta1

// DriftPolicy says what happens when a declared setting is changed in Azure.
// +kubebuilder:validation:Enum=Correct;Report
type DriftPolicy string

// The drift policies.
const (
	DriftCorrect DriftPolicy = "Correct"
	DriftReport  DriftPolicy = "Report"
)

// DriftedCondition is true while a declared setting has another value in Azure. It appears with the first drift.
const DriftedCondition = "Drifted"

// Reasons of the Drifted condition, and of Events.
const (
	// DriftedReason means that a declared setting was changed in Azure.
	DriftedReason = "Drifted"
	// DriftRecurringReason means that something keeps changing a declared setting, so it is no longer put back.
	DriftRecurringReason = "DriftRecurring"
	// NoDriftReason means that Azure holds the declared settings again.
	NoDriftReason = "NoDrift"
)

// Drift is a declared setting that has been changed in Azure.
type Drift struct {
	// Resource is the Azure ID of the resource that has the setting.
	Resource string `json:"resource"`

	// Path is the setting, such as apiServerAccessProfile.authorizedIPRanges.
	Path string `json:"path"`

	// Declared is the manifest's value, as JSON.
	// +optional
	Declared string `json:"declared,omitempty"`

	// Live is Azure's value, as JSON. It is empty if Azure has none.
	// +optional
	Live string `json:"live,omitempty"`
}
