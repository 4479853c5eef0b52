package e2e

import (
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// refuseClusterEdit makes Azure refuse the cluster's PUTs from just before an edit, and waits until the manager has
// had time to do whatever else it would.
func refuseClusterEdit(c *fixture, edits func()) (accept func()) {
	GinkgoHelper()
	accept = inject(azuresim.Refuse(http.MethodPut, c.ID(), http.StatusForbidden, "RequestDisallowedByPolicy", "Changes are frozen."))
	edits()
	awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, "RequestDisallowedByPolicy")
	c.AwaitPolls(2)
	return accept
}

var _ = Describe("What a cluster still runs on", Label("network"), func() {
	Describe("keeps its role", func() {
		var (
			c           *fixture
			group, vnet string
			identity    azuresim.Object
		)
		join := func(c *fixture) {
			c.ControlPlane.Spec.Identity = &infrav1.Identity{Type: infrav1.UserAssigned, UserAssignedIdentityResourceID: identity.ID()}
			c.ControlPlane.Spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{
				ResourceGroup: group, Name: "shared", CIDRBlock: "10.8.0.0/16", Subnet: &infrav1.ManagedSubnet{Name: "nodes", CIDRBlock: "10.8.0.0/22"},
			}
			c.Apply()
			c.AwaitReady()
		}
		rolesOf := func(holder azuresim.Object, subnet string) []string {
			return rolesHeldBy(holder.Text("properties.principalId"), vnet+"/subnets/"+subnet)
		}
		granted := ConsistOf(azuresim.RoleNetworkContributor)
		BeforeEach(OncePerOrdered, func() {
			c = newCluster()
			group = c.NewGroup()
			vnet, identity = azuresim.VnetID(group, "shared"), putManagedIdentity(group, "first")
			putVnet(vnet, "10.8.0.0/16")
			putSubnet(vnet+"/subnets/nodes", "10.8.0.0/22")
		})

		It("until a replaced pool has left its subnet", func() {
			putSubnet(vnet+"/subnets/old", "10.8.4.0/22")
			putSubnet(vnet+"/subnets/new", "10.8.8.0/22")
			user := c.AddPool("user", 1)
			user.Managed.Spec.SubnetName = "old"
			join(c)
			Expect(rolesOf(identity, "old")).To(granted)
			release := pin(c.Workload(), "shop", "user")
			user.Edit(func(spec *poolSpec) { spec.SubnetName, spec.Replacement.Strategy = "new", infrav1.CreateBeforeDelete })
			user.AwaitReplacing(infrav1.DrainBlockedReason)
			c.AwaitQuiet()
			Expect(rolesOf(identity, "old")).To(granted)

			release()
			Eventually(rolesOf).WithArguments(identity, "old").Should(BeEmpty())
			Expect(rolesOf(identity, "new")).To(granted)
		})

		Describe("on its subnet", Ordered, func() {
			BeforeAll(func() { join(c) })

			It("until Azure has accepted another identity", func() {
				second := putManagedIdentity(group, "second")
				accept := refuseClusterEdit(c, func() {
					edit(c.ControlPlane, func() { c.ControlPlane.Spec.Identity.UserAssignedIdentityResourceID = second.ID() })
				})
				Expect(rolesOf(identity, "nodes")).To(granted)

				accept()
				Eventually(rolesOf).WithArguments(identity, "nodes").Should(BeEmpty())
				Expect(rolesOf(second, "nodes")).To(granted)
				identity = second
			})

			It("until the last cluster that shares the subnet and the identity has gone", func() {
				c.AwaitQuiet()
				second, start := newCluster(), time.Now()
				join(second)
				c.AwaitReady()

				c.Delete()
				Expect(requestsUnder(vnet).Since(start).Deletes()).To(BeEmpty())
				Expect(rolesOf(identity, "nodes")).To(granted)
				second.Delete()
				Expect(rolesOf(identity, "nodes")).To(BeEmpty())
			})
		})
	})

	DescribeTable("stays attached until the outbound type has changed in Azure", func(outboundType, egress, path string) {
		c := newCluster()
		network := c.UseNetwork(`
networkSpec:
  vnet: {name: main, cidrBlocks: [10.8.0.0/16]}
  subnets: [{name: nodes, role: node, cidrBlocks: [10.8.0.0/22], ${EGRESS}}]`, map[string]string{"EGRESS": egress})
		c.ControlPlane.Spec.OutboundType = outboundType
		c.Apply()
		c.AwaitReady()

		accept := refuseClusterEdit(c, func() {
			edit(c.ControlPlane, func() { c.ControlPlane.Spec.OutboundType = infrav1.OutboundLoadBalancer })
			edit(network, func() {
				nodes := &network.Spec.NetworkSpec.Subnets[0]
				nodes.NATGateway, nodes.RouteTable = infrav1.NATGateway{}, infrav1.RouteTable{}
			})
		})
		Expect(c.Requests().Deletes()).To(BeEmpty())
		Expect(inAzure(c.NetworkID("virtualNetworks/main/subnets/nodes")).Text(path)).To(HaveSuffix("/egress"))
		attached := inAzure(c.NetworkID("virtualNetworks/main/subnets/nodes")).Text(path)

		accept()
		awaitInAzure(c.ID(), haveAt("properties.networkProfile.outboundType", infrav1.OutboundLoadBalancer))
		awaitGoneFromAzure(attached)
	},
		Entry("if it is a NAT gateway", infrav1.OutboundUserAssignedNATGateway, "natGateway: {name: egress}", "properties.natGateway.id"),
		Entry("if it is a default route", infrav1.OutboundUserDefinedRouting,
			"routeTable: {name: egress, routes: [{name: firewall, addressPrefix: 0.0.0.0/0, nextHopType: VirtualAppliance, nextHopIpAddress: 10.10.1.4}]}",
			"properties.routeTable.id"),
	)
})

var _ = It("A move to an overlay uses the pod range that comes just after it, in the same commit", Label("network"), func() {
	const pods = "172.20.0.0/16"
	c := newCluster()
	c.ControlPlane.Spec.NetworkPlugin = infrav1.PluginAzure
	c.ControlPlane.Spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{CIDRBlock: "10.8.0.0/16", Subnet: &infrav1.ManagedSubnet{CIDRBlock: "10.8.0.0/22"}}
	c.Apply()
	c.AwaitReady()

	edit(c.ControlPlane, func() { c.ControlPlane.Spec.NetworkPluginMode = infrav1.ModeOverlay })
	// The manager has seen the first half of the commit.
	awaitCondition(c.ControlPlane, infrav1.ReadyCondition, Or(beTrue(), beFalse()))
	edit(c.Cluster, func() { c.Cluster.Spec.ClusterNetwork.Pods.CIDRBlocks = []string{pods} })

	awaitInAzure(c.ID(), haveAt("properties.networkProfile.networkPluginMode", "overlay"))
	Expect(inAzure(c.ID())).To(haveAt("properties.networkProfile.podCidr", pods))
	c.AwaitReady()
	Expect(c.Requests().Refused()).To(BeEmpty())
})
