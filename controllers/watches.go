package controllers

import (
	"context"
	"sync/atomic"

	"k8s.io/client-go/util/workqueue"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// edited ignores changes to status alone. The start of a deletion is a new generation.
var edited = builder.WithPredicates(predicate.Or[client.Object](
	predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}, predicate.AnnotationChangedPredicate{}))

// pick chooses, among a cluster's objects, those that a change to one of them concerns.
type pick func(m render.Manifests, changed client.Object) []client.Object

// wake reconciles what pick chooses from the cluster of the object that changed.
func (p *provider) wake(pick pick) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []reconcile.Request {
		return p.around(ctx, changed, pick)
	})
}

func (p *provider) around(ctx context.Context, changed client.Object, pick pick) []reconcile.Request {
	name, err := p.clusterNameOfAny(ctx, changed)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the Cluster of a changed object")
		return nil
	}
	return p.requests(ctx, client.ObjectKey{Namespace: changed.GetNamespace(), Name: name}, changed, pick)
}

func (p *provider) requests(ctx context.Context, cluster client.ObjectKey, changed client.Object, pick pick) []reconcile.Request {
	m, err := p.gather(ctx, cluster)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot gather a Cluster's objects", "cluster", cluster)
		return nil
	}
	var requests []reconcile.Request
	for _, o := range pick(m, changed) {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(o)})
	}
	return requests
}

func (p *provider) clusterNameOfAny(ctx context.Context, o client.Object) (string, error) {
	switch o := o.(type) {
	case *clusterv1.Cluster:
		return o.Name, nil
	case *clusterv1.MachinePool:
		return o.Spec.ClusterName, nil
	case *infrav1.AzureCluster:
		return p.clusterNameOf(ctx, infrav1.AzureClusterKind, o)
	case *infrav1.AzureManagedControlPlane:
		return p.clusterNameOf(ctx, infrav1.AzureManagedControlPlaneKind, o)
	case *infrav1.AzureManagedMachinePool:
		return p.clusterNameOf(ctx, infrav1.AzureManagedMachinePoolKind, o)
	}
	return o.GetLabels()[clusterv1.ClusterNameLabel], nil
}

func theControlPlane(m render.Manifests, _ client.Object) []client.Object {
	if m.ControlPlane == nil {
		return nil
	}
	return []client.Object{m.ControlPlane}
}

func thePools(concerned func(pool render.Pool, changed client.Object) bool) pick {
	return func(m render.Manifests, changed client.Object) []client.Object {
		var picked []client.Object
		for _, pool := range m.Pools {
			if concerned(pool, changed) {
				picked = append(picked, pool.Infra)
			}
		}
		return picked
	}
}

var allPools = thePools(func(render.Pool, client.Object) bool { return true })

// poolAlarms is the pool controller's queue, for news that comes from outside the management cluster.
type poolAlarms struct {
	queue atomic.Pointer[workqueue.TypedRateLimitingInterface[reconcile.Request]]
}

// Start implements source.Source.
func (a *poolAlarms) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	a.queue.Store(&queue)
	return nil
}

func (a *poolAlarms) String() string { return "Azure and workload clusters" }

// wakePools reconciles the pool with that name in Azure, or all of a cluster's pools if the name is empty.
func (p *provider) wakePools(ctx context.Context, cluster client.ObjectKey, name string) {
	queue := p.poolAlarms.queue.Load()
	if queue == nil {
		return // Every pool is reconciled once the controller starts.
	}
	named := thePools(func(pool render.Pool, _ client.Object) bool {
		return name == "" || name == pool.Infra.Status.Name || unsettled(pool.Infra)
	})
	for _, request := range p.requests(ctx, cluster, nil, named) {
		(*queue).Add(request)
	}
}
