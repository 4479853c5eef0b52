package karpenter

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	managedidentity "github.com/Azure/azure-service-operator/v2/api/managedidentity/v1api20230131"
	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	resources "github.com/Azure/azure-service-operator/v2/api/resources/v1api20200601"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/feature"
)

// observation is what Azure has so far of the cluster, which may be nil, and of Karpenter's identity.
type observation struct {
	cluster  *containerservice.ManagedCluster_STATUS
	identity infrav1.ManagedIdentityStatus
	// federatedIssuer is the issuer that the identity trusts now.
	federatedIssuer string
}

func observe(ctx context.Context, c *feature.Cluster) (observation, error) {
	held, err := c.Held(ctx)
	if err != nil {
		return observation{}, err
	}
	seen, identityID := observation{cluster: c.AKS}, c.Manifests.KarpenterIdentityID()
	identity := &managedidentity.UserAssignedIdentity_STATUS{}
	if object, ok := held[resource.Canonical(identityID)].(*managedidentity.UserAssignedIdentity); ok {
		identity = &object.Status
	}
	// A move drops ASO's status. What depends on it would then go unrendered, and be deleted.
	if credential, ok := held[resource.Canonical(c.Manifests.KarpenterCredentialID())].(*managedidentity.FederatedIdentityCredential); ok {
		seen.federatedIssuer = value(credential.Spec.Issuer)
		if seen.cluster == nil {
			if seen.cluster, err = read[containerservice.ManagedCluster_STATUS](ctx, c.Azure, c.Manifests.ClusterID(), containerservice.APIVersion_Value); err != nil {
				return observation{}, err
			}
		}
		if identity.PrincipalId == nil {
			if identity, err = read[managedidentity.UserAssignedIdentity_STATUS](ctx, c.Azure, identityID, managedidentity.APIVersion_Value); err != nil {
				return observation{}, err
			}
		}
	}
	if identity != nil {
		seen.identity = infrav1.ManagedIdentityStatus{ResourceID: identityID, PrincipalID: value(identity.PrincipalId), ClientID: value(identity.ClientId)}
	}
	return seen, nil
}

func (o observation) forRendering() render.LiveKarpenter {
	cluster := value(o.cluster)
	return render.LiveKarpenter{
		PrincipalID:       o.identity.PrincipalID,
		IssuerURL:         cmp.Or(value(value(cluster.OidcIssuerProfile).IssuerURL), o.federatedIssuer),
		NodeResourceGroup: value(cluster.NodeResourceGroup),
		NodeSubnetID:      systemSubnetID(&cluster),
		KubeletIdentityID: value(cluster.IdentityProfile[kubeletIdentity].ResourceId),
	}
}

// systemSubnetID returns "" in a network that AKS manages.
func systemSubnetID(cluster *containerservice.ManagedCluster_STATUS) string {
	var first containerservice.ManagedClusterAgentPoolProfile_STATUS
	for _, pool := range cluster.AgentPoolProfiles {
		if value(pool.Mode) == containerservice.AgentPoolMode_STATUS_System && (first.Name == nil || value(pool.Name) < *first.Name) {
			first = pool
		}
	}
	return value(first.VnetSubnetID)
}

// nodeNetwork is what Karpenter needs to know and the cluster does not report.
type nodeNetwork struct {
	subnetID, vnetGUID string
	// clusterID is the number in the names of what AKS creates for a cluster.
	clusterID string
}

var (
	managedSecurityGroup = regexp.MustCompile(`(?i)/networkSecurityGroups/aks-agentpool-(\d+)-nsg$`)
	managedVnet          = regexp.MustCompile(`(?i)/virtualNetworks/aks-vnet-\d+$`)
)

// network reads Azure seldom, as none of this changes in the life of a cluster and its subnet.
func (f *Feature) network(ctx context.Context, azure arm.Reader, in inputs) (nodeNetwork, error) {
	const keep = time.Hour
	key := [...]string{in.endpoint(), in.spec.SubnetID, systemSubnetID(in.cluster)}
	if known, ok := f.networks.Get(key); ok {
		return known.(nodeNetwork), nil
	}
	found, err := readNetwork(ctx, azure, in)
	if err == nil {
		f.networks.Set(key, found, keep)
	}
	return found, err
}

func readNetwork(ctx context.Context, azure arm.Reader, in inputs) (nodeNetwork, error) {
	nodeGroup := value(in.cluster.NodeResourceGroup)
	contents, err := azure.List(ctx, "/subscriptions/"+in.place.SubscriptionID+"/resourceGroups/"+nodeGroup+"/resources", string(resources.APIVersion_Value))
	if err != nil {
		return nodeNetwork{}, fmt.Errorf("listing resource group %s: %w", nodeGroup, err)
	}
	found := nodeNetwork{subnetID: systemSubnetID(in.cluster)}
	for _, item := range contents {
		if match := managedSecurityGroup.FindStringSubmatch(item.ID); match != nil {
			found.clusterID = match[1]
		}
		if found.subnetID == "" && managedVnet.MatchString(item.ID) {
			found.subnetID = item.ID + "/subnets/aks-subnet"
		}
	}
	if found.subnetID == "" {
		return nodeNetwork{}, fmt.Errorf("resource group %s has no virtual network of AKS's own, and the System pool names none", nodeGroup)
	}

	vnetID := path.Dir(path.Dir(found.subnetID))
	found.subnetID = cmp.Or(in.spec.SubnetID, found.subnetID)
	vnet, err := read[network.VirtualNetwork_STATUS](ctx, azure, vnetID, network.APIVersion_Value)
	if err != nil {
		return nodeNetwork{}, err
	}
	subnet, err := azure.Get(ctx, found.subnetID, string(network.APIVersion_Value))
	if err != nil {
		return nodeNetwork{}, fmt.Errorf("reading %s: %w", found.subnetID, err)
	}
	if vnet == nil || subnet == nil || !strings.EqualFold(path.Dir(path.Dir(found.subnetID)), vnetID) {
		return nodeNetwork{}, fmt.Errorf("%s is no subnet of the cluster's virtual network: set spec.karpenter.subnetID to one in %s", found.subnetID, vnetID)
	}
	found.vnetGUID = value(vnet.ResourceGuid)
	return found, nil
}

// read returns nil if Azure has no such resource.
func read[T any, P interface {
	*T
	genruntime.FromARMConverter
}, V ~string](ctx context.Context, azure arm.Reader, id string, apiVersion V) (P, error) {
	live, err := azure.Get(ctx, id, string(apiVersion))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", id, err)
	}
	if live == nil {
		return nil, nil
	}
	status := P(new(T))
	return status, live.Decode(status)
}

// value reads one of ASO's optional fields.
func value[T any](field *T) (zero T) {
	if field == nil {
		return zero
	}
	return *field
}
