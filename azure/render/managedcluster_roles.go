package render

import (
	"slices"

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
		return m.roleAssignment(m.controlPlaneHolder(), scopeID, roleID, principalID)
	}
	roles := slices.Concat(
		grant(spec.KubeletUserAssignedIdentity, managedIdentityOperatorRole),
		grant(m.PrivateDNSZoneID(), privateDNSZoneContributorRole),
	)
	if subnet := m.nodeSubnetID(); subnet != "" && m.PrivateDNSZoneID() != "" {
		// AKS links the zone to the nodes' network.
		roles = append(roles, grant(vnetOfSubnet(subnet), networkContributorRole)...)
	}
	if access := spec.APIServerAccessProfile; access != nil {
		roles = append(roles, grant(access.SubnetID, networkContributorRole)...)
	}
	for _, role := range roles {
		cluster.After = append(cluster.After, role.ID)
	}
	return roles
}
