package plan

import (
	"context"
	"reflect"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/topology"
)

// addEarlyArrivals adds the writes and deletions that a new protection, such as mode Observe, prevents only if it arrives
// first. The objects of one commit arrive one by one, so it plans the cluster again without each object that brings a
// protection, and without all of them.
func (p *clusterPlan) addEarlyArrivals(ctx context.Context, c Comparison, secrets *secretComparison) error {
	protections := newProtections(p.before.Manifests, p.after.Manifests)
	if len(protections) == 0 || p.plan.Problems.Errors() > 0 || p.before.IsPaused() && p.after.IsPaused() {
		return nil
	}
	var late []manifest.Key
	planWithout := func(keys ...manifest.Key) error {
		partial := p.withoutEdits(ctx, c, keys)
		if partial == nil {
			return nil
		}
		arrived := newProtections(p.before.Manifests, partial.Manifests)
		missing := slices.DeleteFunc(slices.Clone(protections), func(protection string) bool { return slices.Contains(arrived, protection) })
		if len(missing) == 0 {
			return nil
		}
		late = append(late, keys...)
		changes, err := p.changesOnTheWayTo(partial, c, secrets)
		for _, change := range changes {
			change.Notes = append(change.Notes, "only if this edit arrives before "+lifecycle.Some(missing, " and ")+": to avoid it, apply that first, by itself")
			p.addUnlessWritten(change)
		}
		return err
	}
	for _, key := range p.sources(c) {
		if err := planWithout(key); err != nil {
			return err
		}
	}
	if len(late) < 2 {
		return nil
	}
	return planWithout(late...)
}

// newProtections names the edits of spec.management that end writes or deletions.
func newProtections(before, after render.Manifests) (names []string) {
	compare := func(o plan.Object, was, is infrav1.Management) {
		switch {
		case was.Mode != infrav1.ModeObserve && is.Mode == infrav1.ModeObserve:
			names = append(names, "mode Observe of "+nameOfObject(o))
		case was.EffectiveOnDelete() == infrav1.OnDeleteDelete && is.EffectiveOnDelete() != infrav1.OnDeleteDelete:
			names = append(names, "onDelete "+string(is.EffectiveOnDelete())+" of "+nameOfObject(o))
		}
	}
	if before.Cluster == nil || after.Cluster == nil {
		return nil
	}
	if was, is := before.Network, after.Network; was != nil && is != nil {
		compare(is, was.Spec.Management, is.Spec.Management)
	}
	if before.ControlPlane == nil || after.ControlPlane == nil {
		return names
	}
	compare(after.ControlPlane, before.ControlPlane.Spec.Management, after.ControlPlane.Spec.Management)
	for _, is := range after.Pools {
		if was := before.PoolNamed(is.Infra.Name); was != nil && was.Infra.Spec.Management != is.Infra.Spec.Management {
			compare(is.Infra, before.PoolManagement(*was), after.PoolManagement(is))
		}
	}
	return names
}

// sources returns the objects that the user writes for the cluster. For a topology, those include its class and templates.
func (p *clusterPlan) sources(c Comparison) (keys []manifest.Key) {
	for _, o := range p.after.Members {
		if p.stageOf(o) == notOfTopology {
			keys = append(keys, o.Key)
		}
	}
	return append(keys, classAndTemplates(p.after.ClusterObject(), c.After.Get)...)
}

// classAndTemplates returns nothing for a Cluster without a topology.
func classAndTemplates(cluster *manifest.Object, get func(manifest.Key) *manifest.Object) []manifest.Key {
	key, isOfClass := classOf(cluster)
	if class := get(key); isOfClass && class != nil {
		return append(templatesOf(class.Typed.(*clusterv1.ClusterClass)), key)
	}
	return nil
}

// withoutEdits returns the cluster as it is while some of its sources have yet to arrive. It is nil if none of those is
// edited, or if Cluster API could not follow the topology until they arrive.
func (p *clusterPlan) withoutEdits(ctx context.Context, c Comparison, late []manifest.Key) *manifest.Cluster {
	undone := false
	get := func(key manifest.Key) *manifest.Object {
		o, earlier := p.after.Member(key.Kind, key.Name), p.predecessor(key)
		if o == nil {
			o, earlier = c.After.Get(key), c.Before.Get(key)
		}
		if o == nil || earlier == nil || o.Same(earlier) || !slices.Contains(late, key) {
			return o
		}
		undone = true
		return earlier
	}
	var members []*manifest.Object
	for _, o := range p.after.Members {
		if p.stageOf(o) == notOfTopology {
			members = append(members, get(o.Key))
		}
	}
	cluster := get(p.after.Key)
	shapers := classAndTemplates(cluster, get)
	if len(shapers) > 0 {
		set, earlier := &manifest.Set{Environment: c.After.Environment}, &manifest.Set{}
		for _, key := range append(shapers, cluster.Key) {
			if o := get(key); o != nil {
				set.Put(o)
			}
		}
		for _, o := range p.before.Members {
			earlier.Put(o)
		}
		if !undone {
			return nil
		}
		topology.Expand(ctx, set, earlier) // Only the problems of the whole edit are reported.
		if set.Get(cluster.Key).Unexpanded != "" {
			return nil
		}
		members = slices.Concat(set.Clusters()[0].Members, slices.DeleteFunc(members, func(o *manifest.Object) bool { return set.Get(o.Key) != nil }))
	}
	if !undone {
		return nil
	}
	partial := p.after.With(members)
	partial.Manifests = p.inEffect(partial.Manifests)
	return partial
}

// predecessor returns a member as it was before the edit, or nil. A control plane or a network may have had another name.
func (p *clusterPlan) predecessor(key manifest.Key) *manifest.Object {
	isOnlyOne := key.Kind == infrav1.AzureManagedControlPlaneKind || key.Kind == infrav1.AzureClusterKind
	for _, o := range p.before.Members {
		if o.Kind == key.Kind && (isOnlyOne || o.Name == key.Name) {
			return o
		}
	}
	return nil
}

// changesOnTheWayTo returns the writes and deletions that a part of the edit brings, without those that are due anyway.
func (p *clusterPlan) changesOnTheWayTo(partial *manifest.Cluster, c Comparison, secrets *secretComparison) ([]Change, error) {
	due, err := (&clusterPlan{before: p.before, after: p.before, forecast: p.forecast}).changes()
	if err != nil {
		return nil, err
	}
	trial := &clusterPlan{before: p.before, after: partial, forecast: p.forecast}
	if err := trial.run(p.errorsOf(partial.Members)); err != nil {
		return nil, err
	}
	err = trial.lookBeyond(c, secrets, nil)
	return slices.DeleteFunc(trial.plan.Changes, func(change Change) bool {
		return !change.writes() || slices.ContainsFunc(due, func(other Change) bool {
			return other.ID == change.ID && other.Action == change.Action && other.WaitsFor == change.WaitsFor && reflect.DeepEqual(other.redacted().Settings, change.Settings)
		})
	}), err
}

// addUnlessWritten puts a change before what else the plan says of its resource, unless that covers it already.
func (p *clusterPlan) addUnlessWritten(change Change) {
	changes := p.plan.Changes
	if slices.ContainsFunc(changes, func(other Change) bool {
		return other.ID == change.ID && other.writes() && (other.Action == Delete) == (change.Action == Delete)
	}) {
		return
	}
	at := slices.IndexFunc(changes, func(other Change) bool { return other.ID == change.ID })
	if at < 0 {
		at = len(changes)
	}
	p.plan.Changes = slices.Insert(changes, at, change)
}
