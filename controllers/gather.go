package controllers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Objects are found through Cluster API's references, which are there from the start, and not through its labels
// and owner references, which come later. Admission sees the same cluster as the controllers do.
const (
	refersToIndex = "refersTo"
	clusterIndex  = "cluster"
	// holderIndex is by the label on an object's ASO objects.
	holderIndex = "holder"
)

func refKey(kind, name string) string { return kind + "/" + name }

func indexReferences(ctx context.Context, indexer client.FieldIndexer) error {
	key := func(ref clusterv1.ContractVersionedObjectReference) string { return refKey(ref.Kind, ref.Name) }
	byLabel := func(o client.Object) []string { return []string{o.GetLabels()[clusterv1.ClusterNameLabel]} }
	return errors.Join(
		indexer.IndexField(ctx, &clusterv1.Cluster{}, refersToIndex, func(o client.Object) []string {
			spec := o.(*clusterv1.Cluster).Spec
			return []string{key(spec.ControlPlaneRef), key(spec.InfrastructureRef)}
		}),
		indexer.IndexField(ctx, &clusterv1.MachinePool{}, refersToIndex, func(o client.Object) []string {
			return []string{key(o.(*clusterv1.MachinePool).Spec.Template.Spec.InfrastructureRef)}
		}),
		indexer.IndexField(ctx, &clusterv1.MachinePool{}, clusterIndex, func(o client.Object) []string {
			return []string{o.(*clusterv1.MachinePool).Spec.ClusterName}
		}),
		indexer.IndexField(ctx, &infrav1.AzureManagedMachinePool{}, clusterIndex, byLabel),
		indexer.IndexField(ctx, &corev1.Secret{}, identity.CredentialIndex, identity.CredentialOwner),
		indexer.IndexField(ctx, &infrav1.AzureCluster{}, clusterIndex, byLabel),
		indexer.IndexField(ctx, &containerservice.ManagedClustersAgentPool{}, clusterIndex, byLabel),
		indexer.IndexField(ctx, &infrav1.AzureCluster{}, holderIndex, func(o client.Object) []string {
			return []string{resource.HolderLabel(infrav1.AzureClusterKind, o.GetName())}
		}),
	)
}

// gatherer finds a cluster's objects. What it returns is the cache's own, and must not be changed.
type gatherer struct {
	objects               client.Reader
	defaultSubscriptionID string
}

func newGatherer(cached client.Reader, options Options) gatherer {
	return gatherer{objects: uncopied{cached}, defaultSubscriptionID: options.DefaultSubscriptionID}
}

// uncopied reads a cache without copying what it holds.
type uncopied struct{ client.Reader }

func (u uncopied) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	return u.Reader.Get(ctx, key, object, append(options, client.UnsafeDisableDeepCopy)...)
}

func (u uncopied) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return u.Reader.List(ctx, list, slices.Concat(options, []client.ListOption{client.UnsafeDisableDeepCopy})...)
}

type pointerTo[T any] interface {
	*T
	client.Object
}

// find returns nil if there is no such object.
func find[T any, P pointerTo[T]](ctx context.Context, c client.Reader, namespace, name string) (P, error) {
	object := P(new(T))
	if err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}

// referent returns nil also for an object that is another Cluster's, which a copied manifest may still refer to.
func referent[T any, P pointerTo[T]](ctx context.Context, g gatherer, cluster client.ObjectKey, ref clusterv1.ContractVersionedObjectReference) (P, error) {
	object, err := find[T, P](ctx, g.objects, cluster.Namespace, ref.Name)
	if object == nil {
		return nil, err
	}
	if name, err := g.clusterNameOf(ctx, ref.Kind, object); err != nil || name != cluster.Name {
		return nil, err
	}
	return object, nil
}

