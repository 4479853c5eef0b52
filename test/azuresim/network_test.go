package azuresim

import (
	"fmt"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"
)

func TestSubnetRules(t *testing.T) {
	f := newFixture(t)
	for name, r := range map[string]rule{
		"outside":     {Object{"addressPrefix": "10.0.0.0/24"}, "NetcfgSubnetRangeOutsideVnet"},
		"overlapping": {Object{"addressPrefix": "10.240.0.0/16"}, "NetcfgSubnetRangesOverlap"},
		"unaligned":   {Object{"addressPrefix": "10.241.0.1/24"}, "InvalidCIDRNotation"},
		"tiny":        {Object{"addressPrefix": "10.241.0.0/30"}, "NetcfgInvalidSubnet"},
		"missing NSG": {Object{"addressPrefix": "10.241.0.0/24", "networkSecurityGroup.id": ResourceID("rg", typeSecurityGroup, "none")}, "InvalidResourceReference"},
	} {
		f.Expect(f.try(SubnetID("rg", "vnet", "other"), with(r.properties))).To(Equal(r.code), name)
	}
	f.Expect(f.edit(testVnet, Object{"addressSpace.addressPrefixes": []string{"10.128.0.0/16"}})).To(Equal("NetcfgSubnetRangeOutsideVnet"))
	f.Expect(f.edit(testVnet, Object{"subnets": []Object{}})).To(BeEmpty())
	f.Expect(f.Exists(f.ctx, testSubnet)).To(BeFalse(), "a PUT of the vnet deletes the subnets that it omits")
}

func TestWhatIsInUseCannotBeDeleted(t *testing.T) {
	f := newFixture(t)
	ip := f.put(ResourceID("rg", typePublicIP, "ip"), located(nil)).ID()
	gatewayBody := located(Object{"publicIpAddresses": []Object{{"id": ip}}})
	gatewayBody.Set("sku.name", "Standard")
	gateway := f.put(ResourceID("rg", typeNATGateway, "nat"), gatewayBody).ID()
	f.Expect(f.try(ResourceID("rg", typeNATGateway, "second"), gatewayBody)).To(Equal("PublicIPAddressInUse"))
	group, table := f.put(ResourceID("rg", typeSecurityGroup, "nsg"), located(nil)).ID(), f.put(ResourceID("rg", typeRouteTable, "rt"), located(nil)).ID()
	f.Expect(f.edit(testSubnet, Object{"natGateway.id": gateway, "networkSecurityGroup.id": group, "routeTable.id": table})).To(BeEmpty())
	f.put(GroupID("theirs"), located(nil))
	nic := f.put(ResourceID("theirs", typeInterface, "nic"), located(Object{"ipConfigurations": []Object{with(Object{"subnet.id": testSubnet})}})).ID()

	for _, id := range []string{gateway, group, table} {
		f.Expect(f.get(id).Objects("properties.subnets")).To(ConsistOf(HaveKeyWithValue("id", testSubnet)))
	}
	f.Expect(f.get(ip).Text("properties.natGateway.id")).To(Equal(gateway))
	for id, code := range map[string]string{
		ip: "PublicIPAddressCannotBeDeleted", gateway: "InUseNatGatewayCannotBeDeleted", group: "InUseNetworkSecurityGroupCannotBeDeleted",
		table: "InUseRouteTableCannotBeDeleted", testSubnet: "InUseSubnetCannotBeDeleted", testVnet: "InUseSubnetCannotBeDeleted",
	} {
		f.Expect(codeOf(f.Delete(f.ctx, id))).To(Equal(code), id)
	}
	f.Expect(f.edit(testSubnet, Object{"addressPrefix": "10.241.0.0/24"})).To(Equal("InUseSubnetCannotBeUpdated"))
	f.Expect(codeOf(f.Delete(f.ctx, testGroup))).To(Equal("ResourceGroupDeletionBlocked"))

	f.Expect(f.Delete(f.ctx, nic)).To(Succeed())
	f.Expect(f.Delete(f.ctx, testGroup)).To(Succeed())
	f.Expect(f.Exists(f.ctx, ip)).To(BeFalse())
}

func securityRule(priority int, properties Object) Object {
	body := with(properties)
	body.Object("properties").fill(Object{
		"priority": priority, "access": "Allow", "direction": "Inbound", "protocol": "Tcp",
		"sourceAddressPrefix": "*", "destinationAddressPrefix": "*", "sourcePortRange": "*", "destinationPortRange": "443",
	})
	return body
}

