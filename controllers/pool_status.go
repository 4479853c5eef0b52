package controllers

import (
	"context"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// publish reports the pool and its Nodes, and returns what is still awaited.
func (p *poolPass) publish(ctx context.Context, held *containerservice.ManagedClustersAgentPool, live render.LivePool, result outcome) outcome {
	status := &p.pool.Infra.Status
	if held == nil || held.Status.Id == nil {
		status.Ready = false
		return result
	}
	status.Name, status.ResourceID = held.AzureName(), aso.IDOf(held)
	switch {
	case result.isReady():
		status.Ready, status.Initialization.Provisioned = true, true
		if live.Version != "" {
			status.Version = "v" + render.Newest(live.Version)
		}
	case p.seen.drift(held) != "", ptr.Deref(held.Status.ProvisioningState, "") == provisioningFailed:
		status.Ready = false
	}

	nodes := p.publishNodes(ctx, held)
	switch {
	case !result.isReady():
		return result
	case render.Newer(p.pool.Version(), status.Version) && render.Newer(p.pool.Version(), live.ControlPlaneVersion):
		return waiting(infrav1.WaitingForControlPlaneReason,
			"the pool stays at %s until the control plane, now at %s, has reached %s: a pool may not be newer than it",
			status.Version, live.ControlPlaneVersion, p.pool.Version())
	}
	return nodes.recheckWithin(result.recheckAfter)
}

// publishNodes keeps the last list while Nodes cannot be listed: Cluster API deletes any Node that leaves it.
func (p *poolPass) publishNodes(ctx context.Context, held *containerservice.ManagedClustersAgentPool) outcome {
	workload, err := p.workload(ctx, p.cluster)
	if err != nil {
		return waiting(infrav1.WaitingForNodesReason, "%s", err)
	}
	nodes, err := workload.Nodes(held.AzureName())
	if err != nil {
		return waiting(infrav1.WaitingForNodesReason, "%s", err)
	}
	var ids []string
	readyNodes := 0
	for _, node := range nodes {
		if node.ProviderID == "" {
			continue // The cloud controller has yet to fill it in.
		}
		ids = append(ids, node.ProviderID)
		if node.Ready {
			readyNodes++
		}
	}
	p.pool.Infra.Spec.ProviderIDList = ids
	p.pool.Infra.Status.Replicas = new(int32(len(ids)))

	wanted := p.pool.Replicas()
	if p.m.ControlPlane.Spec.Management.EffectiveMode() == infrav1.ModeObserve {
		wanted = len(ids)
	}
	if readyNodes != wanted || len(ids) != wanted {
		return waiting(infrav1.WaitingForNodesReason, "the pool should have %d Nodes, and has %d, of which %d are Ready", wanted, len(ids), readyNodes)
	}
	return ready
}
