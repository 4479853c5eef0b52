package cluster

import (
	"context"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// readSecret returns a Secret's labels, and a version that changes only with the value of its key and is "" for a
// missing one. That is stored where more people can read it than the Secret, so it is a slow hash, and a short one.
func (p *pass) readSecret(ctx context.Context, path string) (plan.Answer, error) {
	const iterations, length = 100_000, 4
	name, key, _ := strings.Cut(path, "/")
	secret, err := objects.Find[corev1.Secret](ctx, p.uncached, p.key.Namespace, name)
	if secret == nil {
		return plan.Answer{}, err
	}
	if maps.DeleteFunc(secret.Data, func(other string, _ []byte) bool { return key != "" && other != key }); len(secret.Data) == 0 {
		return plan.Answer{}, nil
	}
	hash, err := pbkdf2.Key(sha256.New, fmt.Sprintf("%q", secret.Data), fmt.Appendf(nil, "capaks secret %s/%s", p.key.Namespace, name), iterations, length)
	return plan.Answer{Version: hex.EncodeToString(hash), Labels: secret.Labels}, err
}
