package render

import (
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/labels"
)

// TopologyPools returns the pools that the Cluster's topology has generated and still has.
func (m Manifests) TopologyPools() []Pool {
	return slices.DeleteFunc(slices.Clone(m.Pools), func(pool Pool) bool {
		return pool.MachinePool == nil || pool.MachinePool.DeletionTimestamp != nil || !labels.IsTopologyOwned(pool.MachinePool)
	})
}

// TopologyEntry is PoolInTopology for one of the cluster's pools. It returns nil for one that no topology has generated.
func (m Manifests) TopologyEntry(pool Pool) (entry *clusterv1.MachinePoolTopology, deferred bool) {
	if m.Cluster == nil || pool.MachinePool == nil || !labels.IsTopologyOwned(pool.MachinePool) {
		return nil, false
	}
	return PoolInTopology(m.Cluster, pool.MachinePool.Labels[clusterv1.ClusterTopologyMachinePoolNameLabel])
}

// PoolInTopology returns the pool that a Cluster's topology declares under a name, or nil. deferred is set if an annotation
// there has Cluster API put off the pool's upgrade.
func PoolInTopology(cluster *clusterv1.Cluster, name string) (entry *clusterv1.MachinePoolTopology, deferred bool) {
	for i, declared := range cluster.Spec.Topology.Workers.MachinePools {
		_, defersTheRest := declared.Metadata.Annotations[clusterv1.ClusterTopologyHoldUpgradeSequenceAnnotation]
		_, defersItself := declared.Metadata.Annotations[clusterv1.ClusterTopologyDeferUpgradeAnnotation]
		if deferred = deferred || defersTheRest; declared.Name == name {
			return &cluster.Spec.Topology.Workers.MachinePools[i], deferred || defersItself
		}
	}
	return nil, false
}
