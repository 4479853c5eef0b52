// Package identity turns an AzureClusterIdentity into ASO's credential Secret, and into tokens for our own reads.
package identity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
)

// mostSessions bounds the signed-in clients that are kept, one for each identity and cloud.
const mostSessions = 1024

// Broker signs our objects in to Azure.
type Broker struct {
	client client.Client
	// uncached reads users' Secrets, as caching them would mean caching every Secret.
	uncached client.Reader
	refresh  time.Duration

	secrets  *cache.Expiring
	sessions *lru.Cache
}

// NewBroker returns a Broker that notices a changed Secret within refresh.
func NewBroker(cached client.Client, uncached client.Reader, refresh time.Duration) *Broker {
	return &Broker{client: cached, uncached: uncached, refresh: refresh, secrets: cache.NewExpiring(), sessions: lru.New(mostSessions)}
}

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

// Session is a way in to Azure.
type Session struct {
	Azure  arm.Reader
	Tokens azcore.TokenCredential
}

// Unusable says why an identity cannot be used.
type Unusable struct {
	// Reason is WaitingForIdentity or IdentityNotAllowed.
	Reason  string
	Message string
}

func (u *Unusable) Error() string { return u.Message }

func incomplete(format string, args ...any) error {
	return &Unusable{Reason: infrav1.WaitingForIdentityReason, Message: fmt.Sprintf(format, args...)}
}

// Key returns the identity that an object in namespace refers to.
func Key(ref *corev1.ObjectReference, namespace string) client.ObjectKey {
	return client.ObjectKey{Namespace: cmp.Or(ref.Namespace, namespace), Name: ref.Name}
}

// SignIn checks that the owner may use its identity, and brings ASO's credential Secrets up to date.
func (b *Broker) SignIn(ctx context.Context, request Request) (*Session, error) {
	credential, err := b.resolve(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, subscription := range request.Subscriptions {
		if err := b.store(ctx, request, subscription, credential); err != nil {
			return nil, err
		}
	}
	return b.session(credential)
}

// SignInToDelete is SignIn, but falls back on ASO's copy of the credential if its source was deleted first.
func (b *Broker) SignInToDelete(ctx context.Context, request Request) (*Session, error) {
	session, err := b.SignIn(ctx, request)
	if unusable, ok := errors.AsType[*Unusable](err); !ok || unusable.Reason != infrav1.WaitingForIdentityReason {
		return session, err
	}
	copies, listErr := b.stored(ctx, request)
	if listErr != nil || len(copies) == 0 {
		return nil, cmp.Or(listErr, err)
	}
	return b.session(copies[0].Data)
}

func (b *Broker) resolve(ctx context.Context, request Request) (credential, error) {
	if request.IdentityRef == nil {
		return nil, incomplete("spec.identityRef is not set: name an AzureClusterIdentity there")
	}
	key := Key(request.IdentityRef, request.Owner.GetNamespace())
	identity := &infrav1.AzureClusterIdentity{}
	if err := b.client.Get(ctx, key, identity); apierrors.IsNotFound(err) {
		return nil, incomplete("AzureClusterIdentity %s does not exist: create it, or correct spec.identityRef", key)
	} else if err != nil {
		return nil, err
	}
	if err := b.checkAllowed(ctx, identity, request.Owner.GetNamespace()); err != nil {
		return nil, err
	}
	return b.credentialOf(ctx, identity, request.Cloud)
}

// Check reports what an identity lacks. It does not ask Azure.
func (b *Broker) Check(ctx context.Context, identity *infrav1.AzureClusterIdentity) error {
	_, err := b.credentialOf(ctx, identity, Cloud{})
	return err
}
