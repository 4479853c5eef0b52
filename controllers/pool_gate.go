package controllers

import (
	"context"
	"path"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// gate puts off the writes that AKS would refuse.
func (p *poolPass) gate(ctx context.Context, change aso.Change) (string, error) {
	if operation := p.clusterOperation(); operation != "" {
		return operation, nil
	}
	if nodes, pods := render.PoolSubnets(p.m, p.pool); change.To != nil {
		if awaited := networkAwaited(p.m, nodes, pods); awaited != "" {
			return awaited, nil
		}
	}
	m := p.member(path.Base(change.ID))
	if m == nil || !m.System() || change.To != nil && resource.SettingsOf(change.To)["/mode"] != string(infrav1.PoolModeUser) {
		return "", nil
	}
	return p.keepSystemPool(ctx, "set spec.mode of another pool to System", m.Name)
}

// clusterOperation names the cluster's operation, if there is one. AKS refuses a pool's writes during it.
func (p *poolPass) clusterOperation() string {
	if aso.Busy(p.aks) || aso.InCreation(p.aks) || p.m.ControlPlane.Status.Version == "" && aso.StateOf(p.aks).Phase == aso.Ready {
		return "the operation on " + aso.Describe(p.m.ClusterID())
	}
	return ""
}

// keepSystemPool says what to wait for if the cluster would have no System pool without the agent pools named.
func (p *poolPass) keepSystemPool(ctx context.Context, remedy string, names ...string) (string, error) {
	if last, err := p.isLastSystemPool(ctx, names...); err != nil || !last {
		return "", err
	}
	p.lastSystemPool = true
	return "another System pool, as AKS keeps its last one: " + remedy, nil
}

func (p *poolPass) explainSystemPool(result outcome) outcome {
	if p.lastSystemPool && result.reason == infrav1.WaitingReason {
		result.reason = infrav1.LastSystemPoolReason
		return result.recheckWithin(p.PollInterval)
	}
	return result
}

// isLastSystemPool asks Azure, as pools that no manifest declares count too.
func (p *poolPass) isLastSystemPool(ctx context.Context, names ...string) (bool, error) {
	live, err := p.readAKS(ctx)
	if live == nil {
		return false, err
	}
	held, err := p.heldPools(ctx, p.cluster)
	if err != nil {
		return false, err
	}
	isSystem := false
	for _, profile := range live.AgentPoolProfiles {
		other := ptr.Deref(profile.Name, "")
		mayLeave := slices.ContainsFunc(held, func(o *containerservice.ManagedClustersAgentPool) bool {
			return o.AzureName() == other && aso.Busy(o)
		})
		switch {
		case !isSystemProfile(profile):
		case slices.Contains(names, other):
			isSystem = true
		case !mayLeave && ptr.Deref(profile.ProvisioningState, "") == provisioningSucceeded:
			return false, nil
		}
	}
	return isSystem, nil
}

func isSystemProfile(profile agentPoolProfile) bool {
	return string(ptr.Deref(profile.Mode, "")) == string(infrav1.PoolModeSystem)
}
