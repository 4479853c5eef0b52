package controllers

import (
	"context"
	"errors"
	"slices"
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// asoOwner can pause and release at once. To act in Azure it must be signed in.
func asoOwner(o client.Object, kind string, cluster client.ObjectKey) aso.Owner {
	owner := aso.Owner{Object: o, Kind: kind, Cluster: cluster.Name}
	if kind == infrav1.AzureManagedMachinePoolKind {
		owner.OnlyType = new(containerservice.ManagedClustersAgentPool).GetType()
	}
	return owner
}

// controlPlaneSignIn is the request of a control plane and of its pools, which share its credential.
func controlPlaneSignIn(m render.Manifests) identity.Request {
	place := m.Placement()
	cloud, _ := identity.CloudNamed(place.Environment) // The schema allows no other names.
	return identity.Request{
		Owner: m.ControlPlane, OwnerKind: infrav1.AzureManagedControlPlaneKind, Cluster: m.Cluster.Name,
		IdentityRef: place.IdentityRef, Cloud: cloud.With(m.ControlPlane.Spec.CloudEndpoints), Subscriptions: []string{place.SubscriptionID},
	}
}

// reaching adds the subscriptions of resources to a request, as a peering or a role may lie in another than its owner.
func reaching(request identity.Request, declared []resource.Resource) identity.Request {
	for _, r := range declared {
		subscription := render.SubscriptionOf(r.ID)
		if !slices.ContainsFunc(request.Subscriptions, func(other string) bool { return strings.EqualFold(other, subscription) }) {
			request.Subscriptions = append(request.Subscriptions, subscription)
		}
	}
	return request
}

// signIn lets owner act in Azure. If its identity has been revoked, it stops ASO for it.
func (p *provider) signIn(ctx context.Context, owner *aso.Owner, request identity.Request) (*identity.Session, error) {
	signIn := p.identities.SignIn
	if owner.Object.GetDeletionTimestamp() != nil {
		signIn = p.identities.SignInToDelete
	}
	session, err := signIn(ctx, request)
	if revoked(err) {
		if pauseErr := p.aso.Pause(ctx, *owner); pauseErr != nil {
			return nil, pauseErr
		}
	}
	if err != nil {
		return nil, err
	}
	owner.Azure, owner.Credential = session.Azure, request.SecretName
	return session, nil
}

func revoked(err error) bool {
	unusable, ok := errors.AsType[*identity.Unusable](err)
	return ok && unusable.Revoked
}

// heldPools returns the ASO objects of all of a cluster's pools. They are the cache's own, and must not be changed.
func (p *provider) heldPools(ctx context.Context, cluster client.ObjectKey) ([]*containerservice.ManagedClustersAgentPool, error) {
	var list containerservice.ManagedClustersAgentPoolList
	err := p.objects.List(ctx, &list, client.InNamespace(cluster.Namespace), client.MatchingFields{clusterIndex: cluster.Name})
	pools := make([]*containerservice.ManagedClustersAgentPool, len(list.Items))
	for i := range list.Items {
		pools[i] = &list.Items[i]
	}
	return pools, err
}

// heldCluster returns the ASO object of the AKS cluster, or nil. It must not be changed either.
func (p *provider) heldCluster(ctx context.Context, m render.Manifests) (*containerservice.ManagedCluster, error) {
	return find[containerservice.ManagedCluster](ctx, p.objects, m.ControlPlane.Namespace,
		resource.ObjectName(infrav1.AzureManagedControlPlaneKind, m.ControlPlane.Name, m.ClusterID()))
}