func TestSecurityRules(t *testing.T) {
	f := newFixture(t)
	rules := f.put(ResourceID("rg", typeSecurityGroup, "nsg"), located(nil)).ID() + "/securityRules/"
	f.put(rules+"first", securityRule(100, nil))
	for name, r := range map[string]rule{
		"same priority":   {Object{"priority": 100}, "SecurityRuleConflict"},
		"high priority":   {Object{"priority": 4097}, "SecurityRuleInvalidPriority"},
		"reversed ports":  {Object{"destinationPortRange": "90-80"}, "SecurityRuleInvalidPortRange"},
		"both forms":      {Object{"sourceAddressPrefixes": []string{"10.0.0.0/8"}}, "SecurityRuleContainsMutuallyExclusiveProperties"},
		"tag in the list": {Object{"sourceAddressPrefix": "", "sourceAddressPrefixes": []string{"Internet"}}, "SecurityRuleParameterContainsUnsupportedValue"},
	} {
		f.Expect(f.try(rules+"second", securityRule(101, r.properties))).To(Equal(r.code), name)
	}
	f.put(rules+"second", securityRule(100, Object{"direction": "Outbound"}))

	_, err := f.KeepBusy(f.ctx, rules+"first")
	f.Expect(err).NotTo(HaveOccurred())
	f.put(rules+"third", securityRule(103, nil))
	f.Expect(f.SetSwitch(f.ctx, testGroup, SiblingWritesCollide, true)).To(Succeed())
	f.Expect(f.try(rules+"fourth", securityRule(104, nil))).To(Equal("RetryableError"))
}

func TestBastionNeedsItsSubnetAndRules(t *testing.T) {
	const notCompliant = "NetworkSecurityGroupNotCompliantForAzureBastionSubnet"
	f := newFixture(t)
	group, subnet := f.put(ResourceID("rg", typeSecurityGroup, "nsg"), located(nil)).ID(), SubnetID("rg", "vnet", bastionSubnetName)
	guarded := with(Object{"addressPrefix": "10.241.0.0/27", "networkSecurityGroup.id": group})
	priority := 200
	for _, needed := range bastionFlows {
		for _, port := range needed.ports {
			f.Expect(f.try(subnet, guarded)).To(Equal(notCompliant))
			priority++
			f.put(fmt.Sprint(group, "/securityRules/r", priority), securityRule(priority, Object{
				"direction": needed.direction, "sourceAddressPrefix": needed.source, "destinationAddressPrefix": needed.destination, "destinationPortRange": strconv.Itoa(port),
			}))
		}
	}
	f.put(subnet, guarded)
	f.Expect(codeOf(f.Delete(f.ctx, group+"/securityRules/r201"))).To(Equal(notCompliant))
	f.Expect(f.try(group+"/securityRules/deny", securityRule(100, Object{"access": "Deny"}))).To(Equal(notCompliant))

	ip := f.put(ResourceID("rg", typePublicIP, "ip"), located(nil)).ID()
	in := func(subnetID string) string {
		config := with(Object{"subnet.id": subnetID, "publicIPAddress.id": ip})
		config["name"] = "config"
		return f.try(ResourceID("rg", typeBastion, "bastion"), located(Object{"ipConfigurations": []Object{config}}))
	}
	f.Expect(in(testSubnet)).To(Equal("InvalidResourceName"))
	f.Expect(in(subnet)).To(Equal("BastionHostSubnetTooSmall"))
	f.Expect(f.edit(subnet, Object{"addressPrefix": "10.241.0.0/26"})).To(BeEmpty())
	f.Expect(in(subnet)).To(BeEmpty())
	f.Expect(in(subnet)).To(BeEmpty(), "sending it again changes nothing")
	f.Expect(f.get(ip).Text("properties.ipConfiguration.id")).To(HaveSuffix("/bastion/bastionHostIpConfigurations/config"))
}

