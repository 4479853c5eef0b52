package plan

import (
	"slices"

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
