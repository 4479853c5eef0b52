package render

import (
	"net/netip"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
)

// ServiceCIDR returns the Cluster's service range, or "" to leave it to AKS.
func (m Manifests) ServiceCIDR() string {
	return first(m.Cluster.Spec.ClusterNetwork.Services.CIDRBlocks)
}

// PodCIDR returns the Cluster's pod range, or "" to leave it to AKS.
func (m Manifests) PodCIDR() string {
	return first(m.Cluster.Spec.ClusterNetwork.Pods.CIDRBlocks)
}

// UsesPodCIDR is false where Pods take their addresses from a subnet.
func (m Manifests) UsesPodCIDR() bool {
	return m.ControlPlane.Spec.NetworkPlugin == "kubenet" || m.ControlPlane.Spec.NetworkPluginMode == "overlay"
}

// DefaultDNSServiceIP is the service range's address with 10 as its last byte, or "" if there is no such range.
func (m Manifests) DefaultDNSServiceIP() string {
	services, err := netip.ParsePrefix(m.ServiceCIDR())
	if err != nil || !services.Addr().Is4() {
		return ""
	}
	address := services.Addr().As4()
	address[3] = 10
	return netip.AddrFrom4(address).String()
}

func (m Manifests) networkProfile() *containerservice.ContainerServiceNetworkProfile {
	spec := m.ControlPlane.Spec
	profile := &containerservice.ContainerServiceNetworkProfile{
		NetworkPlugin:     optional[containerservice.NetworkPlugin](spec.NetworkPlugin),
		NetworkPluginMode: optional[containerservice.NetworkPluginMode](spec.NetworkPluginMode),
		ServiceCidr:       optional[string](m.ServiceCIDR()),
		DnsServiceIP:      optional[string](spec.DNSServiceIP),
	}
	if m.UsesPodCIDR() {
		profile.PodCidr = optional[string](m.PodCIDR())
	}
	return profile
}

func (m Manifests) defaultNetworkProfile() *containerservice.ContainerServiceNetworkProfile {
	return &containerservice.ContainerServiceNetworkProfile{
		NetworkPlugin:   new(containerservice.NetworkPlugin_Azure),
		LoadBalancerSku: new(containerservice.LoadBalancerSku_Standard),
		DnsServiceIP:    optional[string](m.DefaultDNSServiceIP()),
	}
}

func first(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[0]
}
