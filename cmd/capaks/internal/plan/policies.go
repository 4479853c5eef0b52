package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// policies gathers the edits that write nothing to Azure, but decide what may happen there later, and who does it.
type policies []Change

// compare notes a field that differs. The values have their defaults filled in.
func (ps *policies) compare(action Action, object, path string, from, to any) {
	if equality.Semantic.DeepEqual(from, to) {
		return
	}
	d := Difference{Object: object, Path: path}
	_, _ = input.Recode(from, &d.From), input.Recode(to, &d.To) // Both were decoded from JSON.
	if n := len(*ps); n == 0 || (*ps)[n-1].Action != action || (*ps)[n-1].Resource != object {
		*ps = append(*ps, Change{Action: action, Resource: object})
	}
	last := &(*ps)[len(*ps)-1]
	last.Fields = append(last.Fields, d)
}

// policyChanges compares the objects that the cluster has on both sides, also under new names.
func (p *clusterPlan) policyChanges() []Change {
	var ps policies
	before, after := p.before, p.after
	if before.Cluster == nil || after.Cluster == nil {
		return nil
	}
	name := rules.ClusterKind + " " + after.Name
	// The start of a pause has a warning.
	if ptr.Deref(before.Cluster.Spec.Paused, false) {
		ps.compare(Protection, name, "spec.paused", true, ptr.Deref(after.Cluster.Spec.Paused, false))
	}
	ps.compareAnnotations(name, before.Cluster, after.Cluster)
	p.compareStages(&ps, name)
	if was, is := before.Network, after.Network; was != nil && is != nil {
		name := nameOfObject(is)
		ps.compareManagement(name, was.Spec.Management, is.Spec.Management)
		ps.compareAnnotations(name, was, is)
		ps.compare(Access, name, "spec.identityRef", identityName(was, was.Spec.IdentityRef), identityName(is, is.Spec.IdentityRef))
	}
	if was, is := before.ControlPlane, after.ControlPlane; was != nil && is != nil {
		name := nameOfObject(is)
		ps.compareManagement(name, was.Spec.Management, is.Spec.Management)
		ps.compareAnnotations(name, was, is)
		ps.compare(Protection, name, "spec.changeWindow", was.Spec.ChangeWindow, is.Spec.ChangeWindow)
		ps.compare(Access, name, "spec.identityRef", identityName(was, was.Spec.IdentityRef), identityName(is, is.Spec.IdentityRef))
		ps.compare(Access, name, "spec.azureEnvironment", cmp.Or(was.Spec.AzureEnvironment, infrav1.AzurePublicCloud), cmp.Or(is.Spec.AzureEnvironment, infrav1.AzurePublicCloud))
		ps.compare(Access, name, "spec.cloudEndpoints", was.Spec.CloudEndpoints, is.Spec.CloudEndpoints)
		for _, pool := range after.Pools {
			if i := slices.IndexFunc(before.Pools, func(other render.Pool) bool { return other.Name() == pool.Name() }); i >= 0 {
				p.comparePools(&ps, before.Pools[i], pool)
			}
		}
	}
	for i, change := range ps {
		if slices.ContainsFunc(change.Fields, endsPause) {
			ps[i].Notes = []string{"what was edited during the pause now reaches Azure too"}
		}
	}
	return ps
}

// compareStages notes that new labels move a Cluster to another stage, or out of all. What an edit of a rollout does to it shows
// on that rollout.
func (p *clusterPlan) compareStages(ps *policies, object string) {
	was, is := p.before.Cluster.Labels, p.after.Cluster.Labels
	from, to := stagesOf(p.before.Manifests), stagesOf(p.after.Manifests)
	if from == to || maps.Equal(was, is) {
		return
	}
	if to == noRollout {
		to += ", once it has made the changes that it has"
	}
	change := Change{Action: Protection, Resource: object, Notes: []string{"it moves from " + from + " to " + to}}
	for _, key := range keysOf(was, is) {
		if was[key] != is[key] {
			change.Fields = append(change.Fields, Difference{Object: object, Path: "metadata.labels." + key, From: orUnset(was[key]), To: orUnset(is[key])})
		}
	}
	*ps = append(*ps, change.redacted())
}

