package plan

import (
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// departure says what becomes of a resource that is no longer declared.
func (p *clusterPlan) departure(old *declared, before declaration) Change {
	ownerStays, policy := p.ownerStays(old), old.onDelete
	if p.after.ControlPlane != nil && old.pool != nil {
		policy = p.after.PoolManagement(*old.pool).EffectiveOnDelete()
	}
	if cp := p.before.ControlPlane; old.owner.Kind == infrav1.AzureClusterKind && policy == infrav1.OnDeleteDelete &&
		cp != nil && cp.Spec.Management.EffectiveOnDelete() != infrav1.OnDeleteDelete {
		policy = infrav1.OnDeleteOrphan // A cluster that stays keeps its network.
	}
	switch {
	case old.ReadOnly, p.isForeign(old.ID), old.pointless:
		return Change{}
	case ownerStays && old.Permanent:
		return Change{Action: Refuse, Notes: []string{"it cannot be moved or renamed: restore its subscription, group and name"}}
	case ownerStays && p.isSpared(old):
		return Change{Action: Release, Notes: []string{"it is no longer declared, but the cluster may still need it"}}
	case ownerStays && slices.ContainsFunc(before, func(r *declared) bool { return aso.HoldsData(r.Object) && resource.Within(r.key(), old.key()) }):
		return Change{Action: Release, Notes: []string{"it holds data, so it stays until the cluster is deleted"}}
	case !ownerStays && policy == infrav1.OnDeleteOrphan:
		return Change{Action: Release, Notes: []string{"spec.management.onDelete is Orphan"}}
	case !ownerStays && policy == infrav1.OnDeleteHold:
		return Change{Action: Refuse, Notes: []string{"spec.management.onDelete is Hold, so the deletion would wait: set it to Delete or Orphan first"}}
	case old.pool != nil && old.pool.Infra.Spec.Mode == infrav1.PoolModeSystem && p.after.Renderable() && !manifest.HasSystemPool(p.after.Manifests):
		return p.lastDeclaredSystemPool(old)
	case old.IfForeign == resource.Use:
		return Change{Action: Delete, Notes: []string{"only if this cluster created it, and nothing else uses it"}}
	}
	return Change{Action: Delete}
}

// lastDeclaredSystemPool can go only if the cluster has a System pool that no manifest declares.
func (p *clusterPlan) lastDeclaredSystemPool(old *declared) Change {
	status := p.clusterStatus()
	if status == nil && p.after.ControlPlane != nil && p.after.ControlPlane.Spec.Management.EffectiveMode() != infrav1.ModeCreate {
		return Change{Action: Delete, Notes: []string{"it waits, if the cluster has no other System pool"}}
	}
	for _, pool := range ptr.Deref(status, containerservice.ManagedCluster_STATUS{}).AgentPoolProfiles {
		id := resource.Canonical(p.before.AgentPoolID(ptr.Deref(pool.Name, "")))
		undeclared := id != old.key() && (p.held[id] == nil || !aso.Manages(p.held[id]))
		if undeclared && string(ptr.Deref(pool.Mode, "")) == string(infrav1.PoolModeSystem) {
			return Change{Action: Delete}
		}
	}
	return Change{Action: Refuse, Notes: []string{"AKS keeps its last System pool: add another, or delete the Cluster"}}
}

// ownerStays is false if a resource's object goes, as a pool's also does with its MachinePool.
func (p *clusterPlan) ownerStays(old *declared) bool {
	if old.pool != nil && p.after.Member(rules.MachinePoolKind, old.pool.MachinePool.Name) == nil {
		return false
	}
	return p.after.Cluster != nil && p.after.Member(old.owner.Kind, old.owner.Name) != nil
}

// isSpared is true of what an owner ceases to declare through its mode or its switches.
func (p *clusterPlan) isSpared(old *declared) bool {
	if old.owner.Kind == infrav1.AzureClusterKind {
		return p.after.Network.Spec.Management.Mode == infrav1.ModeObserve
	}
	return p.after.StillNeeded(p.liveCluster(p.after), old.Object)
}
