package e2e

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("Trouble in Azure", Ordered, func() {
	var c *fixture
	BeforeAll(func() { c = newCluster() })

	It("shows on our object, which names the blocked resource and the cause", func() {
		c.ControlPlane.Spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{Subnet: &infrav1.ManagedSubnet{Name: "node-range"}}

		By("having a policy refuse the subnet")
		const code, message = "RequestDisallowedByPolicy", "Subnets need a security group."
		lift := inject(azuresim.Refuse(http.MethodPut, c.VnetID()+"/subnets/*", http.StatusForbidden, code, message))
		c.Apply()
		awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, "node-range", code, message)
		awaitEvent(c.ControlPlane, infrav1.AzureErrorReason, "node-range", code, message)
		awaitNotReady(c.System.Managed, infrav1.WaitingForControlPlaneReason)
		Expect(c.Requests().Under(c.ID()).Writes()).To(BeEmpty())
		Eventually(troubleInMetrics).WithArguments(c).Should(ContainElement(notReadyInMetrics(c, c.ControlPlane, infrav1.AzureErrorReason)))
		lift()
		c.AwaitReady()
		Eventually(troubleInMetrics).WithArguments(c).Should(BeEmpty())

		By("scaling a pool while someone else's operation runs on the cluster")
		finish := keepBusy(c.ID())
		c.System.Scale(2)
		awaitCondition(c.System.Managed, infrav1.ReadyCondition, And(Not(beTrue()), HaveField("Message", MatchRegexp(`(?i)cluster.*updating`))))
		finish()
		awaitInAzure(c.System.ID(), haveAt("properties.count", 2))
		Expect(c.Requests().Under(c.ID()).Refused()).To(BeEmpty())
	})

	It("keeps a Failed pool from being Ready, and needs no edit once the cause has gone", func() {
		c.AwaitReady()
		user := c.AddPool("user", 1)
		const code, message = "QuotaExceeded", "There are no cores left in the region."
		expectFailureThenRecovery := func(lift func()) {
			GinkgoHelper()
			awaitNotReady(user.Managed, infrav1.AzureErrorReason, code, message)
			awaitEvent(user.Managed, infrav1.AzureErrorReason, code, message)
			awaitObject(user.Managed, HaveField("Status.Ready", false))
			Eventually(inAzure).WithArguments(user.ID()).Should(haveAt("properties.provisioningState", "Failed"))
			awaitReady(c.System.Managed)
			lift()
			awaitInAzure(user.ID())
			c.AwaitReady()
		}

		By("failing its creation")
		lift := inject(azuresim.Fail(http.MethodPut, user.ID(), code, message))
		user.Apply()
		expectFailureThenRecovery(lift)

		By("failing it later, with no request of ours")
		lift = inject(azuresim.Fail(http.MethodPut, user.ID(), code, message))
		Expect(azure.SetFailed(ctx, user.ID(), code, message)).To(Succeed())
		expectFailureThenRecovery(lift)
		Expect(c.Requests().Deletes()).To(BeEmpty())
	})
})
