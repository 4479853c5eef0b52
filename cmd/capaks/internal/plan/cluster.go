package plan

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// clusterPlan is the work on one cluster. A side on which it does not exist has no members.
type clusterPlan struct {
	plan          Plan
	before, after *manifest.Cluster
	findings      manifest.Findings
	forecast      plan.Forecast
}

// newClusterPlan copies the cluster's findings, as clusters are planned side by side.
func newClusterPlan(before, after *manifest.Cluster, findings manifest.Findings) *clusterPlan {
	dropStrayPools(before)
	dropStrayPools(after)
	p := &clusterPlan{before: before, after: after, forecast: plan.Forecast{Before: before.Manifests}, findings: manifest.Findings{}}
	for _, o := range after.Members {
		p.findings[o.Key] = slices.Clone(findings[o.Key])
	}
	return p
}

// dropStrayPools leaves out the pools that have no MachinePool, as nothing is created for those.
func dropStrayPools(c *manifest.Cluster) {
	c.Pools = slices.DeleteFunc(c.Pools, func(pool render.Pool) bool { return pool.MachinePool == nil })
}

func (p *clusterPlan) run(ctx context.Context, trackedOf func(context.Context, manifest.Key) ([]*lifecycle.Tracked, error)) error {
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
	if trackedOf != nil && p.before.Cluster != nil {
		tracked, err := trackedOf(ctx, p.before.Key)
		if err != nil {
			return err
		}
		p.forecast.Records = plan.Records{}
		for _, t := range tracked {
			p.forecast.Records.Add(t)
		}
	}
	p.addAgentPools(p.before)
	p.addAgentPools(p.after)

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

// addAgentPools tells the rules, as admission does, which agent pools stand for each of a cluster's pools.
func (p *clusterPlan) addAgentPools(c *manifest.Cluster) {
	for i, pool := range c.Pools {
		c.Pools[i].AgentPools = p.forecast.Records.AgentPools(c.Manifests, pool)
	}
}

func (p *clusterPlan) declare(c *manifest.Cluster) (plan.Declaration, error) {
	if !c.Renderable() {
		return nil, nil
	}
	return p.forecast.Declare(c.Manifests)
}
