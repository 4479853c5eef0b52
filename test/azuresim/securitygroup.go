package azuresim

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

func securityGroupKind() *kind {
	return networkKind(kind{
		armType:   typeSecurityGroup,
		tracked:   true,
		readOnly:  inProperties("resourceGuid", "defaultSecurityRules", "subnets", "networkInterfaces"),
		inline:    []inlineChildren{{property: "securityRules", armType: typeSecurityRule}},
		inUseCode: "InUseNetworkSecurityGroupCannotBeDeleted",
		admit: func(w *write) *Error {
			defaults := defaultSecurityRules()
			err := w.identify(defaults, "defaultSecurityRules")
			w.properties().fill(Object{"resourceGuid": newGUID(), "defaultSecurityRules": defaults})
			var rules []Object
			for _, rule := range w.inner {
				rules = append(rules, rule.properties())
			}
			return cmp.Or(err, w.cloud.keepBastionCompliant(w.target, rules))
		},
	})
}

var emptyRuleLists = Object{"sourcePortRanges": []any{}, "destinationPortRanges": []any{}, "sourceAddressPrefixes": []any{}, "destinationAddressPrefixes": []any{}}

func defaultSecurityRules() []Object {
	rule := func(name, access, direction, source, destination string, priority int) Object {
		p := Object{
			"access": access, "direction": direction, "priority": priority, "protocol": "*", "sourcePortRange": "*",
			"destinationPortRange": "*", "sourceAddressPrefix": source, "destinationAddressPrefix": destination,
		}
		p.fill(emptyRuleLists)
		return Object{"name": name, "properties": p}
	}
	return []Object{
		rule("AllowVnetInBound", "Allow", "Inbound", "VirtualNetwork", "VirtualNetwork", 65000),
		rule("AllowAzureLoadBalancerInBound", "Allow", "Inbound", "AzureLoadBalancer", "*", 65001),
		rule("DenyAllInBound", "Deny", "Inbound", "*", "*", 65500),
		rule("AllowVnetOutBound", "Allow", "Outbound", "VirtualNetwork", "VirtualNetwork", 65000),
		rule("AllowInternetOutBound", "Allow", "Outbound", "*", "Internet", 65001),
		rule("DenyAllOutBound", "Deny", "Outbound", "*", "*", 65500),
	}
}

func applicationGroupKind() *kind {
	return networkKind(kind{armType: typeApplicationGroup, tracked: true, inUseCode: "InUseApplicationSecurityGroupCannotBeDeleted"})
}

func securityRuleKind() *kind {
	return networkKind(kind{
		armType:  typeSecurityRule,
		parallel: true,
		busy:     networkBusyRetryable,
		admit:    admitSecurityRule,
		references: func(r *resource) []reference {
			p := r.properties()
			return referencesTo(typeApplicationGroup, "", slices.Concat(p.Objects("sourceApplicationSecurityGroups"), p.Objects("destinationApplicationSecurityGroups")))
		},
		mayDelete: func(c *cloud, r *resource) *Error { return c.keepBastionCompliant(r.parent, rulesOf(r.parent, r)) },
	})
}

// rulesOf returns the properties of a security group's rules, less one.
func rulesOf(group, except *resource) []Object {
	var rules []Object
	for _, rule := range group.childrenOf(typeSecurityRule) {
		if rule != except {
			rules = append(rules, rule.properties())
		}
	}
	return rules
}

func admitSecurityRule(w *write) *Error {
	p, name := w.properties(), w.target.name
	p.fill(emptyRuleLists)
	for otherName, other := range w.siblings() {
		if other.Int("priority") == p.Int("priority") && (other.is("direction", p.Text("direction")) || w.switchedOn(PrioritiesSpanDirections)) {
			return badRequest("SecurityRuleConflict", "Security rule %s conflicts with rule %s. Rules cannot have the same priority and direction.", name, otherName)
		}
	}
	err := cmp.Or(
		refuseIf(p.Int("priority") < 100 || p.Int("priority") > 4096, "SecurityRuleInvalidPriority", "Security rule %s needs a priority from 100 to 4096.", name),
		refuseIf(!p.is("access", "Allow", "Deny"), "SecurityRuleInvalidAccessType", "Security rule %s needs the access Allow or Deny.", name),
		refuseIf(!p.is("direction", "Inbound", "Outbound"), "SecurityRuleInvalidDirection", "Security rule %s needs the direction Inbound or Outbound.", name),
		refuseIf(!p.is("protocol", "*", "Tcp", "Udp", "Icmp", "Esp", "Ah"), "SecurityRuleInvalidProtocol", "Security rule %s has an invalid protocol.", name),
		refuseIf(utf8.RuneCountInString(p.Text("description")) > 140, "SecurityRuleDescriptionTooLong", "The description of security rule %s is over 140 characters.", name),
		checkRuleSide(name, p, "source"), checkRuleSide(name, p, "destination"),
	)
	if err != nil || w.outer != nil {
		return err
	}
	return w.cloud.keepBastionCompliant(w.target.parent, append(rulesOf(w.target.parent, w.target), p))
}

var serviceTag = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]+(\.[A-Za-z0-9]+)*$`)

func checkRuleSide(name string, rule Object, side string) *Error {
	prefix, prefixes := rule.Text(side+"AddressPrefix"), rule.Strings(side+"AddressPrefixes")
	ports := singleOrPlural(rule, side+"PortRange", side+"PortRanges")
	forms := len(slices.DeleteFunc([]bool{prefix != "", len(prefixes) > 0, len(rule.Objects(side+"ApplicationSecurityGroups")) > 0}, func(set bool) bool { return !set }))
	switch {
	case forms == 0 || len(ports) == 0:
		return badRequest("SecurityRuleParametersMissing", "Security rule %s needs a %s address and port range.", name, side)
	case forms > 1 || rule.Text(side+"PortRange") != "" && len(rule.Strings(side+"PortRanges")) > 0:
		return badRequest("SecurityRuleContainsMutuallyExclusiveProperties", "Security rule %s gives its %s in more than one form.", name, side)
	case slices.ContainsFunc(prefixes, func(text string) bool { return !isAddressOrRange(text) }):
		return badRequest("SecurityRuleParameterContainsUnsupportedValue", "The %sAddressPrefixes of security rule %s cannot hold '*' or service tags.", side, name)
	case prefix != "" && prefix != "*" && !isAddressOrRange(prefix) && !serviceTag.MatchString(prefix):
		return badRequest("SecurityRuleInvalidAddressPrefix", "Security rule %s has the invalid address prefix '%s'.", name, prefix)
	}
	for _, text := range ports {
		if first, last := portRange(text); first < 0 || last < first {
			return badRequest("SecurityRuleInvalidPortRange", "Security rule %s has the invalid port range '%s'.", name, text)
		}
	}
	return nil
}

func isAddressOrRange(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil || len(prefixesOf(text)) == 1
}

func portRange(text string) (first, last int) {
	if text == "*" {
		return 0, 65535
	}
	if from, to, isRange := strings.Cut(text, "-"); isRange {
		return portNumber(from), portNumber(to)
	}
	return portNumber(text), portNumber(text)
}
