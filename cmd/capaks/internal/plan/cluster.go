package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// clusterPlan is the work on one cluster. A side on which it does not exist has no members.
type clusterPlan struct {
	plan          Plan
	before, after *manifest.Cluster
	findings      manifest.Findings
	// held has the cluster's ASO objects by canonical ID, if they are known.
	held map[string]resource.Object
}

// newClusterPlan copies the cluster's findings, as clusters are planned side by side.
func newClusterPlan(before, after *manifest.Cluster, findings manifest.Findings) *clusterPlan {
	dropStrayPools(before)
	dropStrayPools(after)
	p := &clusterPlan{before: before, after: after, findings: manifest.Findings{}}
	for _, o := range after.Members {
		p.findings[o.Key] = slices.Clone(findings[o.Key])
	}
	return p
}

// dropStrayPools leaves out the pools that have no MachinePool, as nothing is created for those.
func dropStrayPools(c *manifest.Cluster) {
	c.Pools = slices.DeleteFunc(c.Pools, func(pool render.Pool) bool { return pool.MachinePool == nil })
}

func (p *clusterPlan) run(ctx context.Context, held func(context.Context, manifest.Key) ([]resource.Object, error)) error {
	for _, side := range []*manifest.Cluster{p.after, p.before} {
		if why := side.Unexpanded(); why != "" {
			p.cannotPlan(side.ClusterObject(), "spec.topology", why)
			return nil
		}
	}
	if slices.EqualFunc(p.before.Members, p.after.Members, (*manifest.Object).Same) {
		return nil
	}
	if p.before.Cluster == nil && p.after.Cluster == nil {
		p.cannotPlan(slices.Concat(p.after.Members, p.before.Members)[0], "spec.clusterName",
			fmt.Sprintf("Cluster %s is missing: name the files of the whole cluster", p.after.Name))
		return nil
	}
	if held != nil && p.before.Cluster != nil {
		objects, err := held(ctx, p.before.Key)
		if err != nil {
			return err
		}
		p.held = map[string]resource.Object{}
		for _, object := range objects {
			// Two of a cluster's objects can hold one resource. The one that owns it counts.
			if key := resource.Canonical(aso.IDOf(object)); p.held[key] == nil || aso.OriginOf(object) != aso.Foreign {
				p.held[key] = object
			}
		}
	}
	if err := errors.Join(p.addMembers(p.before), p.addMembers(p.after)); err != nil {
		return err
	}

	refusals, err := p.refusals()
	if err != nil {
		return err
	}
	changes, err := p.changes()
	if err != nil {
		p.cannotPlan(slices.Concat(p.after.Members, p.before.Members)[0], "", err.Error())
	}
	for _, change := range append(changes, refusals...) {
		change.Cluster = p.after.Namespace + "/" + p.after.Name
		p.plan.Changes = append(p.plan.Changes, change.redacted())
	}
	if p.after.Cluster != nil && ptr.Deref(p.after.Cluster.Spec.Paused, false) {
		o := p.after.ClusterObject()
		p.plan.Problems = append(p.plan.Problems, o.Problemf("spec.paused", "nothing happens until the Cluster is unpaused").AsWarning())
	}
	return nil
}

func (p *clusterPlan) cannotPlan(o *manifest.Object, path, why string) {
	p.plan.Problems = append(p.plan.Problems, o.Problemf(path, "cannot be planned, as %s", why))
}
