package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox/relay"
)

var _ = Describe("A deletion seen through lagging watches", Label("chaos"), func() {
	It("spares the pools of a cluster that was set to Orphan just before", func() {
		c, manager := newManagedCluster()
		user := c.AddPool("user", 1)
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()

		manager.LagWatchesOn(time.Hour, "clusters", "azuremanagedcontrolplanes")
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.Management.OnDelete = infrav1.OnDeleteOrphan })
		remove(c.Cluster)
		awaitObject(user.Managed, HaveField("DeletionTimestamp", Not(BeNil())))
		// A manager that rightly waits gives no sign of it.
		Consistently(func() requestLog { return c.Requests().Deletes() }).WithTimeout(10 * time.Second).Should(BeEmpty())
		manager.Calm()
		awaitGone(c.Objects()...)
		Expect(c.Requests().Deletes()).To(BeEmpty())
	})

	It("ends though the ASO object went while its watch was broken", func() {
		c, manager := newManagedCluster()
		user := c.AddPool("user", 1)
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()

		manager.LagWatchesOn(relay.Broken, "managedclustersagentpools")
		user.Remove()
		Eventually(asoObjectsIn).WithArguments(c.Namespace).ShouldNot(ContainElement(HaveField("GetName()", HavePrefix("user-"))))
		Eventually(manager.Log).Should(MatchRegexp(`Failed to watch.*managedclustersagentpools`), "the manager gives up resuming the watch")
		manager.Calm()
		awaitGone(user.Managed)
	})

	// Its finalizer would stay for ever if the manager were to stop just then.
	It("makes no credential for a control plane that has gone", func() {
		c, manager := newManagedCluster()
		c.Apply()
		c.AwaitReady()

		manager.LagWatchesOn(longestLag, "azuremanagedcontrolplanes")
		before := len(manager.Writes())
		c.Delete()
		expectNothingLeft(c)
		Expect(manager.Writes()[before:]).NotTo(ContainElement(relay.Write{Verb: "create", Resource: "secrets"}))
	})
})
