package controllers

import (
	"context"
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// deletion is what it takes to remove an object's resources from Azure.
type deletion struct {
	owner    aso.Owner
	policy   infrav1.DeletionPolicy
	signIn   identity.Request
	declared []resource.Resource
	// established is set if the object is known to have had resources.
	established bool
}

// delete returns gone once the owner has no ASO objects left.
func (p *provider) delete(ctx context.Context, d deletion) (outcome, error) {
	switch d.policy {
	case infrav1.OnDeleteHold:
		return waiting(infrav1.HeldReason, "spec.management.onDelete is Hold, so nothing is deleted: set it to Delete or Orphan to go on"),
			p.aso.Protect(ctx, d.owner)
	case infrav1.OnDeleteOrphan:
		return p.release(ctx, d.owner)
	case infrav1.OnDeleteDelete:
	}

	result, err := p.deleteInAzure(ctx, d)
	if err != nil {
		return result, err
	}
	if result.isReady() {
		return outcome{gone: true, left: result.left}, nil
	}
	switch result.reason {
	case infrav1.WaitingForIdentityReason, infrav1.IdentityNotAllowedReason, infrav1.AzureErrorReason:
		// An object that never got into Azure, through a wrong password say, has nothing there to wait for.
		if held, err := p.aso.Held(ctx, d.owner); err != nil || len(held) == 0 && !d.established && !result.transient {
			return gone, err
		}
		result.message = strings.TrimSuffix(result.message, ".") + ". To finish the deletion, mend that, or leave Azure as it is by setting spec.management.onDelete to Orphan"
	}
	return result, nil
}

func (p *provider) deleteInAzure(ctx context.Context, d deletion) (outcome, error) {
	// The cache outlives an object's last finalizer, and signing in would make a credential that nothing removes.
	if err := p.confirm(ctx, d.owner.Object); err != nil {
		return outcome{}, err
	}
	if _, err := p.signIn(ctx, &d.owner, d.signIn); err != nil {
		return p.unusableIdentity(err)
	}
	report, err := p.aso.Delete(ctx, d.owner, d.declared)
	return outcomeOf(report), err
}

// confirm loses the race, so that the pass is repeated, unless the cache has the latest spec of each object.
func (p *provider) confirm(ctx context.Context, objects ...client.Object) error {
	for _, cached := range objects {
		kind, err := p.client.GroupVersionKindFor(cached)
		if err != nil {
			return err
		}
		stored := &metav1.PartialObjectMetadata{}
		stored.SetGroupVersionKind(kind)
		if err := p.uncached.Get(ctx, client.ObjectKeyFromObject(cached), stored); err != nil {
			return err
		}
		released := controllerutil.ContainsFinalizer(cached, infrav1.Finalizer) && !controllerutil.ContainsFinalizer(stored, infrav1.Finalizer)
		if released || stored.UID != cached.GetUID() || stored.Generation != cached.GetGeneration() {
			return apierrors.NewConflict(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, stored.Name, errors.New("the cache is behind"))
		}
	}
	return nil
}

func (p *provider) release(ctx context.Context, owner aso.Owner) (outcome, error) {
	if released, err := p.aso.Release(ctx, owner); err != nil || !released {
		return waiting(infrav1.DeletingReason, "waiting for ASO to let go of its objects"), err
	}
	return gone, nil
}
