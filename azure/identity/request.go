package identity

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Request is one of our objects asking to act in Azure.
type Request struct {
	Owner     client.Object
	OwnerKind string
	Cluster   string

	IdentityRef *corev1.ObjectReference
	Cloud       Cloud
	// Subscriptions each need a credential Secret, as that is where ASO finds the subscription.
	Subscriptions []string
}

// SecretOf returns the Secret that an identity reads, if it reads one.
func SecretOf(identity *infrav1.AzureClusterIdentity) (client.ObjectKey, bool) {
	ref, fromFile := identity.Spec.ClientSecret, identity.Spec.Type == infrav1.ServicePrincipalCertificate && identity.Spec.CertPath != ""
	return client.ObjectKey{Namespace: cmp.Or(ref.Namespace, identity.Namespace), Name: ref.Name}, ref.Name != "" && identity.Spec.HasPasswordOrCertificate() && !fromFile
}

// Key returns the identity that an object in namespace refers to.
func Key(ref *corev1.ObjectReference, namespace string) client.ObjectKey {
	return client.ObjectKey{Namespace: cmp.Or(ref.Namespace, namespace), Name: ref.Name}
}
