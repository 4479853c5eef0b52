package controllers

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/annotations"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/controllers/replacement"
)

// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=machinepools,verbs=patch

// followsNodes is true if the manifests leave a member's size to AKS. m is nil for one that is yet to be created.
func (p *poolPass) followsNodes(m *member) bool {
	if m == nil {
		return p.observed() || p.m.Autoscaled(p.pool, render.Member{})
	}
	return p.observed() || p.m.Autoscaled(p.pool, m.Member)
}

// autoscalerHandsBack is true when the MachinePool's replicas are about to become the user's again.
func (p *poolPass) autoscalerHandsBack(plan replacement.Plan) bool {
	serving := p.member(plan.Serving)
	if serving == nil {
		return false
	}
	// The annotation can have gone in the same commit. A predecessor's autoscaler stays on to the end.
	followed := annotations.ReplicasManagedByExternalAutoscaler(p.pool.MachinePool) || serving.AutoscalerOn() && plan.Serving == plan.Target
	return followed && !p.followsNodes(serving) && p.clusterOperation() == ""
}

// keepReplicas makes the MachinePool's replicas follow the Nodes while AKS owns the count. When that ends they start
// from Azure's count, and not from what a manifest last said.
func (p *poolPass) keepReplicas(ctx context.Context, plan replacement.Plan) error {
	serving, before := p.member(plan.Serving), p.pool.MachinePool
	if serving == nil {
		return nil
	}
	after := before.DeepCopy()
	size, known := serving.Size()
	known = known && p.inService(serving) && !serving.Stopped()
	switch aksCounts := serving.Sent == nil || serving.AutoscalerOn(); {
	case p.autoscalerHandsBack(plan):
		delete(after.Annotations, clusterv1.ReplicasManagedByAnnotation)
		known = known && aksCounts
	case aksCounts && p.followsNodes(serving):
		if !annotations.ReplicasManagedByExternalAutoscaler(before) {
			metav1.SetMetaDataAnnotation(&after.ObjectMeta, clusterv1.ReplicasManagedByAnnotation, "true")
		}
		if ids, _ := serving.running(); p.nodesErr == nil {
			known = known && len(ids) >= min(size, serving.Fewest()) // Fewer means that Nodes have yet to register.
			size = len(ids)
		}
		// A pool that is being drained or has been lost comes back at the size that it had.
		known = known && serving.held != nil && serving.state != provisioningFailed && p.seen.drift(serving.held) == "" &&
			(plan.Step != replacement.Retiring || plan.Serving == plan.Target)
	default:
		return nil
	}
	if known && !topologySetsReplicas(p.m.Cluster, before) {
		after.Spec.Replicas = new(int32(size))
	}
	if equality.Semantic.DeepEqual(before, after) {
		return nil
	}
	if err := p.client.Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return err
	}
	p.pool.MachinePool = after
	return nil
}

// wantedNodes is how many Ready Nodes a member should have. underAKS stands where AKS owns the count.
func (p *poolPass) wantedNodes(m *member, underAKS int) int {
	switch {
	case m.Stopped():
		return 0
	case p.followsNodes(m):
		return underAKS
	}
	return p.pool.Replicas()
}
