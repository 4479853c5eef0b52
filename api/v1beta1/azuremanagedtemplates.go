package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// The kinds of the templates of the managed kinds.
const (
	AzureManagedClusterTemplateKind      = "AzureManagedClusterTemplate"
	AzureManagedControlPlaneTemplateKind = "AzureManagedControlPlaneTemplate"
	AzureManagedMachinePoolTemplateKind  = "AzureManagedMachinePoolTemplate"
)

// AzureManagedClusterTemplate is the infrastructure of a ClusterClass whose control plane describes the network.
// +kubebuilder:object:root=true
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1beta1"
// +kubebuilder:resource:categories=cluster-api,shortName=amct
type AzureManagedClusterTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AzureManagedClusterTemplateSpec `json:"spec,omitempty"`
}

// AzureManagedClusterTemplateSpec holds the template.
type AzureManagedClusterTemplateSpec struct {
	// Template is what each AzureManagedCluster starts as, before the class's patches.
	Template AzureManagedClusterTemplateResource `json:"template"`
}

// AzureManagedClusterTemplateResource is an AzureManagedCluster without a name.
type AzureManagedClusterTemplateResource struct {
	// Metadata holds its labels and annotations.
	// +optional
	Metadata clusterv1.ObjectMeta `json:"metadata,omitempty,omitzero"`

	// Spec may leave out what the class's patches fill in.
	// +optional
	Spec AzureManagedClusterSpec `json:"spec"`
}

// AzureManagedClusterTemplateList is a list of AzureManagedClusterTemplate objects.
// +kubebuilder:object:root=true
type AzureManagedClusterTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AzureManagedClusterTemplate `json:"items"`
}

// AzureManagedControlPlaneTemplate is the control plane of a ClusterClass. An edit reaches every cluster of the class.
// +kubebuilder:object:root=true
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1beta1"
// +kubebuilder:resource:categories=cluster-api,shortName=amcpt
type AzureManagedControlPlaneTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AzureManagedControlPlaneTemplateSpec `json:"spec,omitempty"`
}

// AzureManagedControlPlaneTemplateSpec holds the template.
type AzureManagedControlPlaneTemplateSpec struct {
	// Template is what each AzureManagedControlPlane starts as, before the class's patches.
	Template AzureManagedControlPlaneTemplateResource `json:"template"`
}

// AzureManagedControlPlaneTemplateResource is an AzureManagedControlPlane without a name.
type AzureManagedControlPlaneTemplateResource struct {
	// Metadata holds its labels and annotations.
	// +optional
	Metadata clusterv1.ObjectMeta `json:"metadata,omitempty,omitzero"`

	// Spec may leave out what the class's patches fill in.
	// +optional
	Spec AzureManagedControlPlaneSpec `json:"spec"`
}

// AzureManagedControlPlaneTemplateList is a list of AzureManagedControlPlaneTemplate objects.
// +kubebuilder:object:root=true
type AzureManagedControlPlaneTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AzureManagedControlPlaneTemplate `json:"items"`
}

// AzureManagedMachinePoolTemplate is a pool class of a ClusterClass. An edit reaches every pool of that class.
// +kubebuilder:object:root=true
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1beta1"
// +kubebuilder:resource:categories=cluster-api,shortName=ammpt
type AzureManagedMachinePoolTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AzureManagedMachinePoolTemplateSpec `json:"spec,omitempty"`
}

// AzureManagedMachinePoolTemplateSpec holds the template.
type AzureManagedMachinePoolTemplateSpec struct {
	// Template is what each AzureManagedMachinePool starts as, before the class's patches.
	Template AzureManagedMachinePoolTemplateResource `json:"template"`
}

// AzureManagedMachinePoolTemplateResource is an AzureManagedMachinePool without a name.
type AzureManagedMachinePoolTemplateResource struct {
	// Metadata holds its labels and annotations.
	// +optional
	Metadata clusterv1.ObjectMeta `json:"metadata,omitempty,omitzero"`

	// Spec may leave out what the class's patches fill in.
	// +optional
	Spec AzureManagedMachinePoolSpec `json:"spec"`
}

// AzureManagedMachinePoolTemplateList is a list of AzureManagedMachinePoolTemplate objects.
// +kubebuilder:object:root=true
type AzureManagedMachinePoolTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AzureManagedMachinePoolTemplate `json:"items"`
}

func init() {
	objectTypes = append(objectTypes,
		&AzureManagedClusterTemplate{}, &AzureManagedClusterTemplateList{},
		&AzureManagedControlPlaneTemplate{}, &AzureManagedControlPlaneTemplateList{},
		&AzureManagedMachinePoolTemplate{}, &AzureManagedMachinePoolTemplateList{},
	)
}
