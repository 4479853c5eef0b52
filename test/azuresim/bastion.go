package azuresim

import (
	"cmp"
	"slices"
)

const bastionSubnetName = "AzureBastionSubnet"

func bastionKind() *kind {
	return networkKind(kind{
		armType:  typeBastion,
		tracked:  true,
		readOnly: inProperties("dnsName"),
		admit:    admitBastion,
		references: func(r *resource) []reference {
			config := r.body.Objects("properties.ipConfigurations")[0]
			return ipConfigurationReferences(config.ID(), config)
		},
		settle: func(_ *cloud, r *resource) {
			r.properties().fill(Object{"dnsName": "bst-" + newGUID() + ".bastion.azure.com"})
		},
	})
}

func admitBastion(w *write) *Error {
	w.next.fill(Object{"sku.name": "Basic", "properties.scaleUnits": 2})
	configs := w.properties().Objects("ipConfigurations")
	if len(configs) != 1 || !configs[0].Has("properties.subnet.id") || !configs[0].Has("properties.publicIPAddress.id") {
		return badRequest("InvalidRequestFormat", "A Bastion host needs one IP configuration, with a subnet and a public IP address.")
	}
	config := configs[0].Object("properties")
	config.fill(Object{"privateIPAllocationMethod": "Dynamic"})
	w.properties()["publicUri"] = config.Text("publicIPAddress.id")
	subnet := w.cloud.findA(typeSubnet, config.Text("subnet.id"))
	if subnet == nil {
		return w.identify(configs, "bastionHostIpConfigurations") // checkReferences reports the missing subnet.
	}
	basic := w.next.is("sku.name", "Basic")
	return cmp.Or(
		w.identify(configs, "bastionHostIpConfigurations"),
		refuseIf(subnet.name != bastionSubnetName, "InvalidResourceName", "The subnet of a Bastion host must be named %s.", bastionSubnetName),
		refuseIf(capacity(subnet) < 64-reservedAddresses, "BastionHostSubnetTooSmall", "%s must be /26 or larger.", bastionSubnetName),
		refuseIf(slices.ContainsFunc(w.cloud.usesOf(subnet.id), func(u use) bool { return u.by != w.target }),
			"BastionHostSubnetInUse", "Subnet %s can hold one Bastion host and nothing else.", subnet.id),
		refuseIf(basic && w.properties().Bool("enableTunneling"), "BastionHostFeatureNotSupportedForSku", "Tunneling needs the Standard SKU or higher."),
		refuseIf(basic && w.changes("sku.name"), "BastionHostSkuDowngradeNotAllowed", "A Bastion host cannot go back to the Basic SKU."),
		w.fixed("BastionHostIpConfigurationCannotBeChanged", "properties.ipConfigurations"),
	)
}

// flow is TCP traffic that Bastion needs; "*" stands for an end that any rule fits.
type flow struct {
	direction, source, destination string
	ports                          []int
}

var bastionFlows = []flow{
	{"Inbound", "Internet", "*", []int{443}},
	{"Inbound", "GatewayManager", "*", []int{443}},
	{"Inbound", "AzureLoadBalancer", "*", []int{443}},
	{"Inbound", "VirtualNetwork", "VirtualNetwork", []int{8080, 5701}},
	{"Outbound", "*", "VirtualNetwork", []int{22, 3389}},
	{"Outbound", "*", "AzureCloud", []int{443}},
	{"Outbound", "VirtualNetwork", "VirtualNetwork", []int{8080, 5701}},
	{"Outbound", "*", "Internet", []int{80}},
}

func (f flow) fits(rule Object, port int) bool {
	end := func(side, wanted string) bool { return wanted == "*" || rule.is(side+"AddressPrefix", "*", wanted) }
	return rule.is("direction", f.direction) && rule.is("protocol", "*", "Tcp") && end("source", f.source) && end("destination", f.destination) &&
		slices.ContainsFunc(singleOrPlural(rule, "destinationPortRange", "destinationPortRanges"), func(text string) bool {
			first, last := portRange(text)
			return first <= port && port <= last
		})
}

// checkBastionRules demands that the first rule that fits each of Bastion's flows allows it.
func checkBastionRules(group *resource, rules []Object) *Error {
	slices.SortFunc(rules, func(a, b Object) int { return a.Int("priority") - b.Int("priority") })
	for _, f := range bastionFlows {
		for _, port := range f.ports {
			if i := slices.IndexFunc(rules, func(rule Object) bool { return f.fits(rule, port) }); i < 0 || !rules[i].is("access", "Allow") {
				return badRequest("NetworkSecurityGroupNotCompliantForAzureBastionSubnet",
					"Network security group %s does not have the rules that %s needs: %s from %s to %s on port %d.",
					group.name, bastionSubnetName, f.direction, f.source, f.destination, port)
			}
		}
	}
	return nil
}

// keepBastionCompliant checks a security group's proposed rules if it guards a Bastion subnet.
func (c *cloud) keepBastionCompliant(group *resource, rules []Object) *Error {
	if !slices.ContainsFunc(c.usesOf(group.id), func(u use) bool { return u.by.name == bastionSubnetName }) {
		return nil
	}
	return checkBastionRules(group, rules)
}

func (w *write) checkBastionSubnet() *Error {
	if w.target.name != bastionSubnetName {
		return nil
	}
	if w.properties().Has("routeTable.id") {
		return badRequest("RouteTableCannotBeAttachedForAzureBastionSubnet", "A route table cannot be attached to %s.", bastionSubnetName)
	}
	if group := w.cloud.findA(typeSecurityGroup, w.properties().Text("networkSecurityGroup.id")); group != nil {
		return checkBastionRules(group, rulesOf(group, nil))
	}
	return nil
}
