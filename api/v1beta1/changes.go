package v1beta1

import (
	"path"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// BypassUntilAnnotation is set on a Cluster or its control plane. It holds a time until which the cluster's changes wait neither for
// its change window nor for a rollout. It is a time so that a forgotten annotation does not exempt the cluster for ever.
const BypassUntilAnnotation = "aks.infrastructure.cluster.x-k8s.io/bypass-until"

const (
	// WaitingForChangeWindowReason means that a change waits for spec.changeWindow to open.
	WaitingForChangeWindowReason = "WaitingForChangeWindow"
	// WaitingForRolloutReason means that a change waits for the cluster's turn in an AzureRollout.
	WaitingForRolloutReason = "WaitingForRollout"
	// BypassedReason is the Event for a change that has begun only because of the annotation bypass-until.
	BypassedReason = "Bypassed"
)

// ChangeWindow says when upgrades, rolls, replacements and node image upgrades may begin.
type ChangeWindow struct {
	// Schedule says when the window opens, as a cron expression of five fields such as "0 22 * * 1-4".
	// +kubebuilder:validation:MaxLength=256
	Schedule string `json:"schedule"`

	// Duration is how long the window stays open, such as 4h. What has begun by then finishes.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')",message="must be a duration in hours, minutes or seconds, such as 24h, 1h30m or 90s"
	Duration metav1.Duration `json:"duration"`

	// TimeZone is a name such as Europe/Berlin. The default is UTC.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	TimeZone string `json:"timeZone,omitempty"`

	// NotAllowedDates are the days, in that time zone, on which the window stays closed.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=100
	NotAllowedDates []DateSpan `json:"notAllowedDates,omitempty"`
}

// Change is an upgrade, a roll, a replacement or a node image upgrade that the manifests ask for.
type Change struct {
	// ID has the form <pool>/<type>/<hash of the new values>, with no pool for the control plane. Clusters that get the
	// same edit have the same ID.
	ID string `json:"id"`

	// Description says what is to happen.
	Description string `json:"description"`

	// Version is the Kubernetes version that an upgrade leads to.
	// +optional
	Version string `json:"version,omitempty"`

	// Begun is true once neither the change window nor a rollout holds the change back.
	// +optional
	Begun bool `json:"begun,omitempty"`
}

// Pool returns the name of the pool that the change is for, or "" if it is the control plane's.
func (c Change) Pool() string {
	pool, _, _ := strings.Cut(c.ID, "/")
	return pool
}

// Subject returns the change's pool and type. A later change with the same subject takes its place.
func (c Change) Subject() string {
	return path.Dir(c.ID)
}

// Health says whether a cluster is at rest and well.
type Health string

// The values of Health.
const (
	// HealthHealthy clusters have nothing under way, and their Nodes are Ready.
	HealthHealthy Health = "Healthy"
	// HealthProgressing clusters are being updated.
	HealthProgressing Health = "Progressing"
	// HealthUnhealthy clusters have Nodes that are not Ready, or cannot be reached.
	HealthUnhealthy Health = "Unhealthy"
	// HealthFailed clusters have an update that gets no further.
	HealthFailed Health = "Failed"
	// HealthUnknown clusters could not be compared with their manifests, so they may have more changes than are listed.
	HealthUnknown Health = "Unknown"
	// HealthInactive clusters take no changes: they are stopped, only observed, or being created or deleted.
	HealthInactive Health = "Inactive"
)

// ChangesStatus is what a change window and a rollout go by.
type ChangesStatus struct {
	// Pending lists the changes of the control plane and of its pools that have not finished.
	// +optional
	// +listType=atomic
	Pending []Change `json:"pending,omitempty"`

	// WindowClosed is true while the change window keeps some of those from beginning.
	// +optional
	WindowClosed bool `json:"windowClosed,omitempty"`

	// Health is Healthy, Progressing, Unhealthy, Failed, Unknown or Inactive.
	Health Health `json:"health"`

	// Message gives the cause, unless the cluster is Healthy or Progressing.
	// +optional
	Message string `json:"message,omitempty"`
}
