package plan

import (
	"fmt"
	"net/netip"
	"slices"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// slotsOf returns what a resource takes that only one of a parent's children can have, such as a priority or an address
// range. Whatever holds such a slot must move or go before another takes it.
func slotsOf(object resource.Object) []string {
	switch o := object.(type) {
	case *network.NetworkSecurityGroupsSecurityRule:
		return []string{fmt.Sprint(ptr.Deref(o.Spec.Direction, ""), ptr.Deref(o.Spec.Priority, 0))}
	case *network.RouteTablesRoute:
		return []string{"to " + ptr.Deref(o.Spec.AddressPrefix, "")}
	case *network.VirtualNetworksSubnet:
		return append(slices.Clone(o.Spec.AddressPrefixes), ptr.Deref(o.Spec.AddressPrefix, ""))
	case *network.VirtualNetworksVirtualNetworkPeering, *network.BastionHost:
		return slices.DeleteFunc(resource.SettingsOf(object).References(), func(id string) bool { return id == resource.ParentOf(object) })
	case *network.LoadBalancer:
		var slots []string
		for _, frontend := range o.Spec.FrontendIPConfigurations {
			if slots = append(slots, ptr.Deref(frontend.PrivateIPAddress, "")); frontend.PublicIPAddress != nil && frontend.PublicIPAddress.Reference != nil {
				slots = append(slots, resource.Canonical(frontend.PublicIPAddress.Reference.ARMID))
			}
		}
		return slots
	case *network.PrivateEndpoint:
		slots := []string{ptr.Deref(o.Spec.CustomNetworkInterfaceName, "")}
		for _, config := range o.Spec.IpConfigurations {
			slots = append(slots, ptr.Deref(config.PrivateIPAddress, ""))
		}
		return slots
	}
	return nil
}

func sameSlot(a, b string) bool {
	rangeA, _ := netip.ParsePrefix(a) // What is no range overlaps nothing.
	rangeB, _ := netip.ParsePrefix(b)
	return a != "" && a == b || rangeA.Overlaps(rangeB)
}

// inTheWay returns the key of the sibling of ours that holds a slot which wanted takes, if there is one.
func (s *set) inTheWay(key string, wanted resource.Object) string {
	slots := slotsOf(wanted)
	if len(slots) == 0 {
		return ""
	}
	for _, other := range s.keys {
		t := s.tracked[other]
		if other == key || t == nil || !t.Record.Manages() || kinds.Of(t.Object) != kinds.Of(wanted) || resource.ParentOf(t.Object) != resource.ParentOf(wanted) {
			continue
		}
		for _, taken := range slotsOf(t.Object) {
			if slices.ContainsFunc(slots, func(slot string) bool { return sameSlot(slot, taken) }) {
				return other
			}
		}
	}
	return ""
}

// breakCycles lets siblings swap slots. One rule of a cycle steps aside to a free priority, so that it is never
// missing; a route has nowhere to step, and is made anew.
func (s *set) breakCycles() {
	for _, key := range s.keys {
		r := s.declared[key]
		if s.tracked[key] == nil || r.Object == nil || !kinds.Of(r.Object).Content || !s.leadsCycle(key) {
			continue
		}
		if rule, ok := r.Object.(*network.NetworkSecurityGroupsSecurityRule); ok {
			r.Object = s.atFreePriority(rule)
		} else {
			r.Retired = true
		}
		s.declared[key] = r
	}
}

// leadsCycle is true of the first of several resources that each want the slot of the next.
func (s *set) leadsCycle(key string) bool {
	next := key
	for range len(s.declared) {
		if next = s.inTheWay(next, s.declared[next].Object); next <= key {
			break
		}
	}
	return next == key
}

// atFreePriority returns a rule at the nearest priority that none of its group has or wants.
func (s *set) atFreePriority(rule *network.NetworkSecurityGroupsSecurityRule) resource.Object {
	taken := map[int]bool{}
	note := func(object resource.Object) {
		if other, ok := object.(*network.NetworkSecurityGroupsSecurityRule); ok && resource.ParentOf(other) == resource.ParentOf(rule) {
			taken[ptr.Deref(other.Spec.Priority, 0)] = true
		}
	}
	for _, key := range s.keys {
		if note(s.declared[key].Object); s.tracked[key] != nil {
			note(s.tracked[key].Object)
		}
	}
	rule = rule.DeepCopy()
	for distance := 1; distance < render.LastPriority; distance++ {
		for _, priority := range []int{*rule.Spec.Priority + distance, *rule.Spec.Priority - distance} {
			if render.FirstPriority <= priority && priority <= render.LastPriority && !taken[priority] {
				rule.Spec.Priority = &priority
				return rule
			}
		}
	}
	return rule
}
