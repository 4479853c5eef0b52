package aso

import (
	authorization "github.com/Azure/azure-service-operator/v2/api/authorization/v20220401"
	privatedns "github.com/Azure/azure-service-operator/v2/api/network/v1api20240601"
	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	resources "github.com/Azure/azure-service-operator/v2/api/resources/v1api20200601"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

var networkSchemes = runtime.NewSchemeBuilder(resources.AddToScheme, network.AddToScheme, privatedns.AddToScheme, authorization.AddToScheme)

var groupKind = &kind{
	object: &resources.ResourceGroup{}, list: &resources.ResourceGroupList{}, noun: "resource group",
	container: true,
}

var roleAssignmentKind = &kind{
	object: &authorization.RoleAssignment{}, list: &authorization.RoleAssignmentList{}, noun: "role assignment",
	proof: byName, excused: []string{"AuthorizationFailed", "RequestDisallowedByPolicy", AlreadyAssigned},
}

// AlreadyAssigned is Azure's answer when the principal has that role on that scope under another name.
const AlreadyAssigned = "RoleAssignmentExists"

// networkKinds is in the order in which resources are chosen to carry the ledger.
var networkKinds = []*kind{
	{
		object: &network.VirtualNetwork{}, list: &network.VirtualNetworkList{}, noun: "virtual network",
		container: true, serial: true, occupants: []string{"subnets", "virtualNetworkPeerings"},
	},
	groupKind,
	{
		object: &network.VirtualNetworksSubnet{}, list: &network.VirtualNetworksSubnetList{}, noun: "subnet",
		proof: byLedger, serial: true, shownIn: "subnets",
		occupants: []string{"ipConfigurations", "privateEndpoints", "serviceAssociationLinks", "resourceNavigationLinks"},
	},
	{
		object: &network.VirtualNetworksVirtualNetworkPeering{}, list: &network.VirtualNetworksVirtualNetworkPeeringList{}, noun: "peering",
		proof: byLedger, serial: true, shownIn: "virtualNetworkPeerings",
		takeover: takeover{implied: resource.Settings{"/allowVirtualNetworkAccess": true, "/peerCompleteVnets": true}},
		volatile: []string{
			"/peeringState", "/peeringSyncLevel", "/remoteAddressSpace", "/remoteVirtualNetworkAddressSpace", "/remoteBgpCommunities",
			"/localAddressSpace", "/localVirtualNetworkAddressSpace",
		},
	},
	{
		object: &network.NetworkSecurityGroup{}, list: &network.NetworkSecurityGroupList{}, noun: "security group",
		serial: true, occupants: []string{"subnets", "networkInterfaces"},
	},
	{
		object: &network.NetworkSecurityGroupsSecurityRule{}, list: &network.NetworkSecurityGroupsSecurityRuleList{}, noun: "security rule",
		proof: byParent, content: true, serial: true, shownIn: "securityRules",
		// The manifest says all of these, in one form or the other.
		volatile: []string{
			"/sourceAddressPrefix", "/sourceAddressPrefixes", "/sourcePortRange", "/sourcePortRanges", "/sourceApplicationSecurityGroups",
			"/destinationAddressPrefix", "/destinationAddressPrefixes", "/destinationPortRange", "/destinationPortRanges",
			"/destinationApplicationSecurityGroups",
		},
	},
	{
		object: &network.RouteTable{}, list: &network.RouteTableList{}, noun: "route table",
		serial: true, occupants: []string{"subnets"},
	},
	{
		object: &network.RouteTablesRoute{}, list: &network.RouteTablesRouteList{}, noun: "route",
		proof: byParent, content: true, serial: true, shownIn: "routes", volatile: []string{"/nextHopIpAddress"},
	},
	{
		object: &network.PublicIPAddress{}, list: &network.PublicIPAddressList{}, noun: "public IP",
		occupants: []string{"ipConfiguration", "natGateway"}, volatile: []string{"/ipAddress", "/natGateway", "/dnsSettings/fqdn"},
	},
	{
		object: &network.NatGateway{}, list: &network.NatGatewayList{}, noun: "NAT gateway",
		occupants: []string{"subnets"},
	},
	{object: &network.LoadBalancer{}, list: &network.LoadBalancerList{}, noun: "load balancer"},
	{object: &network.BastionHost{}, list: &network.BastionHostList{}, noun: "Bastion host", volatile: []string{"/dnsName"}},
	{
		object: &privatedns.PrivateDnsZone{}, list: &privatedns.PrivateDnsZoneList{}, noun: "private DNS zone",
		container: true, volatile: []string{"/etag"},
		collections: []string{"virtualNetworkLinks", "A", "AAAA", "CNAME", "MX", "PTR", "SRV", "TXT"},
	},
	{
		object: &privatedns.PrivateDnsZonesVirtualNetworkLink{}, list: &privatedns.PrivateDnsZonesVirtualNetworkLinkList{}, noun: "DNS zone link",
		volatile: []string{"/etag"},
	},
	{
		object: &privatedns.PrivateDnsZonesARecord{}, list: &privatedns.PrivateDnsZonesARecordList{}, noun: "DNS record",
		proof: byLedger, volatile: []string{"/etag"},
	},
	{
		object: &network.PrivateEndpoint{}, list: &network.PrivateEndpointList{}, noun: "private endpoint",
		excused: []string{conditions.ReasonPostReconcileFailure.Name},
	},
	roleAssignmentKind,
}
