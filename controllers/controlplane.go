package controllers

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/feature"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedcontrolplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedcontrolplanes/status,verbs=patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azuremanagedcontrolplanes/finalizers,verbs=update
// +kubebuilder:rbac:groups=containerservice.azure.com,resources=managedclusters;maintenanceconfigurations;fleetsmembers,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:groups=kubernetesconfiguration.azure.com,resources=extensions,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:groups=operationalinsights.azure.com,resources=workspaces,verbs=get;list;watch;create;update;patch;delete

func (p *provider) reconcileControlPlane(ctx context.Context, cp *infrav1.AzureManagedControlPlane, cluster client.ObjectKey, m render.Manifests) (outcome, error) {
	referred := m.ControlPlane != nil && m.ControlPlane.Name == cp.Name
	if m.ControlPlane = cp; referred {
		p.awaitingPools.Delete(cluster)
	}
	owner := asoOwner(cp, infrav1.AzureManagedControlPlaneKind, cluster)
	owner.Protected = cp.Spec.Management.EffectiveOnDelete() != infrav1.OnDeleteDelete

	var result outcome
	err := errors.Join(p.warnOfUnsafeMove(ctx, cp), p.keepNetwork(ctx, m))
	if err == nil && (isPaused(m, cp) || !referred || m.AwaitsNetwork() || isHeld(cp)) {
		err = p.enforceAccess(ctx, owner, cluster, m)
	}
	switch {
	case err != nil:
		return outcome{}, err
	case isPaused(m, cp):
		if referred && ptr.Deref(m.Cluster.Spec.Paused, false) {
			p.forget(cluster) // After a move, this pass is the last.
		} else if referred {
			p.sightings.byCluster.Delete(cluster) // Its pools go on, and nothing would keep this fresh for them.
		}
		return paused, p.aso.Pause(ctx, owner)
	case cp.DeletionTimestamp != nil:
		result, err = p.deleteControlPlane(ctx, owner, cluster, m, referred)
		if err == nil && referred && isHeld(cp) {
			result, err = p.renewWhileHeld(ctx, m, result)
		}
		setAvailable(cp, false, result)
		return result, err
	case !referred:
		result = waiting(infrav1.WaitingForClusterReason, "waiting for a Cluster whose spec.controlPlaneRef names this object")
	default:
		result, err = p.syncControlPlane(ctx, owner, cluster, m)
		invitePools(m)
	}
	if err == nil && !cp.Status.Ready {
		setAvailable(cp, false, result)
	}
	return result, err
}

func (p *provider) syncControlPlane(ctx context.Context, owner aso.Owner, cluster client.ObjectKey, m render.Manifests) (outcome, error) {
	if owner.Protected {
		// Protection must not wait for a pending edit, a sound manifest or an identity.
		protect := p.aso.Protect
		if m.ControlPlane.Spec.Management.Mode == infrav1.ModeObserve {
			protect = p.aso.Pause
		}
		if err := protect(ctx, owner); err != nil {
			return outcome{}, err
		}
	}
	if m.AwaitsNetwork() {
		return waiting(infrav1.WaitingForNetworkReason, "waiting for the AzureCluster in the Cluster's spec.infrastructureRef"), nil
	}
	held, err := p.heldCluster(ctx, m)
	if err != nil {
		return outcome{}, err
	}
	if held != nil && (held.Status.Id != nil || aso.Manages(held) && !aso.InCreation(held)) {
		// Admission takes this to mean that the cluster exists, and a move has emptied every status.
		m.ControlPlane.Status.ResourceID = m.ClusterID()
	}
	session, err := p.signIn(ctx, &owner, controlPlaneSignIn(m))
	if revoked(err) {
		return p.revoke(ctx, cluster, m, err)
	} else if err != nil {
		return p.unusableIdentity(err)
	}
	if err := p.aso.WakeForDeletion(ctx, owner); err != nil {
		return outcome{}, err
	}
	owner.Azure = arm.Once(owner.Azure)
	// A token is renewed whatever else is wrong.
	kubeconfig, err := p.publishKubeconfig(ctx, m, session)
	if err != nil {
		return outcome{}, err
	}
	nextLook, err := p.lookAtCluster(ctx, cluster, owner, held)
	if err != nil {
		return outcome{}, err
	}
	result, err := p.applyControlPlane(ctx, owner, m, held)
	if err != nil {
		return outcome{}, err
	}
	result = publishControlPlane(m, p.sightings.of(cluster).clusterStatus(held), result, kubeconfig)
	return result.recheckWithin(nextLook).recheckWithin(kubeconfig.recheckAfter), nil
}

