package cluster

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusters;azuremanagedclusters;azuremanagedcontrolplanes;azuremanagedmachinepools,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusters/status;azuremanagedclusters/status;azuremanagedcontrolplanes/status;azuremanagedmachinepools/status,verbs=patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusters/finalizers;azuremanagedcontrolplanes/finalizers;azuremanagedmachinepools/finalizers,verbs=update
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=clusters;machinepools,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=machinepools/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get;list;watch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Setup adds the controller to a manager whose cache has been prepared by objects.Index.
func Setup(ctx context.Context, mgr ctrl.Manager, options Options, saver objects.Saver, identities *identity.Broker) error {
	const firstBackoff = time.Second
	r := &reconciler{
		Options: options, Saver: saver, objects: objects.NewGatherer(mgr.GetClient(), options.DefaultSubscriptionID),
		uncached: mgr.GetAPIReader(), aso: aso.Store{Client: mgr.GetClient(), Operators: &sync.Map{}, Missing: options.MissingKinds}, identities: identities,
	}
	r.workloads = workload.NewWatcher(ctx, r.queue.add)
	r.offers = newOffers(ctx, options.PollInterval, r.queue.add)
	// The client would wait for its own writes to reach the cache, and hold up the events behind them.
	keys := handler.EnqueueRequestsFromMapFunc(mapper{objects.NewGatherer(mgr.GetCache(), "")}.requestsFor)

	b := ctrl.NewControllerManagedBy(mgr).Named("cluster").
		WithOptions(controller.Options{
			MaxConcurrentReconciles: options.Concurrency,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstBackoff, min(options.RetryInterval, options.PollInterval)),
		}).
		WatchesRawSource(&r.queue).
		Watches(&clusterv1.Cluster{}, keys, builder.WithPredicates(objects.Edited)).
		Watches(&clusterv1.MachinePool{}, keys, builder.WithPredicates(objects.Edited, redeclared)).
		Watches(&clusterv1.Machine{}, keys, builder.WithPredicates(objects.MachineChanged)).
		Watches(&infrav1.AzureManagedMachine{}, keys, builder.WithPredicates(objects.Edited)).
		Watches(&infrav1.AzureClusterIdentity{}, keys, builder.WithPredicates(objects.Edited)).
		Watches(&infrav1.AzureRollout{}, rolloutHandler(mgr.GetCache())).
		Watches(&corev1.Secret{}, keys, builder.WithPredicates(predicate.ResourceVersionChangedPredicate{}, notJustWritten)).
		Watches(&corev1.ConfigMap{}, keys, builder.WithPredicates(predicate.ResourceVersionChangedPredicate{}, notJustWritten)).
		Watches(&corev1.Namespace{}, keys, builder.WithPredicates(predicate.ResourceVersionChangedPredicate{}))
	for _, kind := range objects.ClusterKinds() {
		b = b.Watches(kind, newFirst{keys}, builder.WithPredicates(objects.Edited))
	}
	for _, kind := range options.MissingKinds.Installed(kinds.All) {
		b = b.Watches(resource.Blank(kind.Object), keys, builder.WithPredicates(predicate.ResourceVersionChangedPredicate{}, needsAttention))
	}
	return b.Complete(r)
}

// redeclared ignores the generations of a MachinePool that only change its provider IDs, which the cache drops.
var redeclared = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	return !equality.Semantic.DeepEqual(objects.SpecOf(e.ObjectOld), objects.SpecOf(e.ObjectNew)) || e.ObjectNew.GetDeletionTimestamp() != nil || objects.Relabelled.Update(e)
}}

// notJustWritten ignores the arrival of a Secret or ConfigMap that one of our objects controls, as that object's pass wrote it.
var notJustWritten = predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
	owner := metav1.GetControllerOfNoCopy(e.Object)
	return owner == nil || owner.APIVersion != infrav1.GroupVersion.String() || e.Object.GetDeletionTimestamp() != nil
}}

var needsAttention = predicate.Funcs{
	CreateFunc: func(e event.CreateEvent) bool { return aso.NeedsAttention(e.Object.(resource.Object)) },
	UpdateFunc: func(e event.UpdateEvent) bool { return aso.NeedsAttention(e.ObjectNew.(resource.Object)) },
}
