package plan

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/annotations"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// pool is an AzureManagedMachinePool while it is being planned.
type pool struct {
	*owner
	render.Pool
	// cluster is nil until the agent pools have been found, and if Azure has none.
	cluster    *kinds.Live
	agentPools []*agentPool

	// obstacle is what a replacement waits for.
	obstacle string
	// lastSystemPool is set once a step has been put off because AKS needs a System pool.
	lastSystemPool bool
	// rollFailsPreflight is set once a preflight check has kept a write from rolling an agent pool.
	rollFailsPreflight bool
	// replacementWaits is set if a change window, a rollout or a preflight check keeps a replacement from beginning.
	replacementWaits bool
	// emptied is set if the pool lists no Nodes, or listed none until this pass.
	emptied bool
}

func newPool(o *owner, object *infrav1.AzureManagedMachinePool) *pool {
	p := &pool{owner: o, Pool: render.Pool{Infra: object}}
	if pool := o.PoolNamed(object.Name); pool != nil {
		p.Pool = *pool
	}
	if o.ControlPlane != nil {
		p.management, o.Signer = o.PoolManagement(p.Pool), RefTo(o.ControlPlane)
	}
	return p
}

func (p *pool) observed() bool {
	return p.management.Mode == infrav1.ModeObserve
}

func (p *pool) waitForCluster() Result {
	p.Infra.Status.Ready = false
	return p.waitForControlPlane()
}

// findAgentPools reads the cluster, and finds the agent pools in it that stand for this pool.
func (p *pool) findAgentPools() (err error) {
	if p.cluster, err = p.getCluster(false); p.cluster == nil {
		return err
	}
	for _, key := range p.trackedKeys() {
		read := func(fresh bool) (*kinds.Live, error) {
			cluster, err := p.getCluster(fresh)
			return orEmpty(cluster).Children[key], err
		}
		if err := p.standDownIfTaken(p.tracked[key], read); err != nil {
			return err
		}
	}
	p.agentPools = trackedAgentPools(p.Manifests, p.Pool, p.tracked, func(t *lifecycle.Tracked) *kinds.Live { return p.cluster.Children[resource.Canonical(t.ID)] })
	p.agentPools = append(p.untrackedAgentPools(), p.agentPools...)
	for _, m := range p.agentPools {
		last := p.Deletions[m.key]
		m.nodes, m.deleting = p.Nodes.Pools[m.Name], m.deleting || last.Count > 0 && last.Error == nil
	}
	p.ScaledByUser = p.scaledByUser()
	return nil
}

// untrackedAgentPools returns the agent pools that Azure has and that have no record: after a lost management cluster, in an
// adoption, or when the cluster has just been created with its first pool.
func (p *pool) untrackedAgentPools() []*agentPool {
	var tagged, namesakes []*agentPool
	// A pool that has an agent pool takes on no other that is not provably its own: one of the two would be deleted.
	anyOwner, declared := p.management.Mode != infrav1.ModeCreate && !p.onlyStaysAdopted() && len(p.agentPools) == 0, p.Name()
	for _, live := range p.cluster.Children {
		isTagged, isNamesake := live.Tag(resource.PoolTag) == declared, live.Name() == declared
		if !isTagged && !isNamesake || p.agentPool(live.Name()) != nil {
			continue
		}
		found, mark := newAgentPool(live.ID, live, lifecycle.Record{}), lifecycle.MarkOn(kinds.AgentPool, live)
		// One with this Cluster's mark stands for the pool even if we may not take it: that is a conflict, and no reason to
		// make another.
		ours := mark.Cluster() == p.Key.String() && (len(p.agentPools) == 0 || p.mayRecover() || p.hasOwnClaim(live))
		switch {
		case isTagged && (ours || anyOwner):
			found.ours, tagged = ours, append(tagged, found)
		case isNamesake && (anyOwner || mark == "" && p.mayRecover() && p.trackedCluster().Record.Origin == lifecycle.Inherited):
			namesakes = append(namesakes, found)
		}
	}
	slices.SortFunc(tagged, func(a, b *agentPool) int { return cmp.Compare(a.key, b.key) })
	if len(tagged) > 0 || len(p.agentPools) > 0 {
		return tagged
	}
	return namesakes
}

// ownClaims adds the mark of the agent pool that the cluster has just been created with, which a move or an upgrade of
// the provider may have left with another claim than the pool's.
func (p *pool) ownClaims() []lifecycle.Mark {
	claims := p.owner.ownClaims()
	for key := range p.inlineProfiles() {
		if live := p.cluster.Children[key]; p.creating && live != nil {
			if mark := lifecycle.MarkOn(kinds.AgentPool, live); mark.Cluster() == p.Key.String() {
				claims = append(claims, mark)
			}
		}
	}
	return claims
}

func (p *pool) hasOwnClaim(live *kinds.Live) bool {
	return lifecycle.MarkOn(kinds.AgentPool, live).AmongClaims(p.ownClaims())
}

