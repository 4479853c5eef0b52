package render

import (
	"cmp"
	"path"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// The names made here are those of resources in users' subscriptions, so they must never change.

const (
	longestGroupName   = 90
	longestVnetName    = 64
	longestNetworkName = 80

	// BastionSubnetName is the only name that Azure accepts for a Bastion host's subnet.
	BastionSubnetName = "AzureBastionSubnet"
)

// generatedName joins parts with hyphens. A name that is too long is cut, and told apart from others by a hash.
func generatedName(longest int, parts ...string) string {
	name := strings.Join(parts, "-")
	if len(name) <= longest {
		return name
	}
	hash := resource.Hash(strings.ToLower(name))
	return name[:longest-len(hash)-1] + "-" + hash
}

func networkName(parts ...string) string {
	return generatedName(longestNetworkName, parts...)
}

// nameOr returns a resource's declared name, or else the one in its declared ID, or else the default.
func nameOr(name, id, fallback string) string {
	if name == "" && id != "" {
		return path.Base(id)
	}
	return cmp.Or(name, fallback)
}

func (n Network) id(group, armType, name string) string {
	return n.Place.groupID(group) + "/providers/Microsoft.Network/" + armType + "/" + name
}

// VnetID is the virtual network's ARM ID.
func (n Network) VnetID() string {
	vnet := n.NetworkSpec.Vnet
	return cmp.Or(vnet.ID, n.id(vnet.ResourceGroup, "virtualNetworks", vnet.Name))
}

// BastionID returns "" if there is no Bastion host.
func (n Network) BastionID() string {
	if n.BastionSpec.AzureBastion == nil {
		return ""
	}
	return n.id(n.Place.ResourceGroup, "bastionHosts", n.BastionSpec.AzureBastion.Name)
}

// SubnetID is the ARM ID of the subnet of that name, as the network spells it.
func (n Network) SubnetID(name string) string {
	for _, subnet := range n.NetworkSpec.Subnets {
		if strings.EqualFold(subnet.Name, name) {
			return n.VnetID() + "/subnets/" + subnet.Name
		}
	}
	return n.VnetID() + "/subnets/" + name
}

// attachmentID returns "" where a subnet has no such attachment.
func (n Network) attachmentID(declaredID, group, armType, name string) string {
	if name == "" {
		return ""
	}
	return cmp.Or(declaredID, n.id(group, armType, name))
}

// SecurityGroupID returns "" if the subnet has no security group.
func (n Network) SecurityGroupID(subnet infrav1.Subnet) string {
	return n.attachmentID(subnet.SecurityGroup.ID, n.NetworkSpec.Vnet.ResourceGroup, "networkSecurityGroups", subnet.SecurityGroup.Name)
}

// RouteTableID returns "" if the subnet has no route table.
func (n Network) RouteTableID(subnet infrav1.Subnet) string {
	return n.attachmentID(subnet.RouteTable.ID, n.NetworkSpec.Vnet.ResourceGroup, "routeTables", subnet.RouteTable.Name)
}

// NATGatewayID returns "" if the subnet has no NAT gateway.
func (n Network) NATGatewayID(subnet infrav1.Subnet) string {
	return n.attachmentID(subnet.NATGateway.ID, n.Place.ResourceGroup, "natGateways", subnet.NATGateway.Name)
}

// PublicIPID is a public IP's ARM ID.
func (n Network) PublicIPID(ip infrav1.PublicIP) string {
	return n.id(n.Place.ResourceGroup, "publicIPAddresses", ip.Name)
}

// RemoteVnetID is the ARM ID of a peering's other network.
func (n Network) RemoteVnetID(peering infrav1.Peering) string {
	n.Place.SubscriptionID = peering.SubscriptionID
	return n.id(peering.ResourceGroup, "virtualNetworks", peering.RemoteVnetName)
}

// remoteName stands for the ith peering's network in names. A network that is named like ours, or like an earlier
// peering's, gets a hash.
func (n Network) remoteName(i int) string {
	vnet := n.NetworkSpec.Vnet
	peering := vnet.Peerings[i]
	taken := strings.EqualFold(peering.RemoteVnetName, vnet.Name)
	for _, earlier := range vnet.Peerings[:i] {
		taken = taken || strings.EqualFold(earlier.RemoteVnetName, peering.RemoteVnetName)
	}
	if taken {
		return peering.RemoteVnetName + "-" + resource.Hash(resource.Canonical(n.RemoteVnetID(peering)))
	}
	return peering.RemoteVnetName
}
