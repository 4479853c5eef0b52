// Package aso names the Azure Service Operator kinds that a release installs.
package aso

import (
	"maps"
	"slices"
)

// Kinds maps each API group, less ".azure.com", to the kinds of it that the provider uses. ASO's
// CRDs, webhooks and RBAC in a release, and the sandbox's build of ASO, all follow from it.
var Kinds = map[string][]string{
	"authorization":           {"RoleAssignment"},
	"containerservice":        {"FleetsMember", "MaintenanceConfiguration", "ManagedCluster", "ManagedClustersAgentPool"},
	"kubernetesconfiguration": {"Extension"},
	"managedidentity":         {"FederatedIdentityCredential", "UserAssignedIdentity"},
	"network": {
		"BastionHost",
		"LoadBalancer",
		"NatGateway",
		"NetworkSecurityGroup",
		"NetworkSecurityGroupsSecurityRule",
		"PrivateDnsZone",
		"PrivateDnsZonesARecord",
		"PrivateDnsZonesVirtualNetworkLink",
		"PrivateEndpoint",
		"PrivateEndpointsPrivateDnsZoneGroup",
		"PublicIPAddress",
		"RouteTable",
		"RouteTablesRoute",
		"VirtualNetwork",
		"VirtualNetworksSubnet",
		"VirtualNetworksVirtualNetworkPeering",
	},
	"operationalinsights": {"Workspace"},
	"resources":           {"ResourceGroup"},
}

// Groups returns the keys of Kinds, sorted.
func Groups() []string {
	return slices.Sorted(maps.Keys(Kinds))
}
