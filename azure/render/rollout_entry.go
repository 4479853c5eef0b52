package render

import (
	"iter"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// RolloutEntry is an entry in one of the two annotations of a rollout that list Clusters: <cluster>/<stage> in members, and
// <cluster>/<change ID> in approved. It stays text, so that an entry which a person has mistyped is written back as it was.
type RolloutEntry string

// NewRolloutEntry returns the entry of a Cluster with a stage's name or a change's ID.
func NewRolloutEntry(cluster, value string) RolloutEntry {
	return RolloutEntry(cluster + "/" + value)
}

// Split returns the Cluster's name, and the stage's name or the change's ID.
func (e RolloutEntry) Split() (cluster, value string) {
	cluster, value, _ = strings.Cut(string(e), "/")
	return cluster, value
}

// RolloutEntries returns the entries of one of a rollout's annotations, in their order.
func RolloutEntries(rollout *infrav1.AzureRollout, annotation string) iter.Seq[RolloutEntry] {
	return func(yield func(RolloutEntry) bool) {
		for entry := range strings.FieldsSeq(rollout.Annotations[annotation]) {
			if !yield(RolloutEntry(entry)) {
				return
			}
		}
	}
}

// JoinRolloutEntries returns the value of an annotation that has some entries.
func JoinRolloutEntries(entries []RolloutEntry) string {
	words := make([]string, len(entries))
	for i, entry := range entries {
		words[i] = string(entry)
	}
	return strings.Join(words, " ")
}
