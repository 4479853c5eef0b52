// Package identity turns an AzureClusterIdentity into ASO's credential Secret, and into tokens for our own requests.
package identity

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// mostSessions bounds the signed-in clients that are kept, one for each identity and cloud.
const mostSessions = 1024

// Broker signs our objects in to Azure.
type Broker struct {
	client client.Client
	// uncached reads users' Secrets, as caching them would mean caching every Secret.
	uncached client.Reader
	refresh  time.Duration
	limits   Limits

	secrets  *cache.Expiring
	sessions *lru.Cache
	// lastUsed holds, by identity, the session that was handed out for it last. Only its users know its cloud.
	lastUsed *lru.Cache
}

// NewBroker returns a Broker that notices a changed Secret within refresh.
func NewBroker(cached client.Client, uncached client.Reader, refresh time.Duration, limits Limits) *Broker {
	return &Broker{
		client: cached, uncached: uncached, refresh: refresh, limits: limits,
		secrets: cache.NewExpiring(), sessions: lru.New(mostSessions), lastUsed: lru.New(mostSessions),
	}
}

// SignIn checks that the owner may use its identity, and brings ASO's credential Secrets up to date. An identity
// that is being deleted may have lost its Secret along with its namespace, and then lives on in ASO's copy.
func (b *Broker) SignIn(ctx context.Context, request Request) (*Session, error) {
	return b.signIn(ctx, request, false)
}

// SignInToDelete is SignIn, but falls back on ASO's copy of the credential whenever its source was deleted first.
func (b *Broker) SignInToDelete(ctx context.Context, request Request) (*Session, error) {
	return b.signIn(ctx, request, true)
}

func (b *Broker) signIn(ctx context.Context, request Request, deleting bool) (*Session, error) {
	if err := b.limits.CheckCloud(request.Cloud); err != nil {
		return nil, notAllowed("spec.azureEnvironment and spec.cloudEndpoints: %s", err)
	}
	copies, err := b.stored(ctx, request.Owner.GetNamespace(), request.label())
	if err != nil {
		return nil, err
	}
	identity, err := b.resolve(ctx, request)
	var c credential
	if err == nil {
		deleting = deleting || identity.DeletionTimestamp != nil
		c, err = b.credentialOf(ctx, identity)
	}
	if unusable, ok := errors.AsType[*Unusable](err); ok && deleting && unusable.Reason == infrav1.WaitingForIdentityReason {
		if c = trustedCopy(copies, request); c != nil {
			err = nil
		}
	}
	var session *Session
	if err == nil {
		request.Cloud.setIn(c)
		session, err = b.session(c)
	}
	if unusable, ok := errors.AsType[*Unusable](err); ok {
		// Nobody would notice if the identity that a copy came from were revoked.
		unusable.Revoked = unusable.Revoked || slices.ContainsFunc(copies, func(s corev1.Secret) bool { return s.Annotations[sourceAnnotation] != request.source() })
	}
	if err != nil {
		return nil, err
	}
	b.lastUsed.Add(request.source(), session)
	return session, b.storeAll(ctx, request, copies, c)
}

// trustedCopy returns nil if there is none. The namespace's users can write these Secrets, so one counts only if it
// holds a password or a key.
func trustedCopy(copies []corev1.Secret, request Request) credential {
	for _, stored := range copies {
		if c := credential(maps.Clone(stored.Data)); c.provesPossession() && stored.Annotations[sourceAnnotation] == request.source() {
			delete(c, config.AzureSubscriptionID)
			return c
		}
	}
	return nil
}

// Refuses reports whether the owner's identity exists and does not allow its namespace.
func (b *Broker) Refuses(ctx context.Context, request Request) (bool, error) {
	_, err := b.resolve(ctx, request)
	if unusable, ok := errors.AsType[*Unusable](err); ok {
		return unusable.Reason == infrav1.IdentityNotAllowedReason, nil
	}
	return false, err
}

// CheckToken returns an Unusable unless the owner's namespace may hold a token of its identity, which works on every
// cluster where that has rights.
func (b *Broker) CheckToken(ctx context.Context, request Request) error {
	namespace := request.Owner.GetNamespace()
	identity, err := b.resolve(ctx, request)
	if err == nil {
		return checkCopy(identity, namespace, "its token, which the kubeconfig of a cluster without local accounts carries", "turn local accounts on")
	}
	if unusable, ok := errors.AsType[*Unusable](err); ok && unusable.Reason == infrav1.WaitingForIdentityReason {
		// The identity has gone, and a token adds nothing to the password that the namespace still holds.
		if copies, err := b.stored(ctx, namespace, request.label()); err != nil || trustedCopy(copies, request) != nil {
			return err
		}
	}
	return err
}

func (b *Broker) resolve(ctx context.Context, request Request) (*infrav1.AzureClusterIdentity, error) {
	if request.IdentityRef == nil {
		return nil, missing("spec.identityRef is not set: name an AzureClusterIdentity there")
	}
	key := Key(request.IdentityRef, request.Owner.GetNamespace())
	identity := &infrav1.AzureClusterIdentity{}
	if err := b.client.Get(ctx, key, identity); apierrors.IsNotFound(err) {
		return nil, missing("AzureClusterIdentity %s does not exist: create it, or correct spec.identityRef", key)
	} else if err != nil {
		return nil, err
	}
	return identity, b.checkAllowed(ctx, identity, request.Owner.GetNamespace())
}

// Check reports what an identity lacks, or that Entra refused its latest sign-in. It makes no sign-in of its own.
func (b *Broker) Check(ctx context.Context, identity *infrav1.AzureClusterIdentity) error {
	if err := b.limits.allow(identity); err != nil {
		return err
	}
	c, err := b.credentialOf(ctx, identity)
	if err != nil {
		return err
	}
	if used, ok := b.lastUsed.Get(client.ObjectKeyFromObject(identity).String()); ok {
		used.(*Session).credential.cloud().setIn(c)
	}
	session, err := b.session(c)
	if err != nil {
		return err
	}
	if refusal := session.tokens.refusal.Load(); refusal != nil {
		return &Unusable{Reason: infrav1.SignInFailedReason, Message: refusal.Message}
	}
	return nil
}
