package plan

// dropNodeRefs has Cluster API forget the pool's Nodes once they have all gone, which it does by itself only at zero replicas.
// It remembers them by name, and Azure may use a name again, so it would delete a new Node that we have yet to list. Under a
// ClusterClass it would also fail to read those Nodes, and so pass on no edit, not even the one that brings them back.
func (p *pool) dropNodeRefs() {
	before := p.MachinePool
	if before == nil || before.DeletionTimestamp != nil || len(before.Status.NodeRefs) == 0 || !p.clusterStays() {
		return
	}
	if p.stopped || p.emptied && p.Replicas() > 0 {
		after := before.DeepCopy()
		after.Status.NodeRefs = nil
		p.Patches = append(p.Patches, Patch{Before: before, After: after, Status: true})
	}
}
