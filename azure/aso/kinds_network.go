package aso

import (
	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	resources "github.com/Azure/azure-service-operator/v2/api/resources/v1api20200601"
	"k8s.io/apimachinery/pkg/runtime"
)

var networkSchemes = runtime.NewSchemeBuilder(resources.AddToScheme, network.AddToScheme)

var groupKind = &kind{
	object: &resources.ResourceGroup{}, list: &resources.ResourceGroupList{}, noun: "resource group",
	container: true,
}

// networkKinds is in the order in which resources are chosen to carry the ledger.
var networkKinds = []*kind{
	{
		object: &network.VirtualNetwork{}, list: &network.VirtualNetworkList{}, noun: "virtual network",
		container: true, serial: true, occupants: []string{"subnets", "virtualNetworkPeerings"},
	},
	groupKind,
	{
		object: &network.VirtualNetworksSubnet{}, list: &network.VirtualNetworksSubnetList{}, noun: "subnet",
		proof: byLedger, serial: true,
		occupants: []string{"ipConfigurations", "privateEndpoints", "serviceAssociationLinks", "resourceNavigationLinks"},
	},
}
