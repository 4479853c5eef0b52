package plan

import (
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Removal is what becomes of a resource that is no longer declared.
type Removal int

// The removals.
const (
	// Untouched resources were never written.
	Untouched Removal = iota
	Deleted
	// Released resources stay in Azure.
	Released
	// Refused removals keep their object from being Ready, or from going.
	Refused
)

// Removal says what becomes of one of the resources that were declared before, with a note that may be empty.
// ownerStays is false if its object is deleted.
func (f Forecast) Removal(old *Declared, before Declaration, after render.Manifests, ownerStays bool) (_ Removal, note string) {
	switch policy := f.onDelete(old, after); {
	case old.ReadOnly, f.IsForeign(old), old.Unneeded:
		return Untouched, ""
	case ownerStays && old.Permanent:
		return Refused, "it cannot be moved or renamed: restore its subscription, group and name"
	case ownerStays && retains(after, f.liveClusterIfAny(after), old.Owner.Kind, old.Object):
		return Released, "it is no longer declared, but the cluster may still need it"
	case ownerStays && slices.ContainsFunc(before, func(r *Declared) bool { return holdsData(old.Key, r.Key, r.Object) }):
		return Released, "it holds data, so it stays until the cluster is deleted"
	case !ownerStays && policy == infrav1.OnDeleteOrphan:
		return Released, "spec.management.onDelete is Orphan"
	case !ownerStays && policy == infrav1.OnDeleteHold:
		return Refused, "spec.management.onDelete is Hold, so the deletion would wait: set it to Delete or Orphan first"
	case old.Pool != nil && old.Pool.Infra.Spec.Mode == infrav1.PoolModeSystem && after.Cluster != nil && after.ControlPlane != nil && !after.HasSystemPool():
		return f.removalOfLastSystemPool(old, after)
	case old.IfForeign == resource.Use:
		return Deleted, "only if this cluster created it, and nothing else uses it"
	}
	return Deleted, ""
}

func (f Forecast) liveClusterIfAny(m render.Manifests) render.LiveCluster {
	if m.ControlPlane == nil {
		return render.LiveCluster{}
	}
	return f.liveCluster(m)
}

// onDelete returns the policy under which a resource's object would be deleted.
func (f Forecast) onDelete(old *Declared, after render.Manifests) infrav1.DeletionPolicy {
	switch m := f.Before; {
	case old.Pool != nil && after.ControlPlane != nil:
		return after.PoolManagement(*old.Pool).EffectiveOnDelete()
	case old.Pool != nil:
		return m.PoolManagement(*old.Pool).EffectiveOnDelete()
	case old.Owner.Kind != infrav1.AzureClusterKind:
		return m.ControlPlane.Spec.Management.EffectiveOnDelete()
	case m.ControlPlane != nil:
		return networkOnDelete(withKeptNote(m.Network, m.ControlPlane))
	}
	return networkOnDelete(f.Before.Network)
}

// removalOfLastSystemPool lets it go only if the cluster has a System pool that no manifest declares.
func (f Forecast) removalOfLastSystemPool(old *Declared, after render.Manifests) (Removal, string) {
	cluster := f.cluster()
	if cluster == nil && after.ControlPlane.Spec.Management.EffectiveMode() != infrav1.ModeCreate {
		return Deleted, "it waits, if the cluster has no other System pool"
	}
	for _, pool := range clusterStatus(cluster).AgentPoolProfiles {
		key := resource.Canonical(f.Before.AgentPoolID(orEmpty(pool.Name)))
		if t := f.Records[key]; key != old.Key && (t == nil || !t.Record.Manages()) && string(orEmpty(pool.Mode)) == string(infrav1.PoolModeSystem) {
			return Deleted, ""
		}
	}
	return Refused, "AKS keeps its last System pool: add another, or delete the Cluster"
}
