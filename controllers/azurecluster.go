package controllers

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusters,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusters/status,verbs=patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=azureclusters/finalizers,verbs=update
// +kubebuilder:rbac:groups=network.azure.com,resources=virtualnetworksvirtualnetworkpeerings;networksecuritygroups;networksecuritygroupssecurityrules;routetables;routetablesroutes;natgateways;publicipaddresses;loadbalancers;bastionhosts;privateendpoints;privatednszones;privatednszonesvirtualnetworklinks;privatednszonesarecords,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:groups=authorization.azure.com,resources=roleassignments,verbs=get;list;watch;create;update;patch;delete

func (p *provider) setupAzureCluster(mgr ctrl.Manager) error {
	related, wakeBy := p.wake(theNetwork), &alarms{}
	b := ctrl.NewControllerManagedBy(mgr).
		WithOptions(controller.Options{MaxConcurrentReconciles: p.ClusterConcurrency}).
		For(&infrav1.AzureCluster{}, edited).
		Watches(&clusterv1.Cluster{}, related, edited).
		Watches(&infrav1.AzureManagedControlPlane{}, related).
		Watches(&infrav1.AzureManagedMachinePool{}, related, redeclared).
		WatchesRawSource(wakeBy).
		Watches(&corev1.Secret{}, related).
		Watches(&corev1.Namespace{}, p.wakeInNamespace(&infrav1.AzureClusterList{})).
		Watches(&infrav1.AzureClusterIdentity{}, handler.EnqueueRequestsFromMapFunc(p.networksUsing), edited)
	for _, kind := range aso.Kinds() {
		b = b.Watches(kind, handler.EnqueueRequestsFromMapFunc(p.networkHolding), asoHasNews)
	}
	return b.Complete(clusterReconciler(p, infrav1.AzureClusterKind, wakeBy, p.reconcileAzureCluster))
}

func theNetwork(ctx context.Context, g gatherer, key client.ObjectKey, _ client.Object) ([]string, error) {
	cluster, err := find[clusterv1.Cluster](ctx, g.objects, key.Namespace, key.Name)
	if err != nil {
		return nil, err
	}
	network, err := g.gatherNetwork(ctx, key, cluster)
	if network == nil {
		return nil, err
	}
	return []string{network.Name}, nil
}

// networkHolding goes by the owner's label, as an ASO object that is made during a deletion has no owner reference.
func (p *provider) networkHolding(ctx context.Context, held client.Object) []reconcile.Request {
	return p.listed(ctx, &infrav1.AzureClusterList{}, client.InNamespace(held.GetNamespace()),
		client.MatchingFields{holderIndex: held.GetLabels()[aso.OwnerLabel]})
}

func (p *provider) reconcileAzureCluster(ctx context.Context, network *infrav1.AzureCluster, cluster client.ObjectKey, m render.Manifests) (outcome, error) {
	referred := m.Cluster != nil && m.Network != nil && m.Network.Name == network.Name
	m.Network = network
	owner := asoOwner(network, infrav1.AzureClusterKind, cluster)
	if err := p.warnOfUnsafeMove(ctx, network); err != nil {
		return outcome{}, err
	}
	switch {
	case isPaused(m, network):
		return paused, p.aso.Pause(ctx, owner)
	case network.DeletionTimestamp != nil:
		if m.Cluster != nil && !referred {
			m.ControlPlane = nil
		}
		return p.deleteNetwork(ctx, owner, cluster, m)
	case !referred:
		return waiting(infrav1.WaitingForClusterReason, "waiting for a Cluster whose spec.infrastructureRef names this object"), nil
	case m.AwaitsControlPlane():
		return waiting(infrav1.WaitingForClusterReason, "waiting for the Cluster's topology to name its control plane, on which the defaults depend"), nil
	}
	return p.syncAzureCluster(ctx, owner, m)
}

func networkSignIn(m render.Manifests, declared []resource.Resource) identity.Request {
	place := m.NetworkPlacement()
	cloud, _ := identity.CloudNamed(place.Environment) // The rules refuse other names.
	if m.ControlPlane != nil {
		cloud = cloud.With(m.ControlPlane.Spec.CloudEndpoints)
	}
	return reaching(identity.Request{
		Owner: m.Network, OwnerKind: infrav1.AzureClusterKind, Cluster: m.Cluster.Name,
		IdentityRef: place.IdentityRef, Cloud: cloud, Subscriptions: []string{place.SubscriptionID},
	}, declared)
}

