package identity

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func (b *Broker) checkAllowed(ctx context.Context, identity *infrav1.AzureClusterIdentity, namespace string) error {
	if allowed, err := b.Allows(ctx, identity, namespace); err != nil || allowed {
		return err
	}
	return notAllowed("AzureClusterIdentity %s does not allow namespace %s: add it to that identity's spec.allowedNamespaces",
		client.ObjectKeyFromObject(identity), namespace)
}

// Allows reports whether the clusters of a namespace may use an identity.
func (b *Broker) Allows(ctx context.Context, identity *infrav1.AzureClusterIdentity, name string) (bool, error) {
	allowed := identity.Spec.AllowedNamespaces
	switch {
	case allowed == nil:
		return false, nil
	case allowed.NamespaceList == nil && allowed.Selector == nil, slices.Contains(allowed.NamespaceList, name):
		return true, nil
	case allowed.Selector == nil:
		return false, nil
	}
	selector, err := metav1.LabelSelectorAsSelector(allowed.Selector)
	if err != nil || selector.Empty() {
		return false, err
	}
	namespace := &corev1.Namespace{}
	if err := b.client.Get(ctx, client.ObjectKey{Name: name}, namespace); err != nil {
		return false, err
	}
	return selector.Matches(labels.Set(namespace.Labels)), nil
}
