package render

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// The bounds of a security rule's priority.
const (
	FirstPriority = 100
	LastPriority  = 4096
)

func (n Network) securityGroups() []resource.Resource {
	var all []resource.Resource
	for _, s := range n.sharers(n.SecurityGroupID, func(subnet infrav1.Subnet) bool { return IsSet(subnet.SecurityGroup) }) {
		var rules []infrav1.SecurityRule
		var tags []map[string]string
		var bastion, controlPlane bool
		for _, subnet := range s.subnets {
			rules, tags = append(rules, subnet.SecurityGroup.SecurityRules...), append(tags, subnet.SecurityGroup.Tags)
			bastion = bastion || subnet.Name == BastionSubnetName
			controlPlane = controlPlane || subnet.Role.HoldsControlPlane() && n.hostsControlPlane()
		}
		all = append(all, s.attachment(s.subnets[0].SecurityGroup.ID, &network.NetworkSecurityGroup{
			ObjectMeta: n.holder.meta(s.id),
			Spec:       network.NetworkSecurityGroup_Spec{AzureName: path.Base(s.id), Owner: ownerOf(s.id), Location: n.location(), Tags: n.tags(tags...)},
		}))
		declared := len(rules)
		if bastion {
			rules = withBastionRules(rules)
		}
		if controlPlane {
			rules = withAPIServerRule(rules, n.APIServerPort())
		}
		for i, rule := range rules {
			r := n.securityRule(s.id, rule)
			r.Implied = i >= declared
			all = append(all, r)
		}
	}
	return all
}

func (n Network) securityRule(groupID string, rule infrav1.SecurityRule) resource.Resource {
	id := groupID + "/securityRules/" + rule.Name
	spec := network.NetworkSecurityGroupsSecurityRule_Spec{
		AzureName: rule.Name, Owner: ownedBy(groupID), Description: optional[string](rule.Description),
		Access:    new(network.SecurityRuleAccess(cmp.Or(rule.Action, "Allow"))),
		Direction: new(network.SecurityRuleDirection(Direction(rule))),
		Protocol:  new(network.SecurityRulePropertiesFormat_Protocol(rule.Protocol)),
		Priority:  new(int(rule.Priority)),

		SourceAddressPrefixes: rule.Sources, DestinationAddressPrefix: orAny(rule.Destination),
	}
	if len(rule.Sources) == 0 {
		spec.SourceAddressPrefix = orAny(rule.Source)
	}
	spec.SourcePortRange, spec.SourcePortRanges = oneOrMany(rule.SourcePorts)
	spec.DestinationPortRange, spec.DestinationPortRanges = oneOrMany(rule.DestinationPorts)
	return resource.Resource{ID: id, For: []string{groupID}, Object: &network.NetworkSecurityGroupsSecurityRule{ObjectMeta: n.holder.meta(id), Spec: spec}}
}

// Direction is a rule's direction, with its default.
func Direction(rule infrav1.SecurityRule) string {
	return cmp.Or(rule.Direction, "Inbound")
}

// PortRanges splits a rule's ports at the commas.
func PortRanges(ports string) []string {
	return strings.Split(strings.ReplaceAll(ports, " ", ""), ",")
}

func oneOrMany(ports string) (*string, []string) {
	ranges := PortRanges(ports)
	if len(ranges) > 1 {
		return nil, ranges
	}
	return orAny(ranges[0]), nil
}

// bastionRules are what https://learn.microsoft.com/azure/bastion/bastion-nsg demands.
var bastionRules = []infrav1.SecurityRule{
	{Name: "bastion-in-https", Protocol: "Tcp", Source: "Internet", DestinationPorts: "443"},
	{Name: "bastion-in-gateway-manager", Protocol: "Tcp", Source: "GatewayManager", DestinationPorts: "443"},
	{Name: "bastion-in-load-balancer", Protocol: "Tcp", Source: "AzureLoadBalancer", DestinationPorts: "443"},
	{Name: "bastion-in-hosts", Protocol: "*", Source: "VirtualNetwork", Destination: "VirtualNetwork", DestinationPorts: "8080,5701"},
	{Name: "bastion-out-ssh-rdp", Direction: "Outbound", Protocol: "*", Destination: "VirtualNetwork", DestinationPorts: "22,3389"},
	{Name: "bastion-out-azure", Direction: "Outbound", Protocol: "Tcp", Destination: "AzureCloud", DestinationPorts: "443"},
	{Name: "bastion-out-hosts", Direction: "Outbound", Protocol: "*", Source: "VirtualNetwork", Destination: "VirtualNetwork", DestinationPorts: "8080,5701"},
	{Name: "bastion-out-http", Direction: "Outbound", Protocol: "*", Destination: "Internet", DestinationPorts: "80"},
}

// withBastionRules puts Bastion's rules late, so that the user's narrower ones come first, but before a rule that
// denies every port to everyone. A declared rule replaces the one with its name.
func withBastionRules(rules []infrav1.SecurityRule) []infrav1.SecurityRule {
	const room = 20
	priority := int32(4000)
	for _, rule := range rules {
		if rule.Action == "Deny" && len(rule.Sources) == 0 && *orAny(rule.Source) == "*" && *orAny(rule.DestinationPorts) == "*" {
			priority = min(priority, rule.Priority)
		}
	}
	priority = max(FirstPriority, priority-room)
	for _, rule := range bastionRules {
		rule.Description, rule.Priority = "Required by Azure Bastion", priority
		rules = withRule(rules, rule)
		priority++
	}
	return rules
}

// withAPIServerRule opens the API server's port, as the management cluster's address is not known, unless a declared
// rule is about that port.
func withAPIServerRule(rules []infrav1.SecurityRule, apiServerPort int32) []infrav1.SecurityRule {
	port := strconv.Itoa(int(apiServerPort))
	if slices.ContainsFunc(rules, func(rule infrav1.SecurityRule) bool {
		return Direction(rule) == "Inbound" && slices.Contains(PortRanges(rule.DestinationPorts), port)
	}) {
		return rules
	}
	return withRule(rules, infrav1.SecurityRule{Name: "allow_apiserver", Description: "The Kubernetes API", Priority: 2201, Protocol: "Tcp", DestinationPorts: port})
}

// withRule adds a rule at the first free priority from its own, unless its name is taken.
func withRule(rules []infrav1.SecurityRule, rule infrav1.SecurityRule) []infrav1.SecurityRule {
	if slices.ContainsFunc(rules, func(other infrav1.SecurityRule) bool { return strings.EqualFold(other.Name, rule.Name) }) {
		return rules
	}
	for slices.ContainsFunc(rules, func(other infrav1.SecurityRule) bool { return other.Priority == rule.Priority }) {
		rule.Priority++
	}
	return append(rules, rule)
}

// orAny returns the wildcard for a rule's field that was left out.
func orAny(value string) *string {
	return new(cmp.Or(value, "*"))
}
