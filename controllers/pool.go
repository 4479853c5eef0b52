package controllers

import (
	"cmp"
	"context"
	"errors"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/annotations"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
	"github.com/capaks/cluster-api-provider-aks/controllers/replacement"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachinepools,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachinepools/status,verbs=patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedmachinepools/finalizers,verbs=update
// +kubebuilder:rbac:groups=containerservice.azure.com,resources=managedclustersagentpools,verbs=get;list;watch;create;update;patch;delete

func (p *provider) setupPool(mgr ctrl.Manager) error {
	everyPool, itsPoolAndWaiters := p.wake(allPools), p.wake(thePools(concernsPool))
	return ctrl.NewControllerManagedBy(mgr).
		WithOptions(controller.Options{MaxConcurrentReconciles: p.PoolConcurrency}).
		For(&infrav1.AzureManagedMachinePool{}, p.editedByOthers()).
		Watches(&clusterv1.Cluster{}, everyPool, edited).
		Watches(&infrav1.AzureManagedControlPlane{}, everyPool, controlPlaneMoved).
		Watches(&containerservice.ManagedCluster{}, everyPool, asoHasNews).
		Watches(&clusterv1.MachinePool{}, itsPoolAndWaiters, redeclared).
		Watches(&infrav1.AzureManagedMachinePool{}, itsPoolAndWaiters, redeclared).
		Watches(&infrav1.AzureCluster{}, p.wake(thePools(unsettled))).
		Watches(&containerservice.ManagedClustersAgentPool{}, itsPoolAndWaiters, asoHasNews).
		WatchesRawSource(&p.poolAlarms).
		Complete(clusterReconciler(p, infrav1.AzureManagedMachinePoolKind, &p.poolAlarms, p.reconcilePool))
}

// concernsPool is true of a pool's own objects, and for any pool that may be waiting for a sibling.
func concernsPool(pool render.Pool, changed client.Object) bool {
	holder := changed.GetLabels()[aso.OwnerLabel]
	reason := readyOf(pool.Infra).Reason
	return pool.MachinePool != nil && pool.MachinePool.UID == changed.GetUID() || isReplacing(pool.Infra) ||
		reason != "" && reason != infrav1.ReadyReason && !calmReasons.Has(reason) ||
		holder != "" && holder == resource.HolderLabel(infrav1.AzureManagedMachinePoolKind, pool.Infra.Name)
}

// unsettled is true of a pool that is waiting for something.
func unsettled(pool render.Pool, _ client.Object) bool {
	return readyOf(pool.Infra).Reason != infrav1.ReadyReason || pool.Infra.DeletionTimestamp != nil || isReplacing(pool.Infra)
}

func isReplacing(infra *infrav1.AzureManagedMachinePool) bool {
	return hasTurn(infra) || meta.IsStatusConditionTrue(infra.Status.Conditions, infrav1.ReplacingCondition)
}

// poolPass is one reconcile of one pool.
type poolPass struct {
	*provider
	cluster    client.ObjectKey
	m          render.Manifests
	pool       render.Pool
	management infrav1.Management
	owner      aso.Owner
	// aks is the cluster's ASO object, if there is one. seen is the latest periodic read of the cluster, and fresh
	// the one made in this pass, if any.
	aks   *containerservice.ManagedCluster
	seen  sighting
	fresh *containerservice.ManagedCluster_STATUS

	members         []*member
	workloadCluster *nodes.Cluster
	// nodesErr says why the members' Nodes are not known.
	nodesErr error
	// obstacle is what a replacement waits for.
	obstacle string
	// lastSystemPool is set once a write has been put off because AKS needs a System pool.
	lastSystemPool bool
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
	if isPaused(m, infra) {
		return paused, p.aso.Pause(ctx, pass.owner)
	}
	if m.ControlPlane != nil {
		pass.management = m.PoolManagement(pool)
		pass.owner.Protected = pass.management.EffectiveOnDelete() != infrav1.OnDeleteDelete
		if pass.aks, err = p.heldCluster(ctx, m); err != nil {
			return outcome{}, err
		}
	}
	result, err := pass.reconcile(ctx)
	if _, fromAzure := errors.AsType[*arm.Error](err); fromAzure {
		result, err = p.unreadable(err)
	}
	if err != nil || result.gone || result.reason == "" {
		return result, err
	}
	return p.watchClock(infra, result), nil
}

func (p *poolPass) reconcile(ctx context.Context) (outcome, error) {
	switch m := p.m; {
	case p.pool.Infra.DeletionTimestamp != nil:
		return p.deletePool(ctx)
	case m.ControlPlane != nil && m.ControlPlane.DeletionTimestamp != nil && m.ControlPlane.Spec.Management.EffectiveOnDelete() != infrav1.OnDeleteHold:
		_, err := p.aso.Release(ctx, p.owner)
		return waiting(infrav1.WaitingForControlPlaneReason, "AzureManagedControlPlane %s is being deleted", m.ControlPlane.Name), err
	case p.pool.MachinePool == nil:
		return waiting(infrav1.WaitingForClusterReason, "waiting for a MachinePool whose infrastructureRef names this object"), nil
	case m.Cluster == nil:
		return waiting(infrav1.WaitingForClusterReason, "waiting for Cluster %s", p.cluster.Name), nil
	case m.Network == nil && m.Cluster.Spec.InfrastructureRef.Kind == infrav1.AzureClusterKind:
		// Without it, a subnet's name would seem to mean another subnet, which takes a replacement.
		return waiting(infrav1.WaitingForNetworkReason, "waiting for AzureCluster %s", m.Cluster.Spec.InfrastructureRef.Name), nil
	case m.ControlPlane == nil:
		return waiting(infrav1.WaitingForControlPlaneReason, "waiting for an AzureManagedControlPlane in the Cluster's spec.controlPlaneRef"), nil
	}
	if err := p.recallResourceID(ctx); err != nil {
		return outcome{}, err
	}
	if p.owner.Protected {
		// Protection must not wait for a pending edit, a sound manifest or an identity.
		if err := p.aso.Protect(ctx, p.owner); err != nil {
			return outcome{}, err
		}
	}
	if problems := rules.PoolErrors(p.m, p.pool); len(problems) > 0 {
		// A sibling that is corrected before this has been reported wakes nobody.
		return waiting(infrav1.InvalidConfigurationReason, "%s", problems).recheckWithin(p.RetryInterval), nil
	}
	if p.aks == nil || p.aks.Status.Id == nil || aso.InCreation(p.aks) {
		return p.waitForCluster(), nil
	}
	if operation := p.clusterOperation(); operation != "" && p.pool.Infra.Status.ResourceID == "" {
		// Nothing could be written, so Azure need not be searched for the pool yet.
		return waiting(infrav1.WaitingReason, "agent pool %s waits for %s", p.pool.Name(), operation), nil
	}
	if _, err := p.signIn(ctx, &p.owner, controlPlaneSignIn(p.m)); err != nil {
		return p.unusableIdentity(err)
	}
	return p.sync(ctx)
}

// recallResourceID restores what a move has wiped before anything can hold the pass up, as admission goes by it.
func (p *poolPass) recallResourceID(ctx context.Context) error {
	status := &p.pool.Infra.Status
	if status.ResourceID != "" {
		return nil
	}
	members, err := heldMembers(ctx, p.aso, p.m, p.pool, p.owner)
	// An agent pool whose creation has failed can still be corrected.
	exists := func(m *member) bool { return m.Sent != nil && m.created() && m.state != provisioningFailed }
	if i := slices.IndexFunc(members, exists); i >= 0 {
		status.ResourceID = aso.IDOf(members[i].held)
	}
	return err
}

func (p *poolPass) sync(ctx context.Context) (outcome, error) {
	plan, err := p.plan(ctx)
	if err != nil {
		return outcome{}, err
	}
	if refusal := p.refusal(plan); !refusal.isReady() {
		return refusal, nil
	}
	if err := errors.Join(p.keepTurn(ctx, plan), p.keepReplicas(ctx, plan)); err != nil {
		return outcome{}, err
	}
	declared, draining, err := p.declare(ctx, plan)
	if err != nil {
		return outcome{}, err
	}
	p.owner.Gate, p.owner.Drifted = p.gate, p.seen.drift
	report, err := p.aso.Sync(ctx, p.owner, declared)
	if err != nil {
		return outcome{}, err
	}
	return p.publish(plan, p.explainSystemPool(outcomeOf(report)), draining), nil
}

func (p *poolPass) observed() bool {
	return p.management.Mode == infrav1.ModeObserve
}

// refusal says why nothing may be written, if what Azure holds rules the manifests out.
func (p *poolPass) refusal(plan replacement.Plan) outcome {
	if p.observed() {
		return ready
	}
	for _, m := range p.members {
		if !m.ours && len(m.fit.Differences) > 0 {
			return waiting(infrav1.AdoptionBlockedReason, "nothing is written, as %s: declare the pool as it is, and edit it once it is Ready",
				differencesOf(m)).recheckWithin(p.RetryInterval)
		}
		// Cluster API fills in 1 where a manifest has no replicas.
		if size, _ := m.Size(); !m.ours && size > p.pool.Replicas() && !p.followsNodes(m) &&
			!annotations.ReplicasManagedByExternalAutoscaler(p.pool.MachinePool) {
			return waiting(infrav1.AdoptionBlockedReason, "nothing is written, as agent pool %s would shrink from %d nodes to %d: set spec.replicas of MachinePool %s to %[2]d, and lower it once the pool is Ready",
				m.Name, size, p.pool.Replicas(), p.pool.MachinePool.Name).recheckWithin(p.RetryInterval)
		}
	}
	controlPlane := p.m.ControlPlane.Status.Version
	if _, inherited := p.bequest(); plan.Create && plan.Serving == "" && inherited == "" && render.LeftBehind(p.pool.Version(), controlPlane) {
		return waiting(infrav1.InvalidConfigurationReason, "MachinePool %s: spec.template.spec.version: %s is more than %d minor versions behind the control plane's %s: raise it",
			p.pool.MachinePool.Name, p.pool.Version(), render.MostSkew, controlPlane)
	}
	return ready
}

// waitForCluster counts as creation while the cluster is being created, as this pool may be part of it.
func (p *poolPass) waitForCluster() outcome {
	p.pool.Infra.Status.Ready = false
	if p.aks != nil && aso.Busy(p.aks) {
		return waiting(infrav1.CreatingReason, "waiting for AKS cluster %s to be created", p.m.ClusterName())
	}
	return waiting(infrav1.WaitingForControlPlaneReason, "waiting for AzureManagedControlPlane %s", p.m.ControlPlane.Name)
}

// live returns what rendering a member takes from Azure. m is nil for a first creation.
func (p *poolPass) live(m *member) render.LivePool {
	live := render.LivePool{ControlPlaneVersion: p.m.ControlPlane.Status.Version}
	cluster := cmp.Or(p.fresh, p.seen.clusterStatus(p.aks), &p.aks.Status)
	if channels := cluster.AutoUpgradeProfile; channels != nil {
		live.UpgradesItself = slices.Contains([]string{"patch", "stable", "rapid"}, string(ptr.Deref(channels.UpgradeChannel, "")))
	}
	live.NodeSubnetID, live.PodSubnetID = render.SystemSubnets(cluster)
	if m != nil {
		live.Member, live.Version = m.Member, m.version
		if size, known := m.Size(); known {
			live.Size = &size
		}
	}
	return live
}

// unreadable reports a failed read of Azure.
func (p *provider) unreadable(err error) (outcome, error) {
	if azureErr, ok := errors.AsType[*arm.Error](err); ok {
		return waiting(infrav1.AzureErrorReason, "reading the AKS cluster: %s", azureErr).recheckWithin(p.RetryInterval), nil
	}
	return outcome{}, err
}
