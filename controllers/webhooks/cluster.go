package webhooks

import (
	"context"
	"encoding/json"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// A cluster's address ranges are on Cluster API's Cluster. Other providers' Clusters must not depend on this manager,
// so the webhook fails open; the controller sends no change to a range that Azure has fixed.
// +kubebuilder:webhook:name=cluster.aks.infrastructure.cluster.x-k8s.io,path=/validate-cluster,groups=cluster.x-k8s.io,versions=v1beta2,resources=clusters,verbs=update,mutating=false,failurePolicy=ignore,timeoutSeconds=5,sideEffects=None,admissionReviewVersions=v1

const clusterWebhookPath = "/validate-cluster"

func (w *webhooks) admitCluster(ctx context.Context, request admission.Request) admission.Response {
	findings, err := w.validateCluster(ctx, request)
	return failOpen(rules.ClusterKind, request.Name, findings, err)
}

func (w *webhooks) validateCluster(ctx context.Context, request admission.Request) (rules.Findings, error) {
	old, proposed := &clusterv1.Cluster{}, &clusterv1.Cluster{}
	err := errors.Join(json.Unmarshal(request.OldObject.Raw, old), json.Unmarshal(request.Object.Raw, proposed))
	if err != nil || equality.Semantic.DeepEqual(old.Spec.ClusterNetwork, proposed.Spec.ClusterNetwork) {
		return nil, err
	}
	before, err := w.objects.Gather(ctx, client.ObjectKeyFromObject(proposed))
	if err != nil || before.ControlPlane == nil {
		return nil, err
	}
	after := before
	before.Cluster, after.Cluster = old, proposed
	records, err := w.recordsOf(ctx, before.ControlPlane)
	return append(rules.CheckChange(before, after), records.ForRules(after).CheckClusterUpdate(old, after)...), err
}
