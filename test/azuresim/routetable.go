package azuresim

import (
	"cmp"
	"net/netip"
)

func routeTableKind() *kind {
	return networkKind(kind{
		armType:   typeRouteTable,
		tracked:   true,
		readOnly:  inProperties("resourceGuid", "subnets"),
		inline:    []inlineChildren{{property: "routes", armType: typeRoute}},
		inUseCode: "InUseRouteTableCannotBeDeleted",
		admit: func(w *write) *Error {
			w.properties().fill(Object{"resourceGuid": newGUID(), "disableBgpRoutePropagation": false, "disablePeeringRoute": "None"})
			return nil
		},
	})
}

func routeKind() *kind {
	return networkKind(kind{armType: typeRoute, parallel: true, busy: networkBusyRetryable, admit: admitRoute})
}

func admitRoute(w *write) *Error {
	p, name := w.properties(), w.target.name
	p.fill(Object{"hasBgpOverride": false})
	prefix := p.Text("addressPrefix")
	if _, err := parsePrefixes([]string{prefix}); err != nil && !serviceTag.MatchString(prefix) {
		return err
	}
	for otherName, other := range w.siblings() {
		if other.is("addressPrefix", prefix) {
			return badRequest("RouteConflict", "Route %s conflicts with route %s: they have the same address prefix.", name, otherName)
		}
	}
	appliance := p.is("nextHopType", "VirtualAppliance")
	_, badHop := netip.ParseAddr(p.Text("nextHopIpAddress"))
	return cmp.Or(
		refuseIf(!appliance && !p.is("nextHopType", "Internet", "None", "VirtualNetworkGateway", "VnetLocal"), "InvalidRequestFormat", "Route %s has an invalid nextHopType.", name),
		refuseIf(appliance && badHop != nil, "MissingNextHopIpAddress", "Route %s goes to a virtual appliance, and needs its nextHopIpAddress.", name),
		refuseIf(!appliance && p.Text("nextHopIpAddress") != "", "NextHopIpAddressNotAllowed", "Route %s can have a nextHopIpAddress only for a virtual appliance.", name),
	)
}
