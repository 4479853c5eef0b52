package topology

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// Recall is Expand for the objects of a management cluster, which it leaves as they are: Cluster API acts on an edited
// template only at its next pass, and until then the edit is still to happen. It notes on each object what the topology
// has written there, and returns a warning for each Cluster that has such an edit pending.
func Recall(ctx context.Context, live *manifest.Set) (pending input.Problems) {
	expanded := live.Clone()
	Expand(ctx, expanded, live)
	for _, cluster := range expanded.Clusters() {
		if cluster.Cluster == nil || !cluster.Cluster.Spec.Topology.IsDefined() {
			continue
		}
		behind := false
		for _, made := range cluster.Members {
			switch o := live.Get(made.Key); {
			case made.Kind == rules.ClusterKind:
				live.Put(made)
			case o == nil:
				behind = behind || !awaitsUpgrade(cluster.Cluster, nil, made)
			default:
				noted := *o
				if behind = behind || !o.Same(made) && !awaitsUpgrade(cluster.Cluster, o, made); noted.Written == nil {
					noted.Written = made.Written
				}
				live.Put(&noted)
			}
		}
		if behind {
			pending = append(pending, cluster.ClusterObject().Problemf("spec.topology",
				"Cluster API has yet to carry out an earlier edit of this topology or of its class, so the plan includes that").AsWarning())
		}
	}
	return pending
}

// awaitsUpgrade reports whether Cluster API keeps edits from an object on purpose, as it does during an upgrade with the pools,
// and with a control plane that has steps to go. o is nil if the object has not been made yet.
func awaitsUpgrade(cluster *clusterv1.Cluster, o, made *manifest.Object) bool {
	reconciled := meta.FindStatusCondition(cluster.Status.Conditions, clusterv1.ClusterTopologyReconciledCondition)
	if reconciled == nil || reconciled.Reason != clusterv1.ClusterTopologyReconciledClusterUpgradingReason {
		return false
	}
	if made.Kind == infrav1.AzureManagedControlPlaneKind && o != nil {
		return o.Typed.(*infrav1.AzureManagedControlPlane).Spec.Version != cluster.Spec.Topology.Version
	}
	return made.Kind == rules.MachinePoolKind || made.Kind == infrav1.AzureManagedMachinePoolKind
}
