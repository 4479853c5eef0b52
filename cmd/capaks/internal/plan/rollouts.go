package plan

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// addRollouts gives the clusters of both sides the rollouts that hold their changes back. One that the edit deletes still does, and
// so does one that no longer selects a cluster, as the manager lets a cluster go only once it has made its changes.
func (c Comparison) addRollouts(before, after []*manifest.Cluster) {
	was, members := c.Before.Rollouts(), map[manifest.Key][]render.RolloutEntry{}
	for _, cluster := range before {
		cluster.Rollouts = render.RolloutsOf(cluster.Cluster, was)
		for _, rollout := range cluster.Rollouts {
			key, stage := manifest.RolloutKey(rollout), render.StageOf(rollout, cluster.Cluster)
			members[key] = append(members[key], render.NewRolloutEntry(cluster.Cluster.Name, stage.Name))
		}
	}
	var is []*infrav1.AzureRollout
	for _, rollout := range c.After.Rollouts() {
		is = append(is, rollout.DeepCopy())
	}
	for _, rollout := range was {
		if c.After.Get(manifest.RolloutKey(rollout)) == nil {
			deleted := rollout.DeepCopy()
			deleted.DeletionTimestamp = &metav1.Time{Time: c.Now}
			is = append(is, deleted)
		}
	}
	for _, rollout := range is {
		metav1.SetMetaDataAnnotation(&rollout.ObjectMeta, infrav1.MembersAnnotation, render.JoinRolloutEntries(members[manifest.RolloutKey(rollout)]))
	}
	for _, cluster := range after {
		cluster.Rollouts = render.RolloutsOf(cluster.Cluster, is)
	}
}

// rolloutChanges lists the AzureRollouts that come, go or change. after are the later side's clusters.
func (c Comparison) rolloutChanges(after []*manifest.Cluster) (p Plan, _ error) {
	add := func(o *manifest.Object, fields []Difference, notes ...string) {
		change := Change{Action: Protection, Resource: o.String() + " in namespace " + o.Namespace, Fields: fields, Notes: notes, section: "Rollouts"}
		p.Policies = append(p.Policies, change.redacted())
	}
	for _, o := range c.After.Objects(infrav1.AzureRolloutKind) {
		switch earlier := c.Before.Get(o.Key); {
		case slices.Contains(c.hiddenRollouts, o.Namespace):
			add(o, nil, "it may be new or edited: you may not list the management cluster's AzureRollouts, so it cannot be compared")
		case earlier == nil:
			add(o, nil, "it is new: it holds back the upgrades, rolls and replacements of the Clusters that it selects")
		default:
			fields, err := rolloutEdits(earlier, o)
			if err != nil {
				return Plan{}, err
			}
			if len(fields) > 0 {
				add(o, fields, c.releasedBy(earlier.Typed.(*infrav1.AzureRollout), after)...)
			}
		}
	}
	for _, o := range c.Before.Objects(infrav1.AzureRolloutKind) {
		if c.After.Get(o.Key) == nil {
			add(o, nil, "it is deleted: once its clusters have made the changes that they have, it holds nothing back")
		}
	}
	for _, namespace := range c.hiddenRollouts {
		p.Assumptions = append(p.Assumptions, "namespace "+namespace+" has no AzureRollout besides those in the files, as you may not list them")
	}
	return p, nil
}

// rolloutEdits includes approvals, which a manifest can bring in its annotations.
func rolloutEdits(earlier, o *manifest.Object) (fields []Difference, _ error) {
	edits, err := editsTo(earlier, o)
	for _, e := range edits {
		fields = append(fields, e.Difference)
	}
	if was, is := earlier.Typed.GetAnnotations()[infrav1.ApprovedAnnotation], o.Typed.GetAnnotations()[infrav1.ApprovedAnnotation]; was != is {
		fields = append(fields, Difference{Object: o.String(), Path: annotationsPath + infrav1.ApprovedAnnotation, From: orUnset(was), To: orUnset(is)})
	}
	return fields, err
}

// releasedBy returns a note on the Clusters that a rollout selected before its edit, and that none selects now.
func (c Comparison) releasedBy(earlier *infrav1.AzureRollout, after []*manifest.Cluster) []string {
	var names []string
	rollouts := c.After.Rollouts()
	for _, cluster := range c.After.Selectable(after) {
		selects := func(rollout *infrav1.AzureRollout) bool { return render.SelectingStage(rollout, cluster) >= 0 }
		if selects(earlier) && !slices.ContainsFunc(rollouts, selects) {
			names = append(names, cluster.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{"no rollout selects these Clusters any more, so each leaves this one once it has made the changes that it has: " + lifecycle.Some(names, ", ")}
}
