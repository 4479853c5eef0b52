package plan

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// spared says why a resource of ours is left standing whatever Azure holds, or "" if it may be deleted. written is its
// object's spec.management.onDelete.
func spared(r resource.Resource, origin lifecycle.Origin, written infrav1.DeletionPolicy) string {
	switch {
	case kinds.Of(r.Object).HoldsData:
		return "it holds your data"
	case origin == lifecycle.Adopted && written != infrav1.OnDeleteDelete && !r.Retired:
		return "it was adopted, and spec.management.onDelete does not say Delete"
	}
	return ""
}

// isReplaced reports whether a live Cluster refers to another object of the same kind in place of one. cluster may be nil.
func isReplaced(cluster *clusterv1.Cluster, own Ref) bool {
	if cluster == nil || cluster.DeletionTimestamp != nil {
		return false
	}
	replaces := func(ref clusterv1.ContractVersionedObjectReference) bool {
		return ref.Kind == own.Kind && ref.Name != own.Name
	}
	return replaces(cluster.Spec.ControlPlaneRef) || replaces(cluster.Spec.InfrastructureRef)
}

// holdsData reports whether a resource must stay until its owner goes, for the sake of the data in another resource,
// which is the same one or lies in it.
func holdsData(key, otherKey string, other resource.Object) bool {
	return kinds.Of(other).HoldsData && resource.Within(otherKey, key)
}

// networkOnDelete returns what the deletion of an AzureCluster does. An AKS cluster that stays keeps its network.
func networkOnDelete(network *infrav1.AzureCluster) infrav1.DeletionPolicy {
	policy := network.Spec.Management.EffectiveOnDelete()
	if metav1.HasAnnotation(network.ObjectMeta, infrav1.KeptForControlPlaneAnnotation) && policy == infrav1.OnDeleteDelete {
		return infrav1.OnDeleteOrphan
	}
	return policy
}

// withKeptNote returns an AzureCluster that says whether its AKS cluster will stay, as it goes after the control plane.
// It returns the same object if that says so already.
func withKeptNote(network *infrav1.AzureCluster, controlPlane string, stays bool) *infrav1.AzureCluster {
	if metav1.HasAnnotation(network.ObjectMeta, infrav1.KeptForControlPlaneAnnotation) == stays {
		return network
	}
	noted := network.DeepCopy()
	if delete(noted.Annotations, infrav1.KeptForControlPlaneAnnotation); stays {
		metav1.SetMetaDataAnnotation(&noted.ObjectMeta, infrav1.KeptForControlPlaneAnnotation, controlPlane)
	}
	return noted
}
