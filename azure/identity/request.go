package identity

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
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

// Key returns the identity that an object in namespace refers to.
func Key(ref *corev1.ObjectReference, namespace string) client.ObjectKey {
	return client.ObjectKey{Namespace: cmp.Or(ref.Namespace, namespace), Name: ref.Name}
}
