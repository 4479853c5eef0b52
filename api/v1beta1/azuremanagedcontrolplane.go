package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AzureManagedControlPlaneKind is the kind of AzureManagedControlPlane.
const AzureManagedControlPlaneKind = "AzureManagedControlPlane"

// AzureManagedControlPlaneSpec declares an AKS cluster.
type AzureManagedControlPlaneSpec struct {
	// Name is the AKS cluster's name. The default is this object's name.
	// +optional
	Name string `json:"name,omitempty" edit:"name"`

	// SubscriptionID is the Azure subscription. The default is the manager's AZURE_SUBSCRIPTION_ID.
	// +optional
	SubscriptionID string `json:"subscriptionID,omitempty" edit:"name"`

	// ResourceGroupName is the cluster's resource group, which is created if it is missing. The default is the
	// Cluster's name.
	// +optional
	ResourceGroupName string `json:"resourceGroupName,omitempty" edit:"name"`

	// Location is the Azure region, such as westeurope.
	// +optional
	Location string `json:"location,omitempty" edit:"name"`

	// IdentityRef names the AzureClusterIdentity to sign in with. Its namespace defaults to this object's.
	// +optional
	IdentityRef *corev1.ObjectReference `json:"identityRef,omitempty" edit:"none"`

	// Management says whether an existing cluster is taken over, and what deleting this object does.
	// +optional
	Management Management `json:"management,omitempty,omitzero" edit:"none"`

	// Version is the lowest Kubernetes version to run, such as v1.34.2. Raising it upgrades the control plane
	// alone; each pool follows its MachinePool.
	// +optional
	Version string `json:"version,omitempty" edit:"inplace"`

	// NodeResourceGroupName is the group that AKS creates for the nodes. The default is
	// MC_<resourceGroupName>_<name>_<location>.
	// +optional
	NodeResourceGroupName string `json:"nodeResourceGroupName,omitempty" edit:"fixed"`

	// AdditionalTags go on the cluster, and on the resource group and virtual network if those are ours.
	// +optional
	AdditionalTags map[string]string `json:"additionalTags,omitempty" edit:"inplace"`

	// SKU is the control plane's pricing tier.
	// +optional
	SKU *AKSSku `json:"sku,omitempty" edit:"inplace"`

	// DNSPrefix starts the API server's host name. The default is the cluster's name.
	// +optional
	DNSPrefix string `json:"dnsPrefix,omitempty" edit:"fixed"`

	// SSHPublicKey is a base64-encoded public key for the nodes' administrator. Empty means no key.
	// +optional
	SSHPublicKey *string `json:"sshPublicKey,omitempty" edit:"fixed"`

	// OIDCIssuerProfile publishes the keys that sign service account tokens.
	// +optional
	OIDCIssuerProfile *OIDCIssuerProfile `json:"oidcIssuerProfile,omitempty" edit:"oneway"`

	ManagedNetworking `json:",inline"`

	// ControlPlaneEndpoint is filled in by the provider.
	// +optional
	ControlPlaneEndpoint APIEndpoint `json:"controlPlaneEndpoint,omitempty,omitzero" edit:"none"`
}

// AKSSku is a pricing tier.
type AKSSku struct {
	// Tier is Free (the default) or Standard. Paid is an older name for Standard.
	// +kubebuilder:validation:Enum=Free;Paid;Standard
	// +optional
	Tier string `json:"tier,omitempty"`
}

// OIDCIssuerProfile configures the cluster's OpenID Connect issuer.
type OIDCIssuerProfile struct {
	// Enabled turns the issuer on. AKS cannot turn it off again.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
}

// AzureManagedControlPlaneStatus reports on an AKS cluster.
type AzureManagedControlPlaneStatus struct {
	// Initialization is read by Cluster API.
	// +optional
	Initialization ControlPlaneInitialization `json:"initialization,omitempty,omitzero"`

	// ExternalManagedControlPlane tells Cluster API that the control plane has no Machines.
	// +optional
	ExternalManagedControlPlane bool `json:"externalManagedControlPlane,omitempty"`

	// Ready equals the Available condition.
	// +optional
	Ready bool `json:"ready,omitempty"`

	// Version is the Kubernetes version that the control plane runs.
	// +optional
	Version string `json:"version,omitempty"`

	// ResourceID is the cluster's Azure ID, once it exists.
	// +optional
	ResourceID string `json:"resourceID,omitempty"`

	// NodeResourceGroupName is the group that holds the nodes.
	// +optional
	NodeResourceGroupName string `json:"nodeResourceGroupName,omitempty"`

	// OIDCIssuerProfile is set when the issuer is on.
	// +optional
	OIDCIssuerProfile *OIDCIssuerProfileStatus `json:"oidcIssuerProfile,omitempty"`

	// Conditions say what is happening and what is awaited.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// ControlPlaneInitialization tells Cluster API that a control plane has come up.
type ControlPlaneInitialization struct {
	// ControlPlaneInitialized turns true once, when the API server first has a kubeconfig.
	// +optional
	ControlPlaneInitialized bool `json:"controlPlaneInitialized,omitempty"`
}

// OIDCIssuerProfileStatus reports on the cluster's OpenID Connect issuer.
type OIDCIssuerProfileStatus struct {
	// IssuerURL is the issuer to name in federated credentials.
	// +optional
	IssuerURL string `json:"issuerURL,omitempty"`
}

// AzureManagedControlPlane is an AKS cluster.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1beta1"
// +kubebuilder:resource:categories=cluster-api,shortName=amcp
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=".metadata.labels['cluster\\.x-k8s\\.io/cluster-name']"
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].status`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=".status.version"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type AzureManagedControlPlane struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   AzureManagedControlPlaneSpec   `json:"spec,omitempty,omitzero"`
	Status AzureManagedControlPlaneStatus `json:"status,omitempty,omitzero"`
}

// GetConditions returns the object's conditions.
func (o *AzureManagedControlPlane) GetConditions() []metav1.Condition { return o.Status.Conditions }

// SetConditions replaces the object's conditions.
func (o *AzureManagedControlPlane) SetConditions(conditions []metav1.Condition) {
	o.Status.Conditions = conditions
}

// AzureManagedControlPlaneList is a list of AzureManagedControlPlane objects.
// +kubebuilder:object:root=true
type AzureManagedControlPlaneList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AzureManagedControlPlane `json:"items"`
}

func init() {
	objectTypes = append(objectTypes, &AzureManagedControlPlane{}, &AzureManagedControlPlaneList{})
}
