package controllers

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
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
	// Only an identity that is being deleted waits for its users.
	itsIdentity := handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, user client.Object) []reconcile.Request {
		key, named := identityOf(user)
		if !named {
			return nil
		}
		if id, err := find[infrav1.AzureClusterIdentity](ctx, p.glance.objects, key.Namespace, key.Name); err == nil && (id == nil || id.DeletionTimestamp == nil) {
			return nil
		}
		return []reconcile.Request{{NamespacedName: key}}
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&infrav1.AzureClusterIdentity{}, edited).
		Watches(&infrav1.AzureManagedControlPlane{}, itsIdentity, edited).
		Watches(&infrav1.AzureCluster{}, itsIdentity, edited).
		Complete(reconcile.AsReconciler(p.client, reconcileFunc[*infrav1.AzureClusterIdentity](
			func(ctx context.Context, id *infrav1.AzureClusterIdentity) (ctrl.Result, error) {
				if !p.isOurs(id) {
					return ctrl.Result{}, nil
				}
				return p.run(ctx, id, contender{}, func() (outcome, error) { return p.reconcileIdentity(ctx, id) })
			})))
}

func (p *provider) reconcileIdentity(ctx context.Context, id *infrav1.AzureClusterIdentity) (outcome, error) {
	if id.DeletionTimestamp == nil {
		if err := p.labelForMove(ctx, id); client.IgnoreNotFound(err) != nil {
			return outcome{}, err
		}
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
	var ref *corev1.ObjectReference
	switch user := user.(type) {
	case *infrav1.AzureManagedControlPlane:
		ref = user.Spec.IdentityRef
	case *infrav1.AzureCluster:
		ref = user.Spec.IdentityRef
	}
	if ref == nil {
		return client.ObjectKey{}, false
	}
	return identity.Key(ref, user.GetNamespace()), true
}

// usersOf returns the objects that name an identity.
func (p *provider) usersOf(ctx context.Context, id client.Object) ([]client.Object, error) {
	var users []client.Object
	for _, list := range []client.ObjectList{&infrav1.AzureManagedControlPlaneList{}, &infrav1.AzureClusterList{}} {
		if err := p.client.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		err := meta.EachListItem(list, func(item runtime.Object) error {
			if key, ok := identityOf(item.(client.Object)); ok && key == client.ObjectKeyFromObject(id) {
				users = append(users, item.(client.Object))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return users, nil
}

// using returns what pick chooses from each cluster that uses an identity.
func (p *provider) using(ctx context.Context, id client.Object, pick pick) []reconcile.Request {
	users, err := p.usersOf(ctx, id)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list an identity's users")
	}
	var requests []reconcile.Request
	for _, user := range users {
		requests = append(requests, p.around(ctx, user, pick)...)
	}
	return requests
}

func (p *provider) controlPlanesUsing(ctx context.Context, id client.Object) []reconcile.Request {
	return p.using(ctx, id, theControlPlane)
}

func (p *provider) networksUsing(ctx context.Context, id client.Object) []reconcile.Request {
	return p.using(ctx, id, theNetwork)
}
