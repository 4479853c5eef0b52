package karpenter

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	bootstrapapi "k8s.io/cluster-bootstrap/token/api"
	bootstraputil "k8s.io/cluster-bootstrap/token/util"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

const (
	tokenLifetime = 14 * 24 * time.Hour
	// renewalMargin is how long nodes can still join once this provider has stopped, whatever the reason.
	renewalMargin = 7 * 24 * time.Hour
)

// ourTokens leaves out AKS's own, which it replaces without notice.
func ourTokens(ctx context.Context, secrets corev1client.SecretInterface) ([]corev1.Secret, error) {
	list, err := secrets.List(ctx, metav1.ListOptions{LabelSelector: ownLabel})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(list.Items, func(secret corev1.Secret) bool { return secret.Type != corev1.SecretTypeBootstrapToken }), nil
}

type token struct {
	value   string
	expires time.Time
}

// currentToken returns a token with more than renewalMargin to run, making one if need be. Its predecessor stays
// until it expires, for the nodes that are booting with it.
func currentToken(ctx context.Context, workload workload.Client, now time.Time) (token, error) {
	secrets := workload.CoreV1().Secrets(metav1.NamespaceSystem)
	ours, err := ourTokens(ctx, secrets)
	if err != nil {
		return token{}, err
	}
	var newest token
	for _, secret := range ours {
		switch found := tokenIn(&secret); {
		case !found.expires.After(now):
			if err := secrets.Delete(ctx, secret.Name, metav1.DeleteOptions{}); client.IgnoreNotFound(err) != nil {
				return token{}, err
			}
		case found.expires.After(newest.expires):
			newest = found
		}
	}
	if newest.expires.After(now.Add(renewalMargin)) {
		return newest, nil
	}
	secret, err := newTokenSecret(now.Add(tokenLifetime))
	if err == nil {
		secret, err = secrets.Create(ctx, secret, metav1.CreateOptions{})
	}
	if err != nil {
		return token{}, err
	}
	return tokenIn(secret), nil
}

// tokenIn returns a token that expired long ago if the API server would not accept the Secret's.
func tokenIn(secret *corev1.Secret) token {
	id := string(secret.Data[bootstrapapi.BootstrapTokenIDKey])
	value := bootstraputil.TokenFromIDAndSecret(id, string(secret.Data[bootstrapapi.BootstrapTokenSecretKey]))
	expires, err := time.Parse(time.RFC3339, string(secret.Data[bootstrapapi.BootstrapTokenExpirationKey]))
	if err != nil || !bootstraputil.IsValidBootstrapToken(value) || secret.Name != bootstraputil.BootstrapTokenSecretName(id) ||
		string(secret.Data[bootstrapapi.BootstrapTokenUsageAuthentication]) != "true" || secret.DeletionTimestamp != nil {
		return token{}
	}
	return token{value: value, expires: expires}
}

func newTokenSecret(expires time.Time) (*corev1.Secret, error) {
	value, err := bootstraputil.GenerateBootstrapToken()
	if err != nil {
		return nil, err
	}
	id, secret, _ := strings.Cut(value, ".")
	return &corev1.Secret{
		ObjectMeta: ownMeta(metav1.NamespaceSystem, bootstraputil.BootstrapTokenSecretName(id)),
		Type:       corev1.SecretTypeBootstrapToken,
		Data: map[string][]byte{
			bootstrapapi.BootstrapTokenIDKey:               []byte(id),
			bootstrapapi.BootstrapTokenSecretKey:           []byte(secret),
			bootstrapapi.BootstrapTokenExpirationKey:       []byte(expires.UTC().Format(time.RFC3339)),
			bootstrapapi.BootstrapTokenUsageAuthentication: []byte("true"),
			bootstrapapi.BootstrapTokenDescriptionKey:      []byte("Lets Karpenter's nodes join. Renewed by cluster-api-provider-aks."),
		},
	}, nil
}

func revokeTokens(ctx context.Context, workload workload.Client) error {
	secrets := workload.CoreV1().Secrets(metav1.NamespaceSystem)
	ours, err := ourTokens(ctx, secrets)
	if err != nil {
		return err
	}
	for _, secret := range ours {
		if err := secrets.Delete(ctx, secret.Name, metav1.DeleteOptions{}); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
