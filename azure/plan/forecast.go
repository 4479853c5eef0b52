package plan

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Forecast says where an edit of a cluster's manifests ends up, once every step that a plan would take has been taken.
// It is for capaks plan, which cannot read Azure: what is not known is taken to be as the earlier manifests declared it.
type Forecast struct {
	Before render.Manifests
	// Records is nil if the management cluster is not known.
	Records Records
	// Now is the moment at which schedules and times are judged.
	Now time.Time
}

// Declared is a resource, and the object that declares it.
type Declared struct {
	resource.Resource
	// Key is its canonical ID.
	Key   string
	Owner Ref
	// Unneeded is true of what is never created, as all that it would be attached to is someone else's.
	Unneeded bool
	// Pool and Running, its version before the edit, are set for an agent pool.
	Pool    *render.Pool
	Running string
}

// Declaration is a cluster's resources, parents first.
type Declaration []*Declared

// Find returns the resource with a canonical ID, or nil.
func (d Declaration) Find(key string) *Declared {
	if i := slices.IndexFunc(d, func(r *Declared) bool { return r.Key == key }); i >= 0 {
		return d[i]
	}
	return nil
}

// with adds an owner's resources, less those that an earlier owner has.
func (d Declaration) with(owner Object, resources []resource.Resource) Declaration {
	for _, r := range resources {
		if key := resource.Canonical(r.ID); d.Find(key) == nil {
			d = append(d, &Declared{Resource: r, Key: key, Owner: RefTo(owner)})
		}
	}
	return d
}

// Declare renders a cluster that has its Cluster, and its network if it is to have one.
func (f Forecast) Declare(m render.Manifests) (Declaration, error) {
	return f.DeclareWith(m, m.Pools)
}

// DeclareWith is Declare for a caller that needs only some of the cluster's pools.
func (f Forecast) DeclareWith(m render.Manifests, pools []render.Pool) (all Declaration, err error) {
	if m.Network != nil {
		all = all.with(m.Network, render.AzureCluster(m))
	}
	if m.ControlPlane != nil {
		resources, err := render.ControlPlane(m, f.liveCluster(m))
		if err != nil {
			return nil, err
		}
		all = all.with(m.ControlPlane, resources)
	}
	for _, s := range f.sets(m, all) {
		for _, r := range all {
			if r.Owner == RefTo(s.After) && len(r.For) > 0 {
				c, claimErr := s.claimOf(r.Key)
				r.Unneeded, err = c.unneeded, errors.Join(err, claimErr)
			}
		}
	}
	for i := 0; m.ControlPlane != nil && i < len(pools); i++ {
		r, poolErr := f.DeclarePool(m, pools[i])
		all, err = append(all, r), cmp.Or(err, poolErr)
	}
	return all, err
}

// DeclarePool renders one of a cluster's pools.
func (f Forecast) DeclarePool(m render.Manifests, pool render.Pool) (*Declared, error) {
	pool.Power = m.PoolPower(pool, f.Now)
	if earlier := f.earlierPool(pool); earlier != nil && pool.MachinePool != nil && f.keepsSize(m, earlier, pool) {
		pool.MachinePool = pool.MachinePool.DeepCopy()
		pool.MachinePool.Spec.Replicas = new(int32(f.sizeOf(earlier)))
	}
	live := f.livePool(m, pool)
	r, err := render.AgentPool(m, pool, live)
	return &Declared{Resource: r, Key: resource.Canonical(r.ID), Owner: RefTo(pool.Infra), Pool: &pool, Running: live.Version}, err
}

// keepsSize is true of a pool that drops replicas, and of one that takes its size back from the autoscaler.
func (f Forecast) keepsSize(m render.Manifests, earlier *render.Pool, pool render.Pool) bool {
	autoscaled := earlier.Infra.Spec.Scaling != nil
	if applied := f.appliedTo(earlier); applied != nil {
		autoscaled = render.AgentPoolState{Live: applied}.AutoscalerOn()
	}
	return pool.MachinePool.Spec.Replicas == nil || autoscaled && pool.Infra.Spec.Scaling == nil && !topologySetsReplicas(m.Cluster, pool.MachinePool)
}

// sizeOf returns a pool's size before the edit.
func (f Forecast) sizeOf(earlier *render.Pool) int {
	if size, known := render.CountIn(f.appliedTo(earlier)); known {
		return size
	}
	return earlier.Replicas()
}

