package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/cluster-api/util/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// setupMove labels each identity's Secret, as clusterctl move takes the identity along but follows no reference.
func (p *provider) setupMove(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		Named("identity-secret").
		For(&infrav1.AzureClusterIdentity{}, edited).
		Complete(reconcile.AsReconciler(p.client, reconcileFunc[*infrav1.AzureClusterIdentity](
			func(ctx context.Context, id *infrav1.AzureClusterIdentity) (ctrl.Result, error) {
				if id.Spec.ClientSecret.Name == "" || p.WatchFilter != "" && !labels.HasWatchLabel(id, p.WatchFilter) {
					return ctrl.Result{}, nil
				}
				if err := p.labelForMove(ctx, mgr.GetAPIReader(), id); client.IgnoreNotFound(err) != nil {
					return ctrl.Result{}, err
				}
				// Users' Secrets are not watched, and this one may come late or be replaced.
				return ctrl.Result{RequeueAfter: p.PollInterval}, nil
			})))
}

func (p *provider) labelForMove(ctx context.Context, uncached client.Reader, id *infrav1.AzureClusterIdentity) error {
	secret := &corev1.Secret{}
	if err := uncached.Get(ctx, client.ObjectKey{Namespace: id.Namespace, Name: id.Spec.ClientSecret.Name}, secret); err != nil {
		return err
	}
	if metav1.HasLabel(secret.ObjectMeta, clusterctlv1.ClusterctlMoveLabel) {
		return nil
	}
	before := secret.DeepCopy()
	metav1.SetMetaDataLabel(&secret.ObjectMeta, clusterctlv1.ClusterctlMoveLabel, "")
	// The cache will never hold this Secret, so no read may wait for it to.
	return p.client.Patch(ctx, secret, client.MergeFrom(before), client.DisableReadYourWritesConsistency)
}
