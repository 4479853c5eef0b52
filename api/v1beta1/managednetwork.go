package v1beta1

// ManagedNetworking is the part of a control plane's spec that concerns the network.
type ManagedNetworking struct {
	// VirtualNetwork is the network that the nodes join. What is missing is created; what exists and is not ours
	// is used as it is.
	// +optional
	VirtualNetwork *ManagedVirtualNetwork `json:"virtualNetwork,omitempty"`

	// NetworkPlugin gives Pods their addresses. The default is azure.
	// +kubebuilder:validation:Enum=azure;kubenet;none
	// +optional
	NetworkPlugin string `json:"networkPlugin,omitempty" edit:"fixed"`

	// NetworkPluginMode overlay takes Pod addresses from the Cluster's pod range, and not from the subnet.
	// +kubebuilder:validation:Enum=overlay
	// +optional
	NetworkPluginMode string `json:"networkPluginMode,omitempty" edit:"fixed"`

	// DNSServiceIP is the cluster DNS address, in the Cluster's service range. The default ends in .10.
	// +optional
	DNSServiceIP string `json:"dnsServiceIP,omitempty" edit:"fixed"`
}

// ManagedVirtualNetwork is the simple form of a network: one virtual network with one subnet.
type ManagedVirtualNetwork struct {
	// Name defaults to the AKS cluster's name.
	// +optional
	Name string `json:"name,omitempty" edit:"name"`

	// ResourceGroup defaults to the cluster's.
	// +optional
	ResourceGroup string `json:"resourceGroup,omitempty" edit:"name"`

	// CIDRBlock is the network's address range. The default is 10.0.0.0/8.
	// +optional
	CIDRBlock string `json:"cidrBlock,omitempty" edit:"fixed"`

	// Subnet is where the nodes go.
	// +optional
	Subnet *ManagedSubnet `json:"subnet,omitempty"`
}

// ManagedSubnet is the subnet of a ManagedVirtualNetwork.
type ManagedSubnet struct {
	// Name defaults to the AKS cluster's name.
	// +optional
	Name string `json:"name,omitempty" edit:"name"`

	// CIDRBlock is the subnet's address range. The default is 10.240.0.0/16.
	// +optional
	CIDRBlock string `json:"cidrBlock,omitempty" edit:"fixed"`
}
