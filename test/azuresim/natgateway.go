package azuresim

import (
	"cmp"
	"slices"
)

func natGatewayKind() *kind {
	return networkKind(kind{
		armType:   typeNATGateway,
		tracked:   true,
		readOnly:  inProperties("resourceGuid", "subnets"),
		inUseCode: "InUseNatGatewayCannotBeDeleted",
		admit:     admitNATGateway,
		references: func(r *resource) []reference {
			return slices.Concat(
				referencesTo(typePublicIP, asNATGateway, r.body.Objects("properties.publicIpAddresses")),
				referencesTo(typePublicIPPrefix, asNATGateway, r.body.Objects("properties.publicIpPrefixes")),
			)
		},
	})
}

func admitNATGateway(w *write) *Error {
	p, zones := w.properties(), w.next.Strings("zones")
	p.fill(Object{"resourceGuid": newGUID(), "idleTimeoutInMinutes": 4, "scope": "Public"})
	w.next.fill(Object{"sku.tier": "Regional"})
	standard := w.next.is("sku.name", "Standard")
	for _, item := range p.Objects("publicIpAddresses") {
		if ip := w.cloud.find(item.ID()); ip != nil && ip.body.is("properties.publicIPAddressVersion", "IPv6") {
			return badRequest("NatGatewayCannotReferenceIPv6PublicIP", "publicIpAddresses cannot hold the IPv6 address %s.", ip.id)
		}
	}
	return cmp.Or(
		refuseIf(!standard && !w.next.is("sku.name", "StandardV2"), "InvalidRequestFormat", "A NAT gateway needs the SKU Standard or StandardV2."),
		refuseIf(standard && len(zones) > 1, "ResourceCannotHaveMultipleZonesSpecified", "A Standard NAT gateway can be in one zone at most."),
		checkBounds(p, "NatGatewayIdleTimeoutIsOutOfRange", bounds{"idleTimeoutInMinutes", 4, 120}),
		checkZones(zones, w.location(), "InvalidAvailabilityZone"),
		w.fixed("ResourceAvailabilityZonesCannotBeModified", "zones"),
		w.fixed(changeNotAllowed, "sku.name"),
	)
}
