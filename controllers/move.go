package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// labelForMove labels an identity's Secret, as clusterctl move takes the identity along but follows no reference.
func (p *provider) labelForMove(ctx context.Context, id *infrav1.AzureClusterIdentity) error {
	if id.Spec.ClientSecret.Name == "" {
		return nil
	}
	secret, err := find[corev1.Secret](ctx, p.uncached, id.Namespace, id.Spec.ClientSecret.Name)
	if secret == nil || metav1.HasLabel(secret.ObjectMeta, clusterctlv1.ClusterctlMoveLabel) {
		return err
	}
	before := secret.DeepCopy()
	metav1.SetMetaDataLabel(&secret.ObjectMeta, clusterctlv1.ClusterctlMoveLabel, "")
	// The cache will never hold this Secret, so no read may wait for it to.
	return p.client.Patch(ctx, secret, client.MergeFrom(before), client.DisableReadYourWritesConsistency)
}
