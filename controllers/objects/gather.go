// Package objects finds, in the manager's cache, the objects that make up a cluster, and saves changes to ours.
package objects

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// Gatherer finds a cluster's objects through Cluster API's references, which are there from the start, and not through
// its labels and owner references, which come later. What it returns is the cache's own, and must not be changed.
type Gatherer struct {
	Reader                client.Reader
	DefaultSubscriptionID string
}

// NewGatherer returns a Gatherer for a cache that has been prepared by Index.
func NewGatherer(cached client.Reader, defaultSubscriptionID string) Gatherer {
	return Gatherer{Reader: uncopied{cached}, DefaultSubscriptionID: defaultSubscriptionID}
}

// referent returns nil also for an object that is another Cluster's, which a copied manifest may still refer to.
func referent[T any, P pointerTo[T]](ctx context.Context, g Gatherer, cluster client.ObjectKey, ref clusterv1.ContractVersionedObjectReference) (P, error) {
	object, err := Find[T, P](ctx, g.Reader, cluster.Namespace, ref.Name)
	if object == nil {
		return nil, err
	}
	if name, err := g.ClusterNameOf(ctx, object); err != nil || name != cluster.Name {
		return nil, err
	}
	return object, nil
}

// ClusterNameOf returns the Cluster that refers to one of our objects or, once that is gone, the one that did.
// The oldest referrer counts, so that a copied manifest cannot take the object away.
func (g Gatherer) ClusterNameOf(ctx context.Context, object client.Object) (string, error) {
	referrers, err := g.Referrers(ctx, object.GetNamespace(), plan.RefTo(object))
	if len(referrers) == 0 {
		return object.GetLabels()[clusterv1.ClusterNameLabel], err
	}
	if pool, ok := referrers[0].(*clusterv1.MachinePool); ok {
		return pool.Spec.ClusterName, nil
	}
	return referrers[0].GetName(), nil
}

// Gather returns those of a cluster's objects that exist.
func (g Gatherer) Gather(ctx context.Context, cluster client.ObjectKey) (render.Manifests, error) {
	m := render.Manifests{DefaultSubscriptionID: g.DefaultSubscriptionID}
	if cluster.Name == "" {
		return m, nil
	}
	var err error
	if m.Cluster, err = Find[clusterv1.Cluster](ctx, g.Reader, cluster.Namespace, cluster.Name); err != nil {
		return m, err
	}
	if m.Cluster != nil && m.Cluster.Spec.ControlPlaneRef.Kind == infrav1.AzureManagedControlPlaneKind {
		m.ControlPlane, err = referent[infrav1.AzureManagedControlPlane](ctx, g, cluster, m.Cluster.Spec.ControlPlaneRef)
		if err != nil {
			return m, err
		}
	}
	if m.Network, err = g.gatherNetwork(ctx, cluster, m.Cluster); err != nil {
		return m, err
	}
	m.Pools, err = g.gatherPools(ctx, cluster)
	return m, err
}

// gatherNetwork also finds an AzureCluster that has outlived its Cluster, as the control plane inherits from it.
func (g Gatherer) gatherNetwork(ctx context.Context, key client.ObjectKey, cluster *clusterv1.Cluster) (*infrav1.AzureCluster, error) {
	if cluster != nil {
		if ref := cluster.Spec.InfrastructureRef; ref.Kind == infrav1.AzureClusterKind {
			return referent[infrav1.AzureCluster](ctx, g, key, ref)
		}
		return nil, nil
	}
	var labelled infrav1.AzureClusterList
	err := g.Reader.List(ctx, &labelled, client.InNamespace(key.Namespace), client.MatchingFields{clusterIndex: key.Name})
	if len(labelled.Items) == 0 {
		return nil, err
	}
	return &labelled.Items[0], err
}

