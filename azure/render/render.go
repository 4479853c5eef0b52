// Package render turns a cluster's manifests into the Azure resources that they declare. It is pure: no client, no
// clock, no randomness. It renders any input without panicking; whether the input is sound is for rules to say.
package render

import (
	"cmp"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Manifests are the objects of one cluster. Any of them may be missing, as they can be applied in any order, but
// rendering needs Cluster and the object that is rendered.
type Manifests struct {
	Cluster      *clusterv1.Cluster
	ControlPlane *infrav1.AzureManagedControlPlane
	Pools        []Pool
	// Network is the Cluster's infrastructure, if that is an AzureCluster.
	Network *infrav1.AzureCluster

	// DefaultSubscriptionID stands in where the manifests name no subscription.
	DefaultSubscriptionID string
}

// Pool is the pair of objects that declares an agent pool.
type Pool struct {
	MachinePool *clusterv1.MachinePool
	Infra       *infrav1.AzureManagedMachinePool
	// AgentPools are the agent pools that stand for it, where they are known. There are several during a replacement.
	AgentPools []AgentPoolState
}

// All renders everything as for a first creation, parents first.
func All(m Manifests) ([]resource.Resource, error) {
	var resources []resource.Resource
	if m.Network != nil {
		resources = AzureCluster(m)
	}
	if m.ControlPlane == nil {
		return resources, nil
	}
	cluster, err := ControlPlane(m, LiveCluster{Karpenter: m.expectedKarpenter()})
	if err != nil {
		return nil, err
	}
	resources = distinct(append(resources, cluster...))
	for _, pool := range m.Pools {
		agentPool, err := AgentPool(m, pool, LivePool{ControlPlaneVersion: m.ControlPlane.Spec.Version})
		if err != nil {
			return nil, err
		}
		resources = append(resources, agentPool)
	}
	return resources, nil
}

// holder is the object of ours through which a resource is held.
type holder struct {
	kind string
	metav1.Object
}

func (m Manifests) controlPlaneHolder() holder {
	return holder{infrav1.AzureManagedControlPlaneKind, m.ControlPlane}
}

func (h holder) meta(id string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: h.GetNamespace(), Name: resource.ObjectName(h.kind, h.GetName(), id)}
}

// tags returns the user's tags, later ones winning, and the proof of ownership.
func (m Manifests) tags(declared ...map[string]string) map[string]string {
	tags := map[string]string{}
	for _, layer := range declared {
		maps.Copy(tags, layer)
	}
	maps.Copy(tags, resource.OwnershipTags(m.Cluster.Namespace, m.Cluster.Name))
	return tags
}

// distinct drops later resources with the ID of an earlier one.
func distinct(resources []resource.Resource) []resource.Resource {
	seen := map[string]bool{}
	return slices.DeleteFunc(resources, func(r resource.Resource) bool {
		key := resource.Canonical(r.ID)
		duplicate := seen[key]
		seen[key] = true
		return duplicate
	})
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