const noRollout = "no rollout"

// stagesOf names the stages that select a Cluster.
func stagesOf(m render.Manifests) string {
	var stages []string
	for _, rollout := range m.Rollouts {
		if i := render.SelectingStage(rollout, m.Cluster); i >= 0 {
			stages = append(stages, "stage "+rollout.Spec.Stages[i].Name+" of AzureRollout "+rollout.Name)
		}
	}
	if len(stages) == 0 {
		return noRollout
	}
	return strings.Join(stages, " and ")
}

func (p *clusterPlan) comparePools(ps *policies, was, is render.Pool) {
	name := nameOfObject(is.Infra)
	// What a pool only inherits shows on its control plane.
	if was.Infra.Spec.Management != is.Infra.Spec.Management {
		ps.compareManagement(name, p.before.PoolManagement(was), p.after.PoolManagement(is))
	}
	// A replacement that the same edit brings says more than that it is now allowed.
	from, to := was.Infra.Spec.Replacement, is.Infra.Spec.Replacement
	id := p.after.AgentPoolID(cmp.Or(was.Infra.Status.Name, is.Name()))
	if (from.Allowed() || to.Allowed()) && !slices.ContainsFunc(p.plan.Changes, func(c Change) bool { return c.Action == Replace && c.ID == id }) {
		ps.compare(Protection, name, "spec.replacement.strategy", orUnset(string(from.Strategy)), orUnset(string(to.Strategy)))
	}
	ps.compareAnnotations(name, was.Infra, is.Infra)
}

// compareManagement leaves out a change to or from Observe, which shows on each resource.
func (ps *policies) compareManagement(object string, was, is infrav1.Management) {
	if was.Mode == infrav1.ModeObserve || is.Mode == infrav1.ModeObserve {
		return
	}
	ps.compare(Protection, object, "spec.management.mode", was.EffectiveMode(), is.EffectiveMode())
	ps.compare(Protection, object, "spec.management.onDelete", was.EffectiveOnDelete(), is.EffectiveOnDelete())
	ps.compare(Protection, object, "spec.management.drift", cmp.Or(was.Drift, infrav1.DriftCorrect), cmp.Or(is.Drift, infrav1.DriftCorrect))
}

const annotationsPath = "metadata.annotations."

func (ps *policies) compareAnnotations(object string, was, is client.Object) {
	for _, key := range []string{infrav1.RecoverAnnotation, infrav1.BypassUntilAnnotation, clusterv1.PausedAnnotation} {
		valueIn := func(o client.Object) any {
			if value, has := o.GetAnnotations()[key]; has {
				return value
			}
			return nil
		}
		ps.compare(Protection, object, annotationsPath+key, valueIn(was), valueIn(is))
	}
}

func endsPause(d Difference) bool {
	return d.Path == "spec.paused" && d.To == false || d.Path == annotationsPath+clusterv1.PausedAnnotation && d.To == nil
}

func orUnset(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func nameOfObject(o plan.Object) string {
	return plan.RefTo(o).Kind + " " + o.GetName()
}

// identityKey has no name if ref is nil.
func identityKey(user client.Object, ref *corev1.ObjectReference) manifest.Key {
	known := ptr.Deref(ref, corev1.ObjectReference{})
	return manifest.Key{Kind: infrav1.AzureClusterIdentityKind, Namespace: cmp.Or(known.Namespace, user.GetNamespace()), Name: known.Name}
}

func identityName(user client.Object, ref *corev1.ObjectReference) any {
	if key := identityKey(user, ref); key.Name != "" {
		return key.Namespace + "/" + key.Name
	}
	return nil
}
