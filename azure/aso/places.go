package aso

import (
	"fmt"
	"net/netip"
	"slices"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// A place is something that only one of a parent's children can have, such as a priority or an address range.
// Whatever holds it must move or go before another takes it.

func placesOf(object resource.Object) []string {
	switch o := object.(type) {
	case *network.NetworkSecurityGroupsSecurityRule:
		return []string{fmt.Sprint(ptr.Deref(o.Spec.Direction, ""), ptr.Deref(o.Spec.Priority, 0))}
	case *network.RouteTablesRoute:
		return []string{"to " + ptr.Deref(o.Spec.AddressPrefix, "")}
	case *network.VirtualNetworksSubnet:
		return append(slices.Clone(o.Spec.AddressPrefixes), ptr.Deref(o.Spec.AddressPrefix, ""))
	case *network.VirtualNetworksVirtualNetworkPeering, *network.BastionHost:
		return slices.DeleteFunc(references(object), func(id string) bool { return id == parentOf(object) })
	case *network.LoadBalancer:
		var places []string
		for _, frontend := range o.Spec.FrontendIPConfigurations {
			if places = append(places, ptr.Deref(frontend.PrivateIPAddress, "")); frontend.PublicIPAddress != nil && frontend.PublicIPAddress.Reference != nil {
				places = append(places, resource.Canonical(frontend.PublicIPAddress.Reference.ARMID))
			}
		}
		return places
	case *network.PrivateEndpoint:
		places := []string{ptr.Deref(o.Spec.CustomNetworkInterfaceName, "")}
		for _, config := range o.Spec.IpConfigurations {
			places = append(places, ptr.Deref(config.PrivateIPAddress, ""))
		}
		return places
	}
	return nil
}

func samePlace(a, b string) bool {
	rangeA, _ := netip.ParsePrefix(a) // What is no range overlaps nothing.
	rangeB, _ := netip.ParsePrefix(b)
	return a != "" && a == b || rangeA.Overlaps(rangeB)
}

// inTheWay returns the key of the sibling of ours that holds a place which wanted takes, if there is one.
func (p *pass) inTheWay(key string, wanted resource.Object) string {
	places := placesOf(wanted)
	if len(places) == 0 {
		return ""
	}
	for _, other := range p.keys() {
		held := p.held[other]
		if other == key || held == nil || OriginOf(held) == Foreign || kindOf(held) != kindOf(wanted) || parentOf(held) != parentOf(wanted) {
			continue
		}
		for _, taken := range placesOf(held) {
			if slices.ContainsFunc(places, func(place string) bool { return samePlace(place, taken) }) {
				return other
			}
		}
	}
	return ""
}

// breakCycles lets siblings swap places. One rule of a cycle steps aside to a free priority, so that it is never
// missing; a route has nowhere to step, and is made anew.
func (p *pass) breakCycles() {
	for _, key := range p.keys() {
		r := p.declared[key]
		if p.held[key] == nil || r.Object == nil || !kindOf(r.Object).content || !p.leadsCycle(key) {
			continue
		}
		if rule, ok := r.Object.(*network.NetworkSecurityGroupsSecurityRule); ok {
			r.Object = p.parked(rule)
		} else {
			r.Retired = true
		}
		p.declared[key] = r
	}
}

// leadsCycle is true of the first of several resources that each want the place of the next.
func (p *pass) leadsCycle(key string) bool {
	next := key
	for range len(p.declared) {
		if next = p.inTheWay(next, p.declared[next].Object); next <= key {
			break
		}
	}
	return next == key
}

func (p *pass) parked(rule *network.NetworkSecurityGroupsSecurityRule) resource.Object {
	const first, last = 100, 4096
	taken := map[int]bool{}
	for _, key := range p.keys() {
		for _, object := range []resource.Object{p.held[key], p.declared[key].Object} {
			if other, ok := object.(*network.NetworkSecurityGroupsSecurityRule); ok && parentOf(other) == parentOf(rule) {
				taken[ptr.Deref(other.Spec.Priority, 0)] = true
			}
		}
	}
	rule = rule.DeepCopy()
	for distance := 1; distance < last; distance++ {
		for _, priority := range []int{*rule.Spec.Priority + distance, *rule.Spec.Priority - distance} {
			if first <= priority && priority <= last && !taken[priority] {
				rule.Spec.Priority = &priority
				return rule
			}
		}
	}
	return rule
}
