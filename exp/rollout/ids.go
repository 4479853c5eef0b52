package rollout

import (
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func idsOf(changes []infrav1.Change) (ids []string) {
	for _, change := range changes {
		ids = append(ids, change.ID)
	}
	return ids
}

func intersection(a, b []string) (both []string) {
	for _, item := range a {
		if slices.Contains(b, item) {
			both = append(both, item)
		}
	}
	return both
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
