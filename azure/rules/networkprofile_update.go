package rules

import (
	"cmp"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// checkNetworkMigration allows the changes that AKS can make to a running cluster's networking.
func (s subject) checkNetworkMigration(before *infrav1.AzureManagedControlPlane, m render.Manifests) {
	m = withCluster(m)
	was, is := before.Spec, m.ControlPlane.Spec
	if was.Management.EffectiveMode() == infrav1.ModeObserve {
		return
	}
	if was.Management.EffectiveMode() != infrav1.ModeCreate {
		// Where the manifest was silent, the cluster may have had all along what it now says.
		was.NetworkPlugin, was.NetworkPluginMode = cmp.Or(was.NetworkPlugin, is.NetworkPlugin), cmp.Or(was.NetworkPluginMode, is.NetworkPluginMode)
		was.NetworkDataplane = cmp.Or(was.NetworkDataplane, is.NetworkDataplane)
	}
	from, to := cmp.Or(was.NetworkPlugin, infrav1.PluginAzure), cmp.Or(is.NetworkPlugin, infrav1.PluginAzure)
	toOverlay := was.NetworkPluginMode == "" && is.NetworkPluginMode != ""
	toCilium := was.NetworkDataplane != infrav1.Cilium && is.NetworkDataplane == infrav1.Cilium
	mode := specPath.Child("networkPluginMode")
	if from != to && (from != infrav1.PluginKubenet || !toOverlay) {
		s.forbidden(specPath.Child("networkPlugin"), "AKS can only move from kubenet to azure with networkPluginMode overlay: set it back to %s, or create a new cluster", from)
	}
	switch {
	case was.NetworkPluginMode != "" && is.NetworkPluginMode == "":
		s.forbidden(mode, "AKS cannot leave an overlay: set it back to overlay, or create a new cluster")
	case !toOverlay:
	case !slices.Contains([]string{"", "none", infrav1.Cilium}, was.NetworkPolicy):
		s.forbidden(mode, "AKS moves to an overlay only without a network policy: first remove spec.networkPolicy, and wait for that")
	case toCilium:
		s.forbidden(mode, "AKS moves to an overlay and to cilium in two steps: first change this field alone, and wait for that")
	case slices.ContainsFunc(m.Pools, hasPodSubnet):
		s.forbidden(mode, "AKS cannot move pools with a pod subnet to an overlay: create a new cluster")
	}
	if was.NetworkDataplane == infrav1.Cilium && is.NetworkDataplane != infrav1.Cilium {
		s.forbidden(specPath.Child("networkDataplane"), "AKS cannot leave cilium: set it back to cilium, or create a new cluster")
	}
	if was.OutboundType == infrav1.OutboundManagedNATGateway && m.OutboundType() == infrav1.OutboundLoadBalancer {
		s.forbidden(specPath.Child("outboundType"), "AKS cannot go straight back to loadBalancer: set it back to managedNATGateway")
	}
	earlier := m
	if earlier.ControlPlane = before; earlier.ManagedByAKS() != m.ManagedByAKS() && was.Management.EffectiveMode() == infrav1.ModeCreate {
		s.forbidden(specPath.Child("virtualNetwork", "managedByAKS"), "a cluster cannot move to another network: keep it at %t", earlier.ManagedByAKS())
	}
	if _, simple := earlier.NodeNetwork(); simple && m.Network == nil && !m.ManagedByAKS() {
		s.checkSimpleRangesKept(earlier, m)
	}
}

// checkSimpleRangesKept compares resolved ranges, as their defaults depend on other fields.
func (s subject) checkSimpleRangesKept(before, after render.Manifests) {
	declared := ptr.Deref(before.ControlPlane.Spec.VirtualNetwork, infrav1.ManagedVirtualNetwork{})
	declaredSubnet := ptr.Deref(declared.Subnet, infrav1.ManagedSubnet{})
	creates := before.ControlPlane.Spec.Management.EffectiveMode() == infrav1.ModeCreate
	check := func(at *field.Path, was, is string, certain bool) {
		const problem = "would go from %s to %s, and Azure cannot take a range from a network in use: set it to %[1]s, or a range that holds it"
		switch kept, err := netip.ParsePrefix(was); {
		case err != nil || covers([]string{is}, kept):
		case certain:
			s.forbidden(at, problem, was, is)
		default:
			s.warn(at, problem+", unless Azure has another", was, is)
		}
	}
	path, was, is := specPath.Child("virtualNetwork"), before.VirtualNetwork(), after.VirtualNetwork()
	check(path.Child("cidrBlock"), was.CIDRBlock, is.CIDRBlock, creates && (declared.CIDRBlock != "" || declared.Name == ""))
	check(path.Child("subnet", "cidrBlock"), was.Subnet.CIDRBlock, is.Subnet.CIDRBlock, creates && (declaredSubnet.CIDRBlock != "" || declared.Name == ""))
}
