package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("Deletion", func() {
	It("removes everything when the Cluster is deleted in the foreground", func() {
		c := newCluster()
		c.AddPool("user", 1)
		c.Apply()
		c.AwaitReady()

		removeInForeground(c.Cluster)
		awaitGone(c.Objects()...)
		expectNothingLeft(c)
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	It("of the namespace removes everything too", func() {
		c := newCluster()
		c.AddPool("user", 1)
		c.Apply()
		c.AwaitReady()

		remove(namespaceOf(c))
		awaitGone(namespaceOf(c))
		Expect(existsInAzure(c.GroupID())).To(BeFalse())
	})

	It("keeps the last System pool, and says why, until there is another or the Cluster goes", func() {
		c := newCluster()
		user := c.AddPool("user", 1)
		c.Apply()
		c.AwaitReady()
		awaitLast := func(p *pool) {
			GinkgoHelper()
			awaitCondition(p.Managed, infrav1.DeletingCondition, explain(infrav1.LastSystemPoolReason, "System"))
			Expect(c.Requests().To(p.ID()).Deletes()).To(BeEmpty())
		}

		By("deleting both pools")
		c.System.Remove()
		user.Remove()
		awaitGone(user.MachinePool, user.Managed)
		Expect(existsInAzure(user.ID())).To(BeFalse())
		awaitLast(c.System)

		By("adding another System pool")
		successor := c.AddPool("successor", 1)
		successor.Managed.Spec.Mode = infrav1.PoolModeSystem
		successor.Apply()
		awaitGone(c.System.MachinePool, c.System.Managed)
		Expect(existsInAzure(c.System.ID())).To(BeFalse())

		By("deleting that pool, and then the Cluster")
		remove(successor.MachinePool)
		awaitLast(successor)
		c.Delete()
		expectNothingLeft(c)
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	It("writes nothing to someone else's network or to its group, except the cluster's role", func() {
		c := newCluster()
		group := c.NewGroup()
		subnet := azuresim.SubnetID(group, "hub", "nodes")
		putVnet(azuresim.VnetID(group, "hub"), "10.8.0.0/16")
		putSubnet(subnet, "10.8.0.0/20")
		c.ControlPlane.Spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{
			ResourceGroup: group, Name: "hub", CIDRBlock: "10.8.0.0/16",
			Subnet: &infrav1.ManagedSubnet{Name: "nodes", CIDRBlock: "10.8.0.0/20"},
		}
		c.Apply()
		c.AwaitReady()
		Expect(inAzure(c.System.ID())).To(haveAt("properties.vnetSubnetID", subnet))

		c.Delete()
		expectNothingLeft(c)
		Expect(existsInAzure(subnet)).To(BeTrue())
		writes := requestsUnder(azuresim.GroupID(group)).Writes()
		Expect(writes.Where(isRoleAssignment).Under(subnet)).To(HaveLen(len(writes)))
		Expect(existsInAzure(writes.Last().Path)).To(BeFalse())
	})

	It("leaves our group and network standing for the cluster and subnet that someone added", func() {
		c := newCluster()
		c.Apply()
		c.AwaitReady()
		theirSubnet := c.VnetID() + "/subnets/theirs"
		putSubnet(theirSubnet, "10.1.0.0/24")
		theirCluster := putAKS(c.Group(), "theirs")

		start := time.Now()
		c.Delete()
		for id, stays := range map[string]bool{
			c.ID(): false, c.SubnetID(): false,
			theirCluster: true, theirSubnet: true, c.VnetID(): true, c.GroupID(): true,
		} {
			Expect(existsInAzure(id)).To(Equal(stays), id)
		}
		writes := c.Requests().Since(start).Writes()
		Expect(writes).To(HaveLen(len(writes.Under(c.ID()).Deletes()) + len(writes.Under(c.SubnetID()).Deletes())))
		awaitEvent(c.ControlPlane, infrav1.LeftStandingReason, "theirs")
		Eventually(namesLeftIn).WithArguments(c.Namespace).Should(ConsistOf(nameOf(c.Secret)))
	})
})
