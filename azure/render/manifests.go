package render

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

// Manifests are the objects of one cluster. Any of them may be missing, as they can be applied in any order, but
// rendering needs Cluster and the object that is rendered.
type Manifests struct {
	Cluster      *clusterv1.Cluster
	ControlPlane *infrav1.AzureManagedControlPlane
	Pools        []Pool
	// Network is the Cluster's infrastructure, if that is an AzureCluster.
	Network *infrav1.AzureCluster
	// Rollouts are those that hold the Cluster's changes back, as RolloutsOf returns them.
	Rollouts []*infrav1.AzureRollout

	// DefaultSubscriptionID stands in where the manifests name no subscription.
	DefaultSubscriptionID string
	// JudgedAt is the moment at which they are judged. Without one, nothing is said of the ends of support or of a forced upgrade.
	JudgedAt time.Time
}

// Today is the day on which the manifests are judged, if there is one.
func (m Manifests) Today() support.Day {
	if m.JudgedAt.IsZero() {
		return ""
	}
	return support.DayOf(m.JudgedAt)
}

// Pool is the pair of objects that declares an agent pool.
type Pool struct {
	MachinePool *clusterv1.MachinePool
	Infra       *infrav1.AzureManagedMachinePool
	// AgentPools are the agent pools that stand for it, where they are known. There are several during a replacement.
	AgentPools []AgentPoolState
	// ScaledByUser is set if a scaler of the user's owns its size in Azure.
	ScaledByUser bool
	// Power is what its power state asks for at some moment, once Manifests.At has set it.
	Power Power
}

// Name is the pool's declared name in Azure. Under a ClusterClass the object's own name is random, and too long.
func (p Pool) Name() string {
	inTopology := strings.ReplaceAll(p.Infra.Labels[clusterv1.ClusterTopologyMachinePoolNameLabel], "-", "")
	return cmp.Or(p.Infra.Spec.Name, inTopology, p.Infra.Name)
}

// Replicas is the declared number of nodes.
func (p Pool) Replicas() int {
	if p.MachinePool == nil {
		return 1
	}
	return int(ptr.Deref(p.MachinePool.Spec.Replicas, 1))
}

// Version is the declared Kubernetes version, if any.
func (p Pool) Version() string {
	if p.MachinePool == nil {
		return ""
	}
	return p.MachinePool.Spec.Template.Spec.Version
}

// Zones are the declared availability zones.
func (p Pool) Zones() []string {
	if len(p.Infra.Spec.AvailabilityZones) > 0 || p.MachinePool == nil {
		return p.Infra.Spec.AvailabilityZones
	}
	return p.MachinePool.Spec.FailureDomains
}

// Stopped reports whether the pool is declared to be stopped.
func (p Pool) Stopped() bool {
	return p.powerCode() == infrav1.PowerStopped
}

func (p Pool) powerCode() string {
	return cmp.Or(p.Power.Code, ptr.Deref(p.Infra.Spec.PowerState, infrav1.PoolPowerState{}).Code)
}

// PoolNamed returns the pool whose AzureManagedMachinePool has a name, or nil.
func (m Manifests) PoolNamed(name string) *Pool {
	if i := slices.IndexFunc(m.Pools, func(pool Pool) bool { return pool.Infra.Name == name }); i >= 0 {
		return &m.Pools[i]
	}
	return nil
}

// HasSystemPool reports whether the manifests declare a System pool.
func (m Manifests) HasSystemPool() bool {
	return slices.ContainsFunc(m.Pools, func(pool Pool) bool { return pool.Infra.Spec.Mode == infrav1.PoolModeSystem })
}

// firstSystemPool returns the pool that the cluster is created with.
func (m Manifests) firstSystemPool() (Pool, bool) {
	candidates := slices.DeleteFunc(slices.Clone(m.Pools), func(pool Pool) bool {
		return pool.MachinePool == nil || pool.Infra == nil || pool.Infra.Spec.Mode != infrav1.PoolModeSystem ||
			pool.Infra.DeletionTimestamp != nil
	})
	if len(candidates) == 0 {
		return Pool{}, false
	}
	return slices.MinFunc(candidates, func(a, b Pool) int { return cmp.Compare(a.Name(), b.Name()) }), true
}

// PoolManagement says how far the provider may go with a pool.
func (m Manifests) PoolManagement(pool Pool) infrav1.Management {
	cluster, own := m.ControlPlane.Spec.Management, pool.Infra.Spec.Management
	management := infrav1.Management{Mode: cmp.Or(own.Mode, cluster.EffectiveMode()), OnDelete: own.OnDelete, Drift: cmp.Or(own.Drift, cluster.Drift)}
	switch {
	case own.OnDelete != "":
	case cluster.OnDelete == infrav1.OnDeleteHold, cluster.Mode == infrav1.ModeObserve:
		management.OnDelete = cluster.OnDelete
	// What a control plane says of a cluster of our making is not said of a pool that was adopted by itself.
	case management.Mode != infrav1.ModeAdopt, cluster.Mode == infrav1.ModeAdopt:
		management.OnDelete = cluster.EffectiveOnDelete()
	}
	return management
}
