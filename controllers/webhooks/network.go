package webhooks

import (
	"context"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// +kubebuilder:webhook:name=azurecluster.aks.infrastructure.cluster.x-k8s.io,path=/validate-infrastructure-cluster-x-k8s-io-v1beta1-azurecluster,groups=infrastructure.cluster.x-k8s.io,versions=v1beta1,resources=azureclusters,verbs=create;update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=azureclustertemplate.aks.infrastructure.cluster.x-k8s.io,path=/validate-infrastructure-cluster-x-k8s-io-v1beta1-azureclustertemplate,groups=infrastructure.cluster.x-k8s.io,versions=v1beta1,resources=azureclustertemplates,verbs=create;update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

func (w *webhooks) validateNetwork(ctx context.Context, old, proposed *infrav1.AzureCluster) (rules.Findings, error) {
	before, err := w.gatherAround(ctx, proposed)
	after := before
	before.Network, after.Network = old, proposed
	findings := rules.CheckChange(before, after)
	if err != nil || old == nil {
		return findings, err
	}
	records, err := w.recordsOf(ctx, proposed)
	return append(findings, records.ForRules(after).CheckNetworkUpdate(old, after)...), err
}
