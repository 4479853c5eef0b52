package cluster

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/cluster-api/util/secret"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// These annotations are on a kubeconfig Secret that carries an Entra token.
const (
	// RenewAtAnnotation says when the token is to be renewed.
	RenewAtAnnotation = "aks.infrastructure.cluster.x-k8s.io/renew-at"
	// tokenForAnnotation stands for who the token is for, and for the kubeconfig that it was put in.
	tokenForAnnotation = "aks.infrastructure.cluster.x-k8s.io/token-for"
)

// kubeconfig is the content of the Secret that Cluster API reads.
type kubeconfig struct {
	content []byte
	// renewAt and tokenFor are set if it carries a token.
	renewAt  time.Time
	tokenFor string
}

// storedKubeconfig returns nil if there is none.
func (p *pass) storedKubeconfig(ctx context.Context) (*corev1.Secret, error) {
	return objects.Find[corev1.Secret](ctx, p.objects.Reader, p.key.Namespace, secret.Name(p.key.Name, secret.Kubeconfig))
}

// withToken turns a kubeconfig for people, whose plugin Cluster API would refuse, into one with the identity's
// token. It keeps the stored one for the first half of that token's life.
func (p *pass) withToken(ctx context.Context, in signedIn, forPeople []byte, stored *corev1.Secret) (kubeconfig, error) {
	if err := p.identities.CheckToken(ctx, in.request); err != nil {
		return kubeconfig{}, err
	}
	tokenFor := resource.Hash(in.session.ClientID(), string(forPeople))
	if stored != nil && stored.Annotations[tokenForAnnotation] == tokenFor {
		if renewAt, err := time.Parse(time.RFC3339, stored.Annotations[RenewAtAnnotation]); err == nil && time.Now().Before(renewAt) {
			return kubeconfig{content: stored.Data[secret.KubeconfigDataName], renewAt: renewAt, tokenFor: tokenFor}, nil
		}
	}
	config, err := parseKubeconfig(forPeople)
	if err != nil {
		return kubeconfig{}, err
	}
	token, err := in.session.ClusterToken(ctx)
	if err != nil {
		return kubeconfig{}, err
	}
	for user := range config.AuthInfos {
		config.AuthInfos[user] = &clientcmdapi.AuthInfo{Token: token.Token}
	}
	const shortestWait = 2 * time.Second // A managed identity is handed the same token until it is nearly spent.
	renewAt := time.Now().Add(max(time.Until(token.ExpiresOn)/2, shortestWait)).Truncate(time.Second)
	content, err := clientcmd.Write(*config)
	return kubeconfig{content: content, renewAt: renewAt, tokenFor: tokenFor}, err
}

// withdrawToken deletes a control plane's kubeconfig if it carries a token that the namespace may no longer hold.
func (p *pass) withdrawToken(ctx context.Context, request identity.Request, revoked bool) error {
	stored, err := p.storedKubeconfig(ctx)
	if stored == nil || stored.Annotations[RenewAtAnnotation] == "" {
		return err
	}
	if owner := metav1.GetControllerOfNoCopy(stored); owner == nil || owner.Name != request.Owner.GetName() {
		return nil
	}
	if !revoked {
		// An identity that is only missing, as during a move, has refused nothing. Signing in reports other errors.
		unusable, ok := errors.AsType[*identity.Unusable](p.identities.CheckToken(ctx, request))
		if !ok || unusable.Reason != infrav1.IdentityNotAllowedReason {
			return nil
		}
	}
	return client.IgnoreNotFound(p.Client.Delete(ctx, stored))
}
