package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachines,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachines/status,verbs=patch
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=machines,verbs=get;list;watch;patch;delete
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=machines/status,verbs=patch

// updateMachines carries out an Update's changes to Machines. One that fails holds up no other. Cluster API writes these
// objects often, so a lost race only asks for another pass, unless their pool is about to go.
func (p *pass) updateMachines(ctx context.Context, u *plan.Update) (failure error) {
	for _, m := range u.MachineUpdates {
		switch err := p.updateMachine(ctx, u, m); {
		case (objects.LostRace(err) || apierrors.IsAlreadyExists(err)) && !u.Gone:
			p.recheck(time.Second)
		case err != nil && failure == nil:
			failure = fmt.Errorf("writing Machine %s: %w", m.After.Name(), err)
		}
	}
	return failure
}

func (p *pass) updateMachine(ctx context.Context, u *plan.Update, m *plan.MachineUpdate) error {
	log := ctrl.LoggerFrom(ctx).WithValues("Machine", m.After.Name(), "reason", m.Reason)
	drains := m.Before.HasDrainHook() && !m.After.HasDrainHook()
	if drains || m.Delete {
		// The Machine may have been deleted along with one of these, whose watch is behind.
		manifests := p.snapshot.Manifests
		if err := errors.Join(p.confirm(ctx, u.Before), p.confirm(ctx, manifests.PoolNamed(u.Before.GetName()).MachinePool),
			p.confirm(ctx, manifests.ControlPlane), p.confirm(ctx, manifests.Cluster)); err != nil {
			return err
		}
	}
	if err := p.saveMachine(ctx, m, drains); err != nil {
		return err
	}
	switch core := m.Before.Core; {
	case drains:
		log.Info("Letting Cluster API drain a Node")
	case m.Delete:
		log.Info("Deleting a Machine")
		return p.Client.Delete(ctx, core.DeepCopy(), client.Preconditions{UID: &core.UID, ResourceVersion: &core.ResourceVersion})
	case m.Release:
		log.V(2).Info("Letting go of a Machine")
		return p.releaseMachine(ctx, m.After)
	}
	return nil
}

// saveMachine stores the Machine first, as its hook must be in place before anything else happens.
func (p *pass) saveMachine(ctx context.Context, m *plan.MachineUpdate, locked bool) error {
	if before, after := m.Before.Core, m.After.Core; before != nil {
		var options []client.MergeFromOption
		if locked {
			options = append(options, client.MergeFromWithOptimisticLock{})
		}
		var err error
		if !equality.Semantic.DeepEqual(before.Annotations, after.Annotations) {
			err = p.Client.Patch(ctx, after.DeepCopy(), client.MergeFromWithOptions(before, options...))
		} else if !equality.Semantic.DeepEqual(before.Status, after.Status) {
			err = p.Client.Status().Patch(ctx, after.DeepCopy(), client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
		}
		if err != nil {
			return err
		}
	}
	before, after := m.Before.Infra, m.After.Infra
	switch {
	case after == nil:
		return nil
	case before == nil:
		return p.Client.Create(ctx, after.DeepCopy())
	}
	stored := before
	if !equality.Semantic.DeepEqual(before.ObjectMeta, after.ObjectMeta) || before.Spec != after.Spec {
		stored = after.DeepCopy()
		stored.Status = *before.Status.DeepCopy()
		if err := p.Client.Patch(ctx, stored, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
			return err
		}
	}
	if equality.Semantic.DeepEqual(before.Status, after.Status) {
		return nil
	}
	reported := stored.DeepCopy()
	reported.Status = *after.Status.DeepCopy()
	for i := range reported.Status.Conditions {
		reported.Status.Conditions[i].ObservedGeneration, reported.Status.ObservedGeneration = stored.Generation, stored.Generation
	}
	return p.Client.Status().Patch(ctx, reported, client.MergeFrom(stored))
}

// releaseMachine deletes our object first, as Cluster API would make the Machine again from it. It then takes Cluster
// API's finalizer off the Machine while the hook holds it: nothing else keeps Cluster API from deleting the Node.
func (p *pass) releaseMachine(ctx context.Context, m plan.Machine) error {
	if m.Infra != nil && m.Infra.DeletionTimestamp == nil {
		if err := p.Client.Delete(ctx, m.Infra, client.Preconditions{UID: &m.Infra.UID}); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	if m.Core == nil {
		return nil
	}
	if m.Core.DeletionTimestamp == nil {
		if err := p.Client.Delete(ctx, m.Core.DeepCopy(), client.Preconditions{UID: &m.Core.UID}); err != nil {
			return client.IgnoreNotFound(err)
		}
	}
	released := m.Core.DeepCopy()
	if !controllerutil.RemoveFinalizer(released, clusterv1.MachineFinalizer) {
		return nil
	}
	return client.IgnoreNotFound(p.Client.Patch(ctx, released, client.MergeFrom(m.Core)))
}
