package azuresim

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
)

var domainLabel = regexp.MustCompile(`^[a-z][a-z0-9-]{1,61}[a-z0-9]$`)

func publicIPKind() *kind {
	return networkKind(kind{
		armType:   typePublicIP,
		tracked:   true,
		readOnly:  inProperties("resourceGuid", "ipAddress", asIPConfiguration, asNATGateway),
		inUseCode: "PublicIPAddressCannotBeDeleted",
		admit:     admitPublicIP,
		references: func(r *resource) []reference {
			return present(
				reference{target: r.body.Text("properties.publicIPPrefix.id"), armType: typePublicIPPrefix},
				reference{target: r.body.Text("properties.dnsSettings.fqdn"), loose: true}, // Indexed to find clashes.
			)
		},
		settle: func(c *cloud, r *resource) {
			if !r.body.Has("properties.ipAddress") {
				r.body.Set("properties.ipAddress", c.nextPublicAddress(r.body.is("properties.publicIPAddressVersion", "IPv6")).String())
			}
		},
	})
}

// nextPublicAddress hands out addresses from ranges that the internet does not route.
func (c *cloud) nextPublicAddress(v6 bool) netip.Addr {
	c.publicAddresses++
	high, low := byte(c.publicAddresses>>8), byte(c.publicAddresses)
	if v6 {
		return netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, 14: high, 15: low})
	}
	return netip.AddrFrom4([4]byte{198, 18, high, low})
}

func admitPublicIP(w *write) *Error {
	p := w.properties()
	w.next.fill(Object{"sku.name": "Standard", "sku.tier": "Regional"})
	p.fill(Object{"resourceGuid": newGUID(), "publicIPAddressVersion": "IPv4", "publicIPAllocationMethod": "Static", "idleTimeoutInMinutes": 4, "ipTags": []any{}})
	if label := p.Text("dnsSettings.domainNameLabel"); label != "" {
		fqdn := label + "." + w.location() + ".cloudapp.azure.com"
		p.Set("dnsSettings.fqdn", fqdn)
		if err := cmp.Or(
			refuseIf(!domainLabel.MatchString(label), "InvalidDomainNameLabel", "The domain name label %s must match %s.", label, domainLabel),
			refuseIf(slices.ContainsFunc(w.cloud.usesOf(fqdn), func(u use) bool { return u.by != w.target }), "DnsRecordInUse", "DNS record %s is already used by another public IP.", fqdn),
		); err != nil {
			return err
		}
	}
	return cmp.Or(
		refuseIf(w.next.is("sku.name", "Basic"), "IPv4BasicSkuPublicIpCountLimitReached", "Basic public IP addresses are retired: use the Standard SKU."),
		refuseIf(!p.is("publicIPAllocationMethod", "Static"), "StandardSkuPublicIPAddressesMustBeStatic", "A Standard public IP address must be static."),
		checkBounds(p, "PublicIPIdleTimeoutIsOutOfRange", bounds{"idleTimeoutInMinutes", 4, 30}),
		checkZones(w.next.Strings("zones"), w.location(), "InvalidAvailabilityZone"),
		w.fixed("ResourceAvailabilityZonesCannotBeModified", "zones"),
		w.fixed(changeNotAllowed, "sku", "properties.publicIPAddressVersion", "properties.ipTags"),
	)
}
