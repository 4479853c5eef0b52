package plan

import (
	"cmp"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Replacement is how a pool's agent pools compare with its settings that Azure fixes at creation, whichever edit brought those.
// It is empty if the agent pools are not known.
type Replacement struct {
	// Differences are those of the agent pool that serves.
	Differences []render.Difference
	// Successor names an agent pool that exists already, and is to take that one's place.
	Successor string
	// Leftovers are the other agent pools of a replacement that has begun. They are drained and deleted.
	Leftovers []*Declared
}

// Replacement returns that of a pool, as some manifests declare it.
func (f Forecast) Replacement(r *Declared, m render.Manifests) (found Replacement) {
	if r.Pool == nil || r.ReadOnly {
		return found
	}
	earlier := f.earlierPool(*r.Pool)
	if earlier == nil || len(earlier.AgentPools) == 0 {
		return found
	}
	live := f.livePool(m, *r.Pool)
	live.NodeSubnetID, live.PodSubnetID = render.SystemSubnets(clusterStatus(f.cluster()))
	live.NodeSubnetID = cmp.Or(live.NodeSubnetID, earlier.Offline().NodeSubnetID)
	differences := func(agentPool render.AgentPoolState) []render.Difference {
		live.AgentPoolState = agentPool
		fit, _ := m.PoolFit(*r.Pool, live) // Declare has reported its error.
		return fit.Differences
	}
	var others []render.AgentPoolState
	for _, agentPool := range earlier.AgentPools {
		switch {
		case agentPool.Sent == nil:
		case agentPool.Name == earlier.Infra.Status.Name:
			found.Differences = differences(agentPool)
		case agentPool.Live != nil && isReplacing(earlier.Infra):
			others = append(others, agentPool)
		}
	}
	for _, agentPool := range others {
		if len(found.Differences) > 0 && found.Successor == "" && len(differences(agentPool)) == 0 {
			found.Successor = agentPool.Name
			continue
		}
		leftover := *r
		leftover.ID = m.AgentPoolID(agentPool.Name)
		leftover.Key = resource.Canonical(leftover.ID)
		found.Leftovers = append(found.Leftovers, &leftover)
	}
	return found
}
