package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/secret"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/feature"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

// +kubebuilder:rbac:groups=managedidentity.azure.com,resources=userassignedidentities;federatedidentitycredentials,verbs=get;list;watch;create;update;patch;delete

const recordKey = "record"

// runFeatures returns what the first unfinished feature waits for, or else ready.
func (p *provider) runFeatures(ctx context.Context, owner aso.Owner, cluster *feature.Cluster) (outcome, error) {
	cluster.Host = featureHost{p: p, owner: owner, m: cluster.Manifests}
	cluster.Azure, cluster.Status = owner.Azure, &cluster.Manifests.ControlPlane.Status
	result := ready
	for _, f := range p.Features {
		pending, err := f.Reconcile(ctx, cluster)
		if err != nil {
			return outcome{}, err
		}
		if pending != nil && result.isReady() {
			result = waiting(pending.Reason, "%s", pending.Message)
		}
	}
	return result, nil
}

func (p *provider) admitFeatures(controlPlane *infrav1.AzureManagedControlPlane) rules.Findings {
	var findings rules.Findings
	for _, f := range p.Features {
		findings = append(findings, f.Admit(controlPlane)...)
	}
	return findings
}

// featureHost implements feature.Host.
type featureHost struct {
	p     *provider
	owner aso.Owner
	m     render.Manifests
}

func (h featureHost) Workload(ctx context.Context) (nodes.Client, error) {
	return h.p.workload(ctx, client.ObjectKeyFromObject(h.m.Cluster))
}

func (h featureHost) Held(ctx context.Context) (map[string]resource.Object, error) {
	return h.p.aso.Held(ctx, h.owner)
}

func (h featureHost) recordName(topic string) string {
	return secret.Name(h.m.Cluster.Name, secret.Purpose(topic))
}

func (h featureHost) Remember(ctx context.Context, topic string, record []byte) error {
	return h.p.storeSecret(ctx, h.m, secret.Purpose(topic), map[string][]byte{recordKey: record}, nil)
}

func (h featureHost) Recall(ctx context.Context, topic string) ([]byte, error) {
	stored, err := find[corev1.Secret](ctx, h.p.client, h.m.Cluster.Namespace, h.recordName(topic))
	if stored == nil {
		return nil, err
	}
	return stored.Data[recordKey], nil
}

func (h featureHost) Forget(ctx context.Context, topic string) error {
	stored := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: h.m.Cluster.Namespace, Name: h.recordName(topic)}}
	return client.IgnoreNotFound(h.p.client.Delete(ctx, stored))
}
