package aso

import (
	"maps"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// IsNews reports whether a change to an ASO object can affect a pass. before is nil for a new object. ASO writes an
// object three times, for its own bookkeeping, before it says anything about it.
func IsNews(before, after resource.Object) bool {
	if verdict(after) != nil || after.GetDeletionTimestamp() != nil {
		return true
	}
	return before != nil && (before.GetGeneration() != after.GetGeneration() || verdict(before) != nil ||
		!maps.Equal(readMetadata(before), readMetadata(after)))
}

// readMetadata returns the labels and annotations that we set.
func readMetadata(object resource.Object) map[string]string {
	read := map[string]string{OwnerLabel: object.GetLabels()[OwnerLabel]}
	for key, value := range object.GetAnnotations() {
		if strings.HasPrefix(key, keyPrefix) || key == annotations.ReconcilePolicy || key == annotations.PerResourceSecret {
			read[key] = value
		}
	}
	return read
}
