package plan

import clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

// dropNodeRefs has Cluster API forget the pool's Nodes once they have all gone, which it does by itself only at zero replicas.
// It remembers them by name, and Azure may use a name again, so it would delete a new Node that we have yet to list. Under a
// ClusterClass it would also fail to read those Nodes, and so pass on no edit, not even the one that brings them back.
func (p *pool) dropNodeRefs() {
	before := p.MachinePool
	if before == nil || before.DeletionTimestamp != nil || len(before.Status.NodeRefs) == 0 || !p.clusterStays() {
		return
	}
	if p.stopped || p.emptied && p.Replicas() > 0 {
		// Cluster API builds the rest of the status anew. With the old counts left in it, it would put the names back while the
		// cluster is still stopping.
		after := before.DeepCopy()
		after.Status = clusterv1.MachinePoolStatus{}
		p.Patches = append(p.Patches, Patch{Before: before, After: after, Status: true})
	}
}
