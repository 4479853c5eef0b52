package cluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/secret"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// The Secret <cluster>-karpenter holds Karpenter's record under one key.
const (
	karpenterSecret = secret.Purpose("karpenter")
	recordKey       = "record"
)

func (p *pass) loadKarpenter(ctx context.Context) error {
	stored, err := objects.Find[corev1.Secret](ctx, p.objects.Reader, p.key.Namespace, secret.Name(p.key.Name, karpenterSecret))
	if stored != nil && stored.Data[recordKey] != nil {
		p.karpenterRecord = stored.Data[recordKey]
		p.snapshot.LastKarpenter = p.Karpenter.LastSpec(p.karpenterRecord)
	}
	return err
}

// keepKarpenter brings a self-hosted Karpenter's settings up to date. Trouble with them keeps the control plane from
// being Ready, and holds up no write.
func (p *pass) keepKarpenter(ctx context.Context, u *plan.Update) {
	u.ReportKarpenter(p.Karpenter.Reconcile(ctx, &workload.KarpenterCluster{
		Karpenter: *u.Karpenter, KarpenterHost: karpenterHost{p}, Record: p.karpenterRecord,
		Status: &u.After.(*infrav1.AzureManagedControlPlane).Status, Azure: p.sessions[u.Signer].session.Azure,
	}))
}

// karpenterHost implements workload.KarpenterHost.
type karpenterHost struct{ *pass }

func (h karpenterHost) Workload(ctx context.Context) (workload.Client, error) {
	return h.connect(ctx)
}

func (h karpenterHost) Remember(ctx context.Context, record []byte) error {
	if record != nil {
		return h.storeSecret(ctx, karpenterSecret, map[string][]byte{recordKey: record}, nil)
	}
	stored := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: h.key.Namespace, Name: secret.Name(h.key.Name, karpenterSecret)}}
	return client.IgnoreNotFound(h.Client.Delete(ctx, stored))
}
