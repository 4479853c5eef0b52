package webhooks

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
	"github.com/capaks/cluster-api-provider-aks/controllers/rollout"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// Options configure the webhooks.
type Options struct {
	// DefaultSubscriptionID stands in where manifests name no subscription.
	DefaultSubscriptionID string
	IdentityLimits        identity.Limits
	Karpenter             workload.Karpenter
	Rollout               rollout.Feature
	// FixedDay, if set, stands in for the real date.
	FixedDay support.Day
}

// webhooks finds what an edit is validated against.
type webhooks struct {
	Options
	objects objects.Gatherer
	client  client.Client
}

// gatherAround returns the manifests of the cluster that one of our objects belongs to.
func (w *webhooks) gatherAround(ctx context.Context, o client.Object) (render.Manifests, error) {
	name, err := w.objects.ClusterNameOf(ctx, o)
	if err != nil {
		return render.Manifests{}, err
	}
	return w.gather(ctx, client.ObjectKey{Namespace: o.GetNamespace(), Name: name})
}

// gather returns a cluster's manifests, with the mode that is in effect.
func (w *webhooks) gather(ctx context.Context, cluster client.ObjectKey) (render.Manifests, error) {
	m, err := w.objects.Gather(ctx, cluster)
	if err != nil {
		return m, err
	}
	m.JudgedAt = w.FixedDay.StartOr(time.Now())
	records, err := w.clusterRecord(ctx, m)
	return records.InEffect(m), err
}

// clusterRecord returns the record of the AKS cluster alone.
func (w *webhooks) clusterRecord(ctx context.Context, m render.Manifests) (plan.Records, error) {
	if m.ControlPlane == nil {
		return plan.Records{}, nil
	}
	return w.recordsOfKinds(ctx, m.ControlPlane, []*kinds.Kind{kinds.Cluster})
}

// recordsOf returns the resources that one of our objects tracks.
func (w *webhooks) recordsOf(ctx context.Context, o client.Object) (plan.Records, error) {
	return w.recordsOfKinds(ctx, o, plan.KindsOf(o))
}

func (w *webhooks) recordsOfKinds(ctx context.Context, o client.Object, of []*kinds.Kind) (plan.Records, error) {
	owned, err := aso.Store{Client: w.client}.Owned(ctx, o.GetNamespace(), objects.OwnerLabelOf(o), of)
	records := plan.Records{}
	for _, object := range owned {
		records.Add(aso.Read(object))
	}
	return records, err
}
