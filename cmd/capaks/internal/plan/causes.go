package plan

import (
	"reflect"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// edits lists the cluster's edits and finds, by undoing each in turn, the resources that it bears on.
func (p *clusterPlan) edits(after plan.Declaration) ([]edit, error) {
	var all []edit
	for i, o := range p.after.Members {
		earlier := p.before.Member(o.Kind, o.Name)
		if earlier == nil || o.Same(earlier) {
			continue
		}
		edits, err := editsTo(earlier, o)
		if err != nil {
			return nil, err
		}
		for _, e := range edits {
			// A topology's version reaches Azure only through the generated objects, which have edits of their own.
			if e.Path == "spec.topology.version" {
				continue
			}
			members := slices.Clone(p.after.Members)
			if members[i], err = e.undone(); err != nil {
				return nil, err
			}
			without := p.after.With(members)
			without.Manifests = p.inEffect(without.Manifests)
			e.bearsOn = p.bearsOn(e, after, without, members[i])
			all = append(all, e)
		}
	}
	return all, nil
}

// bearsOn returns the resources that differ in a cluster in which one object has an edit undone. An edit that makes
// sense only together with another bears on none, and the settings show its effect.
func (p *clusterPlan) bearsOn(e edit, after plan.Declaration, without *manifest.Cluster, undone *manifest.Object) []string {
	if undone.Kind != rules.MachinePoolKind && without.Renderable() {
		pools := slices.DeleteFunc(slices.Clone(without.Pools), func(pool render.Pool) bool { return p.onlyAwaits(&pool, e) })
		others, err := p.forecast.DeclareWith(without.Manifests, pools)
		if err != nil {
			return nil
		}
		return differing(slices.DeleteFunc(slices.Clone(after), func(r *plan.Declared) bool { return p.onlyAwaits(r.Pool, e) }), others)
	}
	// The commonest edits reach only their own pool, which spares rendering the rest.
	for _, pool := range without.Pools {
		if undone.Typed != pool.MachinePool || !without.Renderable() || without.ControlPlane == nil {
			continue
		}
		if r, err := p.forecast.DeclarePool(without.Manifests, pool); err == nil && after.Find(r.Key) != nil {
			return differing(plan.Declaration{after.Find(r.Key)}, plan.Declaration{r})
		}
	}
	return nil
}

// differing returns the canonical IDs of the resources that only one side has, or that differ in more than what
// matters only to their creation.
func differing(a, b plan.Declaration) []string {
	lasting := func(r *plan.Declared) resource.Resource {
		lasting := r.Resource
		lasting.AtCreation, lasting.After, lasting.CannotCreate = nil, nil, ""
		return lasting
	}
	var keys []string
	for _, r := range a {
		if twin := b.Find(r.Key); twin == nil || !reflect.DeepEqual(lasting(r), lasting(twin)) {
			keys = append(keys, r.Key)
		}
	}
	for _, r := range b {
		if a.Find(r.Key) == nil {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// causesOf adds to a change's fields the edits that bear on its resource.
func (p *clusterPlan) causesOf(r *plan.Declared, fields []Difference, edits []edit) []Difference {
	for _, e := range edits {
		listed := slices.ContainsFunc(fields, func(d Difference) bool { return d.Object == e.Object && d.Path == e.Path })
		if !listed && slices.Contains(e.bearsOn, r.Key) {
			fields = append(fields, e.Difference)
		}
	}
	return fields
}

// onlyAwaits is true of the control plane's version, for a pool that asks for a new version itself. pool may be nil.
func (p *clusterPlan) onlyAwaits(pool *render.Pool, e edit) bool {
	if pool == nil || e.Path != "spec.version" {
		return false
	}
	earlier := p.before.PoolNamed(pool.Infra.Name)
	return earlier == nil || earlier.Version() != pool.Version()
}
