package controllers

import (
	"context"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// isEdit ignores changes to status alone. The start of a deletion is a new generation.
var isEdit = predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}, predicate.AnnotationChangedPredicate{})

var edited = builder.WithPredicates(isEdit)

// redeclared is edited, less the changes to a pool's provider IDs, which follow each Node and concern no other object.
var redeclared = builder.WithPredicates(isEdit, predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	was, is := withoutProviderIDs(e.ObjectOld), withoutProviderIDs(e.ObjectNew)
	return !equality.Semantic.DeepEqual(was, is) || e.ObjectNew.GetDeletionTimestamp() != nil ||
		predicate.LabelChangedPredicate{}.Update(e) || predicate.AnnotationChangedPredicate{}.Update(e)
}})

func withoutProviderIDs(pool client.Object) any {
	if machinePool, ok := pool.(*clusterv1.MachinePool); ok {
		return machinePool.Spec // The cache has dropped them.
	}
	spec := pool.(*infrav1.AzureManagedMachinePool).Spec
	spec.ProviderIDList = nil
	return spec
}

// controlPlaneMoved ignores a control plane's conditions and finalizers, which the cluster's other objects do not read.
var controlPlaneMoved = builder.WithPredicates(predicate.Or(isEdit, predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	was, is := e.ObjectOld.(*infrav1.AzureManagedControlPlane).Status, e.ObjectNew.(*infrav1.AzureManagedControlPlane).Status
	was.Conditions, is.Conditions = nil, nil
	return !equality.Semantic.DeepEqual(was, is)
}}))

// notJustWritten ignores the arrival of a Secret that one of our objects controls, as that object's pass wrote it.
var notJustWritten = builder.WithPredicates(predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
	owner := metav1.GetControllerOfNoCopy(e.Object)
	return owner == nil || owner.APIVersion != infrav1.GroupVersion.String()
}})

var asoHasNews = builder.WithPredicates(isASONews)

// isASONews ignores an ASO object until ASO has something to say about it.
var isASONews = predicate.Funcs{
	CreateFunc: func(e event.CreateEvent) bool { return aso.IsNews(nil, e.Object.(resource.Object)) },
	UpdateFunc: func(e event.UpdateEvent) bool {
		return aso.IsNews(e.ObjectOld.(resource.Object), e.ObjectNew.(resource.Object))
	},
}

// pick chooses, among a cluster's objects, those that a change to one of them concerns.
type pick func(m render.Manifests, changed client.Object) []client.Object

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

func (p *provider) around(ctx context.Context, changed client.Object, pick pick) []reconcile.Request {
	name, err := p.glance.clusterNameOfAny(ctx, changed)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the Cluster of a changed object")
		return nil
	}
	return p.requests(ctx, client.ObjectKey{Namespace: changed.GetNamespace(), Name: name}, changed, pick)
}

func (p *provider) requests(ctx context.Context, cluster client.ObjectKey, changed client.Object, pick pick) []reconcile.Request {
	m, err := p.glance.gather(ctx, cluster)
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
	named := func(m render.Manifests, _ client.Object) []client.Object {
		bears := func(pool render.Pool) bool { return name == pool.Infra.Status.Name || name == pool.Name() }
		// Until a successor serves, no status has its name.
		unclaimed := !slices.ContainsFunc(m.Pools, bears)
		return thePools(func(pool render.Pool, _ client.Object) bool {
			return name == "" || bears(pool) || unclaimed && unsettled(pool, nil)
		})(m, nil)
	}
	for _, request := range p.requests(ctx, cluster, nil, named) {
		p.poolAlarms.wake(request.NamespacedName)
	}
}
