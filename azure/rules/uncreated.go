package rules

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// checkUncreated is for a cluster that Azure lacks. Any field can be corrected, as long as what has been built for the
// cluster can follow, or can be deleted and built again.
func (live Live) checkUncreated(s subject, before, after render.Manifests) {
	if !live.known() || live.checkSubscriptionKept(s, before.Placement(), after.Placement()) {
		return
	}
	was, _ := render.ControlPlane(before, render.LiveCluster{}) // Check reports what cannot be rendered.
	is, _ := render.ControlPlane(after, render.LiveCluster{})
	live.checkLocationKept(s, meaningOf(was), meaningOf(is))
	if n, simple := after.NodeNetwork(); simple && after.Network == nil {
		earlier, _ := before.NodeNetwork()
		live.checkSubnetsFit(s, earlier, n)
	}
}

// checkSubscriptionKept reports whether it has refused to leave resources of ours where they may be out of reach.
func (live Live) checkSubscriptionKept(s subject, was, is render.Placement) bool {
	at := specPath.Child("subscriptionID")
	if cmp.Or(was.Environment, infrav1.AzurePublicCloud) != cmp.Or(is.Environment, infrav1.AzurePublicCloud) {
		at = specPath.Child("azureEnvironment")
	} else if strings.EqualFold(was.SubscriptionID, is.SubscriptionID) {
		return false
	}
	for _, r := range live.ours() {
		if strings.EqualFold(render.SubscriptionOf(r.ID), was.SubscriptionID) {
			s.forbidden(at, "cannot change, as %s has been created: restore it, or delete the Cluster and apply it again", r.ID)
			return true
		}
	}
	return false
}

func (live Live) checkLocationKept(s subject, was, is map[string]resource.Settings) {
	const location = "/location"
	for _, r := range live.ours() {
		key := resource.Canonical(r.ID)
		wanted, has := is[key][location], cmp.Or(r.States[0].Has[location], was[key][location])
		if wanted != nil && has != nil && wanted != was[key][location] && !resource.EqualFold(wanted, has) {
			s.forbidden(specPath.Child("location"), "Azure cannot move %s, which has been created in %s: restore it, or also name a new group in "+
				"spec.resourceGroupName, and in spec.virtualNetwork.resourceGroup if that is set", r.ID, has)
			return
		}
	}
}

// checkSubnetsFit is for a simple network that stays, and on which nothing runs yet.
func (live Live) checkSubnetsFit(s subject, before, after render.Network) {
	old, _ := before.NodeSubnet()
	subnet, _ := after.NodeSubnet()
	existing, at := live.resource(after.SubnetID(old.Name)), specPath.Child("virtualNetwork")
	if !existing.Managed || !existing.exists() {
		return
	}
	if strings.EqualFold(old.Name, subnet.Name) {
		if ranges := after.NetworkSpec.Vnet.CIDRBlocks; live.resource(after.VnetID()).Managed && !slices.Equal(ranges, before.NetworkSpec.Vnet.CIDRBlocks) {
			s.checkHolds(at.Child("cidrBlock"), ranges, existing.ranges(old.CIDRBlocks...))
		}
		return
	}
	// A role on the old subnet goes only once the cluster is Ready, and the subnet only after that.
	granted := slices.ContainsFunc(live.ours(), func(r Resource) bool {
		return strings.HasPrefix(resource.Canonical(r.ID), resource.Canonical(existing.ID)+"/")
	})
	if granted && overlapsAny(subnet.CIDRBlocks, existing.ranges(old.CIDRBlocks...)) {
		s.forbidden(at.Child("subnet", "name"), "subnet %s has been created with that range, and stays until the cluster is Ready: "+
			"set this to %[1]s, or give the new subnet another cidrBlock", old.Name)
	}
}

func (s subject) checkHolds(at *field.Path, vnet, subnet []string) {
	for _, text := range subnet {
		if kept, err := netip.ParsePrefix(text); err == nil && !covers(vnet, kept) {
			s.forbidden(at, "would become %s, and the network's subnet has been created with %s: set a range that holds that, "+
				"or name a new network in spec.virtualNetwork.name", strings.Join(vnet, ", "), text)
		}
	}
}

func overlapsAny(some, others []string) bool {
	return slices.ContainsFunc(some, func(one string) bool {
		return slices.ContainsFunc(others, func(other string) bool {
			a, errA := netip.ParsePrefix(one)
			b, errB := netip.ParsePrefix(other)
			return errA == nil && errB == nil && a.Overlaps(b)
		})
	})
}
