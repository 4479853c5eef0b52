package rules

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"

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

// checkManagedNetwork checks the control plane's networking, and how it fits the network that the nodes join.
func checkManagedNetwork(findings *Findings, m render.Manifests) {
	s, spec := findings.about(infrav1.AzureManagedControlPlaneKind, m.ControlPlane), m.ControlPlane.Spec
	creates := spec.Management.EffectiveMode() == infrav1.ModeCreate
	s.checkPlugin(spec.ManagedNetworking, creates)
	s.checkOutboundProfiles(withCluster(m), creates)
	if m.Cluster != nil && m.Cluster.Spec.InfrastructureRef.Kind == infrav1.AzureClusterKind && spec.VirtualNetwork != nil {
		s.forbidden(specPath.Child("virtualNetwork"), "the network is AzureCluster %s: declare it there, and remove this", m.Cluster.Spec.InfrastructureRef.Name)
		return
	}
	if m.AwaitsNetwork() && spec.VirtualNetwork == nil {
		return
	}

	// The AzureCluster's own problems have been filed already.
	network := newNetworkCheck(s, render.Network{})
	if m.Network != nil {
		s.checkInherited(withCluster(m))
		network = newNetworkCheck((&Findings{}).about(infrav1.AzureClusterKind, m.Network), withCluster(m).FullNetwork())
		network.checkSubnets(nil)
		network.subject = findings.about(infrav1.AzureClusterKind, m.Network)
	} else if simple, known := withCluster(m).NodeNetwork(); known {
		network.Network = simple
		network.checkSimpleForm(ptr.Deref(spec.VirtualNetwork, infrav1.ManagedVirtualNetwork{}), creates)
	} else if vnet := spec.VirtualNetwork; vnet != nil && *vnet != (infrav1.ManagedVirtualNetwork{ManagedByAKS: true}) {
		s.forbidden(specPath.Child("virtualNetwork", "managedByAKS"), "AKS names and sizes such a network itself: remove this, or the other fields")
	}
	s.checkOutboundType(withCluster(m), creates)
	checkPoolSubnets(findings, withCluster(m), network)
	if m.Cluster != nil {
		checkClusterRanges(findings, m, network)
	}
}

func (c networkCheck) checkSimpleForm(declared infrav1.ManagedVirtualNetwork, creates bool) {
	path, vnet, subnet := specPath.Child("virtualNetwork"), c.NetworkSpec.Vnet, c.Subnets()[0]
	declaredSubnet := ptr.Deref(declared.Subnet, infrav1.ManagedSubnet{})
	c.checkDefaulted(path.Child("name"), declared.Name, vnet.Name, vnetNameFormat)
	c.checkDefaulted(path.Child("subnet", "name"), declaredSubnet.Name, subnet.Name, networkNameFormat)
	c.checkFormat(path.Child("resourceGroup"), declared.ResourceGroup, groupFormat)

	defaulted := declared.CIDRBlock == ""
	outer := c.spans(path.Child("cidrBlock"), "virtual network "+vnet.Name, vnet.CIDRBlocks, defaulted, defaulted && (declared.Name != "" || !creates))
	defaulted = declaredSubnet.CIDRBlock == ""
	inner := c.spans(path.Child("subnet", "cidrBlock"), "subnet "+subnet.Name, subnet.CIDRBlocks, defaulted, defaulted && (declaredSubnet.Name != "" || !creates))
	c.checkSubnetSize(inner[0])
	c.checkInside(inner[0], outer)
	c.checkEndpoints(path.Child("subnet"), subnet, inner)
	c.ranges[strings.ToLower(subnet.Name)] = inner
}

// checkInherited refuses what the control plane says differently from its AzureCluster.
func (s subject) checkInherited(m render.Manifests) {
	own, theirs := m.Placement(), m.NetworkPlacement()
	clash := func(path *field.Path, value, other string) {
		if other != "" && !strings.EqualFold(value, other) {
			s.invalid(path, value, "AzureCluster %s has %q: remove this field, which is inherited from there", m.Network.Name, other)
		}
	}
	clash(specPath.Child("subscriptionID"), own.SubscriptionID, theirs.SubscriptionID)
	clash(specPath.Child("resourceGroupName"), own.ResourceGroup, m.Network.Spec.ResourceGroup)
	clash(specPath.Child("location"), render.Region(own.Location), render.Region(theirs.Location))
	clash(specPath.Child("azureEnvironment"), cmp.Or(own.Environment, infrav1.AzurePublicCloud), cmp.Or(theirs.Environment, infrav1.AzurePublicCloud))
	if theirs.IdentityRef != nil {
		namespace := m.Network.Namespace
		clash(specPath.Child("identityRef"), cmp.Or(own.IdentityRef.Namespace, namespace)+"/"+own.IdentityRef.Name,
			cmp.Or(theirs.IdentityRef.Namespace, namespace)+"/"+theirs.IdentityRef.Name)
	}
	tags := m.ControlPlane.Spec.AdditionalTags
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		for other, value := range theirs.Tags {
			if strings.EqualFold(key, other) && (key != other || value != tags[key]) {
				s.invalid(specPath.Child("additionalTags").Key(key), tags[key], "AzureCluster %s has %s: %q, which is inherited: remove one of the two", m.Network.Name, other, value)
			}
		}
	}
	if len(tags) > 0 && len(tags) <= mostTags && len(own.Tags) > mostTags {
		s.invalid(specPath.Child("additionalTags"), len(own.Tags), "use at most %d tags, counting those of AzureCluster %s", mostTags, m.Network.Name)
	}
}

