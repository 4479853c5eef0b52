package controllers

import (
	"context"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
)

func (p *provider) setupControlPlane(mgr ctrl.Manager) error {
	related, itsPools, wakeBy := p.wake(theControlPlane), p.wakeSoon(theControlPlane), &alarms{}
	b := ctrl.NewControllerManagedBy(mgr).
		WithOptions(controller.Options{MaxConcurrentReconciles: p.ControlPlaneConcurrency}).
		For(&infrav1.AzureManagedControlPlane{}, edited).
		Watches(&clusterv1.Cluster{}, related, edited).
		Watches(&clusterv1.MachinePool{}, itsPools, redeclared).
		Watches(&infrav1.AzureManagedMachinePool{}, itsPools, redeclared).
		WatchesRawSource(wakeBy).
		Watches(&infrav1.AzureCluster{}, related).
		Watches(&corev1.Secret{}, related, notJustWritten).
		Watches(&corev1.Namespace{}, p.wakeInNamespace(&infrav1.AzureManagedControlPlaneList{})).
		Watches(&infrav1.AzureClusterIdentity{}, handler.EnqueueRequestsFromMapFunc(p.controlPlanesUsing), edited)
	for _, kind := range aso.Kinds() {
		b = b.Watches(kind, related, builder.WithPredicates(isASONews, predicate.NewPredicateFuncs(p.concernsControlPlane)))
	}
	return b.Complete(clusterReconciler(p, infrav1.AzureManagedControlPlaneKind, wakeBy, p.reconcileControlPlane))
}

// concernsControlPlane is false of a pool's ASO object, unless the control plane's last pass looked at those.
func (p *provider) concernsControlPlane(held client.Object) bool {
	_, isPool := held.(*containerservice.ManagedClustersAgentPool)
	_, awaited := p.awaitingPools.Load(client.ObjectKey{Namespace: held.GetNamespace(), Name: held.GetLabels()[clusterv1.ClusterNameLabel]})
	return !isPool || awaited
}

// awaitedPools is heldPools for a control plane, which is then woken by their next change.
func (p *provider) awaitedPools(ctx context.Context, cluster client.ObjectKey) ([]*containerservice.ManagedClustersAgentPool, error) {
	p.awaitingPools.Store(cluster, true)
	return p.heldPools(ctx, cluster)
}
