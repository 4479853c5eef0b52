package plan

import (
	"maps"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// scalingPaths are the settings that are still written to an agent pool whose replacement waits.
var scalingPaths = []string{"/count", "/enableAutoScaling", "/minCount", "/maxCount", "/virtualMachinesProfile", "/powerState"}

// awaitedByRoll says what a write waits for if AKS would roll an agent pool for it, and fail.
func (p *pool) awaitedByRoll(step lifecycle.Step) (string, error) {
	live := p.cluster.Children[resource.Canonical(step.Resource.ID)]
	if step.Action != lifecycle.Write || live == nil {
		return "", nil
	}
	version, _ := step.Spec[versionPath].(string)
	if !render.Newer(version, live.Text("currentOrchestratorVersion")) && !changesAny(step, render.PoolRollPaths) && !render.ExchangesVMs(live.Settings, step.Spec) {
		return "", nil
	}
	if passes, err := p.mayRoll(live, live.Settings.Only(kinds.AgentPool.Volatile...).With(step.Spec)); !passes {
		p.rollFailsPreflight = err == nil
		return awaitedPreflight, err
	}
	return "", nil
}

// mayRoll is always true of an agent pool that is not at rest, as its roll may have begun and only going on ends it.
func (p *pool) mayRoll(live *kinds.Live, after resource.Settings) (bool, error) {
	if live.State() != kinds.Succeeded {
		return true, nil
	}
	return p.passesPreflight("the roll of "+kinds.Describe(live.ID), disruption{cluster: p.cluster, agentPool: live, after: after, clusterAfter: p.cluster.Settings})
}

// applyWhatMayBegin takes an agent pool's next step with apply, less what may not begin. Beside a roll that fails its preflight
// checks, all other edits go on. Beside a replacement that waits only scaling does, as the rest may be meant for the successor.
func (p *pool) applyWhatMayBegin(s *set, key string, in lifecycle.Input, apply func(lifecycle.Input) (lifecycle.State, error)) (lifecycle.State, error) {
	if p.replacementWaits {
		applied := orEmpty(orEmpty(in.Current).Record.Applied)
		others := in.Resource.Layers(false).With(applied.Defaults).With(applied.Declared).Without(slices.Concat(scalingPaths, resource.ASOPaths)...)
		in.Resource.Pinned = slices.AppendSeq(slices.Clone(in.Resource.Pinned), maps.Keys(others))
	}
	state, err := apply(in)
	if err != nil || !p.rollFailsPreflight {
		return state, err
	}
	p.rollFailsPreflight = false
	in.Current, in.Live = s.tracked[key], p.cluster.Children[key]
	changed, drift := lifecycle.Differences(in)
	if in, _, err = withoutRoll(in, changed, drift); err != nil {
		return state, err
	}
	rest, err := s.apply(key, in)
	rest.Drift = nil // The first state has all of it.
	return worse(state, rest), err
}

// mayReplace reports whether a successor with these settings may be made for the agent pool that serves.
func (p *pool) mayReplace(serving *agentPool, successor render.LivePool) (bool, error) {
	r, err := render.AgentPool(p.Manifests, p.Pool, successor)
	if err != nil {
		return false, err
	}
	return p.passesPreflight("the replacement of "+kinds.Describe(serving.live.ID), disruption{
		cluster: p.cluster, agentPool: serving.live, after: r.Layers(true), clusterAfter: p.cluster.Settings, replacement: p.Infra.Spec.Replacement.Strategy,
	})
}
