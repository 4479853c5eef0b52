package karpenter

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/crypto/ssh"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// record is what must outlast spec.karpenter. It exists for as long as the workload cluster may hold anything of ours.
type record struct {
	// Spec is the last one that took effect, with its defaults.
	Spec infrav1.Karpenter `json:"spec"`
	// SpareSSHKey is the key for when neither the spec nor the cluster has one.
	SpareSSHKey string `json:"spareSSHKey,omitempty"`
}

// LastSpec implements workload.Karpenter. A damaged record stands for the defaults, and Reconcile reports it.
func (f *Feature) LastSpec(stored []byte) *infrav1.Karpenter {
	var last record
	_ = json.Unmarshal(stored, &last)
	return &last.Spec
}

// recall returns nil if there is no record.
func recall(c *workload.KarpenterCluster) (*record, error) {
	if c.Record == nil {
		return nil, nil
	}
	last := &record{}
	if err := json.Unmarshal(c.Record, last); err != nil {
		return nil, fmt.Errorf("reading Secret %s-karpenter, which is written anew if you delete it: %w", c.Manifests.Cluster.Name, err)
	}
	return last, nil
}

// remember brings the record up to date ahead of the first write that depends on it, and returns its key.
func remember(ctx context.Context, c *workload.KarpenterCluster, target installation, in inputs, last *record) (spareSSHKey string, err error) {
	if last == nil {
		// This read keeps a cluster that never answers from getting a record, and saves the key from a lost one.
		published, err := target.publishedSettings(ctx)
		if err != nil {
			return "", err
		}
		last = &record{Spec: in.spec}
		if in.sshKey() == "" {
			last.SpareSSHKey = string(published[sshKeyVariable])
		}
	}
	if last.Spec.Namespace != target.namespace {
		if err := (installation{client: target.client, namespace: last.Spec.Namespace}).withdraw(ctx); err != nil {
			return "", err
		}
	}
	next := record{Spec: in.spec, SpareSSHKey: last.SpareSSHKey}
	if next.SpareSSHKey == "" && in.sshKey() == "" {
		if next.SpareSSHKey, err = unusableSSHKey(); err != nil {
			return "", err
		}
	}
	encoded, err := json.Marshal(next)
	if err != nil {
		return "", err
	}
	return next.SpareSSHKey, c.Remember(ctx, encoded)
}

// unusableSSHKey returns a public key that lets nobody in, as Karpenter will not start without one.
func unusableSSHKey() (string, error) {
	const bits = 3072
	private, err := rsa.GenerateKey(rand.Reader, bits)
	if err != nil {
		return "", err
	}
	public, err := ssh.NewPublicKey(&private.PublicKey)
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(public))), nil
}
