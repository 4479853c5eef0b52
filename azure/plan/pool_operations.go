package plan

import (
	"cmp"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const imageProperty = "nodeImageVersion"

// operationsOf returns the operations of one of the pool's agent pools, which may be yet to be created.
func (p *pool) operationsOf(s *set, key string) *dueOperations {
	spec, image, t := p.Infra.Spec, orEmpty(p.Infra.Spec.NodeImage), p.tracked[key]
	spec.ProviderIDList = nil
	manifests := []any{spec, p.Version()}
	// Where AKS owns the count, it is we who change the replicas.
	if live := p.cluster.Children[key]; live != nil && !p.followsNodes(p.agentPool(live.Name())) {
		manifests = append(manifests, p.Replicas())
	}
	return &dueOperations{
		upgrade: upgrade{
			aborts: p.AbortRequests(p.Infra), manifests: manifests, declared: p.Version(), reached: p.Infra.Status.Version,
			runningProperty: "currentOrchestratorVersion", imageDue: p.imageUpgradeIsDue(t) || p.rollbackOf(t) != "", belongsToCluster: p.cluster.Busy(),
		},
		requests: map[string]string{upgradeImageOperation: render.Passed(image.UpgradeAfter, p.Now), rollbackOperation: image.RollbackTo},
		operate: func(aborted bool) (lifecycle.State, error) {
			for _, m := range p.agentPools {
				m.writable = m.writable || m.key == key && !aborted
			}
			deleting, err := p.deleteVM(s, key, aborted)
			if err != nil {
				return deleting, err
			}
			state, err := s.operate(key, p.imageUpgrade(key, aborted))
			if err == nil {
				err = p.followRollback(s, key)
			}
			return worse(state, deleting), err
		},
	}
}

// awaitedByOperation says what an operation on an agent pool waits for. Only one pool is rolled at a time.
func (p *pool) awaitedByOperation(aborted bool) string {
	if aborted {
		return awaitedEdit
	}
	return cmp.Or(p.clusterOperation(), p.awaitedOperation(p.cluster))
}

// imageUpgrade rolls an agent pool's Nodes onto the latest image. That of a stopped pool waits for the start, without a word.
func (p *pool) imageUpgrade(key string, aborted bool) operation {
	t, live := p.tracked[key], p.cluster.Children[key]
	op := operation{
		name: upgradeImageOperation, what: "the upgrade of its node image",
		shows:   func(live *kinds.Live) (string, error) { return live.Text(imageProperty), nil },
		awaited: func() string { return p.awaitedByOperation(aborted) },
		unneeded: func(live *kinds.Live) (string, error) {
			if p.rollbackOf(t) != "" {
				return "spec.nodeImage.rollbackTo asks for another image", nil
			}
			return p.hasLatestImage(live, true)
		},
		mayBegin: func() (bool, error) {
			// An upgrade that is going to be skipped needs no room.
			if latest, err := p.hasLatestImage(live, false); err != nil || latest != "" || p.rollbackOf(t) != "" {
				return err == nil, err
			}
			return p.mayRoll(live, live.Settings)
		},
	}
	if request := p.requestAt(orEmpty(p.Infra.Spec.NodeImage).UpgradeAfter, t, op.name); !(render.AgentPoolState{Live: live.Settings}).Stopped() {
		op.request = request
	}
	op.awaitsWindowOrRollout = p.changes.wait.Reason != ""
	return op
}

func (p *pool) imageUpgradeIsDue(t *lifecycle.Tracked) bool {
	request := p.requestAt(orEmpty(p.Infra.Spec.NodeImage).UpgradeAfter, t, upgradeImageOperation)
	return request != "" && !orEmpty(t).Record.Operations[upgradeImageOperation].Settles(request)
}

// hasLatestImage says so if an upgrade would roll the Nodes for nothing. AKS shows the new image also after an upgrade to it
// has failed or been aborted.
func (p *pool) hasLatestImage(live *kinds.Live, fresh bool) (string, error) {
	if live.State() != kinds.Succeeded {
		return "", nil
	}
	profile, err := p.observe(Read{Signer: p.Signer, Path: live.ID + "/upgradeProfiles/default", APIVersion: kinds.AgentPool.Object.GetAPIVersion()}, fresh)
	if err != nil || profile.Live == nil || profile.Live.Text("latestNodeImageVersion") != live.Text(imageProperty) {
		return "", err
	}
	return "it has the latest, " + live.Text(imageProperty), nil
}

// rollbackOf returns the image that an agent pool's write is to name, which is how a rollback is asked for, or "". t may be nil.
func (p *pool) rollbackOf(t *lifecycle.Tracked) string {
	image := orEmpty(p.Infra.Spec.NodeImage).RollbackTo
	if t == nil || !t.Record.Manages() || t.Record.Operations[rollbackOperation].Settles(image) {
		return ""
	}
	return image
}

// followRollback stores that a rollback is done, so that later writes leave the image to AKS again.
func (p *pool) followRollback(s *set, key string) error {
	t, live, image := p.tracked[key], p.cluster.Children[key], orEmpty(p.Infra.Spec.NodeImage).RollbackTo
	switch {
	case image == "" && t.Record.Operations[rollbackOperation].State != "":
		p.store(key, t.Record.With(rollbackOperation, lifecycle.Operation{}), "its rollback has been removed from the manifest", nil)
	case p.rollbackOf(t) != "" && t.Record.Attempt == nil && live.State() == kinds.Succeeded && live.Text(imageProperty) == image:
		if _, err := s.live(key, true); err != nil {
			return err
		}
		// An upgrade that has been waiting would undo it.
		if p.imageUpgradeIsDue(t) {
			s.storeOperation(key, p.imageUpgrade(key, false), lifecycle.Operation{
				Request: render.Passed(p.Infra.Spec.NodeImage.UpgradeAfter, p.Now), State: lifecycle.OperationSkipped, At: p.Now, Message: "spec.nodeImage.rollbackTo asks for another image",
			})
		}
		s.storeOperation(key, operation{name: rollbackOperation, what: "the rollback of its node image"}, lifecycle.Operation{Request: image, State: lifecycle.OperationSucceeded, At: p.Now})
		p.recheck(soon)
	}
	return nil
}

// publishOperations reports the pool's power state, its operations and the image that it had. serving may be nil.
func (p *pool) publishOperations(serving *agentPool) {
	status, before := &p.Infra.Status, p.Before.(*infrav1.AzureManagedMachinePool).Status
	status.LastOperations = p.reportOperations(orEmpty(serving).tracked, upgradeImageOperation, orEmpty(p.Infra.Spec.NodeImage).UpgradeAfter, "spec.nodeImage.upgradeAfter")
	if serving != nil && serving.live != nil && !p.observed() && p.Infra.Spec.PowerState != nil {
		status.PowerState = p.reportPower(status.PowerState, p.Power, serving.Stopped())
	} else {
		status.PowerState = nil
	}
	switch {
	case before.Name != status.Name:
		status.PreviousNodeImageVersion = ""
	case before.NodeImageVersion != status.NodeImageVersion:
		status.PreviousNodeImageVersion = before.NodeImageVersion
	}
}
