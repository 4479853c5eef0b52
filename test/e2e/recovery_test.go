package e2e

import (
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// oneSubnet is the spec of the least AzureCluster that AKS runs on.
const oneSubnet = `
networkSpec:
  vnet: {name: main, cidrBlocks: [10.8.0.0/16]}
  subnets: [{name: nodes, role: node, cidrBlocks: [10.8.0.0/22]}]`

var _ = Describe("Taking over", func() {
	Describe("from a backup", Ordered, ContinueOnFailure, func() {
		var (
			c    *fixture
			user *pool
		)
		BeforeAll(func() {
			c = newCluster()
			user = c.AddPool("user", 1)
			c.Apply()
			c.AwaitReady()
		})

		It("is refused if that is restored beside the live cluster, and deleting that harms nothing", func() {
			user.AwaitNodes(1)
			node, start := c.Workload().Nodes("user")[0], time.Now()

			twin := newClusterNamed(newNamespace(), c.Name)
			twin.AddPool("user", 1)
			restoreBackup(twin, backUp(c))
			awaitNotReady(twin.ControlPlane, infrav1.OwnershipConflictReason, c.Namespace+"/"+c.Name)

			remove(namespaceOf(twin))
			awaitGone(twin.Objects()...)
			c.AwaitReady()
			Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
			Expect(c.Workload().Nodes("user")).To(ConsistOf(HaveField("UID", node.UID)))
		})

		It("needs the annotation, after which edits reach Azure and the kubeconfig works", func() {
			backup := backUp(c)
			loseManagementCluster(c)
			start := time.Now()

			restoreBackup(c, backup)
			awaitAskedToRecover(c.ControlPlane, c.Namespace+"/"+c.Name)
			Expect(c.Requests().Since(start).Writes()).To(BeEmpty())

			edit(c.Cluster, func() { markForRecovery(c.Cluster) })
			c.AwaitReady()
			edit(c.ControlPlane, func() { c.ControlPlane.Spec.AdditionalTags = map[string]string{"team": "shop"} })
			user.Scale(2)
			awaitInAzure(c.ID(), haveAt("tags.team", "shop"))
			awaitInAzure(user.ID(), haveAt("properties.count", 2))
			c.AwaitReady()

			By("making the restored kubeconfig worthless")
			actInAzure(c.ID(), "rotateClusterCertificates")
			awaitInAzure(c.ID())
			Eventually(c.TryKubeconfig).Should(Succeed())
			Expect(c.Requests().Since(start).Creations()).To(BeEmpty())
			Expect(c.Requests().Deletes()).To(BeEmpty())

			c.Delete()
			Expect(existsInAzure(c.GroupID())).To(BeFalse())
		})
	})

	It("by another management cluster makes the former owner stand down, and its deletion deletes nothing", func() {
		c := newCluster()
		user := c.AddPool("user", 2)
		c.Apply()
		c.AwaitReady()
		start := time.Now()

		claim := func(id, path, key string) {
			editInAzure(id, func(taken azuresim.Object) {
				tags := taken.StringMap(path)
				tags[resource.TagPrefix+key] = c.Namespace + "/" + c.Name + "/0123abcd"
				taken.Set(path, tags)
			})
		}
		// Paused, so that the manager reads the takeover whole.
		c.Pause()
		claim(c.GroupID(), "tags", "claim")
		claim(c.VnetID(), "tags", "claim")
		claim(c.ID(), "tags", "cluster-claim")
		for _, p := range c.Pools {
			claim(p.ID(), "properties.tags", "claim")
		}
		c.Unpause()
		awaitNotReady(c.ControlPlane, infrav1.OwnershipConflictReason, c.AKSName())

		user.Scale(1)
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.AdditionalTags = map[string]string{"team": "shop"} })
		awaitNotReady(c.ControlPlane, infrav1.OwnershipConflictReason)
		c.Delete()
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
	})

	It("does not happen by deleting a namesake of an orphaned cluster that never got its network", func() {
		c := newCluster()
		c.ControlPlane.Spec.Management.OnDelete = infrav1.OnDeleteOrphan
		c.Apply()
		c.AwaitReady()
		c.Delete()
		start := time.Now()

		c.ControlPlane.Spec.Management.OnDelete = ""
		c.UseNetwork(oneSubnet, nil)
		inject(azuresim.Refuse(http.MethodPut, c.NetworkID("virtualNetworks/main"), http.StatusForbidden, "RequestDisallowedByPolicy", "No new networks."))
		create(c.Objects()...)
		c.AwaitOwned()
		awaitCondition(c.ControlPlane, infrav1.ReadyCondition, HaveField("Reason", BeElementOf(infrav1.WaitingForNetworkReason, infrav1.OwnershipConflictReason)))
		c.Delete()
		Expect(c.Requests().Since(start).Under(c.ID()).Writes()).To(BeEmpty())
		expectInAzure(c.ID(), c.SubnetID())
	})
})
