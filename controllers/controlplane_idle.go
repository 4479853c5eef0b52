package controllers

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// A control plane can be idle without limit: paused, held, or waiting for another object. Its credentials still
// need tending.

func isHeld(cp *infrav1.AzureManagedControlPlane) bool {
	return cp.DeletionTimestamp != nil && cp.Spec.Management.EffectiveOnDelete() == infrav1.OnDeleteHold
}

// enforceAccess withdraws a revoked credential in a pass that will not sign in.
func (p *provider) enforceAccess(ctx context.Context, owner aso.Owner, cluster client.ObjectKey, m render.Manifests) error {
	if m.Cluster == nil {
		m.Cluster = standInCluster(cluster)
	}
	if refused, err := p.identities.Refuses(ctx, controlPlaneSignIn(m)); err != nil || !refused {
		return err
	}
	if err := p.aso.Pause(ctx, owner); err != nil {
		return err
	}
	return p.withdraw(ctx, cluster, m)
}

// renewWhileHeld keeps the kubeconfig of a held cluster fresh, unless the garbage collector is after its Secrets.
func (p *provider) renewWhileHeld(ctx context.Context, m render.Manifests, held outcome) (outcome, error) {
	if controllerutil.ContainsFinalizer(m.ControlPlane, metav1.FinalizerDeleteDependents) {
		return held, nil
	}
	session, err := p.identities.SignInToDelete(ctx, controlPlaneSignIn(m))
	if _, unusable := errors.AsType[*identity.Unusable](err); unusable {
		return held, nil
	} else if err != nil {
		return held, err
	}
	kubeconfig, err := p.publishKubeconfig(ctx, m, session)
	return held.recheckWithin(kubeconfig.recheckAfter), err
}
