package plan

import (
	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// beingDeleted returns an error for each object of the files that the management cluster is deleting. Kubernetes accepts such
// an object, and deletes it all the same.
func beingDeleted(files, live *manifest.Set) (problems input.Problems) {
	isDeleted := func(key manifest.Key) bool {
		o := live.Get(key)
		return o != nil && o.Typed.GetDeletionTimestamp() != nil
	}
	goesWith := map[manifest.Key]manifest.Key{}
	for _, cluster := range live.Clusters() {
		for _, o := range cluster.Members {
			if o.Key != cluster.Key && isDeleted(cluster.Key) {
				goesWith[o.Key] = cluster.Key
			}
		}
	}
	for _, o := range files.Objects() {
		remedy := "apply it again once it has gone"
		if o.Kind == infrav1.AzureRolloutKind {
			remedy = "once its clusters have made the changes that they have, they lose its protection. Give it another name, and that rollout takes over"
		}
		switch cluster, isMember := goesWith[o.Key]; {
		case isMember && files.Get(cluster) != nil: // The Cluster's own error stands for it.
		case isMember:
			problems = append(problems, o.Problemf("", "is being deleted with Cluster %s, and applying it does not keep it: apply the whole cluster again once it has gone", cluster.Name))
		case isDeleted(o.Key):
			problems = append(problems, o.Problemf("", "is being deleted, and applying it does not keep it: %s", remedy))
		}
	}
	return problems
}
