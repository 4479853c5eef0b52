// Package rollout is the controller of AzureRollout.
package rollout

import (
	"context"
	"errors"
	"slices"
	"time"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azurerollouts,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azurerollouts/status,verbs=patch

// Feature makes the decisions, which are experimental and so kept in exp/rollout.
type Feature interface {
	// Admit says why a rollout may not be created.
	Admit(*infrav1.AzureRollout) rules.Findings
	// Plan returns what a rollout is to store and report, and the time until that changes by itself.
	Plan(rollout *infrav1.AzureRollout, others []*infrav1.AzureRollout, clusters []render.Manifests, now time.Time) (*plan.Update, time.Duration)
}

// Reconciler gives the clusters of each rollout their turns.
type Reconciler struct {
	objects.Saver
	Feature     Feature
	WatchFilter string

	objects objects.Gatherer
}

// Setup adds the controller to a manager whose cache has been prepared by objects.Index.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	// The client would wait for the writes of the whole fleet's passes to reach the cache.
	r.objects = objects.NewGatherer(mgr.GetCache(), "")
	inItsNamespace := handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) (requests []reconcile.Request) {
		rollouts, err := r.objects.Rollouts(ctx, changed.GetNamespace())
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot find the rollouts that a changed object concerns", "object", client.ObjectKeyFromObject(changed))
		}
		for _, rollout := range rollouts {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(rollout)})
		}
		return requests
	})
	return ctrl.NewControllerManagedBy(mgr).Named("rollout").
		Watches(&infrav1.AzureRollout{}, inItsNamespace, builder.WithPredicates(objects.Edited)).
		Watches(&clusterv1.Cluster{}, inItsNamespace, builder.WithPredicates(objects.Edited)).
		Watches(&infrav1.AzureManagedControlPlane{}, inItsNamespace).
		Watches(&infrav1.AzureManagedMachinePool{}, inItsNamespace).
		Complete(reconcile.AsReconciler(r.Client, r))
}

// Reconcile implements reconcile.ObjectReconciler. The record is stored before the status, which is what clusters go by, so that a
// restart in between forgets no turn.
func (r *Reconciler) Reconcile(ctx context.Context, rollout *infrav1.AzureRollout) (ctrl.Result, error) {
	if !objects.IsOurs(rollout, r.WatchFilter) {
		return ctrl.Result{}, nil
	}
	others, err := r.objects.Rollouts(ctx, rollout.Namespace)
	if err != nil {
		return ctrl.Result{}, err
	}
	others = slices.DeleteFunc(others, func(other *infrav1.AzureRollout) bool { return other.Name == rollout.Name })
	clusters, err := r.objects.ClustersOf(ctx, rollout)
	if err != nil {
		return ctrl.Result{}, err
	}
	u, after := r.Feature.Plan(rollout, others, clusters, time.Now())
	if err = r.SaveSpec(ctx, u); err == nil {
		err = r.SaveStatus(ctx, u, client.MergeFromWithOptimisticLock{})
	} else if !objects.LostRace(err) {
		result := plan.Waiting(infrav1.InternalErrorReason, "no further cluster begins, as the rollout's progress cannot be stored: %s", err)
		err = errors.Join(err, r.SaveStatus(ctx, &plan.Update{Before: rollout, After: rollout.DeepCopy(), Result: result, Now: u.Now}))
	}
	if objects.LostRace(err) {
		const soon = 50 * time.Millisecond
		return ctrl.Result{RequeueAfter: soon}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	logTurns(ctx, rollout, u.After.(*infrav1.AzureRollout))
	return ctrl.Result{RequeueAfter: after}, nil
}

func logTurns(ctx context.Context, before, after *infrav1.AzureRollout) {
	for _, stage := range after.Status.Stages {
		for _, cluster := range stage.Clusters {
			if slices.ContainsFunc(cluster.Allowed, func(id string) bool { return !slices.Contains(before.StatusOf(cluster.Name).Allowed, id) }) {
				ctrl.LoggerFrom(ctx).Info("Allowing changes", "stage", stage.Name, "cluster", cluster.Name, "changes", cluster.Allowed)
			}
		}
	}
}
