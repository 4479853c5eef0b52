package rules

import (
	"cmp"
	"net/netip"
	"regexp"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const (
	aksServiceCIDR = "10.0.0.0/16"
	aksPodCIDR     = "10.244.0.0/16"
	// widestServiceBits is the shortest prefix that AKS accepts for services.
	widestServiceBits = 13
)

var (
	vnetNameFormat = format{
		regexp.MustCompile(`^[A-Za-z0-9][-\w.]{0,62}\w$`),
		"2 to 64 letters, digits, underscores, periods and hyphens, starting with a letter or digit and not ending in a period or hyphen",
	}
	networkNameFormat = format{
		regexp.MustCompile(`^[A-Za-z0-9]([-\w.]{0,78}\w)?$`),
		"up to 80 letters, digits, underscores, periods and hyphens, starting with a letter or digit and not ending in a period or hyphen",
	}
	reservedByAKS = []netip.Prefix{
		netip.MustParsePrefix("169.254.0.0/16"), netip.MustParsePrefix("172.30.0.0/16"),
		netip.MustParsePrefix("172.31.0.0/16"), netip.MustParsePrefix("192.0.2.0/24"),
	}
)

func checkManagedNetwork(findings *Findings, m render.Manifests) {
	s, spec := findings.about(infrav1.AzureManagedControlPlaneKind, m.ControlPlane), m.ControlPlane.Spec
	if spec.NetworkPluginMode != "" && cmp.Or(spec.NetworkPlugin, "azure") != "azure" {
		s.invalid(specPath.Child("networkPluginMode"), spec.NetworkPluginMode, "an overlay needs networkPlugin azure: change that, or remove this field")
	}
	if spec.Management.EffectiveMode() != infrav1.ModeCreate && spec.VirtualNetwork == nil {
		return
	}
	subnet := s.checkVirtualNetwork(withCluster(m))
	if m.Cluster != nil {
		checkClusterRanges(findings, m, subnet)
	}
}

// checkVirtualNetwork returns the subnet's range, unless the subnet may be an existing one with a range of its own.
func (s subject) checkVirtualNetwork(m render.Manifests) netip.Prefix {
	path, resolved := specPath.Child("virtualNetwork"), m.VirtualNetwork()
	vnet := ptr.Deref(m.ControlPlane.Spec.VirtualNetwork, infrav1.ManagedVirtualNetwork{})
	subnet := ptr.Deref(vnet.Subnet, infrav1.ManagedSubnet{})
	s.checkDefaulted(path.Child("name"), vnet.Name, resolved.Name, vnetNameFormat)
	s.checkDefaulted(path.Child("subnet", "name"), subnet.Name, resolved.Subnet.Name, networkNameFormat)
	s.checkFormat(path.Child("resourceGroup"), vnet.ResourceGroup, groupFormat)

	vnetRange := s.parseRange(path.Child("cidrBlock"), resolved.CIDRBlock)
	subnetRange := s.parseRange(path.Child("subnet", "cidrBlock"), resolved.Subnet.CIDRBlock)
	mayExist := vnet.Name != "" && vnet.CIDRBlock == "" || subnet.Name != "" && subnet.CIDRBlock == ""
	if vnetRange.IsValid() && subnetRange.IsValid() && !contains(vnetRange, subnetRange) {
		const problem = "%s lies outside the virtual network's %s: set spec.virtualNetwork.cidrBlock and this field so that it lies inside"
		if mayExist {
			s.warn(path.Child("subnet", "cidrBlock"), problem+", unless both exist already", subnetRange, vnetRange)
		} else {
			s.invalid(path.Child("subnet", "cidrBlock"), subnetRange.String(), problem, subnetRange, vnetRange)
		}
	}
	if subnet.Name != "" && subnet.CIDRBlock == "" {
		return netip.Prefix{}
	}
	return subnetRange
}

func checkClusterRanges(findings *Findings, m render.Manifests, subnet netip.Prefix) {
	s, path, ranges := findings.about(ClusterKind, m.Cluster), specPath.Child("clusterNetwork"), m.Cluster.Spec.ClusterNetwork
	servicesPath, podsPath := path.Child("services", "cidrBlocks"), path.Child("pods", "cidrBlocks")
	if len(ranges.Services.CIDRBlocks) > 1 {
		s.invalid(servicesPath, ranges.Services.CIDRBlocks, "list one range")
	}
	if len(ranges.Pods.CIDRBlocks) > 1 {
		s.invalid(podsPath, ranges.Pods.CIDRBlocks, "list one range")
	}

	const subnetField = "the subnet (spec.virtualNetwork.subnet.cidrBlock of the control plane)"
	services := s.parseRange(servicesPath, cmp.Or(m.ServiceCIDR(), aksServiceCIDR))
	s.checkApart(servicesPath, services, subnetField, subnet)
	if services.IsValid() && services.Bits() < widestServiceBits {
		s.invalid(servicesPath, services.String(), "use a range of /%d or smaller", widestServiceBits)
	}
	if m.UsesPodCIDR() {
		pods := s.parseRange(podsPath, cmp.Or(m.PodCIDR(), aksPodCIDR))
		s.checkApart(podsPath, pods, subnetField, subnet)
		s.checkApart(podsPath, pods, "the service range", services)
	} else if m.PodCIDR() != "" {
		s.warn(podsPath, "has no effect, as Pods take their addresses from the subnet: remove it, or set networkPluginMode to overlay on the control plane")
	}
	findings.about(infrav1.AzureManagedControlPlaneKind, m.ControlPlane).checkDNSServiceIP(m, services)
}

func (s subject) checkDNSServiceIP(m render.Manifests, services netip.Prefix) {
	text := cmp.Or(m.ControlPlane.Spec.DNSServiceIP, m.DefaultDNSServiceIP())
	if text == "" || !services.IsValid() {
		return
	}
	address, err := netip.ParseAddr(text)
	if err != nil || !services.Contains(address) || address == services.Addr() || address == services.Addr().Next() {
		s.invalid(specPath.Child("dnsServiceIP"), text, "use an address in the Cluster's service range, %s, other than its first two", services)
	}
}

// parseRange returns an invalid prefix for text that it has refused.
func (s subject) parseRange(path *field.Path, text string) netip.Prefix {
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		s.invalid(path, text, "use an address range, such as 10.1.0.0/16")
		return netip.Prefix{}
	}
	if prefix != prefix.Masked() {
		s.invalid(path, text, "use the range's first address: %s", prefix.Masked())
		return netip.Prefix{}
	}
	for _, reserved := range reservedByAKS {
		s.checkApart(path, prefix, "a range that AKS reserves", reserved)
	}
	return prefix
}

func (s subject) checkApart(path *field.Path, prefix netip.Prefix, otherName string, other netip.Prefix) {
	if prefix.Overlaps(other) {
		s.invalid(path, prefix.String(), "overlaps %s, %s: use a range apart from it", otherName, other)
	}
}

func contains(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}
