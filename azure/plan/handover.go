package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// successorOf returns the object of the same Cluster that now declares what another has records of, as after a rename.
// It is nil if there is none.
func (p *pass) successorOf(old Object) Object {
	tracks := func(id string) bool { return p.Tracked[RefTo(old)][resource.Canonical(id)] != nil }
	var next Object
	switch old := old.(type) {
	case *infrav1.AzureCluster:
		if p.Cluster != nil && p.Network != nil && p.Network != old && tracks(p.FullNetwork().VnetID()) {
			next = p.Network
		}
	case *infrav1.AzureManagedControlPlane:
		if p.ControlPlane != nil && p.ControlPlane != old && tracks(p.ClusterID()) {
			next = p.ControlPlane
		}
	case *infrav1.AzureManagedMachinePool:
		if old.DeletionTimestamp != nil && p.ControlPlane != nil && len(p.Tracked[RefTo(old)]) > 0 {
			if pool := livePoolNamed(p.Manifests, render.Pool{Infra: old}.Name()); pool != nil {
				next = pool.Infra
			}
		}
	}
	if next == nil || next.GetDeletionTimestamp() != nil || p.Cluster.DeletionTimestamp != nil || p.Pauses(old) || p.Pauses(next) {
		return nil
	}
	return next
}

// livePoolNamed returns the pool that declares an agent pool of a name and is not being deleted, or nil.
func livePoolNamed(m render.Manifests, name string) *render.Pool {
	for i, pool := range m.Pools {
		if pool.Name() == name && pool.Infra.DeletionTimestamp == nil && pool.MachinePool != nil && pool.MachinePool.DeletionTimestamp == nil {
			return &m.Pools[i]
		}
	}
	return nil
}

// findSuccessors is called before any object is planned, so that both sides of a handover see it in the same pass.
func (p *pass) findSuccessors() {
	p.successors = map[Ref]Ref{}
	for _, u := range p.plan.Updates {
		if next := p.successorOf(u.After); next != nil {
			p.successors[RefTo(u.After)] = RefTo(next)
		}
	}
}

// awaitHandover is all that an object does while its successor has yet to take its records.
func (o *owner) awaitHandover(next Ref) (Result, error) {
	o.recheck(answerRecheck)
	return Waiting(infrav1.WaitingReason, "its resources are being handed to %s %s, which now declares them", next.Kind, next.Name), o.disarm(true)
}

// takeHandover takes the records of the objects that this one succeeds. It returns a Result while there are any.
func (o *owner) takeHandover() (result Result) {
	for _, u := range o.plan.Updates {
		old := RefTo(u.After)
		if o.successors[old] != RefTo(o.After) {
			continue
		}
		result = Waiting(infrav1.WaitingReason, "taking over the resources of %s %s", old.Kind, old.Name)
		o.recheck(soon)
		records := slices.Collect(maps.Values(o.Tracked[old]))
		if slices.ContainsFunc(records, func(t *lifecycle.Tracked) bool { return t.Record.Armed() }) {
			continue
		}
		// What makes this object the successor goes last, so that a handover that is cut short resumes.
		slices.SortFunc(records, func(a, b *lifecycle.Tracked) int {
			return cmp.Or(cmp.Compare(o.handoverRank(a), o.handoverRank(b)), cmp.Compare(a.ID, b.ID))
		})
		for _, t := range records {
			if own := o.tracked[resource.Canonical(t.ID)]; own != nil {
				o.forget(own, "another record of it is being handed over", nil)
			}
			o.take(lifecycle.Step{
				Action: lifecycle.HandOver, Reason: "it was " + old.Kind + " " + old.Name + "'s",
				Resource: resource.Resource{ID: t.ID, Object: t.Object}, Current: t, Record: t.Record, Wake: true,
			}, nil)
		}
	}
	return result
}

func (o *owner) handoverRank(t *lifecycle.Tracked) int {
	if kinds.Of(t.Object) == kinds.Cluster || o.Network != nil && strings.EqualFold(t.ID, o.FullNetwork().VnetID()) {
		return 1
	}
	return 0
}

// predecessor returns another object of the same kind that the Cluster used to refer to, and that still has resources of
// its own. Building beside those would make a second cluster where only a rename was meant.
func (o *owner) predecessor() Result {
	own := RefTo(o.After)
	for _, u := range o.plan.Updates {
		old := RefTo(u.After)
		if old.Kind != own.Kind || old == own || len(o.tracked) > 0 || !managesAny(o.Tracked[old]) {
			continue
		}
		o.recheck(o.PollInterval)
		return Waiting(infrav1.OwnershipConflictReason, "%s %s of this Cluster has other resources than this object declares, so nothing is built: "+
			"to take them over, give this object the names that they have in Azure (for a cluster, in spec.name); to start anew, set its spec.management.onDelete to Delete or Orphan, and delete it", old.Kind, old.Name)
	}
	return Result{}
}

func managesAny(tracked map[string]*lifecycle.Tracked) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(tracked)), func(t *lifecycle.Tracked) bool { return t.Record.Manages() })
}
