package identity

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
	"github.com/Azure/msi-dataplane/pkg/dataplane"
	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
)

// aksScope asks for a token that AKS's API servers accept.
const aksScope = "6dae42f8-4368-4678-94ff-3960e28e3630/.default"

// Session is a way in to Azure.
type Session struct {
	Azure      arm.Reader
	credential credential
}

// ClientID says who is signed in.
func (s *Session) ClientID() string {
	return string(s.credential[config.AzureClientID])
}

// ClusterToken returns a new token for a cluster's Kubernetes API. It signs in anew, as the library would hand
// out the same token until just before it expires. Its errors are arm.Errors.
func (s *Session) ClusterToken(ctx context.Context) (azcore.AccessToken, error) {
	ctx, cancel := context.WithTimeout(ctx, arm.Timeout)
	defer cancel()
	tokens, err := s.credential.tokens()
	if err != nil {
		return azcore.AccessToken{}, arm.Unanswered(err)
	}
	token, err := tokens.GetToken(ctx, policy.TokenRequestOptions{Scopes: []string{aksScope}})
	if err != nil {
		return token, arm.Unanswered(err)
	}
	return token, nil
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
	session := &Session{Azure: azure, credential: c}
	b.sessions.Add(fingerprint, session)
	return session, nil
}

// tokens picks exactly one way to sign in, in ASO's order. A chain could end up at the node's own identity.
func (c credential) tokens() (azcore.TokenCredential, error) {
	tenant, clientID := string(c[config.AzureTenantID]), string(c[config.AzureClientID])
	options := azcore.ClientOptions{Cloud: c.cloud().Configuration()}
	// Discovery asks the public cloud about any authority that the library does not know.
	noDiscovery := !isKnownEndpoint(options.Cloud.ActiveDirectoryAuthorityHost)
	switch {
	case c[config.AzureClientSecret] != nil:
		return azidentity.NewClientSecretCredential(tenant, clientID, string(c[config.AzureClientSecret]),
			&azidentity.ClientSecretCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: noDiscovery})
	case c[config.AzureClientCertificate] != nil:
		chain, key, err := azidentity.ParseCertificates(c[config.AzureClientCertificate], c[config.AzureClientCertificatePassword])
		if err != nil {
			return nil, err
		}
		return azidentity.NewClientCertificateCredential(tenant, clientID, chain, key,
			&azidentity.ClientCertificateCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: noDiscovery})
	case c[config.AzureUserAssignedIdentityCredentials] != nil:
		return fileTokens(c[fileContentKey], clientID, options)
	case c[config.AuthMode] != nil:
		return azidentity.NewManagedIdentityCredential(&azidentity.ManagedIdentityCredentialOptions{ClientOptions: options, ID: azidentity.ClientID(clientID)})
	}
	return azidentity.NewWorkloadIdentityCredential(&azidentity.WorkloadIdentityCredentialOptions{
		ClientOptions: options, TenantID: tenant, ClientID: clientID, DisableInstanceDiscovery: noDiscovery,
	})
}

// fileTokens keeps the parser's error to itself, as that may quote the file.
func fileTokens(content []byte, clientID string, options azcore.ClientOptions) (azcore.TokenCredential, error) {
	var file dataplane.UserAssignedIdentityCredentials
	if json.Unmarshal(content, &file) != nil || !strings.EqualFold(ptr.Deref(file.ClientID, ""), clientID) {
		return nil, errors.New("spec.userAssignedIdentityCredentialsPath must be the JSON credentials file of spec.clientID")
	}
	return dataplane.GetCredential(options, file)
}
