package plan

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// drainRecheck is the time between evictions that a budget refuses, or looks at Pods that are terminating.
const drainRecheck = 2 * time.Second

// decide returns where the pool stands with regard to a replacement.
func (p *pool) decide() (_ replacement, err error) {
	s := situation{Strategy: p.Infra.Spec.Replacement.Strategy}
	for _, m := range p.agentPools {
		if p.observed() {
			return replacement{Target: m.Name, Serving: m.Name}, nil
		}
		if m.fit, err = p.PoolFit(p.Pool, p.livePool(m)); err != nil {
			return replacement{}, err
		}
		// One that has gone from Azure is made again only if it is all that stands for the pool, and is as declared.
		m.deleting = m.deleting || m.live == nil && m.created() && (len(p.agentPools) > 1 || len(m.fit.Differences) > 0)
		s.AgentPools = append(s.AgentPools, candidate{
			Name: m.Name, Fits: len(m.fit.Differences) == 0, Extras: m.fit.Extras, Managed: m.Sent != nil,
			InService: p.inService(m), Up: len(p.agentPools) > 1 && p.up(m), Deleting: m.deleting,
			Working: m.nodes.Ready > 0 && m.live.State() != kinds.Failed, Draining: m.nodes.Draining > 0,
		})
	}
	next := nextReplacement(s)
	if !next.Disturbs {
		return next, nil
	}
	if p.replacementWaits, err = p.replacementAwaitsWindowOrRollout(next); err != nil {
		return replacement{}, err
	}
	if !p.replacementWaits {
		p.obstacle = p.findObstacle(next)
		if s.Obstructed = p.obstacle != ""; !s.Obstructed && p.isAboutToReplace() {
			passes, err := p.mayReplace(p.agentPools[0], p.successor(next))
			if err != nil {
				return replacement{}, err
			}
			p.replacementWaits = !passes
		}
	}
	if p.replacementWaits {
		// It then stands as a pool does that may not be replaced, and gives up any successor that Azure has refused.
		s.Strategy = ""
		for i := range s.AgentPools {
			s.AgentPools[i].Fits = false
		}
	}
	return nextReplacement(s), nil
}

// isAboutToReplace is true of a pool that needs a replacement if nothing of that has begun.
func (p *pool) isAboutToReplace() bool {
	first := p.agentPools[0]
	return !isReplacing(p.Infra) && len(p.agentPools) == 1 && first.Sent != nil && first.live != nil && first.nodes.Draining == 0
}

// findObstacle says what a replacement waits for before it may disturb an agent pool in service.
func (p *pool) findObstacle(next replacement) string {
	if p.Nodes.Problem != "" {
		return "the cluster's Nodes, which it has to drain: " + p.Nodes.Problem
	}
	for _, other := range p.Pools {
		if !isReplacing(p.Infra) && isReplacing(other.Infra) && other.Infra.DeletionTimestamp == nil {
			return "the replacement of AzureManagedMachinePool " + other.Infra.Name
		}
	}
	// The checks before a replacement would not find a subnet that is still being made.
	if nodes, pods := render.PoolSubnets(p.Manifests, p.Pool); p.isAboutToReplace() && networkAwaited(p.Network, nodes, pods) != "" {
		return networkAwaited(p.Network, nodes, pods)
	}
	// A pool that is to give up the System role must not go ahead of the one that is to take the role.
	leavesNone := p.Infra.Spec.Replacement.Strategy == infrav1.DeleteBeforeCreate && next.Serving != next.Target ||
		p.Infra.Spec.Mode == infrav1.PoolModeUser && !isReplacing(p.Infra)
	if leavesNone && p.isLastSystemPool(next.Serving) {
		return "another System pool, as AKS keeps its last one: add one, or keep mode System and use CreateBeforeDelete"
	}
	return ""
}

// replacementEnds is true when the pool is marked as being replaced, and no longer is.
func (p *pool) replacementEnds(next replacement) bool {
	return isReplacing(p.Infra) && (next.Stage == steady && !next.Create && p.up(p.agentPool(next.Target)) || next.Stage == forbidden || p.observed())
}

