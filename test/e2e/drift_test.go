package e2e

import (
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

const authorizedRanges = "properties.apiServerAccessProfile.authorizedIPRanges"

var (
	officeRange   = []string{"203.0.113.0/24"}
	officeAndHome = []string{"198.51.100.0/24", "203.0.113.0/24"}
)

var _ = Describe("A declared setting that is changed in the portal", Ordered, ContinueOnFailure, Label("drift"), func() {
	var (
		c    *fixture
		user *pool
	)
	BeforeAll(func() {
		c = newCluster()
		user = c.AddPool("user", 1)
		c.ControlPlane.Spec.APIServerAccessProfile = &infrav1.APIServerAccessProfile{AuthorizedIPRanges: officeRange}
		c.System.Managed.Spec.NodeLabels = map[string]string{"team": "shop"}
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()
	})

	It("is reported and put back, when the API server was opened to all", func() {
		editInAzure(c.ID(), func(cluster azuresim.Object) { cluster.Set(authorizedRanges, []string{}) })
		awaitWarning(c.ControlPlane, infrav1.DriftedReason)
		awaitInAzure(c.ID(), haveAt(authorizedRanges, officeRange))
		awaitNoDrift(c.ControlPlane)
		awaitReady(c.ControlPlane)
	})

	// No later spec waits for this pool's Nodes: it grows again at once, which Cluster API may take badly. See AwaitNodes.
	It("is reported and put back, when a pool of a fixed size was emptied", func() {
		editInAzure(user.ID(), func(pool azuresim.Object) { pool.Set("properties.count", 0) })
		awaitWarning(user.Managed, infrav1.DriftedReason)
		awaitInAzure(user.ID(), haveAt("properties.count", 1))
		awaitNoDrift(user.Managed)
		Expect(live(user.MachinePool).Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
	})

	It("is put back three times, and then only reported, when something keeps changing it", func() {
		const label, corrections = "properties.nodeLabels.team", 3
		meddle := func() { editInAzure(c.System.ID(), func(pool azuresim.Object) { pool.Set(label, "other") }) }
		for i := range corrections {
			By("correction " + strconv.Itoa(i+1))
			meddle()
			awaitInAzure(c.System.ID(), haveAt(label, "shop"))
			awaitNoDrift(c.System.Managed)
			c.AwaitQuiet()
		}

		start := time.Now()
		meddle()
		awaitCondition(c.System.Managed, infrav1.DriftedCondition, And(beTrue(), explain(infrav1.DriftRecurringReason)))
		c.AwaitQuiet()
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
		Expect(inAzure(c.System.ID())).To(haveAt(label, "other"))
		Expect(live(c.System.Managed).Status.Drift).To(ConsistOf(HaveField("Resource", beID(c.System.ID()))))
	})
})

var _ = Describe("Drift under the policy Report", Ordered, ContinueOnFailure, Label("drift"), func() {
	var (
		c       *fixture
		user    *pool
		drifted time.Time
	)
	awaitListed := func() {
		GinkgoHelper()
		awaitDrift(c.ControlPlane, beDrift(c.ID(), "apiServerAccessProfile.authorizedIPRanges", officeRange, officeAndHome))
		awaitDrift(user.Managed, beDrift(user.ID(), "count", 1, 2))
	}
	BeforeAll(func() {
		c = newCluster()
		user = c.AddPool("user", 1)
		c.ControlPlane.Spec.Management.Drift = infrav1.DriftReport
		c.ControlPlane.Spec.APIServerAccessProfile = &infrav1.APIServerAccessProfile{AuthorizedIPRanges: officeRange}
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()

		drifted = time.Now()
		editInAzure(c.ID(), func(cluster azuresim.Object) { cluster.Set(authorizedRanges, officeAndHome) })
		editInAzure(user.ID(), func(pool azuresim.Object) { pool.Set("properties.count", 2) })
	})

	It("is shown on the control plane and on its pools, and leads to no write", func() {
		awaitListed()
		awaitWarning(c.ControlPlane, infrav1.DriftedReason)
		awaitWarning(user.Managed, infrav1.DriftedReason)
		c.AwaitQuiet()
		Expect(c.Requests().Since(drifted).Writes()).To(BeEmpty())
		Expect(live(c.System.Managed).Status.Drift).To(BeEmpty())
	})

	It("is not put back by an edit of other settings", func() {
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.SKU = &infrav1.AKSSku{Tier: "Standard"} })
		user.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) { spec.NodeLabels = map[string]string{"team": "shop"} })
		awaitInAzure(c.ID(), haveAt("sku.tier", "Standard"))
		awaitInAzure(user.ID(), haveAt("properties.nodeLabels.team", "shop"))
		c.AwaitQuiet()
		Expect(inAzure(c.ID())).To(haveAt(authorizedRanges, officeAndHome))
		Expect(inAzure(user.ID())).To(haveAt("properties.count", 2))
		awaitListed()
	})

	It("is put back once the policy is Correct", func() {
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.Management.Drift = infrav1.DriftCorrect })
		awaitInAzure(c.ID(), haveAt(authorizedRanges, officeRange))
		awaitInAzure(user.ID(), haveAt("properties.count", 1))
		awaitNoDrift(c.ControlPlane)
		awaitNoDrift(user.Managed)
		c.AwaitReady()
	})
})

