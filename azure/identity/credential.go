package identity

import (
	"bytes"
	"context"

	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// The keys of an identity's Secret.
const (
	clientSecretKey = "clientSecret"
	certificateKey  = "certificate"
	passwordKey     = "password"
)

// credential is the content of ASO's credential Secret. Our own sign-in reads the same keys, so the two agree.
type credential map[string][]byte

// fileContentKey holds the content of a credentials file. It is not stored, as ASO reads the file itself.
const fileContentKey = "file"

func (b *Broker) credentialOf(ctx context.Context, identity *infrav1.AzureClusterIdentity) (credential, error) {
	spec := identity.Spec
	c := credential{config.AzureTenantID: []byte(spec.TenantID), config.AzureClientID: []byte(spec.ClientID)}
	var err error
	switch spec.Type {
	case infrav1.WorkloadIdentity:
	case infrav1.UserAssignedMSI:
		c[config.AuthMode] = []byte(config.PodIdentityAuthMode)
	case infrav1.UserAssignedIdentityCredential:
		c[config.AzureUserAssignedIdentityCredentials] = []byte(spec.UserAssignedIdentityCredentialsPath)
		c[fileContentKey], err = b.limits.read(identity, spec.UserAssignedIdentityCredentialsPath)
	case infrav1.ServicePrincipalCertificate:
		err = b.addCertificate(ctx, identity, c)
	case infrav1.ServicePrincipal, infrav1.ManualServicePrincipal:
		var data map[string][]byte
		data, err = b.secretWith(ctx, identity, clientSecretKey)
		// A password piped through echo or saved in a file ends in a newline, and Entra issues none that does.
		c[config.AzureClientSecret] = bytes.TrimSpace(data[clientSecretKey])
	default:
		err = incomplete("AzureClusterIdentity %s has the unknown type %q", identity.Name, spec.Type)
	}
	return c, err
}

func (b *Broker) addCertificate(ctx context.Context, identity *infrav1.AzureClusterIdentity, c credential) error {
	data := map[string][]byte{}
	var err error
	if identity.Spec.CertPath != "" {
		data[certificateKey], err = b.limits.read(identity, identity.Spec.CertPath)
	} else {
		data, err = b.secretWith(ctx, identity, certificateKey)
	}
	if err != nil {
		return err
	}
	// Parsing comes before copying, so that nothing but a certificate is ever handed on.
	if _, _, err := azidentity.ParseCertificates(data[certificateKey], data[passwordKey]); err != nil {
		return incomplete("the certificate of AzureClusterIdentity %s cannot be used: give it with its private key, as unencrypted PEM or as PKCS #12: %s", identity.Name, err)
	}
	c[config.AzureClientCertificate] = data[certificateKey]
	if len(data[passwordKey]) > 0 {
		c[config.AzureClientCertificatePassword] = data[passwordKey]
	}
	return nil
}

// secretWith returns the data of an identity's Secret, which must have key.
func (b *Broker) secretWith(ctx context.Context, identity *infrav1.AzureClusterIdentity, key string) (map[string][]byte, error) {
	name, named := SecretOf(identity)
	if !named {
		return nil, incomplete("AzureClusterIdentity %s names no Secret: set spec.clientSecret.name", identity.Name)
	}
	// An edit of the identity asks for a fresh read.
	remembered := secretRead{name: name, generation: identity.Generation, by: identity.UID}
	if data, ok := b.secrets.Get(remembered); ok {
		return data.(map[string][]byte), nil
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
	b.secrets.Set(remembered, secret.Data, b.refresh)
	return secret.Data, nil
}

type secretRead struct {
	name       client.ObjectKey
	by         types.UID
	generation int64
}

// provesPossession is false of a credential that would sign in on the strength of the manager's own token or files.
func (c credential) provesPossession() bool {
	return c[config.AzureClientSecret] != nil || c[config.AzureClientCertificate] != nil
}