func checkClusterRanges(findings *Findings, m render.Manifests, network networkCheck) {
	s, path, ranges := findings.about(ClusterKind, m.Cluster), specPath.Child("clusterNetwork"), m.Cluster.Spec.ClusterNetwork
	creates := m.ControlPlane.Spec.Management.EffectiveMode() == infrav1.ModeCreate
	var subnets []span
	for _, subnet := range network.Subnets() {
		for _, r := range network.ranges[strings.ToLower(subnet.Name)] {
			r.owner += " (" + r.path.String() + " of " + network.kind + " " + network.name + ")"
			subnets = append(subnets, r)
		}
	}
	if m.ManagedByAKS() {
		subnets = []span{{Prefix: netip.MustParsePrefix("10.224.0.0/16"), owner: "the subnet that AKS makes"}}
	}

	services := s.clusterSpans(path.Child("services", "cidrBlocks"), "the service range", ranges.Services.CIDRBlocks, aksServiceCIDR, creates)
	for _, r := range services {
		const widestIPv6 = 108
		s.checkApart(r, subnets...)
		if r.Addr().Is4() && r.Bits() < widestServiceBits || r.Addr().Is6() && r.Bits() < widestIPv6 {
			s.invalid(r.path, r.Prefix.String(), "use a range of /%d or smaller, or /%d for IPv6", widestServiceBits, widestIPv6)
		}
		if r.Addr().Is4() {
			findings.about(infrav1.AzureManagedControlPlaneKind, m.ControlPlane).checkDNSServiceIP(m, r.Prefix)
		}
	}
	podsPath := path.Child("pods", "cidrBlocks")
	if m.UsesPodCIDR() {
		for _, r := range s.clusterSpans(podsPath, "the pod range", ranges.Pods.CIDRBlocks, aksPodCIDR, creates) {
			s.checkApart(r, slices.Concat(subnets, services)...)
		}
	} else if len(ranges.Pods.CIDRBlocks) > 0 {
		s.warn(podsPath, "has no effect, as Pods take their addresses from the subnet: remove it, or set networkPluginMode to overlay on the control plane")
	}
	if m.DualStack() {
		findings.about(infrav1.AzureManagedControlPlaneKind, m.ControlPlane).checkDualStack(m, network)
	}
}

// clusterSpans parses one of the Cluster's lists of ranges. Only a new cluster has AKS's default.
func (s subject) clusterSpans(at *field.Path, owner string, texts []string, usual string, creates bool) []span {
	if len(texts) == 0 && creates {
		return []span{{Prefix: netip.MustParsePrefix(usual), path: at, owner: owner, defaulted: true}}
	}
	var all []span
	for _, text := range texts {
		all = append(all, span{Prefix: s.parseRange(at, text), path: at, owner: owner})
	}
	if ipv4 := slices.DeleteFunc(slices.Clone(texts), render.IsIPv6); len(texts) > 0 && (len(ipv4) != 1 || len(texts) > 2) {
		s.invalid(at, texts, "list one IPv4 range and, for dual stack, one IPv6 range")
	}
	return all
}

func (s subject) checkDNSServiceIP(m render.Manifests, services netip.Prefix) {
	text := cmp.Or(m.ControlPlane.Spec.DNSServiceIP, m.DefaultDNSServiceIP())
	if text == "" {
		return
	}
	address, err := netip.ParseAddr(text)
	if err != nil || !services.Contains(address) || address == services.Addr() || address == services.Addr().Next() {
		s.invalid(specPath.Child("dnsServiceIP"), text, "use an address in the Cluster's service range, %s, other than its first two", services)
	}
}

func (s subject) checkDualStack(m render.Manifests, network networkCheck) {
	path, spec := specPath.Child("ipFamilies"), m.ControlPlane.Spec
	if len(spec.IPFamilies) > 0 && !slices.Contains(spec.IPFamilies, "IPv6") {
		s.invalid(path, spec.IPFamilies, "the Cluster's spec.clusterNetwork has an IPv6 range: add IPv6 here, or remove that")
	}
	if spec.Management.EffectiveMode() != infrav1.ModeCreate {
		return
	}
	if !m.UsesPodCIDR() && spec.NetworkPlugin != "none" {
		s.required(specPath.Child("networkPluginMode"), "dual stack needs overlay, or networkPlugin kubenet")
	}
	subnet, _ := network.NodeSubnet()
	for _, r := range network.ranges[strings.ToLower(subnet.Name)] {
		if !r.guessed && !slices.ContainsFunc(subnet.CIDRBlocks, render.IsIPv6) {
			s.forbidden(path, "dual stack needs an IPv6 range on %s: give it one in an AzureCluster, or set virtualNetwork.managedByAKS", r.owner)
			return
		}
	}
}
