package render

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// serviceCIDR returns the Cluster's IPv4 service range, or "" to leave it to AKS.
func (m Manifests) serviceCIDR() string {
	return firstIPv4(m.Cluster.Spec.ClusterNetwork.Services.CIDRBlocks)
}

// podCIDR returns the Cluster's IPv4 pod range, or "" to leave it to AKS.
func (m Manifests) podCIDR() string {
	return firstIPv4(m.Cluster.Spec.ClusterNetwork.Pods.CIDRBlocks)
}

// UsesPodCIDR is false where Pods take their addresses from a subnet.
func (m Manifests) UsesPodCIDR() bool {
	return m.ControlPlane.Spec.NetworkPlugin == infrav1.PluginKubenet || m.ControlPlane.Spec.NetworkPluginMode == infrav1.ModeOverlay
}

// DefaultDNSServiceIP is the service range's address with 10 as its last byte, or "" if there is no such range.
func (m Manifests) DefaultDNSServiceIP() string {
	services, err := netip.ParsePrefix(m.serviceCIDR())
	if err != nil || !services.Addr().Is4() {
		return ""
	}
	address := services.Addr().As4()
	address[3] = 10
	return netip.AddrFrom4(address).String()
}

// DualStack reports whether Pods and Services get IPv6 addresses too.
func (m Manifests) DualStack() bool {
	ranges := m.Cluster.Spec.ClusterNetwork
	return slices.Contains(m.ControlPlane.Spec.IPFamilies, "IPv6") ||
		slices.ContainsFunc(slices.Concat(ranges.Services.CIDRBlocks, ranges.Pods.CIDRBlocks), IsIPv6)
}

// OutboundType is the control plane's, with its default.
func (m Manifests) OutboundType() string {
	return cmp.Or(m.ControlPlane.Spec.OutboundType, m.defaultOutboundType())
}

func (m Manifests) defaultOutboundType() string {
	if m.Network != nil {
		if subnet, _ := m.FullNetwork().NodeSubnet(); IsSet(subnet.NATGateway) {
			return infrav1.OutboundUserAssignedNATGateway
		}
	}
	return infrav1.OutboundLoadBalancer
}

// outboundAddresses returns the IDs of the user's public IPs and prefixes that AKS's load balancer is to use.
func (m Manifests) outboundAddresses() (ips, prefixes []string) {
	if m.OutboundType() != infrav1.OutboundLoadBalancer {
		return nil, nil
	}
	profile := ptr.Deref(m.ControlPlane.Spec.LoadBalancerProfile, infrav1.LoadBalancerProfile{})
	ips = slices.Clone(profile.OutboundIPs)
	if m.Network != nil && m.Network.Spec.NetworkSpec.NodeOutboundLB != nil {
		n := m.FullNetwork()
		for _, frontend := range n.NetworkSpec.NodeOutboundLB.FrontendIPs {
			ips = append(ips, n.PublicIPID(frontend.PublicIP))
		}
	}
	return ips, profile.OutboundIPPrefixes
}

// ClusterNeeds returns the IDs of what must be as declared before the AKS cluster is changed.
func (m Manifests) ClusterNeeds() []string {
	n := m.FullNetwork()
	needs, _ := m.outboundAddresses()
	for _, subnet := range n.Subnets() {
		if subnet.Role.HoldsNodes() {
			needs = append(needs, n.SubnetID(subnet.Name), n.RouteTableID(subnet))
		}
	}
	return needs
}

// joinNetwork gives the cluster its network settings, in every layer.
func (m Manifests) joinNetwork(cluster *resource.Resource) {
	declared := clusterSpec(cluster.Object)
	declared.NetworkProfile = m.networkProfile()
	clusterSpec(cluster.Defaults).NetworkProfile = m.defaultNetworkProfile()
	clusterSpec(cluster.Off).NetworkProfile = m.offNetworkProfile()
	cluster.Unset = append(cluster.Unset, m.contradictedBy(declared.NetworkProfile)...)
	if m.Network != nil && m.Network.Spec.ExtendedLocation != nil {
		zone := m.Network.Spec.ExtendedLocation
		declared.ExtendedLocation = &containerservice.ExtendedLocation{Name: new(zone.Name), Type: new(containerservice.ExtendedLocationTypes(zone.Type))}
	}
	if subnet := m.nodeSubnetID(); subnet != "" {
		cluster.After = append(cluster.After, subnet)
	}
}

