package identity

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
	"github.com/Azure/msi-dataplane/pkg/dataplane"
	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
)

// tokenSource gets a session's tokens, and remembers whether Entra refused the latest sign-in.
type tokenSource struct {
	credential credential
	refusal    atomic.Pointer[arm.Error]

	mu     sync.Mutex
	cached azcore.TokenCredential
}

func (s *tokenSource) current() (_ azcore.TokenCredential, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cached == nil {
		var made azcore.TokenCredential
		if made, err = s.credential.tokens(); err == nil {
			s.cached = made
		}
	}
	return s.cached, err
}

// GetToken implements azcore.TokenCredential.
func (s *tokenSource) GetToken(ctx context.Context, options policy.TokenRequestOptions) (azcore.AccessToken, error) {
	tokens, err := s.current()
	if err != nil {
		return azcore.AccessToken{}, err
	}
	token, err := tokens.GetToken(ctx, options)
	if err == nil {
		s.refusal.Store(nil)
	} else if failure := arm.Unanswered(err); !failure.Transient {
		s.refusal.Store(failure)
	}
	return token, err
}

// Reset implements arm.Resettable. The library would hand out a refused token until it expires.
func (s *tokenSource) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cached = nil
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
