package controllers

import (
	"cmp"
	"context"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const apiServerPort = 443

// publishControlPlane passes on what Azure reports: in status, the endpoint and the Secrets. live is nil while
// Azure has no such cluster.
func (p *provider) publishControlPlane(ctx context.Context, m render.Manifests, live *containerservice.ManagedCluster_STATUS, result outcome) (outcome, error) {
	cp := m.ControlPlane
	cp.Status.ExternalManagedControlPlane = true
	if live == nil {
		cp.Status.Ready = false
		return result, nil
	}
	cp.Status.ResourceID = m.ClusterID()
	cp.Status.UndeclaredPools = undeclaredPools(m, live)
	cp.Status.NodeResourceGroupName = ptr.Deref(live.NodeResourceGroup, "")
	cp.Status.OIDCIssuerProfile = nil
	if issuer := live.OidcIssuerProfile; issuer != nil && issuer.IssuerURL != nil {
		cp.Status.OIDCIssuerProfile = &infrav1.OIDCIssuerProfileStatus{IssuerURL: *issuer.IssuerURL}
	}
	// AKS reports a version as current from the moment that it starts toward it.
	if ptr.Deref(live.ProvisioningState, "") == provisioningSucceeded && live.CurrentKubernetesVersion != nil {
		cp.Status.Version = "v" + *live.CurrentKubernetesVersion
	}
	setRollingOut(cp)

	published, err := p.publishKubeconfig(ctx, m)
	switch {
	case err != nil:
		return result, err
	case published:
		cp.Spec.ControlPlaneEndpoint = infrav1.APIEndpoint{Host: cmp.Or(ptr.Deref(live.Fqdn, ""), ptr.Deref(live.PrivateFQDN, "")), Port: apiServerPort}
		cp.Status.Initialization.ControlPlaneInitialized = true
		setAvailable(cp, true, result)
	case result.isReady():
		return waiting(infrav1.WaitingForKubeconfigReason, "waiting for ASO to write Secret %s", m.ExportSecretName()), nil
	}
	return result, nil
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