// networkOnDelete lets a control plane that is kept keep its network too.
func networkOnDelete(network *infrav1.AzureCluster) infrav1.DeletionPolicy {
	policy := network.Spec.Management.EffectiveOnDelete()
	if _, kept := network.Annotations[infrav1.KeptForControlPlaneAnnotation]; kept && policy == infrav1.OnDeleteDelete {
		return infrav1.OnDeleteOrphan
	}
	return policy
}

// mustOutlastObjects reports whether the network must stay if someone deletes its ASO objects. A foreground deletion
// does so while AKS is still running, and they can be made again afterwards; in a namespace that is going they cannot.
func (p *provider) mustOutlastObjects(ctx context.Context, m render.Manifests) (bool, error) {
	if networkOnDelete(m.Network) != infrav1.OnDeleteDelete || !m.UnderAKS() {
		return networkOnDelete(m.Network) != infrav1.OnDeleteDelete, nil
	}
	namespace, err := find[corev1.Namespace](ctx, p.client, "", m.Network.Namespace)
	kept := m.ControlPlane != nil && m.ControlPlane.Spec.Management.EffectiveOnDelete() != infrav1.OnDeleteDelete
	return kept || namespace == nil || namespace.DeletionTimestamp == nil, err
}

func (p *provider) syncAzureCluster(ctx context.Context, owner aso.Owner, m render.Manifests) (outcome, error) {
	var err error
	if owner.Protected, err = p.mustOutlastObjects(ctx, m); err != nil {
		return outcome{}, err
	}
	if networkOnDelete(m.Network) != infrav1.OnDeleteDelete {
		if err := p.aso.Protect(ctx, owner); err != nil {
			return outcome{}, err
		}
	}
	declared := render.AzureCluster(m)
	request := networkSignIn(m, declared)
	if _, err := p.signIn(ctx, &owner, request); revoked(err) {
		result, unusableErr := p.unusableIdentity(err)
		return result, errors.Join(unusableErr, p.identities.Withdraw(ctx, request))
	} else if err != nil {
		return p.unusableIdentity(err)
	}
	if problems := networkProblems(m); len(problems) > 0 {
		return waiting(infrav1.InvalidConfigurationReason, "%s", problems), nil
	}
	owner.Spares = func(resource.Object) bool { return m.Network.Spec.Management.Mode == infrav1.ModeObserve }
	report, err := p.syncNetwork(ctx, m.Network, owner, m, declared)
	if err != nil {
		return outcome{}, err
	}
	if err := p.syncAzureJSON(ctx, m); err != nil {
		return outcome{}, err
	}
	result := publishNetwork(m, declared, report)
	if !result.isReady() {
		// Nothing reports the arrival of a resource that someone else is to create.
		result = result.recheckWithin(p.RetryInterval)
	}
	return result, nil
}

// networkProblems leaves other objects' problems to them, once the network has been built.
func networkProblems(m render.Manifests) rules.Findings {
	built := m.Network.Status.VnetID != ""
	return rules.Check(m).Errors().Where(func(f rules.Finding) bool { return !built || f.Kind == infrav1.AzureClusterKind })
}

func (p *provider) deleteNetwork(ctx context.Context, owner aso.Owner, cluster client.ObjectKey, m render.Manifests) (outcome, error) {
	if m.Cluster == nil {
		m.Cluster = standInCluster(cluster)
		var orphans infrav1.AzureManagedControlPlaneList
		if err := p.client.List(ctx, &orphans, client.InNamespace(cluster.Namespace), client.MatchingLabels{clusterv1.ClusterNameLabel: cluster.Name}); err != nil {
			return outcome{}, err
		}
		if len(orphans.Items) > 0 {
			m.ControlPlane = &orphans.Items[0]
		}
	}
	if m.ControlPlane != nil {
		return waiting(infrav1.DeletingReason, "waiting for AzureManagedControlPlane %s, which runs in this network, to go", m.ControlPlane.Name).
			recheckWithin(p.PollInterval), nil
	}
	declared := render.AzureCluster(m)
	d := deletion{
		owner: owner, policy: networkOnDelete(m.Network), signIn: networkSignIn(m, declared), declared: declared,
		established: m.Network.Status.VnetID != "",
	}
	if cluster.Name == "" {
		d.policy = infrav1.OnDeleteOrphan // No Cluster ever had it, so nothing in Azure can be proved to be its own.
	}
	result, err := p.delete(ctx, d)
	if err != nil || !result.gone && result.reason != infrav1.IdentityNotAllowedReason {
		return result.recheckWithin(p.PollInterval), err
	}
	return result, p.identities.Withdraw(ctx, d.signIn)
}
