package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

var _ = Describe("Objects in any order", Ordered, func() {
	var c *fixture
	BeforeAll(func() { c = newCluster() })

	It("say what they wait for, and come up once the identity arrives last", func() {
		create(c.System.Managed, c.ControlPlane, c.Infrastructure)
		awaitNotReady(c.System.Managed, infrav1.WaitingForClusterReason, "MachinePool")
		awaitNotReady(c.ControlPlane, infrav1.WaitingForClusterReason, "Cluster")

		create(c.System.MachinePool, c.Cluster)
		awaitNotReady(c.ControlPlane, infrav1.WaitingForIdentityReason, c.Identity.Name)

		create(c.Identity)
		awaitNotReady(c.ControlPlane, infrav1.WaitingForIdentityReason, c.Secret.Name)
		Expect(c.Requests()).To(BeEmpty())

		create(c.Secret)
		c.AwaitReady()
		awaitInAzure(c.System.ID(), haveAt("properties.count", 1))
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	It("take everything with them, when the control plane is deleted first and the Cluster last", func() {
		user := c.AddPool("user", 1)
		user.Apply()
		c.AwaitReady()
		c.AwaitOwned()

		remove(c.ControlPlane, c.Infrastructure, user.Managed, c.System.Managed, c.System.MachinePool, c.Cluster)
		awaitGone(c.Objects()...)
		expectNothingLeft(c)
		Expect(c.Requests().Refused()).To(BeEmpty())
	})
})