// Networking adds the settings that AKS requires beside the declared ones. Unlike our defaults, they also apply to a
// cluster that is not of our making.
func Networking(spec infrav1.ManagedNetworking) infrav1.ManagedNetworking {
	if spec.NetworkDataplane == infrav1.Cilium {
		spec.NetworkPolicy = cmp.Or(spec.NetworkPolicy, infrav1.Cilium)
	}
	if spec.NetworkDataplane == infrav1.Cilium || spec.NetworkPluginMode == infrav1.ModeOverlay {
		spec.NetworkPlugin = cmp.Or(spec.NetworkPlugin, infrav1.PluginAzure)
	}
	return spec
}

func (m Manifests) networkProfile() *containerservice.ContainerServiceNetworkProfile {
	spec, ranges := Networking(m.ControlPlane.Spec.ManagedNetworking), m.Cluster.Spec.ClusterNetwork
	profile := &containerservice.ContainerServiceNetworkProfile{
		NetworkPlugin:     optional[containerservice.NetworkPlugin](spec.NetworkPlugin),
		NetworkPluginMode: optional[containerservice.NetworkPluginMode](spec.NetworkPluginMode),
		NetworkPolicy:     optional[containerservice.NetworkPolicy](spec.NetworkPolicy),
		NetworkDataplane:  optional[containerservice.NetworkDataplane](spec.NetworkDataplane),
		OutboundType:      optional[containerservice.ContainerServiceNetworkProfile_OutboundType](spec.OutboundType),
		LoadBalancerSku:   optional[containerservice.LoadBalancerSku](strings.ToLower(spec.LoadBalancerSKU)),
		ServiceCidr:       optional[string](m.serviceCIDR()),
		ServiceCidrs:      bothFamilies(ranges.Services.CIDRBlocks),
		DnsServiceIP:      optional[string](spec.DNSServiceIP),
	}
	if m.UsesPodCIDR() {
		profile.PodCidr, profile.PodCidrs = optional[string](m.podCIDR()), bothFamilies(ranges.Pods.CIDRBlocks)
	}
	if m.DualStack() {
		profile.IpFamilies = []containerservice.IPFamily{containerservice.IPFamily_IPv4, containerservice.IPFamily_IPv6}
	}
	switch nat := spec.NATGatewayProfile; {
	case m.OutboundType() == infrav1.OutboundLoadBalancer:
		profile.LoadBalancerProfile = m.loadBalancerProfile()
	case m.OutboundType() == infrav1.OutboundManagedNATGateway && nat != nil:
		profile.NatGatewayProfile = natGatewayProfile(nat.ManagedOutboundIPs, nat.IdleTimeoutInMinutes)
	}
	return profile
}

// bothFamilies returns nil for a single range, and otherwise puts IPv4 first, as AKS wants it.
func bothFamilies(ranges []string) []string {
	if len(ranges) < 2 {
		return nil
	}
	return append([]string{firstIPv4(ranges)}, slices.DeleteFunc(slices.Clone(ranges), func(text string) bool { return !IsIPv6(text) })...)
}

