package render

import (
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// grantClusterRoles returns the roles that AKS checks before it accepts a kubelet identity, a private DNS zone or
// an API server subnet, and makes the cluster wait for them.
func (m Manifests) grantClusterRoles(cluster *resource.Resource, principalID string) []resource.Resource {
	spec := m.ControlPlane.Spec
	grant := func(scopeID, roleID string) []resource.Resource {
		if scopeID == "" {
			return nil
		}
		return m.roleAssignment(scopeID, roleID, principalID)
	}
	roles := slices.Concat(
		grant(spec.KubeletUserAssignedIdentity, managedIdentityOperatorRole),
		grant(m.PrivateDNSZoneID(), privateDNSZoneContributorRole),
	)
	if subnet := m.nodeSubnetID(); subnet != "" && m.PrivateDNSZoneID() != "" {
		// AKS links the zone to the nodes' network.
		roles = append(roles, grant(VnetOfSubnet(subnet), networkContributorRole)...)
	}
	if access := spec.APIServerAccessProfile; access != nil {
		roles = append(roles, grant(access.SubnetID, networkContributorRole)...)
	}
	for _, role := range roles {
		cluster.After = append(cluster.After, role.ID)
	}
	return roles
}

// grantNetworkRoles returns the roles that let the cluster's identity attach machines and load balancers to the
// network, and makes the cluster wait for them.
func (m Manifests) grantNetworkRoles(cluster *resource.Resource, principalID string) []resource.Resource {
	var all []resource.Resource
	for _, scope := range m.networkScopes() {
		all = append(all, m.roleAssignment(scope, networkContributorRole, principalID)...)
	}
	for _, r := range all {
		cluster.After = append(cluster.After, r.ID)
	}
	return distinct(all)
}

func (m Manifests) networkScopes() []string {
	spec := m.ControlPlane.Spec
	ips, prefixes := m.outboundAddresses()
	scopes := slices.Concat(ips, prefixes)
	// Manifests written for CAPZ expect no grant, and often come with an identity that could not make it.
	if m.Network == nil && spec.RoleAssignments == "" && !spec.NodeProvisioningProfile.IsAuto() && (spec.Identity == nil || spec.Identity.Type != infrav1.UserAssigned) {
		return scopes
	}
	scopes = append(scopes, m.nodeSubnetID())
	for _, pool := range m.Pools {
		if pool.Infra != nil {
			nodes, pods := PoolSubnets(m, pool)
			scopes = append(scopes, nodes, pods)
		}
	}
	if m.Network != nil {
		n := m.FullNetwork()
		for _, subnet := range n.Subnets() {
			if subnet.Role.HoldsNodes() || subnet.Role == infrav1.SubnetPod {
				scopes = append(scopes, n.SubnetID(subnet.Name))
			}
			if subnet.Role.HoldsNodes() && spec.NetworkPlugin == infrav1.PluginKubenet {
				scopes = append(scopes, n.RouteTableID(subnet))
			}
		}
	}
	return slices.DeleteFunc(scopes, func(id string) bool { return id == "" })
}
