package v1beta1

// AutoScalerProfile tunes the cluster autoscaler. AKS takes every value as a string.
type AutoScalerProfile struct {
	// BalanceSimilarNodeGroups keeps pools that are alike at the same size. The default is "false".
	// +kubebuilder:validation:Enum="true";"false"
	// +optional
	BalanceSimilarNodeGroups string `json:"balanceSimilarNodeGroups,omitempty"`

	// Expander picks the pool to grow. The default is random.
	// +kubebuilder:validation:Enum=least-waste;most-pods;priority;random
	// +optional
	Expander string `json:"expander,omitempty"`

	// MaxEmptyBulkDelete is how many empty nodes may go at once. The default is "10".
	// +kubebuilder:validation:Pattern=`^\d+$`
	// +optional
	MaxEmptyBulkDelete string `json:"maxEmptyBulkDelete,omitempty"`

	// MaxGracefulTerminationSec is how long Pods get to stop. The default is "600".
	// +kubebuilder:validation:Pattern=`^\d+$`
	// +optional
	MaxGracefulTerminationSec string `json:"maxGracefulTerminationSec,omitempty"`

	// MaxNodeProvisionTime is how long a new node may take. The default is 15m.
	// +kubebuilder:validation:Pattern=`^\d+m$`
	// +optional
	MaxNodeProvisionTime string `json:"maxNodeProvisionTime,omitempty"`

	// MaxTotalUnreadyPercentage is the share of unready nodes at which scaling stops. The default is "45".
	// +kubebuilder:validation:Pattern=`^(100|\d{1,2})$`
	// +optional
	MaxTotalUnreadyPercentage string `json:"maxTotalUnreadyPercentage,omitempty"`

	// NewPodScaleUpDelay is how old a pending Pod must be to count. The default is 0s.
	// +kubebuilder:validation:Pattern=`^\d+[smh]$`
	// +optional
	NewPodScaleUpDelay string `json:"newPodScaleUpDelay,omitempty"`

	// OkTotalUnreadyCount is how many unready nodes never stop scaling. The default is "3".
	// +kubebuilder:validation:Pattern=`^\d+$`
	// +optional
	OkTotalUnreadyCount string `json:"okTotalUnreadyCount,omitempty"`

	// ScanInterval is the time between decisions. The default is 10s.
	// +kubebuilder:validation:Pattern=`^\d+s$`
	// +optional
	ScanInterval string `json:"scanInterval,omitempty"`

	// ScaleDownDelayAfterAdd is the pause in shrinking after growth. The default is 10m.
	// +kubebuilder:validation:Pattern=`^\d+m$`
	// +optional
	ScaleDownDelayAfterAdd string `json:"scaleDownDelayAfterAdd,omitempty"`

	// ScaleDownDelayAfterDelete is the pause in shrinking after a node has gone. The default is 10s.
	// +kubebuilder:validation:Pattern=`^\d+s$`
	// +optional
	ScaleDownDelayAfterDelete string `json:"scaleDownDelayAfterDelete,omitempty"`

	// ScaleDownDelayAfterFailure is the pause in shrinking after a failure. The default is 3m.
	// +kubebuilder:validation:Pattern=`^\d+m$`
	// +optional
	ScaleDownDelayAfterFailure string `json:"scaleDownDelayAfterFailure,omitempty"`

	// ScaleDownUnneededTime is how long a node must be unneeded to go. The default is 10m.
	// +kubebuilder:validation:Pattern=`^\d+m$`
	// +optional
	ScaleDownUnneededTime string `json:"scaleDownUnneededTime,omitempty"`

	// ScaleDownUnreadyTime is the same for an unready node. The default is 20m.
	// +kubebuilder:validation:Pattern=`^\d+m$`
	// +optional
	ScaleDownUnreadyTime string `json:"scaleDownUnreadyTime,omitempty"`

	// ScaleDownUtilizationThreshold is the requested share of a node below which it is unneeded. The default is "0.5".
	// +kubebuilder:validation:Pattern=`^(0(\.\d+)?|1(\.0+)?)$`
	// +optional
	ScaleDownUtilizationThreshold string `json:"scaleDownUtilizationThreshold,omitempty"`

	// SkipNodesWithLocalStorage keeps nodes whose Pods have local volumes. The default is "false".
	// +kubebuilder:validation:Enum="true";"false"
	// +optional
	SkipNodesWithLocalStorage string `json:"skipNodesWithLocalStorage,omitempty"`

	// SkipNodesWithSystemPods keeps nodes with kube-system Pods, other than DaemonSets'. The default is "true".
	// +kubebuilder:validation:Enum="true";"false"
	// +optional
	SkipNodesWithSystemPods string `json:"skipNodesWithSystemPods,omitempty"`
}
