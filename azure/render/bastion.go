package render

import (
	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func (n Network) bastion() []resource.Resource {
	bastion := n.BastionSpec.AzureBastion
	if bastion == nil {
		return nil
	}
	id, ip := n.BastionID(), n.publicIP(bastion.PublicIP, nil)
	ip.For = []string{id}
	spec := network.BastionHost_Spec{
		AzureName: bastion.Name, Owner: ownerOf(id), Location: n.location(), Tags: n.tags(), EnableTunneling: bastion.EnableTunneling,
		IpConfigurations: []network.BastionHostIPConfiguration{{
			Name: new("ipconfig"), PublicIPAddress: subResource(ip.ID), Subnet: subResource(n.SubnetID(BastionSubnetName)),
			PrivateIPAllocationMethod: new(network.IPAllocationMethod_Dynamic),
		}},
	}
	if bastion.SKU != "" {
		spec.Sku = &network.Sku{Name: new(network.Sku_Name(bastion.SKU))}
	}
	return []resource.Resource{ip, {
		ID: id, IfForeign: resource.Use,
		Object:   &network.BastionHost{ObjectMeta: n.holder.meta(id), Spec: spec},
		Defaults: &network.BastionHost{Spec: network.BastionHost_Spec{Sku: &network.Sku{Name: new(network.Sku_Name_Basic)}}},
		Off:      &network.BastionHost{Spec: network.BastionHost_Spec{EnableTunneling: new(false)}},
	}}
}
