package plan

import (
	"cmp"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const apiServerPort = 443

// publishControlPlane passes on what Azure reports, in status and in the endpoint, and returns what is still awaited.
// cluster is nil if Azure has none.
func (o *owner) publishControlPlane(cluster *kinds.Live, result Result) Result {
	cp, t, live := o.ControlPlane, o.trackedCluster(), clusterStatus(cluster)
	cp.Status.ExternalManagedControlPlane = true
	if cluster == nil || !isOursOrObserved(t) || t.Record.BeingCreated() {
		cp.Status.Ready = false
		return result
	}
	cp.Status.ResourceID = o.ClusterID()
	cp.Status.UndeclaredPools = undeclaredPools(o.Pools, cluster)
	cp.Status.Support = supportOf(cluster, o.today())
	o.publishUpgrades(cluster)
	cp.Status.NodeResourceGroupName = ptr.Deref(live.NodeResourceGroup, "")
	cp.Status.Identity, cp.Status.KubeletIdentity = clusterIdentityOf(live), kubeletIdentityOf(live)
	cp.Status.OIDCIssuerProfile = nil
	if issuer := orEmpty(live.OidcIssuerProfile).IssuerURL; issuer != nil {
		cp.Status.OIDCIssuerProfile = &infrav1.OIDCIssuerProfileStatus{IssuerURL: *issuer}
	}
	// AKS reports a version as current from the moment that it starts toward it.
	if cluster.State() == kinds.Succeeded && live.CurrentKubernetesVersion != nil {
		cp.Status.Version = "v" + *live.CurrentKubernetesVersion
	}
	if cp.Status.Version != "" && render.Newer(cp.Spec.Version, cp.Status.Version) && cp.Spec.Management.Mode != infrav1.ModeObserve && !o.stopped && result.Reason != infrav1.AbortedReason && !o.changes.upgradeWaits() {
		o.setCondition(infrav1.RollingOutCondition, true, clusterv1.RollingOutReason, "Upgrading from "+cp.Status.Version+" to "+cp.Spec.Version)
	} else {
		o.setCondition(infrav1.RollingOutCondition, false, clusterv1.NotRollingOutReason, "")
	}

	switch {
	case o.stopped:
		// A move has emptied the status, and the next one needs this.
		cp.Status.Initialization.ControlPlaneInitialized = cp.Status.Initialization.ControlPlaneInitialized || o.Kubeconfig.IsReady() && cp.Spec.ControlPlaneEndpoint.Host != ""
		cp.Status.Ready = false
	case o.Kubeconfig.IsReady():
		o.setEndpoint(infrav1.APIEndpoint{Host: apiServerHost(cp, live), Port: apiServerPort})
		cp.Status.Initialization.ControlPlaneInitialized, cp.Status.Ready = true, true
	case result.IsReady():
		return o.Kubeconfig.Result
	}
	// Pools report this, and a cluster whose system Nodes AKS hosts may have none.
	if result.IsReady() && o.Nodes.Forbidden && len(o.Pools) == 0 && o.HostsSystemNodes() {
		return Waiting(infrav1.WaitingForNodesReason, "%s: %s", o.Nodes.Problem, ForbiddenRemedy)
	}
	return result
}

// publishVersions repeats status.version where Cluster API looks first.
func publishVersions(status *infrav1.AzureManagedControlPlaneStatus) {
	if status.Versions = nil; status.Version != "" {
		status.Versions = []clusterv1.StatusVersion{{Version: status.Version}}
	}
}

// setEndpoint also corrects the Cluster's, which Cluster API copies only once: a cluster that is made again has a new one.
func (o *owner) setEndpoint(endpoint infrav1.APIEndpoint) {
	was := o.ControlPlane.Spec.ControlPlaneEndpoint
	if o.ControlPlane.Spec.ControlPlaneEndpoint = endpoint; was.Host == "" || was == endpoint || o.Cluster.Spec.ControlPlaneEndpoint.Host != was.Host {
		return
	}
	corrected := o.Cluster.DeepCopy()
	corrected.Spec.ControlPlaneEndpoint = clusterv1.APIEndpoint{Host: endpoint.Host, Port: endpoint.Port}
	o.Patches = append(o.Patches, Patch{Before: o.Cluster, After: corrected})
}

// apiServerHost is a private cluster's private name, unless the manifest asks for the public one.
func apiServerHost(cp *infrav1.AzureManagedControlPlane, live *containerservice.ManagedCluster_STATUS) string {
	public, private := ptr.Deref(live.Fqdn, ""), ptr.Deref(live.PrivateFQDN, "")
	if ptr.Deref(orEmpty(cp.Spec.APIServerAccessProfile).EnablePrivateClusterPublicFQDN, false) {
		return cmp.Or(public, private)
	}
	return cmp.Or(private, public)
}

// setAvailable follows status.ready and the pools' Nodes, and takes any other cause of unavailability from a Result.
func (o *owner) setAvailable(cp *infrav1.AzureManagedControlPlane, cause Result) {
	// Cluster API repeats the reason on the Cluster, where the health checks of Argo CD and Flux take Stopped to be as declared.
	if cause.Reason == infrav1.StoppedReason && !cause.expected {
		cause.Reason = clusterv1.NotAvailableReason
	}
	if cp.Status.Ready {
		pools := o.availability(cp)
		o.setCondition(infrav1.AvailableCondition, pools.Reason == clusterv1.AvailableReason, pools.Reason, pools.Message)
	} else {
		o.setCondition(infrav1.AvailableCondition, false, cmp.Or(cause.Reason, clusterv1.NotAvailableReason), cause.Message)
	}
}

// undeclaredPools lists the cluster's agent pools that no manifest stands for.
func undeclaredPools(pools []render.Pool, cluster *kinds.Live) []infrav1.UndeclaredPool {
	declared, tagged := map[string]bool{}, map[string]bool{}
	for _, pool := range pools {
		declared[pool.Name()] = true
	}
	for _, live := range cluster.Children {
		tagged[live.Tag(resource.PoolTag)] = true
	}
	var undeclared []infrav1.UndeclaredPool
	for _, live := range cluster.Children {
		if name := live.Name(); !declared[live.Tag(resource.PoolTag)] && (!declared[name] || tagged[name]) {
			undeclared = append(undeclared, infrav1.UndeclaredPool{Name: name, Mode: live.Text("mode")})
		}
	}
	slices.SortFunc(undeclared, func(a, b infrav1.UndeclaredPool) int { return cmp.Compare(a.Name, b.Name) })
	return undeclared
}
