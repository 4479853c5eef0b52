package render

import (
	"maps"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// holder is the object of ours through which a resource is held.
type holder struct {
	kind string
	metav1.Object
}

func (m Manifests) controlPlaneHolder() holder {
	return holder{infrav1.AzureManagedControlPlaneKind, m.ControlPlane}
}

func (h holder) meta(id string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: h.GetNamespace(), Name: resource.ObjectName(h.kind, h.GetName(), id)}
}

// tags returns the user's tags, later ones winning, and the proof of ownership.
func (m Manifests) tags(declared ...map[string]string) map[string]string {
	tags := map[string]string{}
	for _, layer := range declared {
		maps.Copy(tags, layer)
	}
	maps.Copy(tags, resource.OwnershipTags(m.Cluster.Namespace, m.Cluster.Name))
	return tags
}

func applyMode(r *resource.Resource, mode infrav1.ManagementMode) {
	r.ReadOnly = mode == infrav1.ModeObserve
	if mode == infrav1.ModeAdopt {
		r.IfForeign = resource.Adopt
	}
}

// clusterSpec returns the spec in one of a cluster's layers, for editing in place.
func clusterSpec(layer resource.Object) *containerservice.ManagedCluster_Spec {
	return &layer.(*containerservice.ManagedCluster).Spec
}

// distinct drops later resources with the ID of an earlier one.
func distinct(resources []resource.Resource) []resource.Resource {
	seen := map[string]bool{}
	return slices.DeleteFunc(resources, func(r resource.Resource) bool {
		key := resource.Canonical(r.ID)
		duplicate := seen[key]
		seen[key] = true
		return duplicate
	})
}
