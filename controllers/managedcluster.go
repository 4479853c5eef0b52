package controllers

import (
	"context"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/annotations"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedclusters,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedclusters/status,verbs=patch

func (p *provider) setupManagedCluster(mgr ctrl.Manager) error {
	theInfrastructure, wakeBy := p.wake(theReferent(infrav1.AzureManagedClusterKind)), &alarms{}
	return ctrl.NewControllerManagedBy(mgr).
		WithOptions(controller.Options{MaxConcurrentReconciles: p.ClusterConcurrency}).
		For(&infrav1.AzureManagedCluster{}, edited).
		Watches(&clusterv1.Cluster{}, theInfrastructure, edited).
		Watches(&infrav1.AzureManagedControlPlane{}, theInfrastructure, controlPlaneMoved).
		WatchesRawSource(wakeBy).
		Complete(clusterReconciler(p, infrav1.AzureManagedClusterKind, wakeBy, reconcileManagedCluster))
}

// reconcileManagedCluster follows the control plane. Cluster API connects to a cluster once its infrastructure is
// provisioned, and would wait half a minute if there were no kubeconfig yet.
func reconcileManagedCluster(_ context.Context, infra *infrav1.AzureManagedCluster, _ client.ObjectKey, m render.Manifests) (outcome, error) {
	switch {
	case isPaused(m, infra):
		return paused, nil
	case infra.DeletionTimestamp != nil:
		return gone, nil
	case m.Cluster == nil:
		return waiting(infrav1.WaitingForClusterReason, "waiting for a Cluster whose spec.infrastructureRef names this object"), nil
	case m.ControlPlane == nil:
		return waiting(infrav1.WaitingForControlPlaneReason, "waiting for an AzureManagedControlPlane in the Cluster's spec.controlPlaneRef"), nil
	case !m.ControlPlane.Status.Initialization.ControlPlaneInitialized:
		return waiting(infrav1.WaitingForControlPlaneReason, "waiting for AzureManagedControlPlane %s", m.ControlPlane.Name), nil
	}
	infra.Spec.ControlPlaneEndpoint = m.ControlPlane.Spec.ControlPlaneEndpoint
	infra.Status.Initialization.Provisioned, infra.Status.Ready = true, true
	return ready, nil
}

func isPaused(m render.Manifests, o client.Object) bool {
	return annotations.HasPaused(o) || m.Cluster != nil && annotations.IsPaused(m.Cluster, o)
}
