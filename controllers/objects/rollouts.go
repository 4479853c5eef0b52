package objects

import (
	"context"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// Rollouts returns those of a namespace.
func (g Gatherer) Rollouts(ctx context.Context, namespace string) ([]*infrav1.AzureRollout, error) {
	var list infrav1.AzureRolloutList
	err := g.Reader.List(ctx, &list, client.InNamespace(namespace))
	rollouts := make([]*infrav1.AzureRollout, len(list.Items))
	for i := range list.Items {
		rollouts[i] = &list.Items[i]
	}
	return rollouts, err
}

// ClustersOf returns the manifests of the AKS clusters that have a stage in a rollout.
func (g Gatherer) ClustersOf(ctx context.Context, rollout *infrav1.AzureRollout) ([]render.Manifests, error) {
	var clusters clusterv1.ClusterList
	if err := g.Reader.List(ctx, &clusters, client.InNamespace(rollout.Namespace)); err != nil {
		return nil, err
	}
	var found []render.Manifests
	for i := range clusters.Items {
		cluster := &clusters.Items[i]
		if cluster.Spec.ControlPlaneRef.Kind != infrav1.AzureManagedControlPlaneKind || render.StageOf(rollout, cluster) == nil {
			continue
		}
		m, err := g.Gather(ctx, client.ObjectKeyFromObject(cluster))
		if err != nil {
			return nil, err
		}
		m.Cluster = cluster
		found = append(found, m)
	}
	return found, nil
}