// clusterNameOf returns the Cluster that refers to one of our objects or, once that is gone, the one that did.
func (g gatherer) clusterNameOf(ctx context.Context, kind string, object client.Object) (string, error) {
	referrers := []client.ListOption{client.InNamespace(object.GetNamespace()), client.MatchingFields{refersToIndex: refKey(kind, object.GetName())}}
	if kind == infrav1.AzureManagedMachinePoolKind {
		var pools clusterv1.MachinePoolList
		if err := g.objects.List(ctx, &pools, referrers...); err != nil {
			return "", err
		}
		if len(pools.Items) > 0 {
			return slices.MinFunc(pools.Items, func(a, b clusterv1.MachinePool) int { return older(&a, &b) }).Spec.ClusterName, nil
		}
	} else {
		var clusters clusterv1.ClusterList
		if err := g.objects.List(ctx, &clusters, referrers...); err != nil {
			return "", err
		}
		if len(clusters.Items) > 0 {
			return slices.MinFunc(clusters.Items, func(a, b clusterv1.Cluster) int { return older(&a, &b) }).Name, nil
		}
	}
	return object.GetLabels()[clusterv1.ClusterNameLabel], nil
}

// older puts the first referrer first, so that a copied manifest that refers to the same object cannot take it away.
func older(a, b metav1.Object) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), cmp.Compare(a.GetName(), b.GetName()))
}

// gather returns those of a cluster's objects that exist.
func (g gatherer) gather(ctx context.Context, cluster client.ObjectKey) (render.Manifests, error) {
	m := render.Manifests{DefaultSubscriptionID: g.defaultSubscriptionID}
	if cluster.Name == "" {
		return m, nil
	}
	var err error
	if m.Cluster, err = find[clusterv1.Cluster](ctx, g.objects, cluster.Namespace, cluster.Name); err != nil {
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
func (g gatherer) gatherNetwork(ctx context.Context, key client.ObjectKey, cluster *clusterv1.Cluster) (*infrav1.AzureCluster, error) {
	if cluster != nil {
		if ref := cluster.Spec.InfrastructureRef; ref.Kind == infrav1.AzureClusterKind {
			return referent[infrav1.AzureCluster](ctx, g, key, ref)
		}
		return nil, nil
	}
	var labelled infrav1.AzureClusterList
	err := g.objects.List(ctx, &labelled, client.InNamespace(key.Namespace), client.MatchingFields{clusterIndex: key.Name})
	if len(labelled.Items) == 0 {
		return nil, err
	}
	return &labelled.Items[0], err
}

// gatherPools includes the pools that have outlived their MachinePools. The oldest comes first.
func (g gatherer) gatherPools(ctx context.Context, cluster client.ObjectKey) ([]render.Pool, error) {
	inCluster := []client.ListOption{client.InNamespace(cluster.Namespace), client.MatchingFields{clusterIndex: cluster.Name}}
	var machinePools clusterv1.MachinePoolList
	var labelled infrav1.AzureManagedMachinePoolList
	if err := errors.Join(g.objects.List(ctx, &machinePools, inCluster...), g.objects.List(ctx, &labelled, inCluster...)); err != nil {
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
		if ref.Kind != infrav1.AzureManagedMachinePoolKind || pool.MachinePool != nil && older(pool.MachinePool, machinePool) < 0 {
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
	return slices.SortedFunc(maps.Values(byName), func(a, b render.Pool) int { return older(a.Infra, b.Infra) }), nil
}

// withPool returns m with infra in place of its stored version, and that pool.
func (g gatherer) withPool(ctx context.Context, m render.Manifests, infra *infrav1.AzureManagedMachinePool) (render.Manifests, render.Pool, error) {
	m.Pools = slices.Clone(m.Pools)
	if i := slices.IndexFunc(m.Pools, func(pool render.Pool) bool { return pool.Infra.Name == infra.Name }); i >= 0 {
		m.Pools[i].Infra = infra
		return m, m.Pools[i], nil
	}
	var referrers clusterv1.MachinePoolList
	err := g.objects.List(ctx, &referrers, client.InNamespace(infra.Namespace),
		client.MatchingFields{refersToIndex: refKey(infrav1.AzureManagedMachinePoolKind, infra.Name)})
	pool := render.Pool{Infra: infra}
	if len(referrers.Items) > 0 {
		pool.MachinePool = &referrers.Items[0]
	}
	m.Pools = append(m.Pools, pool)
	return m, pool, err
}

// standInCluster lets an object that has outlived its Cluster be rendered, and so deleted.
func standInCluster(key client.ObjectKey) *clusterv1.Cluster {
	return &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
}