// markReplacement sets or removes the annotation that keeps the cluster's other pools from being replaced.
func (p *pool) markReplacement(next replacement) error {
	switch serving := p.agentPool(next.Serving); {
	case p.replacementEnds(next):
		delete(p.Infra.Annotations, replacingAnnotation)
	case next.Disturbs && next.Stage != obstructed && serving.Sent != nil && (serving.live != nil || !isReplacing(p.Infra)):
		object, err := serving.Inheritable(p.Pool).With(resource.Settings{versionPath: serving.version}).Into(serving.tracked.Object)
		if err != nil {
			return err
		}
		metav1.SetMetaDataAnnotation(&p.Infra.ObjectMeta, replacingAnnotation, resource.JSON(object.GetSpec()))
	}
	return nil
}

// inheritance reads that annotation. Admission does not check it, so it gets no further than a patch would.
func (p *pool) inheritance() (settings resource.Settings, version string) {
	var left containerservice.ManagedClustersAgentPool
	if !isReplacing(p.Infra) || json.Unmarshal([]byte(p.Infra.Annotations[replacingAnnotation]), &left.Spec) != nil {
		return nil, ""
	}
	return resource.SettingsOf(&left).Without(resource.ASOPaths...).Without(versionPath), ptr.Deref(left.Spec.OrchestratorVersion, "")
}

// successor returns what is needed to render the agent pool that is to be created.
func (p *pool) successor(next replacement) render.LivePool {
	predecessor := p.agentPool(next.Serving)
	live := p.livePool(predecessor)
	if predecessor == nil {
		live.AgentPoolState.Notes.Inherited, live.Version = p.inheritance()
		return live
	}
	live.AgentPoolState = predecessor.Successor(p.Pool, func(name string) bool {
		return p.agentPool(name) != nil || p.cluster.Children[resource.Canonical(p.AgentPoolID(name))] != nil ||
			slices.ContainsFunc(p.Pools, func(pool render.Pool) bool { return pool.Name() == name })
	})
	return live
}

// drain asks for the evictions that the replacement calls for. It returns the agent pools that can be deleted now, and
// what the rest wait for. The Nodes that stay are uncordoned first, to take the Pods.
func (p *pool) drain(next replacement) (retired []*agentPool, result Result) {
	result = Ready
	await := func(name string, meanwhile Result) {
		if result = p.Drains[name]; result.Reason == "" || result.IsReady() {
			result = meanwhile
		}
		p.recheck(drainRecheck)
	}
	for _, m := range p.agentPools {
		stays := !slices.Contains(next.Retire, m.Name) && (!next.Paused || m.Name == next.Target)
		if stays && m.nodes.Draining > 0 && p.Nodes.Problem == "" && !p.observed() {
			p.Uncordon = append(p.Uncordon, m.Name)
			await(m.Name, Waiting(infrav1.WaitingForNodesReason, "uncordoning agent pool %s", m.Name))
		}
	}
	for _, name := range next.Retire {
		switch m := p.agentPool(name); {
		case m.deleting:
			retired = append(retired, m)
		case m.Sent == nil, !result.IsReady():
		// Without the Nodes, only an agent pool that never served is retired, and it goes undrained.
		case p.Nodes.Problem != "", m.nodes.Drained == m.nodes.Count:
			retired = append(retired, m)
		default:
			p.Drain = append(p.Drain, name)
			await(name, Waiting(infrav1.DrainingReason, "draining agent pool %s", name))
		}
	}
	return retired, result
}

// differencesOf says how an agent pool contradicts the manifests.
func differencesOf(m *agentPool) string {
	parts := make([]string, len(m.fit.Differences))
	for i, difference := range m.fit.Differences {
		parts[i] = difference.String()
	}
	return fmt.Sprintf("in agent pool %s, %s, and Azure fixes that at creation", m.Name, strings.Join(parts, "; "))
}