// inlineProfiles returns, by canonical ID, the settings of this pool's agent pool if the cluster's last write has created it.
func (p *pool) inlineProfiles() map[string]resource.Settings {
	inline := map[string]resource.Settings{}
	profiles, _ := p.trackedCluster().Spec["/"+kinds.AgentPool.ShownIn].([]any)
	for _, profile := range profiles {
		fields, _ := profile.(map[string]any)
		name, _ := fields["name"].(string)
		if settings := resource.Flatten(fields); settings[poolTagPath] == p.Name() && p.trackedCluster().Record.Manages() {
			inline[resource.Canonical(p.AgentPoolID(name))] = settings.Without("/name")
		}
	}
	return inline
}

// agentPool returns nil if the pool has none of that name.
func (p *pool) agentPool(name string) *agentPool {
	if i := slices.IndexFunc(p.agentPools, func(m *agentPool) bool { return m.Name == name }); i >= 0 {
		return p.agentPools[i]
	}
	return nil
}

// livePool returns what rendering an agent pool takes from Azure. m is nil for a first creation.
func (p *pool) livePool(m *agentPool) render.LivePool {
	status := clusterStatus(p.cluster)
	live := render.LivePool{ControlPlaneVersion: p.ControlPlane.Status.Version, UpgradesItself: upgradesItself(status)}
	live.LongTerm = p.cluster != nil && hasLongTermSupport(p.cluster)
	live.NodeSubnetID, live.PodSubnetID = render.SystemSubnets(status)
	if m != nil {
		live.AgentPoolState, live.Version, live.KeepsSize = m.AgentPoolState, m.version, p.keepsSize(m)
		if size, known := m.Size(); known {
			live.Size = &size
		}
	}
	return live
}

// keepsSize is true if an agent pool's count is as declared, or else has drifted and is only to be reported.
func (p *pool) keepsSize(m *agentPool) bool {
	if p.management.Drift != infrav1.DriftReport || m.tracked == nil {
		return false
	}
	applied, known := render.CountIn(orEmpty(m.tracked.Record.Applied).Declared)
	return known && applied == p.Replicas()
}

// inService is also false for an agent pool that has failed and left no Node.
func (p *pool) inService(m *agentPool) bool {
	return m.created() && (m.live.State() != kinds.Failed || p.Nodes.Problem != "" || m.nodes.Count > 0)
}

// followsNodes is true if the manifests leave an agent pool's size to AKS, or to a scaler of the user's. m is nil for one that is yet to be created.
func (p *pool) followsNodes(m *agentPool) bool {
	if m = cmp.Or(m, &agentPool{}); m.autoscaled == nil {
		m.autoscaled = new(p.Autoscaled(p.Pool, m.AgentPoolState))
	}
	return p.observed() || p.ScaledByUser || *m.autoscaled
}

// followsAnnotation is on a MachinePool whose annotation replicas-managed-by is ours to remove.
const followsAnnotation = "aks.infrastructure.cluster.x-k8s.io/set-replicas-managed-by"

// scaledByUser is true if the MachinePool says that something else manages its replicas, and it was not we who said so.
func (p *pool) scaledByUser() bool {
	if p.MachinePool == nil || !annotations.ReplicasManagedByExternalAutoscaler(p.MachinePool) {
		return false
	}
	// CAPZ and v0.1.0, whose records have no claim, set the same annotation with nothing to show for it.
	unmarked := p.Infra.Spec.Scaling != nil || slices.ContainsFunc(p.agentPools, func(m *agentPool) bool {
		return m.tracked != nil && m.tracked.Record.Claim == "" && (m.AutoscalerOn() || m.tracked.Record.Observed)
	})
	ours := unmarked || metav1.HasAnnotation(p.MachinePool.ObjectMeta, followsAnnotation)
	return !ours || p.MachinePool.Annotations[clusterv1.ReplicasManagedByAnnotation] != "true"
}

// wantedNodes is how many Ready Nodes an agent pool should have. underAKS stands where AKS owns the count.
func (p *pool) wantedNodes(m *agentPool, underAKS int) int {
	switch size, known := m.Size(); {
	case m.Stopped():
		return 0
	case p.followsNodes(m):
		return underAKS
	case known && p.keepsSize(m):
		return size
	}
	return p.Replicas()
}

// isOff is true of an agent pool that is stopped, or on its way there or back.
func (p *pool) isOff(m *agentPool) bool {
	state := m.live.State()
	return p.Stopped() || m.Stopped() || state == stopping || state == starting
}

// up is true of an agent pool that can take another's Pods. m may be nil.
func (p *pool) up(m *agentPool) bool {
	if m == nil || !m.settled() || p.Nodes.Problem != "" {
		return false
	}
	size, _ := m.Size()
	return m.nodes.Ready == len(m.nodes.ProviderIDs) && m.nodes.Ready >= p.wantedNodes(m, size)
}
