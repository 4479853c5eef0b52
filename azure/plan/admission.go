package plan

import (
	"maps"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// ownerLabel is aso.OwnerLabel, which this package cannot import.
const ownerLabel = "aks.infrastructure.cluster.x-k8s.io/owner"

// Records are a cluster's tracked resources by canonical ID. Admission and capaks plan cannot read Azure, and go by
// these and by what ASO last read.
type Records map[string]*lifecycle.Tracked

// Add adds a resource. If two of a cluster's objects track it, the one that owns it counts.
func (r Records) Add(t *lifecycle.Tracked) {
	if key := resource.Canonical(t.ID); r[key] == nil || t.Record.Manages() || !r[key].Record.Manages() && t.Record.Origin != lifecycle.Foreign {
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

// ForRules returns what the records say of Azure.
func (r Records) ForRules(m render.Manifests) rules.Live {
	live := rules.Live{Resources: make(map[string]rules.Resource, len(r))}
	for key, t := range r {
		live.Resources[key] = inAzure(t)
	}
	if m.Cluster != nil && m.ControlPlane != nil {
		live.NodeSubnetID, _ = render.SystemSubnets(clusterStatus(lastRead(r[resource.Canonical(m.ClusterID())])))
	}
	return live
}

func inAzure(t *lifecycle.Tracked) rules.Resource {
	found := rules.Resource{ID: t.ID, Managed: t.Record.Manages(), Created: t.Record.Origin == lifecycle.Created}
	kind := kinds.Of(t.Object)
	stateOf := func(settings resource.Settings) rules.State {
		settings = kind.Defaults.With(settings)
		return rules.State{Has: settings, Undeclared: lifecycle.Undeclared(kind, t.Record, settings)}
	}
	switch read := lastRead(t); {
	case t.Result == lifecycle.NotFound && t.Record.Applied == nil:
	case read != nil:
		if found.States = []rules.State{stateOf(read.Settings)}; maySucceed(t) {
			found.States = append(found.States, stateOf(t.Spec))
		}
	case !creationWasRefused(t.Record):
		found.States = []rules.State{{}}
	}
	if pools, _ := t.Spec["/"+kinds.AgentPool.ShownIn].([]any); t.Record.Creating() && maySucceed(t) {
		for _, pool := range pools {
			fields, _ := pool.(map[string]any)
			name, _ := fields["name"].(string)
			found.FirstPools = append(found.FirstPools, name)
		}
	}
	return found
}

// maySucceed is true from the first try of a write until ASO has read what came of it. A write that has failed does not
// count during its retries, or whether it can be taken back would depend on the moment.
func maySucceed(t *lifecycle.Tracked) bool {
	attempt := t.Record.Attempt
	return attempt != nil && attempt.Error == nil && t.Result != lifecycle.Refused && (attempt.Armed || t.Result == lifecycle.Pending)
}

// creationWasRefused is true once a read has found that a failed creation left nothing, and during the retries.
func creationWasRefused(record lifecycle.Record) bool {
	return record.Applied == nil && record.Creating() && (record.Attempt.Absent || record.Attempt.Count > 1 && record.Attempt.Error != nil)
}

// AgentPools returns the agent pools that stand for a pool, so that an edit is judged against what they have.
func (r Records) AgentPools(m render.Manifests, pool render.Pool) []render.AgentPoolState {
	if m.Cluster == nil || m.ControlPlane == nil {
		return nil
	}
	own := maps.Clone(r)
	maps.DeleteFunc(own, func(_ string, t *lifecycle.Tracked) bool {
		return t.Object.GetLabels()[ownerLabel] != resource.HolderLabel(RefTo(pool.Infra).Kind, pool.Infra.Name)
	})
	var agentPools []render.AgentPoolState
	for _, agentPool := range trackedAgentPools(m, pool, own, lastRead) {
		if !agentPool.deleting && (agentPool.Sent != nil || agentPool.Live != nil) {
			agentPools = append(agentPools, agentPool.AgentPoolState)
		}
	}
	return agentPools
}
