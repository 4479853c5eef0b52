package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("A renamed object", func() {
	// expectHandedOver ends a spec: nothing was made anew, and the new object's deletion removes it all.
	expectHandedOver := func(c *fixture, start time.Time) {
		GinkgoHelper()
		c.AwaitReady()
		Eventually(c.TryKubeconfig).Should(Succeed())
		Expect(c.Requests().Deletes()).To(BeEmpty())
		Expect(c.Requests().Since(start).Creations()).To(BeEmpty())
		c.Delete()
		expectNothingLeft(c)
	}

	DescribeTable("takes over from a control plane", func(deleteFirst bool) {
		c := newCluster()
		c.ControlPlane.Spec.Name = c.Name
		c.Apply()
		c.AwaitReady()
		start, old, successor := time.Now(), c.ControlPlane, renamed(c.ControlPlane, "-v2")

		create(successor)
		if deleteFirst {
			remove(old)
			c.AwaitDeletionWaiting(successor.Name)
		}
		edit(c.Cluster, func() { c.Cluster.Spec.ControlPlaneRef = referenceTo(successor) })
		c.ControlPlane = successor
		remove(old)
		awaitGone(old)
		Expect(c.Requests().Deletes()).To(BeEmpty())

		edit(successor, func() { successor.Spec.SKU = &infrav1.AKSSku{Tier: "Standard"} })
		awaitInAzure(c.ID(), haveAt("sku.tier", "Standard"))
		expectHandedOver(c, start)
	},
		Entry("that is deleted after the Cluster's reference has moved", false),
		Entry("that is deleted before the Cluster's reference moves", true),
	)

	It("takes over from an AzureCluster", func() {
		c := newCluster()
		old := c.UseNetwork(oneSubnet, nil)
		old.Spec.ResourceGroup = c.Name
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()
		start, successor := time.Now(), renamed(old, "-v2")

		create(successor)
		edit(c.Cluster, func() { c.UseInfrastructure(successor) })
		remove(old)
		awaitGone(old)

		edit(successor, func() { successor.Spec.NetworkSpec.Vnet.Tags = map[string]string{"team": "shop"} })
		awaitInAzure(c.NetworkID("virtualNetworks/main"), haveAt("tags.team", "shop"))
		awaitReady(successor)
		expectHandedOver(c, start)
	})

	It("takes over from the only System pool", func() {
		c := newCluster()
		c.Apply()
		c.AwaitReady()
		start, old := time.Now(), c.System

		old.Remove()
		awaitCondition(old.Managed, infrav1.DeletingCondition, explain(infrav1.LastSystemPoolReason))
		c.System = c.AddPool("renamed", 1)
		c.System.Managed.Spec = old.Managed.Spec
		c.System.Apply()
		awaitGone(old.MachinePool, old.Managed)

		c.System.Scale(2)
		awaitInAzure(c.System.ID(), haveAt("properties.count", 2))
		c.System.AwaitNodes(2)
		expectHandedOver(c, start)
	})
})

var _ = Describe("A deletion waits", func() {
	It("while a control plane in another namespace observes the cluster", func() {
		c := newCluster()
		c.Apply()
		c.AwaitReady()
		observer := newCluster()
		spec := &observer.ControlPlane.Spec
		spec.Name, spec.ResourceGroupName, spec.Management.Mode, observer.Pools = c.AKSName(), c.Group(), infrav1.ModeObserve, nil
		observer.Apply()
		observer.AwaitReady()

		remove(c.Cluster)
		c.AwaitDeletionWaiting(observer.ControlPlane.Name)
		Expect(c.Requests().Deletes()).To(BeEmpty())

		observer.Delete()
		awaitGone(c.Objects()...)
		expectNothingLeft(c)
	})

	It("for a written onDelete, if the Cluster has moved on to an object that declares other resources", func() {
		c := newCluster()
		old := c.UseNetwork(`networkSpec: {vnet: {name: main}}`, nil)
		old.Spec.ResourceGroup = c.Name
		c.Cluster.Spec.ControlPlaneRef = clusterv1.ContractVersionedObjectReference{}
		create(c.Secret, c.Identity, c.Cluster, old)
		awaitReady(old)

		successor := renamed(old, "-v2")
		successor.Spec.ResourceGroup = c.NewGroup()
		create(successor)
		edit(c.Cluster, func() { c.UseInfrastructure(successor) })
		remove(old)
		awaitCondition(old, infrav1.DeletingCondition, HaveField("Message", ContainSubstring("onDelete")))
		Expect(c.Requests().Deletes()).To(BeEmpty())

		edit(old, func() { old.Spec.Management.OnDelete = infrav1.OnDeleteDelete })
		awaitGone(old)
		Expect(existsInAzure(c.GroupID())).To(BeFalse())
		awaitInAzure(azuresim.VnetID(successor.Spec.ResourceGroup, "main"))
	})
})
