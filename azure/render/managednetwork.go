package render

import (
	"cmp"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// VirtualNetwork returns the control plane's simple network, with defaults resolved.
func (m Manifests) VirtualNetwork() infrav1.ManagedVirtualNetwork {
	spec := m.ControlPlane.Spec
	vnet := ptr.Deref(spec.VirtualNetwork, infrav1.ManagedVirtualNetwork{})
	subnet := ptr.Deref(vnet.Subnet, infrav1.ManagedSubnet{})

	// As in CAPZ, an overlay's smaller ranges apply only where the enclosing block is left out.
	vnetRange, subnetRange := "10.0.0.0/8", "10.240.0.0/16"
	if spec.NetworkPluginMode == "overlay" && spec.VirtualNetwork == nil {
		vnetRange = "10.224.0.0/12"
	}
	if spec.NetworkPluginMode == "overlay" && vnet.Subnet == nil {
		subnetRange = "10.224.0.0/16"
	}
	subnet.Name = cmp.Or(subnet.Name, m.ClusterName())
	subnet.CIDRBlock = cmp.Or(subnet.CIDRBlock, subnetRange)
	vnet.Name = cmp.Or(vnet.Name, m.ClusterName())
	vnet.ResourceGroup = cmp.Or(vnet.ResourceGroup, m.Placement().ResourceGroup)
	vnet.CIDRBlock = cmp.Or(vnet.CIDRBlock, vnetRange)
	vnet.Subnet = &subnet
	return vnet
}

// declaresNetwork is false where the cluster is not of our making, and brings a network that the manifest omits.
func (m Manifests) declaresNetwork() bool {
	mode := m.ControlPlane.Spec.Management.EffectiveMode()
	return mode == infrav1.ModeCreate || m.ControlPlane.Spec.VirtualNetwork != nil
}

func (m Manifests) vnetID() string {
	vnet := m.VirtualNetwork()
	return m.Placement().groupID(vnet.ResourceGroup) + "/providers/Microsoft.Network/virtualNetworks/" + vnet.Name
}

// nodeSubnetID returns "" if the manifests do not say where nodes go.
func (m Manifests) nodeSubnetID() string {
	if !m.declaresNetwork() {
		return ""
	}
	return m.vnetID() + "/subnets/" + m.VirtualNetwork().Subnet.Name
}

func (m Manifests) managedNetwork() []resource.Resource {
	h, place, vnet := m.controlPlaneHolder(), m.Placement(), m.VirtualNetwork()
	vnetID, subnetID := m.vnetID(), m.nodeSubnetID()
	return []resource.Resource{
		m.resourceGroup(h, place, vnet.ResourceGroup),
		{
			ID: vnetID, IfForeign: resource.Use,
			Object: &network.VirtualNetwork{ObjectMeta: h.meta(vnetID), Spec: network.VirtualNetwork_Spec{
				AzureName:    vnet.Name,
				Owner:        ownedBy(place.groupID(vnet.ResourceGroup)),
				Location:     new(Region(place.Location)),
				AddressSpace: &network.AddressSpace{AddressPrefixes: []string{vnet.CIDRBlock}},
				Tags:         m.tags(place.Tags),
			}},
		},
		{
			ID: subnetID, IfForeign: resource.Use,
			Object: &network.VirtualNetworksSubnet{ObjectMeta: h.meta(subnetID), Spec: network.VirtualNetworksSubnet_Spec{
				AzureName:     vnet.Subnet.Name,
				Owner:         ownedBy(vnetID),
				AddressPrefix: &vnet.Subnet.CIDRBlock,
			}},
		},
	}
}
