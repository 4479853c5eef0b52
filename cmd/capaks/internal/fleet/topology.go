package fleet

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// wrappers match what Cluster API and the API server put around the reason why a topology's object is refused. Together they
// are longer than a table's cell.
var wrappers = regexp.MustCompile(strings.Join([]string{
	`error reconciling the Cluster topology: `,
	`failed to create patch helper for `,
	`server side apply dry-run failed for \w+ object: `,
	`failed to create typed patch object \([^)]*\): \.?`,
	`admission webhook "[^"]*" denied the request: `,
	`\w+\.[a-z.]*cluster\.x-k8s\.io "[^"]*" is invalid: `,
	`FieldValue\w+: `,
}, "|"))

// withoutWrappers leaves of a message of Cluster API the object, the field and the cause.
func withoutWrappers(message string) string {
	return wrappers.ReplaceAllString(message, "")
}

// TopologyProblem says why Cluster API does not follow a Cluster's topology. It is "" if it does, or only waits for a creation
// or an upgrade.
func TopologyProblem(cluster *clusterv1.Cluster) string {
	c := meta.FindStatusCondition(cluster.Status.Conditions, clusterv1.ClusterTopologyReconciledCondition)
	if c == nil || c.Status != metav1.ConditionFalse || ranks[c.Reason] != needsAttention {
		return ""
	}
	return withoutWrappers(c.Message)
}
