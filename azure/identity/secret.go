package identity

import (
	"context"
	"maps"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// credentialLabel says whose credential a Secret is.
const credentialLabel = "aks.infrastructure.cluster.x-k8s.io/credential-of"

// CredentialIndex must be on the Secrets of a Broker's cache, with the values of CredentialOwner.
const CredentialIndex = "identity.credentialOf"

// CredentialOwner says whose credential a Secret is.
func CredentialOwner(secret client.Object) []string {
	return []string{secret.GetLabels()[credentialLabel]}
}

// sourceAnnotation names the identity that a credential Secret was made from.
const sourceAnnotation = "aks.infrastructure.cluster.x-k8s.io/identity"

// SecretName names ASO's credential Secret for a subscription.
func (r Request) SecretName(subscriptionID string) string {
	return resource.Name(r.Owner.GetName()+"-credential", r.OwnerKind, r.Owner.GetName(), strings.ToLower(subscriptionID))
}

func (r Request) source() string {
	if r.IdentityRef == nil {
		return ""
	}
	return Key(r.IdentityRef, r.Owner.GetNamespace()).String()
}

func (r Request) label() string {
	return resource.HolderLabel(r.OwnerKind, r.Owner.GetName())
}

// storeAll also keeps current the copies that are no longer asked for, as a deletion may fall back on them.
func (b *Broker) storeAll(ctx context.Context, request Request, copies []corev1.Secret, c credential) error {
	subscriptions := map[string]string{}
	for _, stored := range copies {
		subscription := string(stored.Data[config.AzureSubscriptionID])
		subscriptions[request.SecretName(subscription)] = subscription
	}
	for _, subscription := range request.Subscriptions {
		subscriptions[request.SecretName(subscription)] = subscription
	}
	for _, subscription := range subscriptions {
		if err := b.store(ctx, request, subscription, c); err != nil {
			return err
		}
	}
	return nil
}

// store writes ASO's Secret. ASO needs it to delete, so a finalizer makes it outlast a namespace's deletion.
func (b *Broker) store(ctx context.Context, request Request, subscriptionID string, c credential) error {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: request.Owner.GetNamespace(), Name: request.SecretName(subscriptionID)}}
	_, err := controllerutil.CreateOrUpdate(ctx, b.client, secret, func() error {
		secret.Data = maps.Clone(c)
		delete(secret.Data, fileContentKey)
		secret.Data[config.AzureSubscriptionID] = []byte(subscriptionID)
		metav1.SetMetaDataAnnotation(&secret.ObjectMeta, sourceAnnotation, request.source())
		metav1.SetMetaDataLabel(&secret.ObjectMeta, credentialLabel, request.label())
		metav1.SetMetaDataLabel(&secret.ObjectMeta, clusterv1.ClusterNameLabel, request.Cluster)
		metav1.SetMetaDataLabel(&secret.ObjectMeta, resource.SecretLabel, "true")
		if secret.DeletionTimestamp != nil {
			return nil
		}
		controllerutil.AddFinalizer(secret, infrav1.Finalizer)
		return controllerutil.SetControllerReference(request.Owner, secret, b.client.Scheme())
	})
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return incomplete("namespace %s is being deleted, so ASO cannot be given a credential there", secret.Namespace)
	}
	return err
}

func (b *Broker) stored(ctx context.Context, namespace, ownerLabel string) ([]corev1.Secret, error) {
	var secrets corev1.SecretList
	err := b.client.List(ctx, &secrets, client.InNamespace(namespace), client.MatchingFields{CredentialIndex: ownerLabel})
	return secrets.Items, err
}

// Withdraw deletes the credential Secrets of the object with a resource.HolderLabel.
func (b *Broker) Withdraw(ctx context.Context, namespace, ownerLabel string) error {
	secrets, err := b.stored(ctx, namespace, ownerLabel)
	if err != nil {
		return err
	}
	for _, secret := range secrets {
		before := secret.DeepCopy()
		controllerutil.RemoveFinalizer(&secret, infrav1.Finalizer)
		err := b.client.Patch(ctx, &secret, client.MergeFrom(before))
		if err == nil && before.DeletionTimestamp == nil {
			err = b.client.Delete(ctx, &secret)
		}
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
