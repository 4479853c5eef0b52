package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// AzureClusterTemplateKind is the kind of AzureClusterTemplate.
const AzureClusterTemplateKind = "AzureClusterTemplate"

// AzureClusterTemplateSpec holds the template.
type AzureClusterTemplateSpec struct {
	// Template is what each cluster's AzureCluster is made from.
	Template AzureClusterTemplateResource `json:"template"`
}

// AzureClusterTemplateResource is an AzureCluster without a name.
type AzureClusterTemplateResource struct {
	// ObjectMeta holds labels and annotations for each AzureCluster.
	// +optional
	ObjectMeta clusterv1.ObjectMeta `json:"metadata,omitempty,omitzero"`

	// Spec may leave out whatever the ClusterClass patches in.
	Spec AzureClusterSpec `json:"spec"`
}

// AzureClusterTemplate is the network of a ClusterClass.
// +kubebuilder:object:root=true
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1beta1"
// +kubebuilder:resource:categories=cluster-api
type AzureClusterTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AzureClusterTemplateSpec `json:"spec"`
}

// AzureClusterTemplateList is a list of AzureClusterTemplate objects.
// +kubebuilder:object:root=true
type AzureClusterTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AzureClusterTemplate `json:"items"`
}

func init() {
	objectTypes = append(objectTypes, &AzureClusterTemplate{}, &AzureClusterTemplateList{})
}
