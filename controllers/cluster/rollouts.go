package cluster

import (
	"context"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// rolloutHandler queues the clusters for which a rollout has news: all of its namespace if it may select others than before, and
// otherwise only those that it has let go, or to which it gives another answer.
func rolloutHandler(cached client.Reader) handler.EventHandler {
	addAll := func(ctx context.Context, rollout client.Object, q workQueue) {
		var clusters clusterv1.ClusterList
		if err := cached.List(ctx, &clusters, client.InNamespace(rollout.GetNamespace()), client.UnsafeDisableDeepCopy); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot find the clusters that a rollout concerns", "rollout", client.ObjectKeyFromObject(rollout))
		}
		for i := range clusters.Items {
			q.Add(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&clusters.Items[i])})
		}
	}
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q workQueue) { addAll(ctx, e.Object, q) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q workQueue) { addAll(ctx, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q workQueue) {
			before, after := e.ObjectOld.(*infrav1.AzureRollout), e.ObjectNew.(*infrav1.AzureRollout)
			if before.Generation != after.Generation {
				addAll(ctx, after, q)
			}
			earlier, later := statusByCluster(before), statusByCluster(after)
			for name := range earlier {
				if _, stays := later[name]; !stays {
					q.Add(reconcile.Request{NamespacedName: client.ObjectKey{Namespace: after.Namespace, Name: name}})
				}
			}
			for _, stage := range after.Status.Stages {
				for _, is := range stage.Clusters {
					request := reconcile.Request{NamespacedName: client.ObjectKey{Namespace: after.Namespace, Name: is.Name}}
					if was := earlier[is.Name]; !slices.Equal(was.Allowed, is.Allowed) {
						ahead(q).Add(request) // A new message for the rest of a large fleet must not hold up the cluster whose turn it is.
					} else if was.WaitingFor != is.WaitingFor {
						q.Add(request)
					}
				}
			}
		},
	}
}

// statusByCluster indexes what a rollout reports, as StatusOf would search the whole fleet for each cluster.
func statusByCluster(rollout *infrav1.AzureRollout) map[string]infrav1.RolloutCluster {
	statuses := map[string]infrav1.RolloutCluster{}
	for _, stage := range rollout.Status.Stages {
		for _, status := range stage.Clusters {
			statuses[status.Name] = status
		}
	}
	return statuses
}
