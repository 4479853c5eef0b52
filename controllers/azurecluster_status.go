package controllers

import (
	"cmp"
	"context"
	"maps"
	"slices"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func publishNetwork(m render.Manifests, declared []resource.Resource, report aso.Report) outcome {
	spec, status := &m.Network.Spec, &m.Network.Status
	status.ObservedGeneration, status.Pending, status.Subnets, status.PublicIPs = m.Network.Generation, nil, nil, nil
	for _, r := range declared {
		state := report.State(r.ID)
		if state.Phase != aso.Ready {
			missing := state.Object == nil || state.Phase == aso.Failed && !aso.InAzure(state.Object)
			status.Pending = append(status.Pending, infrav1.PendingResource{ID: r.ID, Missing: missing})
		}
		if state.Object != nil && aso.InAzure(state.Object) {
			publishResource(status, r.ID, state.Object)
		}
	}
	status.FailureDomains = nil
	for _, name := range slices.Sorted(maps.Keys(spec.FailureDomains)) {
		domain := spec.FailureDomains[name]
		status.FailureDomains = append(status.FailureDomains, clusterv1.FailureDomain{Name: name, ControlPlane: &domain.ControlPlane, Attributes: domain.Attributes})
	}

	result := outcomeOf(report)
	switch {
	case m.ControlPlane != nil:
		spec.ControlPlaneEndpoint = cmp.Or(m.ControlPlane.Spec.ControlPlaneEndpoint, spec.ControlPlaneEndpoint)
	case m.UnderAKS(), !result.isReady():
	default:
		n := m.FullNetwork()
		host := cmp.Or(spec.ControlPlaneEndpoint.Host, balancerHost(n, report))
		if host == "" {
			return waiting(infrav1.WaitingForEndpointReason, "no load balancer of ours serves the control plane: set spec.controlPlaneEndpoint")
		}
		spec.ControlPlaneEndpoint = infrav1.APIEndpoint{Host: host, Port: cmp.Or(spec.ControlPlaneEndpoint.Port, n.APIServerPort())}
	}
	if result.isReady() {
		status.Initialization.Provisioned, status.Ready = true, true
	}
	return result
}

func publishResource(status *infrav1.AzureClusterStatus, id string, held resource.Object) {
	switch held := held.(type) {
	case *network.VirtualNetwork:
		status.VnetID = id
	case *network.VirtualNetworksSubnet:
		status.Subnets = append(status.Subnets, infrav1.SubnetStatus{
			Name: held.AzureName(), ID: id, CIDRBlocks: subnetRanges(held.Status.AddressPrefix, held.Status.AddressPrefixes),
		})
	case *network.PublicIPAddress:
		if held.Status.IpAddress != nil {
			status.PublicIPs = append(status.PublicIPs, infrav1.PublicIPStatus{Name: held.AzureName(), Address: *held.Status.IpAddress})
		}
	}
}

func subnetRanges(one *string, many []string) []string {
	if len(many) == 0 && one != nil {
		return []string{*one}
	}
	return many
}

func balancerHost(n render.Network, report aso.Report) string {
	lb := n.NetworkSpec.APIServerLB
	switch {
	case lb == nil:
		return ""
	case n.InternalAPIServer():
		return n.InternalHost()
	}
	ip, ok := report.State(n.PublicIPID(lb.FrontendIPs[0].PublicIP)).Object.(*network.PublicIPAddress)
	if !ok {
		return ""
	}
	dns := ptr.Deref(ip.Status.DnsSettings, network.PublicIPAddressDnsSettings_STATUS{})
	return ptr.Deref(cmp.Or(dns.Fqdn, ip.Status.IpAddress), "")
}

// syncAzureJSON keeps the Secret <cluster>-azure-json while there are overrides, unless the user has made one.
func (p *provider) syncAzureJSON(ctx context.Context, m render.Manifests) error {
	name := m.Cluster.Name + "-azure-json"
	secret, err := find[corev1.Secret](ctx, p.client, m.Network.Namespace, name)
	switch {
	case err != nil, secret != nil && !metav1.IsControlledBy(secret, m.Network):
		return err
	case m.Network.Spec.CloudProviderConfigOverrides == nil && secret == nil:
		return nil
	case m.Network.Spec.CloudProviderConfigOverrides == nil:
		return client.IgnoreNotFound(p.client.Delete(ctx, secret))
	}
	config, err := render.AzureJSON(m)
	if err != nil {
		return err
	}
	secret = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: m.Network.Namespace, Name: name}}
	_, err = controllerutil.CreateOrUpdate(ctx, p.client, secret, func() error {
		secret.Data = map[string][]byte{"azure.json": config, "control-plane-azure.json": config, "worker-node-azure.json": config}
		metav1.SetMetaDataLabel(&secret.ObjectMeta, resource.SecretLabel, "true")
		metav1.SetMetaDataLabel(&secret.ObjectMeta, clusterv1.ClusterNameLabel, m.Cluster.Name)
		return controllerutil.SetControllerReference(m.Network, secret, p.client.Scheme())
	})
	if apierrors.IsAlreadyExists(err) {
		return nil // It is the user's, and so not in the cache.
	}
	return err
}
