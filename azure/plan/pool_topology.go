package plan

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/labels"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// keepTopologyGoing changes a MachinePool that a topology has generated, where it would otherwise keep Cluster API from
// carrying out any further edit of that topology.
func (p *pool) keepTopologyGoing(result Result) {
	before := p.MachinePool
	if before == nil || !labels.IsTopologyOwned(before) || !p.clusterStays() {
		return
	}
	after, running := before.DeepCopy(), p.Infra.Status.Version
	if serving := p.agentPool(p.Infra.Status.Name); serving != nil && render.Newer(serving.version, running) {
		running = "v" + serving.version
	}
	p.begun[p.Infra.Name] = running
	entry, _ := p.TopologyEntry(p.Pool)
	switch {
	case before.DeletionTimestamp != nil:
		// Cluster API has deleted its bootstrap config, and fails on that for as long as the MachinePool is there. Our own
		// object goes on holding the agent pool, and hands it over if the topology declares the pool again.
		after.Finalizers = slices.DeleteFunc(after.Finalizers, func(name string) bool {
			return name == clusterv1.MachinePoolFinalizer || name == metav1.FinalizerDeleteDependents
		})
		if p.Infra.DeletionTimestamp == nil || !result.isInTrouble() || len(after.Finalizers) == len(before.Finalizers) {
			return
		}
	case render.Newer(running, p.Version()) && !render.Newer(running, p.Cluster.Spec.Topology.Version):
		// AKS upgrades the pool along with the control plane, and Cluster API would wait for the Nodes to go back.
		after.Spec.Template.Spec.Version = running
	case hasWindowOrRollout(p.Manifests) && p.awaitsTopology() && entry.Replicas != nil && int(*entry.Replicas) != p.Replicas():
		// Cluster API would not scale the pool until it has been upgraded, which may be days away.
		after.Spec.Replicas = new(*entry.Replicas)
	default:
		return
	}
	p.Patches, p.MachinePool = append(p.Patches, Patch{Before: before, After: after, Locked: true}), after
}
