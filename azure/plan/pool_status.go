package plan

import (
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// publish reports the pool and its Nodes, and returns what is still awaited. azure is the result of the writes.
func (p *pool) publish(next replacement, azure, draining Result) Result {
	status, serving := &p.Infra.Status, p.agentPool(next.Serving)
	status.Ready = serving != nil && serving.tracked != nil && serving.created() && serving.sound()
	if status.Ready {
		status.Initialization.Provisioned = true
		status.Name, status.ResourceID, status.NodeImageVersion = serving.Name, p.AgentPoolID(serving.Name), serving.live.Text("nodeImageVersion")
		p.publishLatestImage(serving)
		// AKS reports a version as current from the moment that it starts toward it.
		if serving.settled() && serving.live.State() == kinds.Succeeded && serving.version != "" {
			status.Version = "v" + serving.version
		}
	}
	if serving != nil {
		status.ProvisioningState = serving.live.State()
	}
	p.publishNodes(serving)

	replacing := next.Disturbs || isReplacing(p.Infra)
	if replacing {
		progress := p.progressOf(next, azure, draining)
		p.announce(infrav1.ReplacingCondition, true, isWarning[progress.Reason], progress)
		p.ongoing = progress
	} else {
		p.clear(infrav1.ReplacingCondition, infrav1.NotReplacingReason)
	}
	switch {
	case replacing && status.Ready && !slices.Contains(next.Retire, next.Serving) && p.serves(serving):
		return Result{Reason: infrav1.ReadyReason, Message: "the pool serves while it is being replaced: see condition Replacing"}
	case replacing, next.Stage == retiring:
		return p.progressOf(next, azure, draining)
	case !azure.IsReady():
		return azure
	case next.Stage == forbidden:
		return Waiting(infrav1.ReplacementNeededReason, "%s: restore the manifest, or set spec.replacement.strategy to CreateBeforeDelete or DeleteBeforeCreate",
			differencesOf(serving))
	case serving == nil:
		p.recheck(soon)
		return Waiting(infrav1.WaitingReason, "waiting for agent pool %s", p.Name())
	}
	if awaited := p.awaitedOf(serving); !awaited.IsReady() {
		return awaited
	}
	return azure
}

// progressOf says what a replacement waits for.
func (p *pool) progressOf(next replacement, azure, draining Result) Result {
	switch target := p.agentPool(next.Target); {
	case next.Stage == obstructed:
		return Waiting(infrav1.WaitingReason, "the replacement waits for %s", p.obstacle)
	case !draining.IsReady():
		return draining
	case !azure.IsReady():
		return azure
	case target != nil && !p.up(target):
		return Waiting(infrav1.WaitingForNodesReason, "waiting for the Nodes of agent pool %s: it has %d, of which %d are Ready",
			target.Name, len(target.nodes.ProviderIDs), target.nodes.Ready)
	}
	return Waiting(infrav1.WaitingReason, "waiting for Azure")
}

// serves is false for an agent pool that has Nodes, none of which is Ready.
func (p *pool) serves(m *agentPool) bool {
	return p.Nodes.Problem != "" || m.nodes.Ready > 0 || len(m.nodes.ProviderIDs) == 0 && p.wantedNodes(m, m.Fewest()) == 0
}

// publishNodes lists the Nodes of all agent pools, and keeps the last list while Nodes cannot be listed: Cluster API
// deletes any Node that leaves it. Only one agent pool's count as replicas.
func (p *pool) publishNodes(serving *agentPool) {
	infra := p.Infra
	if p.Nodes.Problem != "" || !infra.Status.Initialization.Provisioned {
		return
	}
	var all []string
	for _, m := range p.agentPools {
		// The Nodes of VMs that are shut down for a stop stay listed for as long as AKS keeps them.
		if all = append(all, m.nodes.ProviderIDs...); p.isOff(m) && m.nodes.Count > len(m.nodes.ProviderIDs) {
			all = append(all, infra.Spec.ProviderIDList...)
		}
	}
	slices.Sort(all)
	p.emptied = len(all) == 0 || len(infra.Spec.ProviderIDList) == 0
	infra.Spec.ProviderIDList, infra.Status.Replicas = slices.Compact(all), new(int32(len(orEmpty(serving).nodes.ProviderIDs)))
}

// awaitedOf says what a pool still lacks once Azure has done all that it was asked.
func (p *pool) awaitedOf(m *agentPool) Result {
	declared, controlPlane := p.Version(), p.ControlPlane.Status.Version
	if !p.observed() && render.Newer(declared, m.version) && render.Newer(declared, controlPlane) {
		return Waiting(infrav1.WaitingForControlPlaneReason,
			"the pool stays at v%s until the control plane, now at %s, has reached %s: a pool may not be newer than it", m.version, controlPlane, declared)
	}
	if m.Stopped() && !p.Stopped() {
		return Waiting(infrav1.StoppedReason, "agent pool %s is stopped: to start it, set spec.powerState.code to Running, or run `az aks nodepool start`", m.Name)
	}
	// A restart or a new token is no news, so what was last said of the Nodes stands.
	if last := readyOf(p.Infra); p.Nodes.Connecting && (last.Reason == infrav1.ReadyReason || last.Reason == infrav1.WaitingForNodesReason) {
		return Result{Reason: last.Reason, Message: last.Message}
	}
	if p.Nodes.Forbidden && clusterStatus(p.cluster).AadProfile != nil {
		return Waiting(infrav1.WaitingForNodesReason, "%s: %s", p.Nodes.Problem, ForbiddenRemedy)
	}
	if p.Nodes.Problem != "" {
		return Waiting(infrav1.WaitingForNodesReason, "%s", p.Nodes.Problem)
	}
	// The autoscaler adds and removes Nodes all day, which is nothing to wait for.
	size, _ := m.Size()
	running, wanted := len(m.nodes.ProviderIDs), p.wantedNodes(m, min(size, m.Fewest()))
	health := p.healthOf(m.nodes, m.live.Busy())
	if m.nodes.Ready < wanted || running > wanted && (m.Stopped() || !p.followsNodes(m)) {
		return Waiting(infrav1.WaitingForNodesReason, "the pool should have %d Nodes, and has %d, of which %d are Ready%s",
			wanted, running, m.nodes.Ready, notReady(append(health.sick, health.starting...)))
	}
	if len(health.sick) > 0 {
		return Waiting(infrav1.WaitingForNodesReason, "the pool has %d Nodes, of which %d are Ready%s", running, m.nodes.Ready, notReady(health.sick))
	}
	return Ready
}
