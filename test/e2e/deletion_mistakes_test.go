package e2e

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// renamed copies a manifest under a longer name, and leaves its references as they are.
func renamed[T client.Object](object T, suffix string) T {
	other := copyOf(object)
	other.SetName(object.GetName() + suffix)
	return other
}

var _ = Describe("A mistake", func() {
	Describe("beside a running cluster", Ordered, ContinueOnFailure, func() {
		var c *fixture
		BeforeAll(func() {
			c = newCluster()
			c.AddPool("user", 1)
			c.Apply()
			c.AwaitReady()
		})

		It("is refused if it copies a Cluster or a MachinePool with its references", func() {
			Expect(tryCreate(renamed(c.Cluster, "-copy"))).To(beRefused("spec.controlPlaneRef", c.Name))
			Expect(tryCreate(renamed(c.System.MachinePool, "-copy"))).To(beRefused("infrastructureRef", c.System.MachinePool.Name))
		})

		It("sends Azure no write if it deletes the cluster's ASO object", func() {
			asoClusters := func() []*unstructured.Unstructured {
				return slices.DeleteFunc(asoObjectsIn(c.Namespace), func(object *unstructured.Unstructured) bool { return object.GetKind() != "ManagedCluster" })
			}
			c.AwaitQuiet()
			start, deleted := time.Now(), asoClusters()[0]
			remove(deleted)
			Eventually(asoClusters).Should(ConsistOf(HaveField("GetUID()", Not(Equal(deleted.GetUID())))))
			c.AwaitQuiet()
			c.AwaitReady()
			Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
			Eventually(c.TryKubeconfig).Should(Succeed())

			By("scaling and deleting, as only an owner may")
			c.Pools[1].Scale(2)
			awaitInAzure(c.Pools[1].ID(), haveAt("properties.count", 2))
			c.Delete()
			expectNothingLeft(c)
		})
	})

	It("that strips our finalizers does not hold up the namespace's deletion", func() {
		c := newCluster()
		c.ControlPlane.Spec.Management.OnDelete = infrav1.OnDeleteHold
		c.Apply()
		c.AwaitReady()

		removeByForce(c.System.Managed, c.ControlPlane, c.Infrastructure)
		remove(namespaceOf(c))
		Eventually(namesLeftIn).WithArguments(c.Namespace).Should(BeEmpty())
		awaitGone(namespaceOf(c))
		Expect(c.Requests().Deletes()).To(BeEmpty())
	})
})
