package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

var _ = Describe("A cluster that someone", Ordered, ContinueOnFailure, func() {
	var (
		c    *fixture
		user *pool
	)
	BeforeAll(func() {
		c = newCluster()
		user = c.AddPool("user", 1)
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()
	})

	Context("stops in the portal", func() {
		var stopped time.Time
		BeforeAll(func() {
			stopped = time.Now()
			actInAzure(c.ID(), "stop")
		})

		It("says so on the control plane and on each pool, and is not Available", func() {
			awaitNotReady(c.ControlPlane, infrav1.StoppedReason)
			awaitCondition(c.ControlPlane, infrav1.AvailableCondition, beFalse())
			for _, p := range c.Pools {
				awaitNotReady(p.Managed, infrav1.StoppedReason)
			}
		})

		It("gets no write until it is started, and then the edits that were made meanwhile", func() {
			edit(c.ControlPlane, func() { c.ControlPlane.Spec.SKU = &infrav1.AKSSku{Tier: "Standard"} })
			user.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) {
				spec.NodeLabels = map[string]string{"edited": "while-stopped"}
			})
			c.AwaitPolls(3)
			meanwhile := c.Requests().Since(stopped)

			actInAzure(c.ID(), "start")
			awaitInAzure(c.ID(), haveAt("sku.tier", "Standard"))
			awaitInAzure(user.ID(), haveAt("properties.nodeLabels.edited", "while-stopped"), haveAt("properties.powerState.code", "Running"))
			c.AwaitReady()
			awaitCondition(c.ControlPlane, infrav1.AvailableCondition, beTrue())
			Expect(meanwhile.Writes()).To(BeEmpty())
		})
	})

	Context("deletes in the portal", func() {
		var deadHost string
		BeforeAll(func() {
			deadHost = inAzure(c.ID()).Text("properties.fqdn")
			awaitObject(c.Cluster, HaveField("Spec.ControlPlaneEndpoint.Host", deadHost))
			Expect(azure.Delete(ctx, c.ID())).To(Succeed())
		})

		It("gets a Warning that it was lost", func() {
			awaitWarning(c.ControlPlane, infrav1.LostReason)
		})

		It("is made again, and its Cluster and kubeconfig follow it to the new endpoint", func() {
			awaitInAzure(c.ID())
			awaitInAzure(user.ID(), haveAt("properties.count", 1))
			host := inAzure(c.ID()).Text("properties.fqdn")
			Expect(host).NotTo(Equal(deadHost))
			awaitObject(c.ControlPlane, HaveField("Spec.ControlPlaneEndpoint.Host", host))
			awaitObject(c.Cluster, HaveField("Spec.ControlPlaneEndpoint.Host", host))
			Eventually(c.TryKubeconfig).Should(Succeed())
			c.AwaitReady()
		})
	})
})
