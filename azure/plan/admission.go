package plan

import (
	"maps"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// Records are a cluster's tracked resources by canonical ID. Admission and capaks plan cannot read Azure, and go by
// these and by what ASO last read.
type Records map[string]*lifecycle.Tracked

// Add adds a resource. If two of a cluster's objects track it, the one that owns it counts.
func (r Records) Add(t *lifecycle.Tracked) {
	if key := resource.Canonical(t.ID); r[key] == nil || t.Record.Origin != lifecycle.Foreign {
		r[key] = t
	}
}

// lastRead returns what ASO last read of a resource, or nil. t may be nil.
func lastRead(t *lifecycle.Tracked) *kinds.Live {
	if t == nil {
		return nil
	}
	live, _ := kinds.FromStatus(t.ID, t.Object) // A status that cannot be decoded says nothing.
	return live
}

// ForRules holds manifests against their AKS cluster.
func (r Records) ForRules(m render.Manifests) rules.Live {
	if m.Cluster == nil || m.ControlPlane == nil {
		return rules.Live{}
	}
	cluster := lastRead(r[resource.Canonical(m.ClusterID())])
	if cluster == nil {
		return rules.Live{}
	}
	live := liveCluster(m.ControlPlane, cluster)
	// Manifests that cannot be rendered agree with nothing, and the rules say what is wrong with them.
	declared, _ := render.ControlPlane(m, live)
	return rules.Live{NodeSubnetID: live.NodeSubnetID, Agrees: slices.ContainsFunc(declared, func(d resource.Resource) bool {
		return d.ID == m.ClusterID() && len(lifecycle.Contradictions(d, cluster))+len(lifecycle.Migrations(d, cluster)) == 0
	})}
}

// AgentPools returns the agent pools that stand for a pool, so that an edit is judged against what they have.
func (r Records) AgentPools(m render.Manifests, pool render.Pool) []render.AgentPoolState {
	if m.Cluster == nil || m.ControlPlane == nil {
		return nil
	}
	own := maps.Clone(r)
	maps.DeleteFunc(own, func(key string, t *lifecycle.Tracked) bool {
		return t.Object.GetName() != resource.ObjectName(RefTo(pool.Infra).Kind, pool.Infra.Name, key)
	})
	var agentPools []render.AgentPoolState
	for _, agentPool := range trackedAgentPools(m, pool, own, lastRead) {
		if !agentPool.deleting && (agentPool.Sent != nil || agentPool.Live != nil) {
			agentPools = append(agentPools, agentPool.AgentPoolState)
		}
	}
	return agentPools
}