// gatherPools includes the pools that have outlived their MachinePools. The oldest comes first.
func (g Gatherer) gatherPools(ctx context.Context, cluster client.ObjectKey) ([]render.Pool, error) {
	inCluster := []client.ListOption{client.InNamespace(cluster.Namespace), client.MatchingFields{clusterIndex: cluster.Name}}
	var machinePools clusterv1.MachinePoolList
	var labelled infrav1.AzureManagedMachinePoolList
	if err := errors.Join(g.Reader.List(ctx, &machinePools, inCluster...), g.Reader.List(ctx, &labelled, inCluster...)); err != nil {
		return nil, err
	}
	byName := map[string]render.Pool{}
	for i := range labelled.Items {
		byName[labelled.Items[i].Name] = render.Pool{Infra: &labelled.Items[i]}
	}
	for i := range machinePools.Items {
		machinePool := &machinePools.Items[i]
		ref := machinePool.Spec.Template.Spec.InfrastructureRef
		pool := byName[ref.Name]
		if ref.Kind != infrav1.AzureManagedMachinePoolKind || pool.MachinePool != nil && plan.Older(pool.MachinePool, machinePool) < 0 {
			continue
		}
		if pool.Infra == nil {
			var err error
			if pool.Infra, err = referent[infrav1.AzureManagedMachinePool](ctx, g, cluster, ref); err != nil {
				return nil, err
			}
		}
		if pool.MachinePool = machinePool; pool.Infra != nil {
			byName[ref.Name] = pool
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b render.Pool) int { return plan.Older(a.Infra, b.Infra) }), nil
}

// WithPool returns m with infra in place of its stored version, and that pool.
func (g Gatherer) WithPool(ctx context.Context, m render.Manifests, infra *infrav1.AzureManagedMachinePool) (render.Manifests, render.Pool, error) {
	m.Pools = slices.Clone(m.Pools)
	if i := slices.IndexFunc(m.Pools, func(pool render.Pool) bool { return pool.Infra.Name == infra.Name }); i >= 0 {
		m.Pools[i].Infra = infra
		return m, m.Pools[i], nil
	}
	var referrers clusterv1.MachinePoolList
	err := g.Reader.List(ctx, &referrers, client.InNamespace(infra.Namespace),
		client.MatchingFields{refersToIndex: refKey(infrav1.AzureManagedMachinePoolKind, infra.Name)})
	pool := render.Pool{Infra: infra}
	if len(referrers.Items) > 0 {
		pool.MachinePool = &referrers.Items[0]
	}
	m.Pools = append(m.Pools, pool)
	return m, pool, err
}

// Members returns all of our objects that belong to a cluster, whether or not it still refers to them.
func (g Gatherer) Members(ctx context.Context, cluster client.ObjectKey, m render.Manifests) ([]plan.Object, error) {
	candidates, err := list(ctx, g.Reader, []client.ObjectList{&infrav1.AzureClusterList{}, &infrav1.AzureManagedControlPlaneList{}, &infrav1.AzureManagedClusterList{}},
		client.InNamespace(cluster.Namespace), client.MatchingFields{clusterIndex: cluster.Name})
	if err != nil {
		return nil, err
	}
	if m.Network != nil {
		candidates = append(candidates, m.Network)
	}
	if m.ControlPlane != nil {
		candidates = append(candidates, m.ControlPlane)
	}
	if m.Cluster != nil && m.Cluster.Spec.InfrastructureRef.Kind == infrav1.AzureManagedClusterKind {
		infra, err := Find[infrav1.AzureManagedCluster](ctx, g.Reader, cluster.Namespace, m.Cluster.Spec.InfrastructureRef.Name)
		if err != nil {
			return nil, err
		} else if infra != nil {
			candidates = append(candidates, infra)
		}
	}
	for _, pool := range m.Pools {
		candidates = append(candidates, pool.Infra)
	}
	var members []plan.Object
	seen := map[plan.Ref]bool{}
	for _, o := range candidates {
		name, err := g.ClusterNameOf(ctx, o)
		if err != nil {
			return nil, err
		}
		if ref := plan.RefTo(o); name == cluster.Name && !seen[ref] {
			seen[ref], members = true, append(members, o)
		}
	}
	return members, nil
}

// Namesakes returns the manifests around each control plane, in any namespace, whose AKS cluster has a name.
func (g Gatherer) Namesakes(ctx context.Context, name string) ([]render.Manifests, error) {
	var controlPlanes infrav1.AzureManagedControlPlaneList
	if err := g.Reader.List(ctx, &controlPlanes, client.MatchingFields{azureNameIndex: strings.ToLower(name)}); err != nil {
		return nil, err
	}
	var found []render.Manifests
	for i := range controlPlanes.Items {
		cp := &controlPlanes.Items[i]
		cluster, err := g.ClusterNameOf(ctx, cp)
		if err != nil {
			return nil, err
		}
		m, err := g.Gather(ctx, client.ObjectKey{Namespace: cp.Namespace, Name: cluster})
		if err != nil {
			return nil, err
		}
		m.ControlPlane = cp
		found = append(found, m)
	}
	return found, nil
}
