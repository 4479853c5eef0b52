package controllers

import (
	"context"
	"errors"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachinepools,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachinepools/status,verbs=patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachinepools/finalizers,verbs=update
// +kubebuilder:rbac:groups=containerservice.azure.com,resources=managedclustersagentpools,verbs=get;list;watch;create;update;patch;delete

func (p *provider) setupPool(mgr ctrl.Manager) error {
	everyPool, itsPoolAndWaiters := p.wake(allPools), p.wake(thePools(concernsPool))
	return ctrl.NewControllerManagedBy(mgr).
		WithOptions(controller.Options{MaxConcurrentReconciles: p.PoolConcurrency}).
		For(&infrav1.AzureManagedMachinePool{}, edited).
		Watches(&clusterv1.Cluster{}, everyPool, edited).
		Watches(&infrav1.AzureManagedControlPlane{}, everyPool).
		Watches(&containerservice.ManagedCluster{}, everyPool).
		Watches(&clusterv1.MachinePool{}, itsPoolAndWaiters, edited).
		Watches(&infrav1.AzureManagedMachinePool{}, itsPoolAndWaiters, edited).
		Watches(&containerservice.ManagedClustersAgentPool{}, itsPoolAndWaiters).
		WatchesRawSource(&p.poolAlarms).
		Complete(clusterReconciler(p, infrav1.AzureManagedMachinePoolKind, p.reconcilePool))
}

// concernsPool is true of a pool's own objects, and for any pool that is not Ready, which may be waiting for a sibling.
func concernsPool(pool render.Pool, changed client.Object) bool {
	return unsettled(pool.Infra) ||
		metav1.IsControlledBy(changed, pool.Infra) || pool.MachinePool != nil && pool.MachinePool.UID == changed.GetUID()
}

// unsettled is true of a pool that is waiting for something.
func unsettled(infra *infrav1.AzureManagedMachinePool) bool {
	return readyOf(infra).Reason != infrav1.ReadyReason || infra.DeletionTimestamp != nil ||
		meta.IsStatusConditionTrue(infra.Status.Conditions, infrav1.ReplacingCondition)
}

// poolPass is one reconcile of one pool.
type poolPass struct {
	*provider
	cluster client.ObjectKey
	m       render.Manifests
	pool    render.Pool
	owner   aso.Owner
	// aks is the cluster's ASO object, if there is one.
	aks  *containerservice.ManagedCluster
	seen sighting
}

func (p *provider) reconcilePool(ctx context.Context, infra *infrav1.AzureManagedMachinePool, cluster client.ObjectKey, m render.Manifests) (outcome, error) {
	m, pool, err := p.withPool(ctx, m, infra)
	if err != nil {
		return outcome{}, err
	}
	pass := &poolPass{
		provider: p, cluster: cluster, m: m, pool: pool, seen: p.sightings.of(cluster),
		owner: asoOwner(infra, infrav1.AzureManagedMachinePoolKind, cluster),
	}
	if m.ControlPlane != nil {
		if pass.aks, err = p.heldCluster(ctx, m); err != nil {
			return outcome{}, err
		}
	}

	switch {
	case isPaused(m, infra):
		return paused, p.aso.Pause(ctx, pass.owner)
	case infra.DeletionTimestamp != nil:
		return pass.deletePool(ctx)
	case pool.MachinePool == nil:
		return waiting(infrav1.WaitingForClusterReason, "waiting for a MachinePool whose infrastructureRef names this object"), nil
	case m.Cluster == nil:
		return waiting(infrav1.WaitingForClusterReason, "waiting for Cluster %s", cluster.Name), nil
	case m.ControlPlane == nil:
		return waiting(infrav1.WaitingForControlPlaneReason, "waiting for an AzureManagedControlPlane in the Cluster's spec.controlPlaneRef"), nil
	case m.ControlPlane.DeletionTimestamp != nil && m.ControlPlane.Spec.Management.EffectiveOnDelete() != infrav1.OnDeleteHold:
		_, err := p.aso.Release(ctx, pass.owner)
		return waiting(infrav1.WaitingForControlPlaneReason, "AzureManagedControlPlane %s is being deleted", m.ControlPlane.Name), err
	}
	return pass.sync(ctx)
}

func (p *poolPass) sync(ctx context.Context) (outcome, error) {
	if problems := p.problems(); len(problems) > 0 {
		return waiting(infrav1.InvalidConfigurationReason, "%s", problems), nil
	}
	if p.aks == nil || p.aks.Status.Id == nil || aso.InCreation(p.aks) {
		return p.waitForCluster(), nil
	}
	if _, err := p.signIn(ctx, &p.owner, controlPlaneSignIn(p.m)); err != nil {
		return p.unusableIdentity(err)
	}
	held, err := p.held(ctx)
	if err != nil {
		return outcome{}, err
	}
	live, err := p.live(ctx, held)
	if err != nil {
		return p.unreadable(err)
	}
	declared, err := render.AgentPool(p.m, p.pool, live)
	if err != nil {
		return waiting(infrav1.InvalidConfigurationReason, "%s", err), nil
	}
	p.owner.Gate, p.owner.Drifted = p.clusterAtRest, p.seen.drift
	report, err := p.aso.Sync(ctx, p.owner, []resource.Resource{declared})
	if err != nil {
		return outcome{}, err
	}
	return p.publish(ctx, held, live, outcomeOf(report)), nil
}

func (p *poolPass) problems() rules.Findings {
	return rules.Check(p.m).Errors().Where(func(f rules.Finding) bool {
		return f.Kind == infrav1.AzureManagedMachinePoolKind && f.Name == p.pool.Infra.Name ||
			f.Kind == rules.MachinePoolKind && f.Name == p.pool.MachinePool.Name
	})
}

// waitForCluster counts as creation while the cluster is being created, as this pool may be part of it.
func (p *poolPass) waitForCluster() outcome {
	p.pool.Infra.Status.Ready = false
	if p.aks != nil && aso.Busy(p.aks) {
		return waiting(infrav1.CreatingReason, "waiting for AKS cluster %s to be created", p.m.ClusterName())
	}
	return waiting(infrav1.WaitingForControlPlaneReason, "waiting for AzureManagedControlPlane %s", p.m.ControlPlane.Name)
}

// held returns the pool's ASO object, or nil.
func (p *poolPass) held(ctx context.Context) (*containerservice.ManagedClustersAgentPool, error) {
	return find[containerservice.ManagedClustersAgentPool](ctx, p.client, p.cluster.Namespace,
		resource.ObjectName(infrav1.AzureManagedMachinePoolKind, p.pool.Infra.Name, p.m.AgentPoolID(p.pool.Name())))
}

// live takes the highest version that anyone has seen, as versions only rise.
func (p *poolPass) live(ctx context.Context, held *containerservice.ManagedClustersAgentPool) (render.LivePool, error) {
	accounts := []sighting{p.seen, {cluster: &p.aks.Status}}
	if held == nil && aso.OriginOf(p.aks) != aso.Created {
		// The pool may be there already, and ahead of both accounts.
		fresh, err := readCluster(ctx, p.owner.Azure, p.m.ClusterID())
		if err != nil {
			return render.LivePool{}, err
		}
		accounts = append(accounts, sighting{cluster: fresh})
	}
	live := render.LivePool{ControlPlaneVersion: p.m.ControlPlane.Status.Version}
	if held != nil {
		live.Version = ptr.Deref(held.Status.CurrentOrchestratorVersion, "")
	}
	for _, account := range accounts {
		if pool := account.pool(p.pool.Name()); pool != nil {
			live.Version = render.Newest(live.Version, ptr.Deref(pool.CurrentOrchestratorVersion, ""))
		}
	}
	return live, nil
}

// unreadable reports a failed read of Azure.
func (p *provider) unreadable(err error) (outcome, error) {
	if azureErr, ok := errors.AsType[*arm.Error](err); ok {
		return waiting(infrav1.AzureErrorReason, "reading the AKS cluster: %s", azureErr).recheckWithin(p.RetryInterval), nil
	}
	return outcome{}, err
}

// clusterAtRest keeps a pool's writes apart from the cluster's operations, during which AKS would refuse them.
func (p *poolPass) clusterAtRest(context.Context, aso.Change) (string, error) {
	if aso.Busy(p.aks) || aso.InCreation(p.aks) || p.m.ControlPlane.Status.Version == "" && aso.StateOf(p.aks).Phase == aso.Ready {
		return "the operation on " + aso.Describe(p.m.ClusterID()), nil
	}
	return "", nil
}
