package identity

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// usedElsewhere is the value of our block-move annotation, which tells it from one of the user's.
const usedElsewhere = "clusters of other namespaces use this identity: move them first"

// labelForMove labels an identity's Secret, as clusterctl move takes the identity along but follows no reference. A
// Secret in another namespace is no part of that move.
func (r *Reconciler) labelForMove(ctx context.Context, id *infrav1.AzureClusterIdentity) error {
	key, reads := identity.SecretOf(id)
	if !reads || key.Namespace != id.Namespace {
		return nil
	}
	secret, err := objects.Find[corev1.Secret](ctx, r.Uncached, key.Namespace, key.Name)
	if secret == nil || metav1.HasLabel(secret.ObjectMeta, clusterctlv1.ClusterctlMoveLabel) {
		return err
	}
	before := secret.DeepCopy()
	metav1.SetMetaDataLabel(&secret.ObjectMeta, clusterctlv1.ClusterctlMoveLabel, "")
	// The cache will never hold this Secret, so no read may wait for it to.
	return r.Client.Patch(ctx, secret, client.MergeFrom(before), client.DisableReadYourWritesConsistency)
}

// blockMove holds up the move of an identity's namespace while another namespace uses it. clusterctl deletes what it
// has moved, whatever its finalizers.
func (r *Reconciler) blockMove(ctx context.Context, id *infrav1.AzureClusterIdentity) error {
	if value, blocked := id.Annotations[clusterctlv1.BlockMoveAnnotation]; blocked && value != usedElsewhere {
		return nil
	}
	users, err := objects.IdentityUsers(ctx, r.Client, client.UnsafeDisableDeepCopy)
	if err != nil {
		return err
	}
	for _, user := range users {
		if user.GetNamespace() == id.Namespace || objects.IdentityOf(user) != client.ObjectKeyFromObject(id) {
			continue
		}
		if allowed, err := r.Identities.Allows(ctx, id, user.GetNamespace()); err != nil {
			return err
		} else if allowed {
			metav1.SetMetaDataAnnotation(&id.ObjectMeta, clusterctlv1.BlockMoveAnnotation, usedElsewhere)
			return nil
		}
	}
	delete(id.Annotations, clusterctlv1.BlockMoveAnnotation)
	return nil
}
