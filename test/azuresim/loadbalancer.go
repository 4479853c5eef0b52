package azuresim

import (
	"cmp"
	"slices"
)

const frontends = "frontendIPConfigurations"

// balancerParts are the lists within a load balancer, with the defaults of their items.
var balancerParts = map[string]Object{
	frontends:             {"privateIPAllocationMethod": "Dynamic"},
	"backendAddressPools": {},
	"probes":              {"intervalInSeconds": 15},
	"loadBalancingRules":  {"idleTimeoutInMinutes": 4, "enableFloatingIP": false, "enableTcpReset": false, "loadDistribution": "Default", "disableOutboundSnat": false},
	"outboundRules":       {"idleTimeoutInMinutes": 4, "enableTcpReset": false},
	"inboundNatPools":     natDefaults,
}

var natDefaults = Object{
	"protocol": "Tcp", "idleTimeoutInMinutes": 4, "enableFloatingIP": false, "enableTcpReset": false,
	"enableDestinationServiceEndpoint": false, "allowBackendPortConflict": false,
}

func loadBalancerKind() *kind {
	return networkKind(kind{
		armType:  typeLoadBalancer,
		tracked:  true,
		readOnly: []string{resourceGUID},
		inline:   []inlineChildren{{property: "inboundNatRules", armType: typeNATRule}},
		admit:    admitLoadBalancer,
		references: func(r *resource) []reference {
			var references []reference
			for _, frontend := range r.properties().Objects(frontends) {
				references = append(references, ipConfigurationReferences(frontend.ID(), frontend)...)
			}
			return references
		},
	})
}

func natRuleKind() *kind {
	return networkKind(kind{armType: typeNATRule, admit: func(w *write) *Error {
		w.properties().fill(natDefaults)
		return checkBalancerLinks(w.parentBody().Object("properties"), w.properties())
	}})
}

func admitLoadBalancer(w *write) *Error {
	p := w.properties()
	p.fill(Object{"resourceGuid": newGUID()})
	w.next.fill(Object{"sku.tier": "Regional"})
	for part, defaults := range balancerParts {
		p.fill(Object{part: []any{}})
		if err := w.identify(p.Objects(part), part); err != nil {
			return err
		}
		for _, item := range p.Objects(part) {
			item.Object("properties").fill(defaults)
		}
	}
	return cmp.Or(
		refuseIf(!w.next.is("sku.name", "Standard", "Gateway"), "BasicSkuLoadBalancerRetired", "The Basic load balancer, which is also the default, is retired: use the Standard SKU."),
		w.admitFrontends(), checkBalancerRules(p),
	)
}

func (w *write) admitFrontends() *Error {
	var taken []string
	var public int
	for _, frontend := range w.properties().Objects(frontends) {
		p := frontend.Object("properties")
		if p.Has("subnet.id") == (p.Has("publicIPAddress.id") || p.Has("publicIPPrefix.id")) {
			return badRequest("FrontendIPConfigurationHasNoSubnetOrPublicIP", "Frontend %s needs either a subnet or a public IP address.", frontend.Name())
		}
		if !p.Has("subnet.id") {
			public++
			continue
		}
		subnet := w.cloud.findA(typeSubnet, p.Text("subnet.id"))
		if subnet == nil {
			continue // checkReferences reports it.
		}
		wanted := p.Text("privateIPAddress")
		if !p.is("privateIPAllocationMethod", "Static") {
			wanted = named(w.oldProperties().Objects(frontends), frontend.Name()).Text("properties.privateIPAddress")
		} else if wanted == "" {
			return badRequest("PrivateIPAddressMissing", "Frontend %s is static, and needs a privateIPAddress.", frontend.Name())
		}
		ip, err := w.cloud.takeAddress(subnet, w.target, wanted, taken)
		if err != nil {
			return err
		}
		p["privateIPAddress"], taken = ip, append(taken, ip)
		p.fill(Object{"privateIPAddressVersion": "IPv4"})
	}
	return cmp.Or(
		refuseIf(public > 0 && len(taken) > 0, "LoadBalancerCannotHaveBothPublicAndPrivateFrontends", "A load balancer's frontends are all public or all private."),
		refuseIf(len(taken) > 0 && len(w.properties().Objects("outboundRules")) > 0, "OutboundRuleCannotUsePrivateFrontend", "Outbound rules need public frontends."),
	)
}

// named returns the item with a name, or nil.
func named(items []Object, name string) Object {
	if i := slices.IndexFunc(items, func(item Object) bool { return item.is("name", name) }); i >= 0 {
		return items[i]
	}
	return nil
}

func checkBalancerRules(balancer Object) *Error {
	var outboundFrontends []string
	for _, rule := range balancer.Objects("outboundRules") {
		for _, frontend := range rule.Objects("properties." + frontends) {
			outboundFrontends = append(outboundFrontends, frontend.ID())
		}
	}
	for _, part := range []string{"probes", "loadBalancingRules", "outboundRules", "inboundNatPools"} {
		for _, item := range balancer.Objects(part) {
			p := item.Object("properties")
			if err := cmp.Or(
				checkBalancerLinks(balancer, p),
				checkBounds(p, "InvalidRequestFormat", bounds{"port", 1, 65535}, bounds{"frontendPort", 0, 65534}, bounds{"backendPort", 0, 65535}, bounds{"idleTimeoutInMinutes", 4, 120}),
				refuseIf(part == "probes" && p.is("protocol", "Http", "Https") == (p.Text("requestPath") == ""),
					"ProbeRequestPathInvalid", "Probe %s must have a requestPath if, and only if, it uses HTTP or HTTPS.", item.Name()),
				refuseIf(part == "loadBalancingRules" && p.is("frontendIPConfiguration.id", outboundFrontends...) && !p.Bool("disableOutboundSnat"),
					"LoadBalancingRuleMustDisableSNATSinceSameFrontendIPConfigurationIsReferencedByOutboundRule",
					"Rule %s must disable outbound SNAT, since an outbound rule uses its frontend.", item.Name()),
			); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkBalancerLinks checks that a rule refers to parts of its own load balancer.
func checkBalancerLinks(balancer, rule Object) *Error {
	for part, single := range map[string]string{frontends: "frontendIPConfiguration", "backendAddressPools": "backendAddressPool", "probes": "probe"} {
		for _, link := range append(rule.Objects(part), rule.Object(single)) {
			if link != nil && !slices.ContainsFunc(balancer.Objects(part), func(item Object) bool { return item.is("id", link.ID()) }) {
				return badRequest("InvalidResourceReference", "Resource %s is not among the load balancer's %s.", link.ID(), part)
			}
		}
	}
	return nil
}
