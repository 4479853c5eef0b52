package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("Tags that others rewrite", func() {
	It("do not lose us a cluster: ours return, and it is deleted without them", func() {
		c := newCluster()
		c.Apply()
		c.AwaitReady()
		replaceTags := func() {
			editInAzure(c.ID(), func(cluster azuresim.Object) { cluster.Set("tags", azuresim.Object{"costCenter": "42"}) })
		}

		replaceTags()
		awaitInAzure(c.ID(), haveAt("tags", And(HaveKey(resource.OwnerTag), HaveKey("costCenter"))))
		c.AwaitReady()

		// The deletion is under way before the manager can put them back.
		c.Pause()
		replaceTags()
		remove(c.Cluster)
		c.Unpause()
		awaitGone(c.Objects()...)
		expectNothingLeft(c)
	})

	Describe("on the outbound address and the route table, as AKS does,", func() {
		var (
			c         *fixture
			ip, table string
		)
		BeforeEach(func() {
			c = newCluster()
			ip, table = c.NetworkID("publicIPAddresses/egress"), c.NetworkID("routeTables/nodes")
			c.UseNetwork(`
networkSpec:
  nodeOutboundLB: {frontendIPs: [{name: egress, publicIP: {name: egress}}]}
  vnet: {name: main, cidrBlocks: [10.8.0.0/16]}
  subnets: [{name: nodes, role: node, cidrBlocks: [10.8.0.0/22], routeTable: {name: nodes}}]`, nil)
			c.ControlPlane.Spec.AdditionalTags = map[string]string{"from": "cluster"}
			Expect(azure.SetSwitch(ctx, c.GroupID(), azuresim.ClusterTagsOverwrite, true)).To(Succeed())
		})
		run := func() {
			GinkgoHelper()
			c.Apply()
			c.AwaitReady()
			c.AwaitQuiet()
			for _, id := range []string{ip, table} {
				Expect(inAzure(id)).To(haveAt("tags.from", "cluster"), id)
			}
		}

		It("do not lose us our own", func() {
			run()
			c.Delete()
			expectNothingLeft(c)
		})

		It("do not gain us the user's, even in a recovery", func() {
			putGroup(c.Group())
			putInAzure(ip, azuresim.Object{"location": azuresim.Location})
			putInAzure(table, azuresim.Object{"location": azuresim.Location})
			run()
			loseManagementCluster(c)

			markForRecovery(c.Cluster)
			c.Apply()
			c.AwaitReady()
			start := time.Now()
			c.Delete()
			Expect(c.Requests().Since(start).To(c.ID()).Deletes()).NotTo(BeEmpty())
			for _, id := range []string{ip, table} {
				Expect(c.Requests().To(id).Writes()).To(BeEmpty())
			}
			expectInAzure(ip, table)
		})
	})
})