// sets returns the network's and the control plane's resources as a plan would see them. A resource is taken to be
// ours, or missing, unless its record says otherwise.
func (f Forecast) sets(m render.Manifests, all Declaration) []*set {
	p := &pass{Snapshot: Snapshot{Manifests: m, Tracked: map[Ref]map[string]*lifecycle.Tracked{}}}
	p.Key = types.NamespacedName{Namespace: m.Cluster.Namespace, Name: m.Cluster.Name}
	p.assume = func(id string) *kinds.Live {
		if t := f.Records[resource.Canonical(id)]; t != nil && !t.Record.Manages() {
			return &kinds.Live{ID: id}
		}
		return nil
	}
	var owners []Object
	if m.Network != nil {
		owners = append(owners, m.Network)
	}
	if m.ControlPlane != nil {
		owners = append(owners, m.ControlPlane)
	}
	var sets []*set
	for _, object := range owners {
		o := p.newOwner(&Update{Before: object, After: object})
		var declared []resource.Resource
		for _, r := range all {
			if r.Owner != RefTo(object) {
				continue
			}
			if declared = append(declared, r.Resource); f.Records[r.Key] != nil {
				o.tracked[r.Key] = f.Records[r.Key]
			}
		}
		sets = append(sets, o.newSet(declared))
	}
	return sets
}

// OwnsTags returns, by the canonical ID of each resource whose tags list others, the canonical IDs of those.
func (f Forecast) OwnsTags(m render.Manifests, all Declaration) map[string][]string {
	ownsTags := map[string][]string{}
	if len(all) == 0 {
		return ownsTags
	}
	for _, s := range f.sets(m, all) {
		l := s.planOwnsTags()
		ownsTags[l.carrier] = l.entries
	}
	return ownsTags
}

// IsForeign reports whether a resource is known to be someone else's.
func (f Forecast) IsForeign(r *Declared) bool {
	return f.Records[r.Key] != nil && !f.Records[r.Key].Record.Ours()
}

// IsOurs reports whether a resource is known to be ours, even if it is only observed for now.
func (f Forecast) IsOurs(r *Declared) bool {
	return f.Records[r.Key] != nil && f.Records[r.Key].Record.Ours()
}

// Settings returns what is sent for a resource of ours before and after the edit.
func (f Forecast) Settings(before, after *Declared) (from, to resource.Settings) {
	var live resource.Settings
	if t := f.Records[before.Key]; t != nil && t.Result == lifecycle.Done && t.Record.Attempt == nil {
		live = orEmpty(lastRead(t)).Settings
	}
	return lifecycle.Preview(before.Resource, after.Resource, f.originOf(before), f.applied(before.Owner, before.Key), live)
}

// originOf returns how a resource that was declared before came to be ours.
func (f Forecast) originOf(before *Declared) lifecycle.Origin {
	if t := f.Records[before.Key]; t != nil {
		return t.Record.Origin
	}
	if before.IfForeign == resource.Adopt {
		return lifecycle.Adopted
	}
	return lifecycle.Created
}

// Corrections returns the drift in a resource that the edit has put back, by ending spec.management.drift Report.
func (f Forecast) Corrections(r *Declared, after render.Manifests) (corrections []infrav1.Drift) {
	was, reported := DriftOf(f.Before, r.Owner)
	if is, _ := DriftOf(after, r.Owner); was != infrav1.DriftReport || is == infrav1.DriftReport {
		return nil
	}
	for _, drift := range reported {
		if resource.Canonical(drift.Resource) == r.Key {
			corrections = append(corrections, drift)
		}
	}
	return corrections
}

// DriftOf returns an object's policy for drift, and the drift that it reports.
func DriftOf(m render.Manifests, owner Ref) (infrav1.DriftPolicy, []infrav1.Drift) {
	switch pool := m.PoolNamed(owner.Name); {
	case owner.Kind == infrav1.AzureClusterKind && m.Network != nil:
		return m.Network.Spec.Management.Drift, m.Network.Status.Drift
	case owner.Kind == infrav1.AzureManagedControlPlaneKind && m.ControlPlane != nil:
		return m.ControlPlane.Spec.Management.Drift, m.ControlPlane.Status.Drift
	case owner.Kind == infrav1.AzureManagedMachinePoolKind && m.ControlPlane != nil && pool != nil:
		return m.PoolManagement(*pool).Drift, pool.Infra.Status.Drift
	}
	return "", nil
}

func (f Forecast) cluster() *kinds.Live {
	if f.Before.Cluster == nil || f.Before.ControlPlane == nil {
		return nil
	}
	return lastRead(f.Records[resource.Canonical(f.Before.ClusterID())])
}

