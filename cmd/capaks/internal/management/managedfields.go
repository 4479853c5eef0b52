package management

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// topologyManager is the field manager under which Cluster API writes the objects of a topology.
const topologyManager = "capi-topology"

// writtenByTopology returns an object with only that part of its spec which a topology has written, or nil if it is no topology's.
func writtenByTopology(object *unstructured.Unstructured) map[string]any {
	for _, entry := range object.GetManagedFields() {
		var owned map[string]any
		if entry.Manager == topologyManager && entry.FieldsV1 != nil && json.Unmarshal(entry.FieldsV1.GetRawBytes(), &owned) == nil && owned["f:spec"] != nil {
			written := maps.Clone(object.Object)
			// A spec is never owned as one value, so one without names comes from an empty template.
			written["spec"] = map[string]any{}
			if names, _ := owned["f:spec"].(map[string]any); len(names) > 0 {
				written["spec"] = ownedPart(object.Object["spec"], names)
			}
			return written
		}
	}
	return nil
}

// appliedLabels returns the keys of the labels that came from an object's manifest, by kubectl apply or by a server-side apply such
// as Flux's. Those go when the manifest drops them, which can take a Cluster out of its rollout.
func appliedLabels(object *unstructured.Unstructured) (keys []string) {
	var lastApplied metav1.PartialObjectMetadata
	if json.Unmarshal([]byte(object.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &lastApplied) == nil {
		keys = slices.Collect(maps.Keys(lastApplied.Labels))
	}
	for _, entry := range object.GetManagedFields() {
		var owned map[string]any
		if entry.Operation == metav1.ManagedFieldsOperationApply && entry.Manager != topologyManager && entry.FieldsV1 != nil && json.Unmarshal(entry.FieldsV1.GetRawBytes(), &owned) == nil {
			names, _, _ := unstructured.NestedMap(owned, "f:metadata", "f:labels")
			for name := range names {
				keys = append(keys, strings.TrimPrefix(name, "f:"))
			}
		}
	}
	return keys
}

// ownedPart takes a list, or a map that is owned as one value, whole.
func ownedPart(value, owned any) any {
	fields, isMap := value.(map[string]any)
	names, _ := owned.(map[string]any)
	if !isMap || len(names) == 0 {
		return value
	}
	part := map[string]any{}
	for name, inner := range names {
		if name, isField := strings.CutPrefix(name, "f:"); isField && fields[name] != nil {
			part[name] = ownedPart(fields[name], inner)
		}
	}
	return part
}
