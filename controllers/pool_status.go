package controllers

import (
	"errors"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
	"github.com/capaks/cluster-api-provider-aks/controllers/replacement"
)

// publish reports the pool and its Nodes, and returns what is still awaited. azure is the outcome of the writes.
func (p *poolPass) publish(plan replacement.Plan, azure, draining outcome) outcome {
	status, serving := &p.pool.Infra.Status, p.member(plan.Serving)
	status.Ready = serving != nil && serving.held != nil && serving.Live != nil && serving.created() &&
		serving.state != provisioningFailed && p.seen.drift(serving.held) == ""
	if status.Ready {
		status.Initialization.Provisioned = true
		status.Name, status.ResourceID, status.NodeImageVersion = serving.Name, p.m.AgentPoolID(serving.Name), serving.image
		// AKS reports a version as current from the moment that it starts toward it.
		if serving.settled() && serving.state == provisioningSucceeded && serving.version != "" {
			status.Version = "v" + serving.version
		}
	}
	if serving != nil {
		status.ProvisioningState = serving.state
	}
	p.publishNodes(serving)

	replacing := plan.Disturbs || hasTurn(p.pool.Infra)
	progress := p.progressOf(plan, azure, draining)
	p.setReplacing(replacing, progress)
	var result outcome
	switch {
	case replacing && status.Ready && !slices.Contains(plan.Retire, plan.Serving) && p.serves(serving):
		result = outcome{reason: infrav1.ReadyReason, message: "the pool serves while it is being replaced: see condition Replacing"}.
			recheckWithin(progress.recheckAfter)
	case replacing, plan.Step == replacement.Retiring:
		result = progress
	case !azure.isReady():
		result = azure
	case plan.Step == replacement.Forbidden:
		result = waiting(infrav1.ReplacementNeededReason, "%s: restore the manifest, or set spec.replacement.strategy to CreateBeforeDelete or DeleteBeforeCreate",
			differencesOf(serving))
	case serving == nil:
		result = waiting(infrav1.WaitingReason, "waiting for ASO to read agent pool %s", p.pool.Name())
	default:
		result = p.awaitedOf(serving)
	}
	return result.recheckWithin(azure.recheckAfter).recheckWithin(draining.recheckAfter)
}

// serves is false for a member that has Nodes, none of which is Ready.
func (p *poolPass) serves(m *member) bool {
	ids, readyNodes := m.running()
	return p.nodesErr != nil || readyNodes > 0 || len(ids) == 0 && p.wantedNodes(m, m.Fewest()) == 0
}

// publishNodes lists the Nodes of all members, and keeps the last list while Nodes cannot be listed: Cluster API
// deletes any Node that leaves it. Only one member's count as replicas.
func (p *poolPass) publishNodes(serving *member) {
	infra := p.pool.Infra
	if p.nodesErr != nil || !infra.Status.Initialization.Provisioned || p.comingBack(serving) {
		return
	}
	var all []string
	infra.Status.Replicas = new(int32(0))
	for _, m := range p.members {
		ids, _ := m.running()
		all = append(all, ids...)
		if m == serving {
			infra.Status.Replicas = new(int32(len(ids)))
		}
	}
	slices.Sort(all)
	infra.Spec.ProviderIDList = all
}

// comingBack is true while ASO writes a pool whose last list was empty; without replicas there has been no list.
// Cluster API remembers a stopped pool's Nodes by name, and Azure may use the names again, so a list of the first few
// would have it delete those that are just behind them.
func (p *poolPass) comingBack(serving *member) bool {
	infra := p.pool.Infra
	return infra.Status.Replicas != nil && len(infra.Spec.ProviderIDList) == 0 && serving != nil && serving.held != nil && aso.Busy(serving.held)
}

// awaitedOf says what a pool still lacks once Azure has done all that it was asked.
func (p *poolPass) awaitedOf(m *member) outcome {
	declared, controlPlane := p.pool.Version(), p.m.ControlPlane.Status.Version
	if !p.observed() && render.Newer(declared, m.version) && render.Newer(declared, controlPlane) {
		return waiting(infrav1.WaitingForControlPlaneReason,
			"the pool stays at v%s until the control plane, now at %s, has reached %s: a pool may not be newer than it", m.version, controlPlane, declared)
	}
	if m.Sent != nil {
		if kept := aso.Lingering(m.held, m.Changeable()); len(kept) > 0 {
			return waiting(infrav1.RemovalNotAppliedReason, "Azure has kept what was removed from the manifest (%s): clear it with `az aks nodepool update`, or declare it",
				strings.Join(kept, "; "))
		}
	}
	if errors.Is(p.nodesErr, nodes.ErrConnecting) {
		// A restart or a new token is no news, so what was last said of the Nodes stands.
		if last := readyOf(p.pool.Infra); last.Reason == infrav1.ReadyReason || last.Reason == infrav1.WaitingForNodesReason {
			return outcome{reason: last.Reason, message: last.Message}
		}
	}
	if p.nodesErr != nil {
		return waiting(infrav1.WaitingForNodesReason, "%s", p.nodesErr).recheckWithin(p.PollInterval)
	}
	// The autoscaler adds and removes Nodes all day, which is nothing to wait for.
	ids, readyNodes := m.running()
	size, _ := m.Size()
	wanted := p.wantedNodes(m, min(size, m.Fewest()))
	if readyNodes < wanted || len(ids) > wanted && (m.Stopped() || !p.followsNodes(m)) {
		return waiting(infrav1.WaitingForNodesReason, "the pool should have %d Nodes, and has %d, of which %d are Ready", wanted, len(ids), readyNodes)
	}
	return ready
}
