package controllers

import (
	"cmp"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const apiServerPort = 443

// publishControlPlane passes on what Azure reports: in status and the endpoint. live is nil while Azure has no
// such cluster.
func publishControlPlane(m render.Manifests, live *containerservice.ManagedCluster_STATUS, result, kubeconfig outcome) outcome {
	cp := m.ControlPlane
	cp.Status.ExternalManagedControlPlane = true
	if live == nil {
		cp.Status.Ready = false
		return result
	}
	cp.Status.ResourceID = m.ClusterID()
	cp.Status.UndeclaredPools = undeclaredPools(m, live)
	cp.Status.NodeResourceGroupName = ptr.Deref(live.NodeResourceGroup, "")
	cp.Status.Identity, cp.Status.KubeletIdentity = clusterIdentityOf(live), kubeletIdentityOf(live)
	cp.Status.OIDCIssuerProfile = nil
	if issuer := live.OidcIssuerProfile; issuer != nil && issuer.IssuerURL != nil {
		cp.Status.OIDCIssuerProfile = &infrav1.OIDCIssuerProfileStatus{IssuerURL: *issuer.IssuerURL}
	}
	// AKS reports a version as current from the moment that it starts toward it.
	if ptr.Deref(live.ProvisioningState, "") == provisioningSucceeded && live.CurrentKubernetesVersion != nil {
		cp.Status.Version = "v" + *live.CurrentKubernetesVersion
	}
	setRollingOut(cp)

	switch {
	case kubeconfig.isReady():
		cp.Spec.ControlPlaneEndpoint = infrav1.APIEndpoint{Host: apiServerHost(cp, live), Port: apiServerPort}
		cp.Status.Initialization.ControlPlaneInitialized = true
		setAvailable(cp, true, result)
	case result.isReady():
		return kubeconfig
	}
	return result
}

// apiServerHost is a private cluster's private name, unless the manifest asks for the public one.
func apiServerHost(cp *infrav1.AzureManagedControlPlane, live *containerservice.ManagedCluster_STATUS) string {
	public, private := ptr.Deref(live.Fqdn, ""), ptr.Deref(live.PrivateFQDN, "")
	if access := cp.Spec.APIServerAccessProfile; access != nil && ptr.Deref(access.EnablePrivateClusterPublicFQDN, false) {
		return cmp.Or(public, private)
	}
	return cmp.Or(private, public)
}

// setAvailable takes the cause of unavailability from the outcome.
func setAvailable(cp *infrav1.AzureManagedControlPlane, available bool, result outcome) {
	cp.Status.Ready = available
	if available {
		setCondition(cp, infrav1.AvailableCondition, true, clusterv1.AvailableReason, "")
	} else {
		setCondition(cp, infrav1.AvailableCondition, false, cmp.Or(result.reason, clusterv1.NotAvailableReason), result.message)
	}
}

func setRollingOut(cp *infrav1.AzureManagedControlPlane) {
	upgrading := cp.Status.Version != "" && render.Newer(cp.Spec.Version, cp.Status.Version) &&
		cp.Spec.Management.EffectiveMode() != infrav1.ModeObserve
	if upgrading {
		setCondition(cp, infrav1.RollingOutCondition, true, clusterv1.RollingOutReason, "Upgrading from "+cp.Status.Version+" to "+cp.Spec.Version)
	} else {
		setCondition(cp, infrav1.RollingOutCondition, false, clusterv1.NotRollingOutReason, "")
	}
}
