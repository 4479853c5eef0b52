package azuresim

import "cmp"

const remoteVnet = "properties.remoteVirtualNetwork.id"

func peeringKind() *kind {
	return networkKind(kind{
		armType:  typePeering,
		readOnly: inProperties("resourceGuid", "peeringState", "peeringSyncLevel", "remoteAddressSpace", "remoteVirtualNetworkAddressSpace"),
		busy:     networkBusyRetryable,
		admit:    admitPeering,
		references: func(r *resource) []reference {
			return []reference{{target: r.body.Text(remoteVnet), armType: typeVnet, loose: true}}
		},
		settle: func(c *cloud, r *resource) {
			if reverse := c.reversePeering(r.parent, r.body); reverse != nil && !r.body.is("properties.peeringState", "Disconnected") {
				setPeeringState(r, "Connected", "FullyInSync")
				setPeeringState(reverse, "Connected", "FullyInSync")
			}
		},
		removed: func(c *cloud, r *resource) {
			if reverse := c.reversePeering(r.parent, r.body); reverse != nil {
				setPeeringState(reverse, "Disconnected", "RemoteNotInSync")
			}
		},
	})
}

func setPeeringState(peering *resource, state, syncLevel string) {
	peering.properties()["peeringState"], peering.properties()["peeringSyncLevel"] = state, syncLevel
}

// reversePeering returns the other direction of a vnet's peering, if it exists.
func (c *cloud) reversePeering(vnet *resource, peering Object) *resource {
	for _, u := range c.usesOf(vnet.id) {
		if u.by.is(typePeering) && peering.is(remoteVnet, u.by.parent.id) {
			return u.by
		}
	}
	return nil
}

func admitPeering(w *write) *Error {
	p, name := w.properties(), w.target.name
	p.fill(Object{
		"resourceGuid": newGUID(), "peeringState": "Initiated", "peeringSyncLevel": "RemoteNotInSync",
		"allowVirtualNetworkAccess": true, "allowForwardedTraffic": false, "allowGatewayTransit": false, "useRemoteGateways": false,
		"doNotVerifyRemoteGateways": false, "peerCompleteVnets": true, "routeServiceVips": Object{},
	})
	remote := w.cloud.findA(typeVnet, w.next.Text(remoteVnet))
	if err := w.fixed("ChangingRemoteVirtualNetworkNotAllowed", remoteVnet); err != nil || remote == nil {
		return err // checkReferences reports a missing vnet.
	}
	for _, path := range []string{"remoteAddressSpace", "remoteVirtualNetworkAddressSpace"} {
		p.Set(path, remote.body.Get("properties.addressSpace"))
	}
	for otherName, other := range w.siblings() {
		if other.is("remoteVirtualNetwork.id", remote.id) {
			return badRequest("AnotherPeeringAlreadyReferencesRemoteVnet", "Peering %s already references virtual network %s.", otherName, remote.id)
		}
		if overlap(prefixesOf(other.Strings("remoteAddressSpace.addressPrefixes")...), vnetRanges(remote.body)) {
			return badRequest("VnetAddressSpaceOverlapsWithAlreadyPeeredVnet", "Virtual network %s overlaps the one of peering %s.", remote.id, otherName)
		}
	}
	reverse := w.cloud.reversePeering(w.target.parent, w.next)
	return cmp.Or(
		refuseIf(overlap(vnetRanges(w.parentBody()), vnetRanges(remote.body)), "VnetAddressSpacesOverlap",
			"Peering %s cannot be made because the address spaces of %s and %s overlap.", name, w.target.parent.id, remote.id),
		refuseIf(w.creates() && reverse != nil && reverse.body.is("properties.peeringState", "Disconnected"), "RemotePeeringIsDisconnected",
			"Peering %s cannot be created because the remote peering is Disconnected. Delete that one first.", name),
		refuseIf(p.Bool("useRemoteGateways") && p.Bool("allowGatewayTransit"), "UseRemoteGatewaysAndAllowGatewayTransitCannotBothBeTrue",
			"Peering %s cannot both use remote gateways and allow gateway transit.", name),
		refuseIf(p.Bool("useRemoteGateways") && !p.Bool("doNotVerifyRemoteGateways") && !w.cloud.hasGateway(remote), "RemoteVnetHasNoGateways",
			"Peering %s cannot use remote gateways because %s has none.", name, remote.id),
	)
}

// hasGateway takes any occupant of GatewaySubnet for a gateway.
func (c *cloud) hasGateway(vnet *resource) bool {
	return len(c.usesOf(vnet.id+"/subnets/GatewaySubnet")) > 0
}