var _ = Describe("An AzureCluster that has adopted its subnet", Ordered, ContinueOnFailure, Label("drift", "network"), func() {
	var (
		c            *fixture
		network      *infrav1.AzureCluster
		subnet, rule string
	)
	BeforeAll(func() {
		c = newCluster()
		network = c.UseNetwork(`
management: {mode: Adopt, onDelete: Delete, drift: Report}
networkSpec:
  vnet: {name: spoke, cidrBlocks: [10.8.0.0/16]}
  subnets:
  - name: nodes
    role: node
    cidrBlocks: [10.8.0.0/22]
    securityGroup:
      name: nodes
      securityRules: [{name: no-ssh, action: Deny, protocol: Tcp, priority: 100, destinationPorts: "22"}]`, nil)
		subnet, rule = c.NetworkID("virtualNetworks/spoke/subnets/nodes"), c.NetworkID("networkSecurityGroups/nodes/securityRules/no-ssh")
		putGroup(c.Group())
		putVnet(c.NetworkID("virtualNetworks/spoke"), "10.8.0.0/16")
		putSubnet(subnet, "10.8.0.0/22")
		c.ControlPlane.Spec.NetworkPlugin = infrav1.PluginKubenet
		c.Apply()
		c.AwaitReady()
		awaitReady(network)
	})

	It("keeps the route table that AKS attached for kubenet, when it next writes the subnet", func() {
		theTable := haveAt("properties.routeTable.id", And(Not(BeNil()), MatchRegexp(`/aks-agentpool-\d+-routetable$`)))
		start := time.Now()
		edit(network, func() {
			network.Spec.NetworkSpec.Subnets[0].ServiceEndpoints = []infrav1.ServiceEndpoint{{Service: "Microsoft.Sql"}}
		})
		awaitInAzure(subnet, haveAt("properties.serviceEndpoints", And(Not(BeNil()), HaveLen(1))))
		// AKS attaches the table again with each write of a pool, which could hide its loss.
		Expect(c.Requests().Since(start).To(subnet).Puts().Bodies()).To(HaveEach(theTable))
		Expect(inAzure(subnet)).To(theTable)
		awaitReady(network)
	})

	It("reports a security rule that was edited in the portal, and puts it back under the policy Correct", func() {
		start := time.Now()
		editInAzure(rule, func(rule azuresim.Object) { rule.Set("properties.access", "Allow") })
		awaitDrift(network, beDrift(rule, "access", "Deny", "Allow"))
		awaitWarning(network, infrav1.DriftedReason)
		c.AwaitQuiet()
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())

		edit(network, func() { network.Spec.Management.Drift = infrav1.DriftCorrect })
		awaitInAzure(rule, haveAt("properties.access", "Deny"))
		awaitNoDrift(network)
		awaitReady(network)
	})
})

// beDrift matches an entry of status.drift.
func beDrift(id, path string, declared, live any) types.GomegaMatcher {
	return And(HaveField("Resource", beID(id)), HaveField("Path", path),
		HaveField("Declared", MatchJSON(asJSON(declared))), HaveField("Live", MatchJSON(asJSON(live))))
}

// awaitDrift waits until an object says that it has drifted, in one setting and no other.
func awaitDrift(object reporter, entry types.GomegaMatcher) {
	GinkgoHelper()
	awaitCondition(object, infrav1.DriftedCondition, And(beTrue(), explain(infrav1.DriftedReason)))
	awaitObject(object, HaveField("Status.Drift", ConsistOf(entry)))
}

// awaitNoDrift waits until an object says that its drift is over.
func awaitNoDrift(object reporter) {
	GinkgoHelper()
	awaitCondition(object, infrav1.DriftedCondition, And(beFalse(), explain(infrav1.NoDriftReason)))
	awaitObject(object, HaveField("Status.Drift", BeEmpty()))
}