// Version returns the control plane's version before the edit.
func (f Forecast) Version() string {
	switch cp := f.Before.ControlPlane; {
	case cp == nil:
		return ""
	case f.IsBehind(RefTo(cp)) && lastVersion(cp) != "":
		return lastVersion(cp)
	default:
		return render.Newest(cp.Spec.Version, cp.Status.Version)
	}
}

// keepsCluster reports whether the earlier manifests have the same AKS cluster, in the same object and mode.
func (f Forecast) keepsCluster(m render.Manifests) bool {
	was, is := f.Before.ControlPlane, m.ControlPlane
	return f.Before.Cluster != nil && was != nil && was.Name == is.Name && was.Spec.Management.Mode == is.Spec.Management.Mode && f.Before.ClusterID() == m.ClusterID()
}

func (f Forecast) liveCluster(m render.Manifests) render.LiveCluster {
	earlier := orEmpty(f.Before.ControlPlane)
	live := liveCluster(&earlier, f.cluster())
	live.Exists = live.Exists || f.Records == nil && f.keepsCluster(m)
	live.Version, live.ReachedVersion, live.Flux = f.Version(), f.Version(), f.liveFlux()
	kubelet := m.ControlPlane.Spec.KubeletUserAssignedIdentity
	if live.KubeletPrincipalID = "(the principal of " + cmp.Or(kubelet, "the kubelet's identity") + ")"; earlier.Status.KubeletIdentity != nil && earlier.Spec.KubeletUserAssignedIdentity == kubelet {
		live.KubeletPrincipalID = earlier.Status.KubeletIdentity.PrincipalID
	}
	switch id := m.UserAssignedIdentityID(); {
	case m.ControlPlane.Spec.ServicePrincipalProfile != nil:
		live.PrincipalID = ""
	case earlier.Status.Identity != nil && f.Before.UserAssignedIdentityID() == id:
		live.PrincipalID = earlier.Status.Identity.PrincipalID
	default:
		// Azure chooses an identity's principal, so one that is yet to be seen goes by the identity's name.
		live.PrincipalID = "(the principal of " + cmp.Or(id, "the cluster's identity") + ")"
	}
	live.Karpenter = render.LiveKarpenter{
		PrincipalID: render.UnknownKarpenterPrincipal, NodeSubnetID: live.NodeSubnetID,
		NodeResourceGroup: cmp.Or(earlier.Status.NodeResourceGroupName, m.NodeResourceGroup()),
		KubeletIdentityID: cmp.Or(m.ControlPlane.Spec.KubeletUserAssignedIdentity, orEmpty(earlier.Status.KubeletIdentity).ResourceID),
	}
	if identity := lastRead(f.Records[resource.Canonical(m.IdentityID(render.KarpenterIdentity))]); identity != nil {
		live.Karpenter.PrincipalID = cmp.Or(identity.Text("principalId"), live.Karpenter.PrincipalID)
	}
	live.IssuerURL = orEmpty(orEmpty(clusterStatus(f.cluster()).OidcIssuerProfile).IssuerURL)
	live.Grants.Identities = map[string]string{}
	for _, identity := range earlier.Status.WorkloadIdentities {
		live.Grants.Identities[identity.Name] = identity.PrincipalID
	}
	return m.WithExpectedGrants(live)
}

// earlierPool returns a pool as it was before the edit, also under another object's name, or nil.
func (f Forecast) earlierPool(pool render.Pool) *render.Pool {
	return cmp.Or(f.Before.PoolNamed(pool.Infra.Name), livePoolNamed(f.Before, pool.Name()))
}

func (f Forecast) livePool(m render.Manifests, pool render.Pool) render.LivePool {
	live := render.LivePool{ControlPlaneVersion: render.Newest(f.Version(), m.ControlPlane.Spec.Version), UpgradesItself: m.UpgradesItself()}
	earlier := f.earlierPool(pool)
	if earlier == nil {
		return live
	}
	status := earlier.Infra.Status
	live.Version = render.Newest(earlier.Version(), status.Version)
	if live.Version == "" || render.Newer(live.Version, f.Version()) && f.Version() != "" || f.IsBehind(RefTo(earlier.Infra)) {
		live.Version = cmp.Or(render.Newest(status.Version), f.Version())
	}
	live.AgentPoolState = render.AgentPoolState{Name: status.Name, Sent: resource.Settings{"/osType": earlier.Infra.Spec.OSType}}
	for _, agentPool := range earlier.AgentPools {
		if agentPool.Name == status.Name {
			live.AgentPoolState = agentPool
		}
	}
	size := pool.Replicas()
	if pool.Stopped() {
		size = f.sizeOf(earlier)
	}
	live.AgentPoolState.Live = resource.Settings{"/count": int64(size)}
	return live
}
