package karpenter

import (
	"cmp"
	"context"
	"fmt"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	managedidentity "github.com/Azure/azure-service-operator/v2/api/managedidentity/v1api20230131"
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
		KubeletIdentityID: value(cluster.IdentityProfile[render.KubeletIdentityKey].ResourceId),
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
