package e2e

import (
	"net/http"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

var _ = Describe("What already exists", func() {
	expectClash := func(c *fixture) {
		GinkgoHelper()
		c.Apply()
		awaitNotReady(c.ControlPlane, infrav1.OwnershipConflictReason, c.AKSName(), "Adopt")
		awaitEvent(c.ControlPlane, infrav1.OwnershipConflictReason, c.AKSName())

		c.Delete()
		Expect(c.Requests().By(c)).NotTo(BeEmpty())
		Expect(c.Requests().By(c).Writes()).To(BeEmpty())
		awaitInAzure(c.ID())
	}

	It("gets no write, and a condition names the clash and Adopt, when someone else made the cluster", func() {
		c := newCluster()
		putGroup(c.Group())
		putAKS(c.Group(), c.AKSName())
		expectClash(c)
	})

	Describe("and was made by the provider", Ordered, ContinueOnFailure, func() {
		var (
			c    *fixture
			user *pool
		)
		BeforeAll(func() {
			c = newCluster()
			user = c.AddPool("user", 2)
			c.Apply()
			c.AwaitReady()
		})

		It("gets no write from a Cluster of the same name in another namespace, whose condition names the clash and Adopt", func() {
			expectClash(newClusterNamed(newNamespace(), c.Name))
		})

		It("is ours again, with nothing recreated, when the same files go to a new management cluster that is told to recover", func() {
			undeclared := c.VnetID() + "/subnets/undeclared"
			putSubnet(undeclared, "10.1.0.0/24")
			nodes := c.Workload().ProviderIDs("user")

			By("losing the management cluster")
			loseManagementCluster(c)
			start := time.Now()

			By("applying files of the same names, and deleting them")
			user.MachinePool.Spec.Replicas = new(int32(1))
			c.Apply()
			awaitAskedToRecover(c.ControlPlane, c.Namespace+"/"+c.Name)
			c.AwaitOwned()
			c.Delete()
			Expect(c.Requests().Since(start).Writes()).To(BeEmpty())

			By("applying the same files, with the annotation")
			user.MachinePool.Spec.Replicas = new(int32(2))
			markForRecovery(c.ControlPlane)
			create(c.Objects()...)
			c.AwaitReady()
			c.AwaitQuiet()
			Expect(live(user.Managed).Spec.ProviderIDList).To(Equal(nodes))
			Expect(existsInAzure(undeclared)).To(BeTrue())
			Expect(c.Requests().Deletes()).To(BeEmpty())
			recovery := c.Requests().Since(start)
			Expect(recovery.Refused()).To(BeEmpty())
			Expect(recovery.Puts()).NotTo(ContainElement(HaveField("Status", http.StatusCreated)))
			Expect(recovery.To(c.ID()).Puts().Bodies()).NotTo(ContainElement(haveAt("properties.agentPoolProfiles", Not(BeNil()))))

			By("scaling and deleting, as only an owner may")
			user.Scale(3)
			awaitInAzure(user.ID(), haveAt("properties.count", 3))
			c.Delete()
			Expect(existsInAzure(c.ID())).To(BeFalse())
			Expect(existsInAzure(c.SubnetID())).To(BeFalse())
			Expect(existsInAzure(undeclared)).To(BeTrue())
		})
	})
})

// loseManagementCluster removes every trace of a cluster from its namespace, with nothing sent to Azure.
// The fixture can then be applied again.
func loseManagementCluster(c *fixture) {
	GinkgoHelper()
	start := time.Now()
	c.Pause()
	c.Cluster.Spec.Paused = nil

	var objects []client.Object
	for _, object := range asoObjectsIn(c.Namespace) {
		objects = append(objects, object)
	}
	// The Cluster keeps the others paused, so it goes after them.
	for _, object := range slices.Backward(c.Objects()) {
		objects = append(objects, object)
	}
	var secrets corev1.SecretList
	Expect(management.List(ctx, &secrets, client.InNamespace(c.Namespace))).To(Succeed())
	for _, secret := range secrets.Items {
		objects = append(objects, &secret)
	}
	removeByForce(append(objects, c.Identity)...)
	Eventually(namesLeftIn).WithArguments(c.Namespace).Should(BeEmpty())
	Expect(c.Requests().Since(start).Deletes()).To(BeEmpty())
}