func TestPeeringStates(t *testing.T) {
	f := newFixture(t)
	hub := f.put(VnetID("rg", "hub"), located(Object{"addressSpace.addressPrefixes": []string{"10.128.0.0/16"}})).ID()
	out, back := testVnet+"/virtualNetworkPeerings/out", hub+"/virtualNetworkPeerings/back"
	state := func() string { return f.get(out).Text("properties.peeringState") }
	f.Expect(f.try(out, with(Object{"remoteVirtualNetwork.id": hub}))).To(Equal("VnetAddressSpacesOverlap"))
	f.Expect(f.edit(hub, Object{"addressSpace.addressPrefixes": []string{"10.1.0.0/16"}})).To(BeEmpty())
	f.Expect(f.try(out, with(Object{"remoteVirtualNetwork.id": hub, "useRemoteGateways": true}))).To(Equal("RemoteVnetHasNoGateways"))

	f.put(out, with(Object{"remoteVirtualNetwork.id": hub}))
	f.Expect(state()).To(Equal("Initiated"))
	f.put(back, with(Object{"remoteVirtualNetwork.id": testVnet}))
	f.Expect(state()).To(Equal("Connected"))
	f.Expect(f.Delete(f.ctx, hub)).To(Succeed())
	f.Expect(state()).To(Equal("Disconnected"))
}

func TestAPrivateEndpointAwaitsApproval(t *testing.T) {
	f := newFixture(t)
	account := f.put(ResourceID("rg", "Microsoft.Storage/storageAccounts", "data"), located(nil)).ID()
	endpoint := ResourceID("rg", typeEndpoint, "pe")
	at := func(ip string) Object {
		return located(Object{
			"subnet.id": testSubnet, "customNetworkInterfaceName": "pe-nic",
			"ipConfigurations": []Object{{"name": "a", "properties": Object{"privateIPAddress": ip}}},
			manualConnections:  []Object{{"name": "c", "properties": Object{"privateLinkServiceId": account, "groupIds": []string{"blob"}}}},
		})
	}
	status := func(o Object) string {
		return o.Objects("properties." + manualConnections)[0].Text(connectionState + ".status")
	}
	f.Expect(f.try(endpoint, at("10.241.0.9"))).To(Equal("PrivateIPAddressNotInSubnet"))
	f.Expect(f.try(endpoint, at("10.240.0.3"))).To(Equal("PrivateIPAddressInReservedRange"))
	f.Expect(status(f.put(endpoint, at("10.240.0.9")))).To(Equal("Pending"))
	f.Expect(f.ApproveEndpoint(f.ctx, endpoint)).To(Succeed())
	f.Expect(status(f.put(endpoint, at("10.240.0.9")))).To(Equal("Approved"))
	f.Expect(f.List(f.ctx, testGroup+"/resources")).To(ContainElement(And(HaveKeyWithValue("name", "pe-nic"), HaveKeyWithValue("managedBy", endpoint))))

	zone := f.put(ResourceID("rg", typeZone, "privatelink.blob.core.windows.net"), Object{"location": "global"}).ID()
	f.put(endpoint+"/privateDnsZoneGroups/default", with(Object{"privateDnsZoneConfigs": []Object{{"name": "c", "properties": Object{"privateDnsZoneId": zone}}}}))
	f.Expect(f.get(zone + "/A/data").Objects("properties.aRecords")).To(ConsistOf(HaveKeyWithValue("ipv4Address", "10.240.0.9")))

	f.Expect(f.Delete(f.ctx, endpoint)).To(Succeed())
	f.Expect(f.Exists(f.ctx, zone+"/A/data")).To(BeFalse())
	f.Expect(f.Delete(f.ctx, testSubnet)).To(Succeed(), "the interface went with its endpoint")
}

func TestLoadBalancerRulesReferToItsOwnParts(t *testing.T) {
	f := newFixture(t)
	id := ResourceID("rg", typeLoadBalancer, "lb")
	using := func(frontend string) Object {
		body := located(Object{
			frontends:            []Object{{"name": "front", "properties": Object{"subnet": Object{"id": testSubnet}}}},
			"loadBalancingRules": []Object{{"name": "rule", "properties": Object{"frontendIPConfiguration": Object{"id": id + "/" + frontends + "/" + frontend}}}},
		})
		body.Set("sku.name", "Standard")
		return body
	}
	f.Expect(f.try(id, using("other"))).To(Equal("InvalidResourceReference"))
	f.Expect(f.put(id, using("front")).Objects("properties." + frontends)[0].Text("properties.privateIPAddress")).To(Equal("10.240.0.4"))
}
