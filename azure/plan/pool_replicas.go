package plan

import (
	"k8s.io/apimachinery/pkg/api/equality"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/annotations"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// restoreReplicas keeps a pool's size when its manifest drops replicas, for which Cluster API fills in 1.
func (p *pool) restoreReplicas(serving *agentPool) {
	if p.MachinePool.Spec.Replicas != nil || serving == nil || !serving.created() {
		return
	}
	size, known := serving.Size()
	if serving.tracked != nil {
		declared, ok := render.CountIn(orEmpty(serving.tracked.Record.Applied).Declared)
		if !ok && serving.tracked.Record.Operations[deleteMachinesOperation].State != "" {
			declared, ok = render.CountIn(serving.Sent) // The pool is yet to get back a VM that we have deleted.
		}
		if ok {
			size, known = declared, true
		}
	}
	if known && size != p.Replicas() {
		after := p.MachinePool.DeepCopy()
		after.Spec.Replicas = new(int32(size))
		p.Patches, p.MachinePool = append(p.Patches, Patch{Before: p.MachinePool, After: after, Locked: true}), after
	}
}

// autoscalerHandsBack is true when the MachinePool's replicas are about to become the user's again.
func (p *pool) autoscalerHandsBack(next replacement) bool {
	serving := p.agentPool(next.Serving)
	if serving == nil {
		return false
	}
	// The annotation can have gone in the same commit. A predecessor's autoscaler stays on to the end.
	followed := annotations.ReplicasManagedByExternalAutoscaler(p.MachinePool) || serving.AutoscalerOn() && next.Serving == next.Target && awaitsAutoscalerOff(serving)
	return followed && !p.followsNodes(serving) && p.clusterOperation() == ""
}

// awaitsAutoscalerOff is true while the manifests have dropped the autoscaler, and no write has said so yet. An
// autoscaler that someone has turned on against the manifests hands nothing back.
func awaitsAutoscalerOff(m *agentPool) bool {
	return m.Sent == nil || render.AgentPoolState{Live: m.Sent}.AutoscalerOn()
}

// keepReplicas makes the MachinePool's replicas follow the Nodes while AKS owns the count. When that ends they start
// from Azure's count, and not from what a manifest last said.
func (p *pool) keepReplicas(next replacement) {
	serving, before := p.agentPool(next.Serving), p.MachinePool
	handsBack := p.autoscalerHandsBack(next)
	aksCounts := serving != nil && (serving.Sent == nil || p.ScaledByUser || serving.AutoscalerOn() || serving.VirtualMachines())
	if !handsBack && (!aksCounts || !p.followsNodes(serving)) {
		p.restoreReplicas(serving)
		return
	}
	after := before.DeepCopy()
	size, known := serving.Size()
	known = known && aksCounts && p.inService(serving)
	if handsBack {
		delete(after.Annotations, clusterv1.ReplicasManagedByAnnotation)
		delete(after.Annotations, followsAnnotation)
	} else {
		if !p.ScaledByUser {
			annotations.AddAnnotations(after, map[string]string{clusterv1.ReplicasManagedByAnnotation: "true", followsAnnotation: "true"})
		}
		if running := len(serving.nodes.ProviderIDs); p.Nodes.Problem == "" && !p.ScaledByUser {
			known = known && running >= min(size, serving.Fewest()) // Fewer means that Nodes have yet to register.
			size = running
		}
		// A pool that is being drained comes back at the size that it had.
		known = known && serving.tracked != nil && serving.sound() && (next.Stage != retiring || next.Serving == next.Target)
	}
	if known && !topologySetsReplicas(p.Cluster, before) {
		after.Spec.Replicas = new(int32(size))
	}
	if !equality.Semantic.DeepEqual(before, after) {
		p.Patches, p.MachinePool = append(p.Patches, Patch{Before: before, After: after, Locked: true}), after
	}
}

// topologySetsReplicas is true where the topology controller would undo each write to a MachinePool's replicas.
func topologySetsReplicas(cluster *clusterv1.Cluster, pool *clusterv1.MachinePool) bool {
	entry, _ := render.PoolInTopology(cluster, pool.Labels[clusterv1.ClusterTopologyMachinePoolNameLabel])
	return entry != nil && entry.Replicas != nil
}
