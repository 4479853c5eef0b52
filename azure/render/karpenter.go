package render

import (
	"cmp"
	"path"

	authorization "github.com/Azure/azure-service-operator/v2/api/authorization/v20220401"
	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	managedidentity "github.com/Azure/azure-service-operator/v2/api/managedidentity/v1api20230131"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const (
	virtualMachineContributorRole = "9980e02c-c2be-4d73-94e8-173b1dc7cf3c"
	karpenterRoleDescription      = "For Karpenter"
)

// What only Azure can tell goes by a description in a forecast.
const (
	UnknownKarpenterPrincipal = "(the principal of Karpenter's identity)"
	UnknownIssuer             = "(the cluster's issuer)"
)

// LiveKarpenter is all that rendering a self-hosted Karpenter's resources takes from Azure.
type LiveKarpenter struct {
	// PrincipalID is that of Karpenter's identity.
	PrincipalID       string
	IssuerURL         string
	NodeResourceGroup string
	// NodeSubnetID is the subnet of the first System pool, or "" in a network that AKS manages.
	NodeSubnetID      string
	KubeletIdentityID string
}

// KarpenterSubnet returns the subnet of the System pool whose name comes first, or "" in a network that AKS manages.
func KarpenterSubnet(cluster *containerservice.ManagedCluster_STATUS) string {
	var first containerservice.ManagedClusterAgentPoolProfile_STATUS
	for _, pool := range cluster.AgentPoolProfiles {
		if ptr.Deref(pool.Mode, "") == containerservice.AgentPoolMode_STATUS_System && (first.Name == nil || ptr.Deref(pool.Name, "") < *first.Name) {
			first = pool
		}
	}
	return ptr.Deref(first.VnetSubnetID, "")
}

// expectedKarpenter stands in for LiveKarpenter before the cluster exists.
func (m Manifests) expectedKarpenter() LiveKarpenter {
	expected := LiveKarpenter{PrincipalID: UnknownKarpenterPrincipal, IssuerURL: UnknownIssuer}
	if pool, ok := m.firstSystemPool(); ok {
		expected.NodeSubnetID, _ = PoolSubnets(m, pool)
	}
	return expected
}

// Karpenter returns spec.karpenter with its defaults resolved, except for those that come from the live cluster.
func Karpenter(declared infrav1.Karpenter) infrav1.Karpenter {
	declared.Namespace = cmp.Or(declared.Namespace, metav1.NamespaceSystem)
	declared.ServiceAccountName = cmp.Or(declared.ServiceAccountName, "karpenter-sa")
	declared.VMMemoryOverheadPercent = cmp.Or(declared.VMMemoryOverheadPercent, "0.075")
	declared.ProvisionMode = cmp.Or(declared.ProvisionMode, infrav1.ProvisionModeScriptless)
	return declared
}

// KarpenterIdentityID is the ARM ID of the identity that a self-hosted Karpenter signs in as.
func (m Manifests) KarpenterIdentityID() string {
	place := m.Placement()
	return place.groupID(place.ResourceGroup) + "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/" + m.ClusterName() + "-karpenter"
}

// KarpenterCredentialID is the ARM ID of that identity's federated credential.
func (m Manifests) KarpenterCredentialID() string {
	return m.KarpenterIdentityID() + "/federatedIdentityCredentials/karpenter"
}

// enableKarpenter adds to a cluster what either way of running Karpenter needs of it.
func (m Manifests) enableKarpenter(cluster *resource.Resource) {
	spec := m.ControlPlane.Spec
	declared, off := clusterSpec(cluster.Object), clusterSpec(cluster.Off)

	off.NodeProvisioningProfile = nodeProvisioningProfile(infrav1.NodeProvisioningManual, infrav1.NodeProvisioningAuto)
	if profile := spec.NodeProvisioningProfile; profile != nil {
		declared.NodeProvisioningProfile = nodeProvisioningProfile(profile.Mode, profile.DefaultNodePools)
	}
	if spec.Karpenter != nil {
		declared.OidcIssuerProfile = &containerservice.ManagedClusterOIDCIssuerProfile{Enabled: new(true)}
		declared.SecurityProfile = new(ptr.Deref(declared.SecurityProfile, containerservice.ManagedClusterSecurityProfile{}))
		declared.SecurityProfile.WorkloadIdentity = &containerservice.ManagedClusterSecurityProfileWorkloadIdentity{Enabled: new(true)}
	}
}

func nodeProvisioningProfile(mode, defaultNodePools string) *containerservice.ManagedClusterNodeProvisioningProfile {
	return &containerservice.ManagedClusterNodeProvisioningProfile{
		Mode:             optional[containerservice.NodeProvisioningMode](mode),
		DefaultNodePools: optional[containerservice.ManagedClusterNodeProvisioningProfile_DefaultNodePools](defaultNodePools),
	}
}

// karpenter renders a self-hosted Karpenter's identity, and what lets it sign in and act.
func (m Manifests) karpenter(live LiveKarpenter) []resource.Resource {
	if m.ControlPlane.Spec.Karpenter == nil {
		return nil
	}
	h, place, spec := m.controlPlaneHolder(), m.Placement(), Karpenter(*m.ControlPlane.Spec.Karpenter)
	identityID, credentialID := m.KarpenterIdentityID(), m.KarpenterCredentialID()
	identity := resource.Resource{
		ID: identityID,
		Object: &managedidentity.UserAssignedIdentity{ObjectMeta: h.meta(identityID), Spec: managedidentity.UserAssignedIdentity_Spec{
			AzureName: path.Base(identityID),
			Owner:     ownedBy(place.groupID(place.ResourceGroup)),
			Location:  new(Region(place.Location)),
			Tags:      m.tags(place.Tags),
		}},
	}
	applyMode(&identity, m.ControlPlane.Spec.Management.EffectiveMode())
	credential := resource.Resource{
		ID: credentialID, After: []string{m.ClusterID()},
		Object: &managedidentity.FederatedIdentityCredential{ObjectMeta: h.meta(credentialID), Spec: managedidentity.FederatedIdentityCredential_Spec{
			AzureName: path.Base(credentialID),
			Owner:     ownedBy(identityID),
			Issuer:    optional[string](live.IssuerURL),
			Subject:   new("system:serviceaccount:" + spec.Namespace + ":" + spec.ServiceAccountName),
			Audiences: []string{"api://AzureADTokenExchange"},
		}},
	}
	if live.IssuerURL == "" {
		credential.CannotCreate = "the cluster's OIDC issuer"
	}
	return append([]resource.Resource{identity, credential}, m.karpenterRoles(live)...)
}

func (m Manifests) karpenterRoles(live LiveKarpenter) []resource.Resource {
	spec := m.ControlPlane.Spec
	nodeGroup := m.Placement().groupID(cmp.Or(live.NodeResourceGroup, m.NodeResourceGroup()))
	var roles []resource.Resource
	grant := func(scope, role string) {
		for _, assignment := range m.roleAssignment(scope, role, live.PrincipalID) {
			assignment.Object.(*authorization.RoleAssignment).Spec.Description = new(karpenterRoleDescription)
			assignment.After = append(assignment.After, m.KarpenterCredentialID())
			roles = append(roles, assignment)
		}
	}
	outside := func(id string) bool {
		return id != "" && !resource.Within(resource.Canonical(id), resource.Canonical(nodeGroup))
	}

	for _, role := range []string{virtualMachineContributorRole, networkContributorRole, managedIdentityOperatorRole} {
		grant(nodeGroup, role)
	}
	// The whole network, because Karpenter reads it, and a node class may choose any of its subnets.
	if outside(live.NodeSubnetID) {
		grant(VnetOfSubnet(live.NodeSubnetID), networkContributorRole)
	}
	// Karpenter puts the kubelet identity on its VMs. While that is being changed, it may hold either one.
	for _, kubelet := range []string{spec.KubeletUserAssignedIdentity, live.KubeletIdentityID} {
		if outside(kubelet) {
			grant(kubelet, managedIdentityOperatorRole)
		}
	}
	return roles
}

// IsKarpenterRole tells Karpenter's role assignments from those of the cluster's own identity.
func IsKarpenterRole(object resource.Object) bool {
	role, ok := object.(*authorization.RoleAssignment)
	return ok && ptr.Deref(role.Spec.Description, "") == karpenterRoleDescription
}
