package e2e

import (
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("Versions", func() {
	const (
		running     = "properties.currentKubernetesVersion"
		poolRunning = "properties.currentOrchestratorVersion"
	)

	// clusterAt has a System and a User pool, which are at its version.
	clusterAt := func(version string) *fixture {
		c := newCluster()
		c.AddPool("user", 1)
		c.ControlPlane.Spec.Version = version
		for _, p := range c.Pools {
			p.MachinePool.Spec.Template.Spec.Version = version
		}
		return c
	}
	awaitEverythingAt := func(c *fixture, version string) {
		GinkgoHelper()
		for _, p := range c.Pools {
			awaitObject(p.Managed, HaveField("Status.Version", version))
			Expect(inAzure(p.ID())).To(haveAt(poolRunning, bare(version)))
		}
		c.AwaitReady()
		Expect(inAzure(c.ID())).To(haveAt(running, bare(version)))
	}
	haveSupport := func(state infrav1.SupportState, end string) types.GomegaMatcher {
		return HaveField("Status.Support", And(HaveField("State", state), HaveField("EndDate", end)))
	}

	Describe("of a cluster that begins under long-term support:", Ordered, func() {
		var c *fixture
		BeforeAll(func() {
			c = clusterAt("v1.32.4")
			c.UseLongTermSupport()
			c.Apply()
			c.AwaitReady()
		})

		It("it jumps between versions under long-term support, and then leaves it", func() {
			Expect(live(c.ControlPlane)).To(haveSupport(infrav1.SupportStateLongTerm, "2027-03-31"))
			Expect(live(c.ControlPlane).Status.Support.Retirements).To(ConsistOf(And(HaveField("Feature", "Ubuntu 22.04"), HaveField("AgentPools", HaveLen(2)))))

			edit(c.ControlPlane, func() { c.ControlPlane.Spec.Version = initialVersion })
			for _, p := range c.Pools {
				p.SetVersion(initialVersion)
			}
			awaitEverythingAt(c, initialVersion)

			edit(c.ControlPlane, func() { c.ControlPlane.Spec.SupportPlan, c.ControlPlane.Spec.SKU = "", nil })
			awaitInAzure(c.ID(), haveAt("properties.supportPlan", "KubernetesOfficial"), haveAt("sku.tier", "Free"))
			awaitObject(c.ControlPlane, haveSupport(infrav1.SupportStateSupported, "2027-03-31"), HaveField("Status.Support.Retirements", BeEmpty()))
			Expect(c.Requests().Refused()).To(BeEmpty())
		})

		It("the control plane moves alone, and a pool follows its own version but never leads", func() {
			user := c.Pool("user")
			c.AwaitQuiet()
			start := time.Now()

			By("raising the control plane")
			edit(c.ControlPlane, func() { c.ControlPlane.Spec.Version = nextVersion })
			awaitObject(c.ControlPlane, HaveField("Status.Version", nextVersion))
			c.AwaitReady()

			By("raising a pool beyond it")
			user.SetVersion("v1.36.2")
			awaitNotReady(user.Managed, infrav1.WaitingForControlPlaneReason, "1.36.2")
			c.AwaitQuiet()
			Expect(inAzure(c.ID())).To(haveAt("properties.currentKubernetesVersion", bare(nextVersion)))
			Expect(c.Requests().Since(start).Under(c.ID() + "/agentPools").Writes()).To(BeEmpty())
			Expect(inAzure(user.ID())).To(haveAt("properties.currentOrchestratorVersion", bare(initialVersion)))

			By("bringing that pool level with it")
			user.SetVersion(nextVersion)
			awaitInAzure(user.ID(), haveAt("properties.currentOrchestratorVersion", bare(nextVersion)))
			Expect(inAzure(c.System.ID())).To(haveAt("properties.currentOrchestratorVersion", bare(initialVersion)))
			Expect(c.Requests().Refused()).To(BeEmpty())
		})
	})

	Describe("of a cluster that has fallen out of support:", Ordered, func() {
		var c *fixture
		BeforeAll(func() {
			c = clusterAt("v1.31.4")
			setDate("2025-10-01", c.Group())
			c.Apply()
			c.AwaitReady()
		})

		It("it leaves an unsupported version in one upgrade with all of its pools, once they ask for it", func() {
			setDate(azuresim.DefaultDate, c.Group())
			Expect(live(c.ControlPlane)).To(haveSupport(infrav1.SupportStateUnsupported, "2025-11-01"))
			start := time.Now()

			Expect(warningsOfEdit(c.ControlPlane, func() { c.ControlPlane.Spec.Version = initialVersion })).To(ContainElement(ContainSubstring("takes every pool along")))
			awaitNotReady(c.ControlPlane, infrav1.WaitingReason, "raise its spec.template.spec.version")
			for _, p := range c.Pools {
				p.SetVersion(initialVersion)
			}
			awaitEverythingAt(c, initialVersion)
			Expect(c.Requests().Since(start).Writes()).To(ConsistOf(HaveField("Status", http.StatusOK)))
		})

		It("it forces an upgrade past removed APIs, with the pools that an upgrade channel ties to it", func() {
			edit(c.ControlPlane, func() { c.ControlPlane.Spec.AutoUpgradeProfile = &infrav1.AutoUpgradeProfile{UpgradeChannel: "patch"} })
			awaitInAzure(c.ID(), haveAt("properties.autoUpgradeProfile.upgradeChannel", "patch"))
			c.AwaitReady()
			Expect(azure.SetRemovedAPIsInUse(ctx, c.GroupID(), true)).To(Succeed())

			edit(c.ControlPlane, func() { c.ControlPlane.Spec.Version = nextVersion })
			awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, "UpgradeBlockedOnDeprecatedAPIUsage")
			edit(c.ControlPlane, func() {
				c.ControlPlane.Spec.UpgradeSettings = &infrav1.ClusterUpgradeSettings{
					OverrideSettings: &infrav1.UpgradeOverrideSettings{ForceUpgrade: new(true), Until: "2027-01-02T01:00:00+01:00"},
				}
			})
			awaitEverythingAt(c, nextVersion)

			edit(c.ControlPlane, func() { c.ControlPlane.Spec.UpgradeSettings = nil })
			awaitInAzure(c.ID(), haveAt("properties.upgradeSettings.overrideSettings.forceUpgrade", false))
			c.AwaitReady()
		})
	})
})
