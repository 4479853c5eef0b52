package plan

import (
	"path"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func (p *pool) planDeletion() (Result, error) {
	cp := p.ControlPlane
	if cp == nil {
		return p.delete(deletion{policy: infrav1.OnDeleteOrphan})
	}
	d, cluster := deletion{policy: p.management.EffectiveOnDelete(), signIn: controlPlaneSignIn(p.Manifests), prepare: p.prepareDeletion}, p.trackedCluster()
	// Cluster API deletes every pool before the control plane, and AKS keeps its last System pool, so in the
	// deletion of a cluster the pools are left to go with it. A cluster that is only observed stays.
	withCluster := (p.Cluster.DeletionTimestamp != nil || cp.DeletionTimestamp != nil || p.namespaceIsGoing()) && cp.Spec.Management.Mode != infrav1.ModeObserve
	switch {
	case d.policy != infrav1.OnDeleteDelete:
	case withCluster, !isOursOrObserved(cluster):
		d.policy = infrav1.OnDeleteOrphan
	case cluster.Record.BeingCreated():
		return p.waitForCluster(), nil // This pool may be part of the creation.
	}
	result, err := p.delete(d)
	return p.explainSystemPool(result), err
}

// prepareDeletion gives a record to each agent pool of ours that has none, as when the cluster has only just been created
// with it, and returns the gate.
func (p *pool) prepareDeletion() (func(lifecycle.Step) (string, error), error) {
	if err := p.findAgentPools(); err != nil {
		return nil, err
	}
	var own []string
	for _, m := range p.agentPools {
		if own = append(own, m.Name); m.tracked == nil && m.ours && len(p.otherHolders(m.live.ID)) == 0 {
			object, err := resource.Settings{"/azureName": m.Name, "/owner/armId": p.ClusterID()}.Into(kinds.AgentPool.Object)
			if err != nil {
				return nil, err
			}
			p.tracked[m.key] = &lifecycle.Tracked{ID: m.live.ID, Object: object, Record: lifecycle.Record{Origin: lifecycle.Recovered}, Result: lifecycle.Done}
		}
	}
	return func(step lifecycle.Step) (string, error) {
		if operation := p.clusterOperation(); operation != "" {
			return operation, nil
		}
		return p.keepSystemPool("add one, or delete the Cluster", append(own, path.Base(step.Resource.ID))...), nil
	}, nil
}
