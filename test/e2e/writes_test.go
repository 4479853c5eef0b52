package e2e

import (
	"regexp"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("A cluster that the provider made", Ordered, ContinueOnFailure, func() {
	var (
		c    *fixture
		spec *infrav1.AzureManagedControlPlaneSpec
		user *pool
	)
	BeforeAll(func() {
		c = newCluster()
		spec, user = &c.ControlPlane.Spec, c.AddPool("user", 1)
		spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{CIDRBlock: "10.0.0.0/16", Subnet: &infrav1.ManagedSubnet{CIDRBlock: "10.0.0.0/22"}}
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()
	})

	It("keeps what was attached to its subnet in the portal, when the subnet is widened", func() {
		theirs := c.NewGroup()
		group, table := putPlain(theirs, "Microsoft.Network/networkSecurityGroups", "baseline"), putPlain(theirs, "Microsoft.Network/routeTables", "egress")
		editInAzure(c.SubnetID(), func(subnet azuresim.Object) {
			subnet.Set("properties.networkSecurityGroup.id", group)
			subnet.Set("properties.routeTable.id", table)
			subnet.Set("properties.serviceEndpoints", []azuresim.Object{{"service": "Microsoft.Storage"}})
		})

		const wider = "10.0.0.0/20"
		edit(c.ControlPlane, func() { spec.VirtualNetwork.Subnet.CIDRBlock = wider })
		awaitInAzure(c.SubnetID(), Or(haveAt("properties.addressPrefix", wider), haveAt("properties.addressPrefixes", []string{wider})))
		awaitReady(c.ControlPlane)
		subnet := inAzure(c.SubnetID())
		Expect(subnet).To(And(haveAt("properties.networkSecurityGroup.id", group), haveAt("properties.routeTable.id", table)))
		Expect(subnet.Objects("properties.serviceEndpoints")).To(ConsistOf(haveAt("service", "Microsoft.Storage")))
	})

	It("warns that a pool's version cannot be lowered", func() {
		DeferCleanup(user.SetVersion, initialVersion)
		warnings := warningsOfEdit(user.MachinePool, func() { user.MachinePool.Spec.Template.Spec.Version = "v1.35.1" })
		Expect(warnings).To(ContainElement(ContainSubstring("spec.template.spec.version")))
		c.AwaitPolls(2)
		Expect(inAzure(user.ID())).To(haveAt("properties.currentOrchestratorVersion", bare(initialVersion)))
	})

	It("turns off what a removed patch had turned on, or says that it is still on", func() {
		const keda = "properties.workloadAutoScalerProfile.keda.enabled"
		edit(c.ControlPlane, func() {
			spec.ASOManagedClusterPatches = []string{"spec: {workloadAutoScalerProfile: {keda: {enabled: true}}}"}
		})
		awaitInAzure(c.ID(), haveAt(keda, true))
		awaitReady(c.ControlPlane)

		edit(c.ControlPlane, func() { spec.ASOManagedClusterPatches = nil })
		awaitCondition(c.ControlPlane, infrav1.ReadyCondition, Or(beTrue(), explain(infrav1.RemovalNotAppliedReason, "keda")))
		if meta.IsStatusConditionTrue(live(c.ControlPlane).Status.Conditions, infrav1.ReadyCondition) {
			Expect(inAzure(c.ID()).Bool(keda)).To(BeFalse(), "KEDA, on a cluster that is Ready")
		}
	})

	It("has a line in the manager's log, with the resource and a reason, for each write and each deletion", func() {
		expectLogged(c, c.Requests().Writes(), 0)

		for _, act := range []func(){
			func() {
				user.Scale(2)
				awaitInAzure(user.ID(), haveAt("properties.count", 2))
			},
			func() {
				user.Remove()
				awaitGone(user.Managed)
			},
			c.Delete,
		} {
			start, earlier := time.Now(), len(reasonsLogged(c))
			act()
			expectLogged(c, c.Requests().Since(start).Writes(), earlier)
		}
	})
})

var _ = Describe("A cluster that was adopted while it was stopped", Ordered, ContinueOnFailure, func() {
	var (
		c    *fixture
		user *pool
	)
	BeforeAll(func() {
		c = newCluster()
		user = c.AddPool("user", 1)
		putGroup(c.Group())
		putAKS(c.Group(), c.AKSName())
		putInAzure(user.ID(), azuresim.Object{"properties": azuresim.Object{"mode": "User", "count": 1, "vmSize": azuresim.VMSize}})
		editInAzure(c.ID(), func(cluster azuresim.Object) { cluster.Set(authorizedRanges, officeAndHome) })
		// A write that leaves out what the cluster has then shows too.
		Expect(azure.SetSwitch(ctx, c.GroupID(), azuresim.OmittedSettingsReset, true)).To(Succeed())
		actInAzure(c.ID(), "stop")

		c.Cluster.Spec.ClusterNetwork.Services.CIDRBlocks = nil
		c.ControlPlane.Spec.Management.Mode, c.ControlPlane.Spec.AdditionalTags = infrav1.ModeAdopt, map[string]string{"team": "shop"}
		c.Apply()
		c.AwaitPolls(3)
		actInAzure(c.ID(), "start")
	})

	It("runs, with all its pools, once it is started", func() {
		c.AwaitReady()
		c.AwaitQuiet()
		for _, id := range []string{c.ID(), c.System.ID(), user.ID()} {
			Expect(inAzure(id)).To(haveAt("properties.powerState.code", "Running"), id)
		}
		Expect(c.Requests().Puts().Bodies()).NotTo(ContainElement(haveAt("properties.powerState.code", "Stopped")))
		Expect(c.Workload().Nodes("user")).To(HaveLen(1))
	})

	It("keeps what was changed in the portal since, and is not declared, through an edit", func() {
		awaitReady(c.ControlPlane)
		editInAzure(c.ID(), func(cluster azuresim.Object) {
			cluster.Set(authorizedRanges, officeRange)
			cluster.Set("sku.tier", "Standard")
			cluster.Set("tags.costCenter", "42")
		})
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.AdditionalTags["team"] = "till" })
		awaitInAzure(c.ID(), haveAt("tags.team", "till"))
		awaitReady(c.ControlPlane)
		Expect(inAzure(c.ID())).To(And(haveAt(authorizedRanges, officeRange), haveAt("sku.tier", "Standard"), haveAt("tags.costCenter", "42")))
		Expect(live(c.ControlPlane).Status.Drift).To(BeEmpty())
	})
})

// reasonsLogged returns the manager's lines that name the cluster and have the key "reason".
func reasonsLogged(c *fixture) []string {
	return slices.DeleteFunc(strings.Split(managerLog(), "\n"), func(line string) bool {
		return !strings.Contains(line, c.Name) || !strings.Contains(line, " reason=")
	})
}

// expectLogged looks for the resource of each write in reasonsLogged, past its first lines. It counts no lines, as ASO
// may repeat a write that it was asked for once.
func expectLogged(c *fixture, writes requestLog, skip int) {
	GinkgoHelper()
	Expect(writes).NotTo(BeEmpty())
	for _, write := range writes {
		// A child's ID does not stand for its parent's.
		Eventually(func() []string { return reasonsLogged(c)[skip:] }).Should(
			ContainElement(MatchRegexp(`(?i)`+regexp.QuoteMeta(write.Path)+`([^\w/-]|$)`)), "the line for %s %s", write.Method, write.Path)
	}
}
