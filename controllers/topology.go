package controllers

import (
	"context"
	"errors"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// +kubebuilder:webhook:name=azuremanagedcontrolplanetemplate.aks.infrastructure.cluster.x-k8s.io,path=/validate-infrastructure-cluster-x-k8s-io-v1beta1-azuremanagedcontrolplanetemplate,groups=infrastructure.cluster.x-k8s.io,versions=v1beta1,resources=azuremanagedcontrolplanetemplates,verbs=create;update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=azuremanagedmachinepooltemplate.aks.infrastructure.cluster.x-k8s.io,path=/validate-infrastructure-cluster-x-k8s-io-v1beta1-azuremanagedmachinepooltemplate,groups=infrastructure.cluster.x-k8s.io,versions=v1beta1,resources=azuremanagedmachinepooltemplates,verbs=create;update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

// setupTemplateWebhooks fixes no field of a template: each object made from it judges the edit that reaches it.
// So the topology controller's dry runs need no exemption.
func setupTemplateWebhooks(mgr ctrl.Manager) error {
	return errors.Join(
		validate(mgr, &infrav1.AzureManagedControlPlaneTemplate{}, infrav1.AzureManagedControlPlaneTemplateKind, judgeAlone(rules.CheckControlPlaneTemplate)),
		validate(mgr, &infrav1.AzureManagedMachinePoolTemplate{}, infrav1.AzureManagedMachinePoolTemplateKind, judgeAlone(rules.CheckPoolTemplate)),
	)
}

// judgeAlone makes a judge of rules that need no other object.
func judgeAlone[T any, P interface {
	*T
	client.Object
}](check func(P) rules.Findings) judge[P] {
	return func(_ context.Context, old, proposed P) (rules.Findings, error) {
		if old == nil {
			return check(proposed), nil
		}
		return check(proposed).Since(check(old)), nil
	}
}

// invitePools breaks a deadlock. After its first pass, the topology controller creates no pool until the control
// plane reports a version, and AKS cannot be created without a System pool. So the declared version stands in
// for as long as there is neither a cluster nor such a pool.
func invitePools(m render.Manifests) {
	cp := m.ControlPlane
	if cp.Status.ResourceID != "" || !labels.IsTopologyOwned(cp) {
		return
	}
	cp.Status.Version = ""
	if !slices.ContainsFunc(m.Pools, func(pool render.Pool) bool {
		return pool.MachinePool != nil && pool.Infra.Spec.Mode == infrav1.PoolModeSystem
	}) {
		cp.Status.Version = cp.Spec.Version
	}
}

// topologySetsReplicas is true where the topology controller would undo each write to a MachinePool's replicas.
func topologySetsReplicas(cluster *clusterv1.Cluster, pool *clusterv1.MachinePool) bool {
	return slices.ContainsFunc(cluster.Spec.Topology.Workers.MachinePools, func(declared clusterv1.MachinePoolTopology) bool {
		return declared.Name == pool.Labels[clusterv1.ClusterTopologyMachinePoolNameLabel] && declared.Replicas != nil
	})
}