// applyControlPlane hands ASO what the manifests declare, if they are sound. held is the cluster's ASO object, or nil.
func (p *provider) applyControlPlane(ctx context.Context, owner aso.Owner, m render.Manifests, held *containerservice.ManagedCluster) (outcome, error) {
	if problems := controlPlaneProblems(m, held != nil); len(problems) > 0 {
		return waiting(infrav1.InvalidConfigurationReason, "%s", problems), nil
	}
	if result, unbuilt := networkUnbuilt(m); unbuilt && held == nil {
		return result, nil
	}
	cluster := client.ObjectKeyFromObject(m.Cluster)
	seen := p.sightings.of(cluster)
	live, err := observeCluster(ctx, owner.Azure, m, seen, held)
	if err != nil {
		return p.unreadable(err)
	}
	extended := &feature.Cluster{Manifests: m, Live: live, AKS: seen.clusterStatus(held)}
	features, err := p.runFeatures(ctx, owner, extended)
	if err != nil {
		return p.unreadable(err)
	}
	declared, err := render.ControlPlane(extended.Manifests, extended.Live)
	if err != nil {
		return waiting(infrav1.InvalidConfigurationReason, "%s", err), nil
	}
	if request := reaching(controlPlaneSignIn(m), declared); len(request.Subscriptions) > 1 {
		if _, err := p.identities.SignIn(ctx, request); err != nil {
			return p.unusableIdentity(err)
		}
	}
	var lingering []string
	if account := seen.clusterStatus(held); account != nil && aso.Manages(held) && m.ControlPlane.Spec.Management.Mode != infrav1.ModeObserve {
		compared, err := compareCluster(m, declared, account)
		if found := compared.contradictions(); err != nil || len(found) > 0 {
			return waiting(infrav1.InvalidConfigurationReason, "nothing is sent until these, which Azure cannot change, are restored: %s", strings.Join(found, "; ")), err
		}
		lingering = aso.Lingering(held, compared.live)
	}

	owner.Gate = p.clusterGate(cluster, m)
	owner.Drifted = func(o resource.Object) string {
		if _, isCluster := o.(*containerservice.ManagedCluster); !isCluster {
			return ""
		}
		return seen.drift(o)
	}
	report, err := p.syncOnNetwork(ctx, owner, m, live, declared)
	if err != nil {
		return outcome{}, err
	}
	result := outcomeOf(report)
	if result.isReady() {
		result.reason, result.message = features.reason, features.message
	}
	if result.isReady() && len(lingering) > 0 {
		result = waiting(infrav1.RemovalNotAppliedReason, "Azure has kept what was removed from the manifest: %s. Remove it in Azure, or declare it again",
			strings.Join(lingering, "; ")).recheckWithin(result.recheckAfter)
	}
	return result, nil
}

// controlPlaneProblems leaves a pool's problems to that pool, unless the cluster is still to be created with one.
func controlPlaneProblems(m render.Manifests, exists bool) rules.Findings {
	return rules.Check(m).Errors().Where(func(f rules.Finding) bool {
		return !exists || f.Kind != infrav1.AzureManagedMachinePoolKind && f.Kind != rules.MachinePoolKind
	})
}

// lookAtCluster only logs a failed read: ASO's account still stands, and its errors are reported.
func (p *provider) lookAtCluster(ctx context.Context, cluster client.ObjectKey, owner aso.Owner, held *containerservice.ManagedCluster) (time.Duration, error) {
	if held == nil || held.Status.Id == nil {
		return 0, nil
	}
	next, err := p.look(ctx, cluster, owner.Azure, held)
	if _, fromAzure := errors.AsType[*arm.Error](err); fromAzure {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot read the AKS cluster")
		return next, nil
	}
	return next, err
}

