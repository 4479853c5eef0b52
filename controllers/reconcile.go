package controllers

import (
	"context"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const (
	// soon is the wait after losing a race with another writer.
	soon = 200 * time.Millisecond
	// lostTurn is the wait for a cluster's turn if no alarm comes, as when the object before it in line has gone.
	lostTurn = 3 * time.Second
)

// object is one of our kinds.
type object interface {
	client.Object
	GetConditions() []metav1.Condition
	SetConditions([]metav1.Condition)
}

// step does one kind's work, and may change the object's status and the spec fields that are the provider's.
type step[T object] func(ctx context.Context, object T, cluster client.ObjectKey, m render.Manifests) (outcome, error)

// clusterReconciler wraps the step of a kind that belongs to a cluster.
func clusterReconciler[T object](p *provider, kind string, wakeBy *alarms, step step[T]) reconcile.Reconciler {
	return reconcile.AsReconciler(p.client, reconcileFunc[T](func(ctx context.Context, object T) (ctrl.Result, error) {
		if !p.isOurs(object) {
			return ctrl.Result{}, nil
		}
		name, err := p.clusterNameOf(ctx, kind, object)
		if err != nil {
			return ctrl.Result{}, err
		}
		cluster := client.ObjectKey{Namespace: object.GetNamespace(), Name: name}
		self := contender{wakeBy, client.ObjectKeyFromObject(object)}
		if !onlyFollows(object) {
			if !p.turns.take(cluster, self) {
				return ctrl.Result{RequeueAfter: lostTurn}, nil
			}
			defer p.turns.release(cluster)
		}
		return p.run(ctx, object, self, func() (outcome, error) {
			m, err := p.gather(ctx, cluster)
			if err != nil {
				return outcome{}, err
			}
			return step(ctx, object, cluster, m)
		})
	}))
}

// onlyFollows is true of an object that holds nothing and merely repeats its control plane, and so needs no turn, no
// finalizer and no Events.
func onlyFollows(o object) bool {
	_, follows := o.(*infrav1.AzureManagedCluster)
	return follows
}

// isOurs is false for another manager's object, and for one whose deletion we have finished.
func (p *provider) isOurs(o client.Object) bool {
	return (p.WatchFilter == "" || labels.HasWatchLabel(o, p.WatchFilter)) &&
		(o.GetDeletionTimestamp() == nil || controllerutil.ContainsFinalizer(o, infrav1.Finalizer))
}

type reconcileFunc[T client.Object] func(context.Context, T) (ctrl.Result, error)

func (f reconcileFunc[T]) Reconcile(ctx context.Context, object T) (ctrl.Result, error) {
	return f(ctx, object)
}

// run is the frame of every reconcile: the finalizer, the work, and one report of its outcome.
func (p *provider) run(ctx context.Context, o object, self contender, work func() (outcome, error)) (ctrl.Result, error) {
	if !onlyFollows(o) {
		if err := p.changeFinalizer(ctx, o, controllerutil.AddFinalizer); err != nil {
			return afterError(err)
		}
	}

	before := o.DeepCopyObject().(object)
	result, err := work()
	switch {
	case lostRace(err):
		return afterError(err)
	case err != nil:
		result = outcome{reason: infrav1.InternalErrorReason, message: err.Error()}
	}
	p.announceLeft(o, result)
	if result.gone {
		p.pace.forget(self)
		return afterError(p.changeFinalizer(ctx, before, controllerutil.RemoveFinalizer))
	}
	if reportErr := p.report(ctx, before, o, self, result); reportErr != nil {
		return afterError(reportErr)
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: result.recheckAfter}, nil
}

func (p *provider) changeFinalizer(ctx context.Context, o object, change func(client.Object, string) bool) error {
	before := o.DeepCopyObject().(object)
	if !change(o, infrav1.Finalizer) {
		return nil
	}
	return p.client.Patch(ctx, o, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// report stores what the work changed, and its outcome.
func (p *provider) report(ctx context.Context, before, o object, self contender, result outcome) error {
	if !equality.Semantic.DeepEqual(specOf(before), specOf(o)) {
		// The lock makes sure that the new generation holds no edit but ours, so conditions may claim it.
		stored := o.DeepCopyObject().(object)
		if _, isPool := o.(*infrav1.AzureManagedMachinePool); isPool {
			p.ownGenerations.Store(o.GetUID(), before.GetGeneration()+1)
		}
		if err := p.client.Patch(ctx, stored, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
			p.ownGenerations.Delete(o.GetUID())
			return err
		}
		claimGeneration(o, stored.GetGeneration())
	}
	setConditions(o, result)
	unchanged := equality.Semantic.DeepEqual(before, o)
	if !unchanged && self.alarms != nil && isMereProgress(before, o) && !p.pace.allows(self) {
		return nil
	}
	p.pace.forget(self)
	if unchanged {
		return nil
	}
	if err := p.client.Status().Patch(ctx, o, client.MergeFrom(before)); err != nil {
		return err
	}
	p.announce(before, o)
	return nil
}

// claimGeneration carries over the conditions that were current, as no other pass may come to renew them.
func claimGeneration(o object, generation int64) {
	conditions := o.GetConditions()
	for i := range conditions {
		if conditions[i].ObservedGeneration == o.GetGeneration() {
			conditions[i].ObservedGeneration = generation
		}
	}
	o.SetConditions(conditions)
	o.SetGeneration(generation)
}

func specOf(o client.Object) any {
	return reflect.ValueOf(o).Elem().FieldByName("Spec").Addr().Interface()
}

func lostRace(err error) bool {
	return apierrors.IsConflict(err) || apierrors.IsNotFound(err)
}

// afterError retries a lost race quietly.
func afterError(err error) (ctrl.Result, error) {
	if lostRace(err) {
		return ctrl.Result{RequeueAfter: soon}, nil
	}
	return ctrl.Result{}, err
}
