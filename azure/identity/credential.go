package identity

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
)

const clientSecretKey = "clientSecret"

// credential is the content of ASO's credential Secret. Our own sign-in reads the same keys, so the two agree.
type credential map[string][]byte

func (b *Broker) credentialOf(ctx context.Context, identity *infrav1.AzureClusterIdentity, cloud Cloud) (credential, error) {
	c := credential{
		config.AzureTenantID: []byte(identity.Spec.TenantID),
		config.AzureClientID: []byte(identity.Spec.ClientID),
	}
	cloud.addTo(c)
	if identity.Spec.Type == infrav1.WorkloadIdentity {
		return c, nil
	}
	password, err := b.secretValue(ctx, identity, clientSecretKey)
	// A password piped through echo or saved in a file ends in a newline, and Entra issues none that does.
	c[config.AzureClientSecret] = bytes.TrimSpace(password)
	return c, err
}

func (b *Broker) secretValue(ctx context.Context, identity *infrav1.AzureClusterIdentity, key string) ([]byte, error) {
	name := client.ObjectKey{Namespace: identity.Namespace, Name: identity.Spec.ClientSecret.Name}
	if remembered, ok := b.secrets.Get(name); ok && len(remembered.(*corev1.Secret).Data[key]) > 0 {
		return remembered.(*corev1.Secret).Data[key], nil
	}
	secret := &corev1.Secret{}
	if err := b.uncached.Get(ctx, name, secret); apierrors.IsNotFound(err) {
		return nil, incomplete("Secret %s, which AzureClusterIdentity %s names, does not exist: create it with the key %s", name, identity.Name, key)
	} else if err != nil {
		return nil, err
	}
	if len(secret.Data[key]) == 0 {
		return nil, incomplete("Secret %s, which AzureClusterIdentity %s names, has no key %s: add it", name, identity.Name, key)
	}
	b.secrets.Set(name, secret, b.refresh)
	return secret.Data[key], nil
}

// session reuses clients, and with them their tokens and connections.
func (b *Broker) session(c credential) (*Session, error) {
	encoded, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	fingerprint := sha256.Sum256(encoded)
	if session, ok := b.sessions.Get(fingerprint); ok {
		return session.(*Session), nil
	}
	tokens, err := c.tokens()
	if err != nil {
		return nil, incomplete("the identity cannot sign in: %s", err)
	}
	azure, err := arm.NewClient(tokens, c.cloud().Configuration())
	if err != nil {
		return nil, err
	}
	session := &Session{Azure: azure, Tokens: tokens}
	b.sessions.Add(fingerprint, session)
	return session, nil
}

// tokens picks exactly one way to sign in. A chain could end up at the node's own identity.
func (c credential) tokens() (azcore.TokenCredential, error) {
	tenant, clientID := string(c[config.AzureTenantID]), string(c[config.AzureClientID])
	options := azcore.ClientOptions{Cloud: c.cloud().Configuration()}
	if password, ok := c[config.AzureClientSecret]; ok {
		return azidentity.NewClientSecretCredential(tenant, clientID, string(password),
			&azidentity.ClientSecretCredentialOptions{ClientOptions: options})
	}
	return azidentity.NewWorkloadIdentityCredential(
		&azidentity.WorkloadIdentityCredentialOptions{ClientOptions: options, TenantID: tenant, ClientID: clientID})
}
