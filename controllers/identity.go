package controllers

import (
	"context"
	"slices"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusteridentities,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusteridentities/status,verbs=patch

func (p *provider) setupIdentity(mgr ctrl.Manager) error {
	itsIdentity := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, user client.Object) []reconcile.Request {
		if key, ok := identityOf(user); ok {
			return []reconcile.Request{{NamespacedName: key}}
		}
		return nil
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&infrav1.AzureClusterIdentity{}, edited).
		Watches(&infrav1.AzureManagedControlPlane{}, itsIdentity, edited).
		Complete(reconcile.AsReconciler(p.client, reconcileFunc[*infrav1.AzureClusterIdentity](
			func(ctx context.Context, id *infrav1.AzureClusterIdentity) (ctrl.Result, error) {
				return p.run(ctx, id, func() (outcome, error) { return p.reconcileIdentity(ctx, id) })
			})))
}

func (p *provider) reconcileIdentity(ctx context.Context, id *infrav1.AzureClusterIdentity) (outcome, error) {
	if id.DeletionTimestamp == nil {
		if err := p.identities.Check(ctx, id); err != nil {
			return p.unusableIdentity(err)
		}
		return ready.recheckWithin(p.PollInterval), nil
	}
	users, err := p.usersOf(ctx, id)
	if err != nil {
		return outcome{}, err
	}
	var names []string
	for _, user := range users {
		// Naming an identity gives a namespace that may not use it no hold on it.
		if allowed, err := p.identities.Allows(ctx, id, user.GetNamespace()); err != nil {
			return outcome{}, err
		} else if allowed {
			names = append(names, client.ObjectKeyFromObject(user).String())
		}
	}
	if len(names) == 0 {
		return gone, nil
	}
	slices.Sort(names)
	return waiting(infrav1.DeletingReason, "kept, and still usable, until the clusters that use it are gone: %s", strings.Join(names, ", ")), nil
}

// identityOf returns the identity that one of our objects names.
func identityOf(user client.Object) (client.ObjectKey, bool) {
	if cp, ok := user.(*infrav1.AzureManagedControlPlane); ok && cp.Spec.IdentityRef != nil {
		return identity.Key(cp.Spec.IdentityRef, cp.Namespace), true
	}
	return client.ObjectKey{}, false
}

// usersOf returns the objects that name an identity.
func (p *provider) usersOf(ctx context.Context, id client.Object) ([]client.Object, error) {
	var controlPlanes infrav1.AzureManagedControlPlaneList
	if err := p.client.List(ctx, &controlPlanes, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	var users []client.Object
	for i := range controlPlanes.Items {
		if key, ok := identityOf(&controlPlanes.Items[i]); ok && key == client.ObjectKeyFromObject(id) {
			users = append(users, &controlPlanes.Items[i])
		}
	}
	return users, nil
}

func (p *provider) controlPlanesUsing(ctx context.Context, id client.Object) []reconcile.Request {
	users, err := p.usersOf(ctx, id)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list an identity's users")
	}
	requests := make([]reconcile.Request, len(users))
	for i, user := range users {
		requests[i].NamespacedName = client.ObjectKeyFromObject(user)
	}
	return requests
}
