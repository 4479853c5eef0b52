package controllers

import (
	"context"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/workqueue"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// pick chooses, among a cluster's objects, those that a change to one of them concerns.
type pick func(ctx context.Context, g gatherer, cluster client.ObjectKey, changed client.Object) (names []string, err error)

// wake reconciles what pick chooses from the cluster of the object that changed.
func (p *provider) wake(pick pick) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []reconcile.Request {
		return p.around(ctx, changed, pick)
	})
}

// wakeSoon is wake for changes that come in bursts, and that have a more urgent reconcile of their own.
func (p *provider) wakeSoon(pick pick) handler.EventHandler {
	add := func(ctx context.Context, changed client.Object, q queue) {
		for _, request := range p.around(ctx, changed, pick) {
			q.AddAfter(request, soon)
		}
	}
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) { add(ctx, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) { add(ctx, e.ObjectNew, q) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) { add(ctx, e.Object, q) },
	}
}

// wakeInNamespace reconciles a namespace's objects of one kind, so that their ASO objects are made deletable before
// they are deleted with it, and so that SafeToMove stays current.
func (p *provider) wakeInNamespace(kind client.ObjectList) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, namespace client.Object) []reconcile.Request {
		if !p.OwnASO && namespace.GetDeletionTimestamp() == nil {
			return nil
		}
		return p.listed(ctx, kind.DeepCopyObject().(client.ObjectList), client.InNamespace(namespace.GetName()))
	})
}

// listed returns a request for each object that the cache puts in list.
func (p *provider) listed(ctx context.Context, list client.ObjectList, which ...client.ListOption) []reconcile.Request {
	var requests []reconcile.Request
	err := p.glance.objects.List(ctx, list, which...)
	if err == nil {
		err = meta.EachListItem(list, func(item runtime.Object) error {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(item.(client.Object))})
			return nil
		})
	}
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list what a change concerns")
	}
	return requests
}

func (p *provider) around(ctx context.Context, changed client.Object, pick pick) []reconcile.Request {
	cluster, err := p.glance.clusterNameOfAny(ctx, changed)
	var names []string
	if err == nil && cluster != "" {
		names, err = pick(ctx, p.glance, client.ObjectKey{Namespace: changed.GetNamespace(), Name: cluster}, changed)
	}
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find what a changed object concerns", "object", client.ObjectKeyFromObject(changed))
	}
	requests := make([]reconcile.Request, len(names))
	for i, name := range names {
		requests[i].Namespace, requests[i].Name = changed.GetNamespace(), name
	}
	return requests
}

func (g gatherer) clusterNameOfAny(ctx context.Context, o client.Object) (string, error) {
	switch o := o.(type) {
	case *clusterv1.Cluster:
		return o.Name, nil
	case *clusterv1.MachinePool:
		return o.Spec.ClusterName, nil
	case *infrav1.AzureCluster:
		return g.clusterNameOf(ctx, infrav1.AzureClusterKind, o)
	case *infrav1.AzureManagedControlPlane:
		return g.clusterNameOf(ctx, infrav1.AzureManagedControlPlaneKind, o)
	case *infrav1.AzureManagedMachinePool:
		return g.clusterNameOf(ctx, infrav1.AzureManagedMachinePoolKind, o)
	}
	return o.GetLabels()[clusterv1.ClusterNameLabel], nil
}

// theReferent picks the control plane or the infrastructure that the Cluster names, if it is of that kind.
func theReferent(kind string) pick {
	return func(ctx context.Context, g gatherer, key client.ObjectKey, _ client.Object) ([]string, error) {
		cluster, err := find[clusterv1.Cluster](ctx, g.objects, key.Namespace, key.Name)
		switch {
		case cluster == nil:
		case cluster.Spec.ControlPlaneRef.Kind == kind:
			return []string{cluster.Spec.ControlPlaneRef.Name}, nil
		case cluster.Spec.InfrastructureRef.Kind == kind:
			return []string{cluster.Spec.InfrastructureRef.Name}, nil
		}
		return nil, err
	}
}

var theControlPlane = theReferent(infrav1.AzureManagedControlPlaneKind)

func thePools(concerned func(pool render.Pool, changed client.Object) bool) pick {
	return func(ctx context.Context, g gatherer, cluster client.ObjectKey, changed client.Object) ([]string, error) {
		pools, err := g.gatherPools(ctx, cluster)
		var names []string
		for _, pool := range pools {
			if concerned(pool, changed) {
				names = append(names, pool.Infra.Name)
			}
		}
		return names, err
	}
}

var allPools = thePools(func(render.Pool, client.Object) bool { return true })

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// alarms is a controller's queue, for news that no watch brings.
type alarms struct {
	queue atomic.Pointer[queue]
}

// Start implements source.Source.
func (a *alarms) Start(_ context.Context, q queue) error {
	a.queue.Store(&q)
	return nil
}

func (a *alarms) String() string { return "alarms" }

// wake does nothing before the controller has started, as every object is reconciled then.
func (a *alarms) wake(object client.ObjectKey) {
	if q := a.queue.Load(); q != nil {
		(*q).Add(reconcile.Request{NamespacedName: object})
	}
}

// wakePools reconciles the pool with that name in Azure, or all of a cluster's pools if the name is empty.
func (p *provider) wakePools(ctx context.Context, cluster client.ObjectKey, name string) {
	pools, err := p.glance.gatherPools(ctx, cluster)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot gather a Cluster's pools", "cluster", cluster)
	}
	bears := func(pool render.Pool) bool {
		return name == "" || name == pool.Infra.Status.Name || name == pool.Name()
	}
	// Until a successor serves, no status has its name.
	unclaimed := !slices.ContainsFunc(pools, bears)
	for _, pool := range pools {
		if bears(pool) || unclaimed && unsettled(pool, nil) {
			p.poolAlarms.wake(client.ObjectKeyFromObject(pool.Infra))
		}
	}
}