// clusterGate keeps writes to the cluster apart from its pools' operations, during which AKS would refuse them.
func (p *provider) clusterGate(cluster client.ObjectKey, m render.Manifests) func(context.Context, aso.Change) (string, error) {
	return func(ctx context.Context, change aso.Change) (string, error) {
		if change.ID != m.ClusterID() {
			return "", nil
		}
		pools, err := p.awaitedPools(ctx, cluster)
		for _, pool := range pools {
			if aso.Busy(pool) {
				return "the operation on " + aso.Describe(aso.IDOf(pool)), nil
			}
		}
		return cmp.Or(poolLeftBehind(m, p.sightings.of(cluster), pools), p.awaitedByNodeProvisioning(ctx, cluster, change)), err
	}
}

// forget drops what is kept in memory about a cluster.
func (p *provider) forget(cluster client.ObjectKey) {
	p.nodes.Disconnect(cluster)
	p.awaitingPools.Delete(cluster)
	p.sightings.byCluster.Delete(cluster)
}

func (p *provider) revoke(ctx context.Context, cluster client.ObjectKey, m render.Manifests, cause error) (outcome, error) {
	if err := p.withdraw(ctx, cluster, m); err != nil {
		return outcome{}, err
	}
	return p.unusableIdentity(cause)
}

// withdraw stops ASO for the pools too, and then takes the credential away from the namespace.
func (p *provider) withdraw(ctx context.Context, cluster client.ObjectKey, m render.Manifests) error {
	for _, pool := range m.Pools {
		if err := p.aso.Pause(ctx, asoOwner(pool.Infra, infrav1.AzureManagedMachinePoolKind, cluster)); err != nil {
			return err
		}
	}
	return p.identities.Withdraw(ctx, controlPlaneSignIn(m))
}

func (p *provider) deleteControlPlane(ctx context.Context, owner aso.Owner, cluster client.ObjectKey, m render.Manifests, referred bool) (outcome, error) {
	cp := m.ControlPlane
	if m.Cluster == nil {
		m.Cluster = standInCluster(cluster)
	}
	d := deletion{
		owner: owner, policy: cp.Spec.Management.EffectiveOnDelete(), signIn: controlPlaneSignIn(m),
		established: cp.Status.ResourceID != "",
	}
	holds, err := p.aso.Held(ctx, owner)
	if err != nil {
		return outcome{}, err
	}
	if cluster.Name == "" || !referred && len(holds) == 0 && !d.established {
		d.policy = infrav1.OnDeleteOrphan // No Cluster ever had it, so what bears a Cluster's tags is not its own.
	}
	// The pools go with the cluster, but ASO must first stop writing them.
	pools, err := p.awaitedPools(ctx, cluster)
	if err != nil || len(pools) > 0 && d.policy != infrav1.OnDeleteHold && referred {
		return waiting(infrav1.DeletingReason, "waiting for the pools to be released").recheckWithin(p.PollInterval), err
	}
	held, err := p.heldCluster(ctx, m)
	if err != nil {
		return outcome{}, err
	}
	var live render.LiveCluster
	if held != nil {
		live = liveCluster(cp, &held.Status) // The identity's roles must outlast the cluster.
	}
	// What cannot be rendered can still be deleted through the ASO objects that it has.
	d.declared, _ = render.ControlPlane(m, live)
	d.signIn = reaching(d.signIn, d.declared)

	result, err := p.delete(ctx, d)
	switch {
	case err != nil:
		return result, err
	case result.gone:
		if referred || m.Cluster.UID == "" {
			p.forget(cluster)
		}
	case result.reason != infrav1.IdentityNotAllowedReason:
		// Without its Cluster, nothing leads from an ASO object's change back to this object.
		return result.recheckWithin(p.PollInterval), nil
	}
	return result, p.identities.Withdraw(ctx, d.signIn)
}
