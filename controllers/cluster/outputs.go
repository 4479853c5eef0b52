package cluster

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// The API server may let only those change an owner reference who could delete the object.
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;update;delete

var errOthersOutputs = errors.New("someone else wrote it, so it is left alone: delete it to have the outputs published")

// publishOutputs keeps the ConfigMap <cluster>-outputs. Trouble with it shows only in its own condition.
func (p *pass) publishOutputs(ctx context.Context, u *plan.Update) {
	cp, name := u.After.(*infrav1.AzureManagedControlPlane), p.key.Name+"-outputs"
	var tenantID string
	if session := p.sessions[u.Signer].session; session != nil {
		tenantID = session.TenantID()
	}
	// The cache has only our own. Trying to create it first saves nearly every cluster a read past the cache.
	before, err := objects.Find[corev1.ConfigMap](ctx, p.objects.Reader, p.key.Namespace, name)
	taken := before == nil && conditions.Has(cp, infrav1.OutputsPublishedCondition)
	if err == nil && !taken {
		err = p.storeOutputs(ctx, cp, name, tenantID, before)
	}
	if taken || apierrors.IsAlreadyExists(err) {
		if before, err = objects.Find[corev1.ConfigMap](ctx, p.uncached, p.key.Namespace, name); err == nil {
			err = p.storeOutputs(ctx, cp, name, tenantID, before)
		}
	}
	switch {
	case err == nil:
		u.ReportOutputs(plan.Ready)
		return
	case apierrors.IsConflict(err): // The watch brings the change that came first.
	case errors.Is(err, errOthersOutputs):
		u.ReportOutputs(plan.Waiting(infrav1.NotOursReason, "ConfigMap %s: %s", name, err))
	default:
		u.ReportOutputs(plan.Waiting(infrav1.RequestFailedReason, "writing ConfigMap %s: %s", name, err))
	}
	p.recheck(min(p.RetryInterval, p.PollInterval))
}

// storeOutputs writes the ConfigMap unless it is as it should be. before is nil if there is none.
func (p *pass) storeOutputs(ctx context.Context, cp *infrav1.AzureManagedControlPlane, name, tenantID string, before *corev1.ConfigMap) error {
	stored := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: p.key.Namespace, Name: name}}
	if before != nil {
		// The Cluster's label alone proves nothing, as people put it on their own ConfigMaps.
		labelled := before.Labels[clusterv1.ClusterNameLabel] == p.key.Name && before.Labels[resource.SecretLabel] == "true"
		if !mayOwn(cp, before, labelled) {
			return errOthersOutputs
		}
		stored = before.DeepCopy()
	}
	return p.storeOwned(ctx, cp, stored, func() { stored.Data, stored.BinaryData = plan.Outputs(cp, tenantID, stored.Data), nil })
}
