package controllers

import (
	"context"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func (p *poolPass) deletePool(ctx context.Context) (outcome, error) {
	cp := p.m.ControlPlane
	if cp == nil {
		// Without its Cluster, nothing leads from an ASO object's change back to this object.
		result, err := p.release(ctx, p.owner)
		return result.recheckWithin(soon), err
	}
	d := deletion{
		owner: p.owner, policy: cp.Spec.Management.EffectiveOnDelete(), signIn: controlPlaneSignIn(p.m),
		established: p.pool.Infra.Status.ResourceID != "",
	}
	// Cluster API deletes every pool before the control plane, and AKS keeps its last System pool, so in the
	// deletion of a cluster the pools are left to go with it.
	withCluster := p.m.Cluster.DeletionTimestamp != nil || cp.DeletionTimestamp != nil || p.aks == nil
	if withCluster && d.policy == infrav1.OnDeleteDelete {
		d.policy = infrav1.OnDeleteOrphan
	}
	if d.policy == infrav1.OnDeleteDelete && aso.Busy(p.aks) && aso.InCreation(p.aks) {
		return p.waitForCluster(), nil
	}
	if declared, err := render.AgentPool(p.m, p.pool, render.LivePool{}); err == nil {
		d.declared = []resource.Resource{declared}
	}

	last := false
	d.owner.Gate = func(ctx context.Context, change aso.Change) (string, error) {
		if waitsFor, err := p.clusterAtRest(ctx, change); err != nil || waitsFor != "" {
			return waitsFor, err
		}
		var err error
		if last, err = p.isLastSystemPool(ctx, p.pool.Name()); err != nil || !last {
			return "", err
		}
		return "another System pool, as AKS keeps its last one: add one, or delete the Cluster", nil
	}
	result, err := p.delete(ctx, d)
	if last {
		result.reason = infrav1.LastSystemPoolReason
		result = result.recheckWithin(p.PollInterval)
	}
	return result, err
}

// isLastSystemPool asks Azure, as pools that no manifest declares count too.
func (p *poolPass) isLastSystemPool(ctx context.Context, name string) (bool, error) {
	session, err := p.identities.SignInToDelete(ctx, controlPlaneSignIn(p.m))
	if err != nil {
		return false, err
	}
	live, err := readCluster(ctx, session.Azure, p.m.ClusterID())
	if live == nil {
		return false, err
	}
	held, err := p.heldPools(ctx, p.cluster)
	if err != nil {
		return false, err
	}
	isSystem := false
	for _, pool := range live.AgentPoolProfiles {
		other := ptr.Deref(pool.Name, "")
		leaving := slices.ContainsFunc(held, func(o *containerservice.ManagedClustersAgentPool) bool {
			return o.AzureName() == other && aso.Busy(o)
		})
		switch {
		case string(ptr.Deref(pool.Mode, "")) != string(infrav1.PoolModeSystem):
		case other == name:
			isSystem = true
		case !leaving && ptr.Deref(pool.ProvisioningState, "") == provisioningSucceeded:
			return false, nil
		}
	}
	return isSystem, nil
}
