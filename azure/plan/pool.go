package plan

import (
	"slices"

	"sigs.k8s.io/cluster-api/util/annotations"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

func (p *pool) plan() (Result, error) {
	if p.isPaused() {
		return p.pause()
	}
	result, err := p.planUnpaused()
	if err != nil {
		result, err = unreadable(err)
	}
	if err == nil {
		err = p.planMachines()
	}
	if err == nil && !p.Gone && !result.tolerated {
		p.watchClock(p.Infra, result)
		p.keepTopologyGoing(result)
		p.dropNodeRefs()
	}
	return result, err
}

func (p *pool) planUnpaused() (Result, error) {
	switch cp := p.ControlPlane; {
	case p.Infra.DeletionTimestamp != nil:
		return p.planDeletion()
	case p.releasesPools:
		p.release("it goes or stays with its cluster")
		return Waiting(infrav1.WaitingForControlPlaneReason, "AzureManagedControlPlane %s is being deleted", cp.Name), nil
	case p.MachinePool == nil:
		return Waiting(infrav1.WaitingForClusterReason, "waiting for a MachinePool whose infrastructureRef names this object"), nil
	case p.Cluster == nil:
		return Waiting(infrav1.WaitingForClusterReason, "waiting for Cluster %s", p.Key.Name), nil
	case p.Network == nil && p.Cluster.Spec.InfrastructureRef.Kind == infrav1.AzureClusterKind:
		// Without it, a subnet's name would seem to mean another subnet, which takes a replacement.
		return Waiting(infrav1.WaitingForNetworkReason, "waiting for AzureCluster %s", p.Cluster.Spec.InfrastructureRef.Name), nil
	case cp == nil:
		return p.waitForControlPlane(), nil
	}
	p.recallResourceID()
	if problems := rules.PoolErrors(p.Manifests, p.Pool); len(problems) > 0 {
		return Waiting(infrav1.InvalidConfigurationReason, "%s", problems), nil
	}
	if p.stopped {
		p.Infra.Status.Ready = false
		return p.stop, nil
	}
	if t := p.trackedCluster(); !isOursOrObserved(t) || t.Record.BeingCreated() {
		if t != nil && t.Record.LostTo != "" {
			p.release("its cluster " + p.whose(t.Record.LostTo))
		}
		return p.waitForCluster(), nil
	}
	if refusal, err := p.enter(controlPlaneSignIn(p.Manifests)); err != nil || refusal.Reason != "" {
		return refusal, err
	}
	if err := p.findAgentPools(); err != nil {
		return Result{}, err
	}
	if p.cluster == nil {
		return p.waitForCluster(), nil
	}
	return p.sync()
}

// recallResourceID restores what a move has wiped before anything can hold the pass up, as admission goes by it.
func (p *pool) recallResourceID() {
	for _, key := range p.trackedKeys() {
		if t := p.tracked[key]; p.Infra.Status.ResourceID == "" && t.Record.Manages() && t.Record.Applied != nil {
			p.Infra.Status.ResourceID = t.ID
		}
	}
}

func (p *pool) sync() (Result, error) {
	next, err := p.decide()
	if err != nil {
		return Result{}, err
	}
	if len(p.agentPools) > 0 && !slices.ContainsFunc(p.agentPools, func(m *agentPool) bool { return m.ours }) {
		delete(p.Infra.Annotations, replacingAnnotation) // It would hold up the cluster's other pools for ever.
	}
	if refusal := p.refusal(next); refusal.Reason != "" {
		return refusal, nil
	}
	// These cannot be taken back, so they rest on a fresh read, as each write does.
	startsDrain := slices.ContainsFunc(next.Retire, func(name string) bool {
		nodes := p.agentPool(name).nodes
		return nodes.Count > 0 && nodes.Draining == 0
	})
	if startsDrain || p.replacementEnds(next) || p.autoscalerHandsBack(next) {
		if _, err := p.getCluster(true); err != nil {
			return Result{}, err
		}
	}
	if err := p.markReplacement(next); err != nil {
		return Result{}, err
	}
	p.keepReplicas(next)
	retired, draining := p.drain(next)
	declared, err := p.declare(next, retired)
	if err != nil {
		return Result{}, err
	}
	s := p.newSet(declared)
	s.gate, s.drift, s.inline = p.gate, p.management.Drift, p.createdInline()
	s.ownClaims = p.ownClaims()
	s.operated = func(key string, in lifecycle.Input) (lifecycle.State, error) {
		in, drift, err := p.withoutWaitingChanges(key, whileDeletingVM(in))
		if err != nil {
			return lifecycle.State{}, err
		}
		state, err := p.applyWhatMayBegin(s, key, in, func(in lifecycle.Input) (lifecycle.State, error) {
			return s.applyAndOperate(key, in, p.operationsOf(s, key))
		})
		return withDrift(state, drift), err
	}
	result, err := s.syncAndReport(&p.Infra.Status.Drift)
	if err != nil {
		return Result{}, err
	}
	p.changes.compared = true
	if result.Reason == infrav1.WaitingReason && p.cluster.Busy() {
		// AKS shows its cluster's operation on each pool too.
		result.Message = "agent pool " + p.Name() + " waits for " + p.clusterOperation()
	}
	for _, m := range p.agentPools {
		if m.tracked = p.tracked[m.key]; m.tracked == nil {
			m.Sent = nil
		}
	}
	if len(p.Steps) > 0 && (next.Stage != steady || isReplacing(p.Infra) || p.followsNodes(p.agentPool(next.Serving))) {
		p.recheck(soon) // The next stage may wait for nothing but these steps.
	}
	if result.IsReady() && next.Stage == steady && p.awaitsFirstList() {
		return p.waitForCluster(), nil
	}
	result = p.explainWait(p.explainPreflight(p.publish(next, p.explainSystemPool(result), draining)))
	p.publishOperations(p.agentPool(next.Serving))
	return result, nil
}

// awaitsFirstList is true of a pool that has come with its cluster, until the first list of the Nodes has succeeded or failed.
// That usually takes a moment, and one write of the status then reports both the agent pool and its Nodes.
func (p *pool) awaitsFirstList() bool {
	return p.Nodes.Connecting && !p.Infra.Status.Initialization.Provisioned && readyOf(p.Infra).Reason == infrav1.WaitingForControlPlaneReason
}

// refusal says why nothing may be written, if what Azure holds rules the manifests out.
func (p *pool) refusal(next replacement) Result {
	if p.observed() {
		return Result{}
	}
	for _, m := range p.agentPools {
		if !m.ours && len(m.fit.Differences) > 0 {
			return Waiting(infrav1.AdoptionBlockedReason, "nothing is written, as %s: declare the pool as it is, and edit it once it is Ready", differencesOf(m))
		}
		// Cluster API fills in 1 where a manifest has no replicas.
		if size, _ := m.Size(); !m.ours && size > p.Replicas() && !p.followsNodes(m) && !annotations.ReplicasManagedByExternalAutoscaler(p.MachinePool) {
			return Waiting(infrav1.AdoptionBlockedReason, "nothing is written, as agent pool %s would shrink from %d nodes to %d: "+
				"set spec.replicas of MachinePool %s to %[2]d, and lower it once the pool is Ready", m.Name, size, p.Replicas(), p.MachinePool.Name)
		}
	}
	controlPlane := p.ControlPlane.Status.Version
	if _, inherited := p.inheritance(); next.Create && next.Serving == "" && inherited == "" && render.LeftBehind(p.Version(), controlPlane) {
		return Waiting(infrav1.InvalidConfigurationReason, "MachinePool %s: spec.template.spec.version: %s is more than %d minor versions behind the control plane's %s: raise it",
			p.MachinePool.Name, p.Version(), render.MostSkew, controlPlane)
	}
	return Result{}
}

// declare renders the agent pools as the replacement has them.
func (p *pool) declare(next replacement, retired []*agentPool) ([]resource.Resource, error) {
	var declared []resource.Resource
	for _, m := range p.agentPools {
		renderer, live := render.Predecessor, p.livePool(m)
		if m.Name == next.Target {
			renderer, live.RollbackTo = render.AgentPool, p.rollbackOf(m.tracked)
		}
		if m.Name == next.Target && !m.created() {
			_, version := p.inheritance()
			live.Size, live.Version = p.livePool(p.agentPool(next.Serving)).Size, render.Newest(live.Version, version)
		}
		r, err := renderer(p.Manifests, p.Pool, live)
		if err != nil {
			return nil, err
		}
		r.Retired = slices.Contains(retired, m)
		declared = append(declared, r)
	}
	if !next.Create {
		return declared, nil
	}
	r, err := render.AgentPool(p.Manifests, p.Pool, p.successor(next))
	return append(declared, r), err
}

// createdInline returns what the cluster's creation has sent for an agent pool that has no record yet, so that an edit
// made since then is noticed.
func (p *pool) createdInline() map[string]resource.Settings {
	inline := map[string]resource.Settings{}
	for key, settings := range p.inlineProfiles() {
		if live := p.cluster.Children[key]; p.tracked[key] == nil && live != nil && p.hasOwnClaim(live) {
			inline[key] = render.AgentPoolState{Live: settings}.Changeable()
		}
	}
	return inline
}