func (m Manifests) loadBalancerProfile() *containerservice.ManagedClusterLoadBalancerProfile {
	declared := ptr.Deref(m.ControlPlane.Spec.LoadBalancerProfile, infrav1.LoadBalancerProfile{})
	if m.Network != nil && m.Network.Spec.NetworkSpec.NodeOutboundLB != nil {
		declared.IdleTimeoutInMinutes = cmp.Or(declared.IdleTimeoutInMinutes, m.Network.Spec.NetworkSpec.NodeOutboundLB.IdleTimeoutInMinutes)
	}
	profile := containerservice.ManagedClusterLoadBalancerProfile{
		AllocatedOutboundPorts: wider(declared.AllocatedOutboundPorts), IdleTimeoutInMinutes: wider(declared.IdleTimeoutInMinutes),
	}
	if declared.ManagedOutboundIPs != nil {
		profile.ManagedOutboundIPs = &containerservice.ManagedClusterLoadBalancerProfileManagedOutboundIPs{Count: wider(declared.ManagedOutboundIPs)}
	}
	linked := func(ids []string) (links []containerservice.ResourceReference) {
		for _, id := range ids {
			links = append(links, containerservice.ResourceReference{Reference: reference(id)})
		}
		return links
	}
	ips, prefixes := m.outboundAddresses()
	if len(ips) > 0 {
		profile.OutboundIPs = &containerservice.ManagedClusterLoadBalancerProfileOutboundIPs{PublicIPs: linked(ips)}
	}
	if len(prefixes) > 0 {
		profile.OutboundIPPrefixes = &containerservice.ManagedClusterLoadBalancerProfileOutboundIPPrefixes{PublicIPPrefixes: linked(prefixes)}
	}
	if !IsSet(profile) {
		return nil
	}
	return &profile
}

func natGatewayProfile(count, idle *int32) *containerservice.ManagedClusterNATGatewayProfile {
	profile := &containerservice.ManagedClusterNATGatewayProfile{IdleTimeoutInMinutes: wider(idle)}
	if count != nil {
		profile.ManagedOutboundIPProfile = &containerservice.ManagedClusterManagedOutboundIPProfile{Count: wider(count)}
	}
	return profile
}

func (m Manifests) defaultNetworkProfile() *containerservice.ContainerServiceNetworkProfile {
	profile := &containerservice.ContainerServiceNetworkProfile{
		NetworkPlugin:   new(containerservice.NetworkPlugin_Azure),
		LoadBalancerSku: new(containerservice.LoadBalancerSku_Standard),
		OutboundType:    new(containerservice.ContainerServiceNetworkProfile_OutboundType(m.defaultOutboundType())),
		DnsServiceIP:    optional[string](m.DefaultDNSServiceIP()),
		// Only naming this source makes AKS give up addresses that the manifest no longer lists.
		LoadBalancerProfile: &containerservice.ManagedClusterLoadBalancerProfile{
			ManagedOutboundIPs: &containerservice.ManagedClusterLoadBalancerProfileManagedOutboundIPs{Count: new(1)},
		},
	}
	if m.DualStack() {
		profile.LoadBalancerProfile.ManagedOutboundIPs.CountIPv6 = new(1)
	}
	return profile
}

func (m Manifests) offNetworkProfile() *containerservice.ContainerServiceNetworkProfile {
	return &containerservice.ContainerServiceNetworkProfile{
		NetworkPolicy:       new(containerservice.NetworkPolicy_None),
		LoadBalancerProfile: &containerservice.ManagedClusterLoadBalancerProfile{AllocatedOutboundPorts: new(0), IdleTimeoutInMinutes: new(30)},
		NatGatewayProfile:   natGatewayProfile(new(int32(1)), new(int32(4))),
	}
}

// contradictedBy returns the settings, of our defaults or of a live cluster, that cannot stand beside a profile.
func (m Manifests) contradictedBy(profile *containerservice.ContainerServiceNetworkProfile) []string {
	const root, balancer = "/networkProfile/", "/networkProfile/loadBalancerProfile"
	var paths []string
	if profile.PodCidr != nil {
		paths = append(paths, root+"podCidrs")
	}
	if profile.OutboundType != nil && m.OutboundType() != infrav1.OutboundManagedNATGateway {
		paths = append(paths, root+"natGatewayProfile")
	}
	switch lb := ptr.Deref(profile.LoadBalancerProfile, containerservice.ManagedClusterLoadBalancerProfile{}); {
	case m.OutboundType() != infrav1.OutboundLoadBalancer:
		paths = append(paths, balancer)
	case lb.OutboundIPs != nil, lb.OutboundIPPrefixes != nil:
		paths = append(paths, balancer+"/managedOutboundIPs", balancer+"/outboundIPs", balancer+"/outboundIPPrefixes")
	case lb.ManagedOutboundIPs != nil:
		paths = append(paths, balancer+"/outboundIPs", balancer+"/outboundIPPrefixes")
	}
	return paths
}
