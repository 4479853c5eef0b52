package e2e

import (
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("An edit is judged against Azure", func() {
	const code = "QuotaExceeded"
	var (
		c    *fixture
		spec *infrav1.AzureManagedControlPlaneSpec
	)
	BeforeEach(func() {
		c = newCluster()
		spec = &c.ControlPlane.Spec
	})
	refuseWrites := func() (lift func()) {
		return inject(azuresim.Refuse(http.MethodPut, c.ID(), http.StatusBadRequest, code, "There are no cores left in the region."))
	}

	It("so a migration that Azure refused can be taken back, and one that it made cannot", func() {
		noIssuer := &infrav1.OIDCIssuerProfile{Enabled: new(false)}
		spec.NetworkPlugin, spec.OIDCIssuerProfile = infrav1.PluginKubenet, noIssuer.DeepCopy()
		spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{Subnet: &infrav1.ManagedSubnet{}}
		c.Apply()
		c.AwaitReady()
		migrate := func() {
			spec.NetworkPlugin, spec.NetworkPluginMode = infrav1.PluginAzure, infrav1.ModeOverlay
			spec.OIDCIssuerProfile = &infrav1.OIDCIssuerProfile{Enabled: new(true)}
		}
		revert := func() {
			spec.NetworkPlugin, spec.NetworkPluginMode, spec.OIDCIssuerProfile = infrav1.PluginKubenet, "", noIssuer.DeepCopy()
		}

		lift := refuseWrites()
		edit(c.ControlPlane, migrate)
		awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, code)
		Expect(tryEdit(c.ControlPlane, func() { spec.NetworkDataplane = infrav1.Cilium })).To(beRefused("two steps"))
		edit(c.ControlPlane, revert)
		c.AwaitReady()
		lift()
		start := time.Now()
		edit(c.ControlPlane, func() { spec.AdditionalTags = map[string]string{"team": "shop"} })
		awaitInAzure(c.ID(), haveAt("tags.team", "shop"))
		c.AwaitReady()
		Expect(c.Requests().Since(start).To(c.ID()).Puts().Bodies()).To(HaveEach(And(
			haveAt("properties.networkProfile.networkPlugin", "kubenet"), haveAt("properties.oidcIssuerProfile.enabled", Not(Equal(true))))))

		By("migrating again, with Azure at work on it")
		finish := inject(azuresim.Hold(http.MethodPut, c.ID()))
		edit(c.ControlPlane, migrate)
		awaitNotReady(c.ControlPlane, infrav1.UpdatingReason)
		awaitRefusal(c.ControlPlane, revert, "cannot leave an overlay")
		finish()
		c.AwaitReady()
		Expect(tryEdit(c.ControlPlane, revert)).To(beRefused("cannot leave an overlay", "spec.oidcIssuerProfile"))
	})

	It("so a cluster that Azure would not create changes its region only with its group", func() {
		refuseWrites()
		c.Apply()
		awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, code)
		Eventually(func() int { return len(c.Requests().To(c.ID()).Puts()) }).Should(BeNumerically(">", 1))
		Expect(tryEdit(c.ControlPlane, func() { spec.Location = "northeurope" })).To(beRefused("spec.location", c.Name, "spec.resourceGroupName"))

		firstGroup := c.GroupID()
		edit(c.ControlPlane, func() { spec.Location, spec.ResourceGroupName = "northeurope", c.Name+"-north" })
		c.AwaitReady()
		Expect(inAzure(c.ID())).To(haveAt("location", "northeurope"))
		awaitGoneFromAzure(firstGroup)
	})

	It("so an adopted cluster's undeclared settings count, and cilium brings its policy along", func() {
		putGroup(c.Group())
		putAKS(c.Group(), c.AKSName())
		spec.Management.Mode, c.Cluster.Spec.ClusterNetwork = infrav1.ModeAdopt, clusterv1.ClusterNetwork{}
		c.Apply()
		c.AwaitReady()

		edit(c.ControlPlane, func() { spec.NetworkDataplane = infrav1.Cilium })
		awaitInAzure(c.ID(), haveAt("properties.networkProfile.networkDataplane", "cilium"))
		Expect(c.Requests().To(c.ID()).Puts().Last().Body).To(haveAt("properties.networkProfile.networkPolicy", "cilium"))
		c.AwaitReady()
		Expect(tryEdit(c.ControlPlane, func() { spec.NetworkDataplane = "azure" })).To(beRefused("cannot leave cilium"))
	})

	It("so a change of case alone is none", func() {
		spec.NodeResourceGroupName = c.Name + "-nodes"
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()
		start, names := time.Now(), namesLeftIn(c.Namespace)

		edit(c.ControlPlane, func() {
			spec.Name, spec.ResourceGroupName = strings.ToUpper(c.Name), strings.ToUpper(c.Name)
			spec.NodeResourceGroupName, spec.SubscriptionID = strings.ToUpper(spec.NodeResourceGroupName), strings.ToUpper(spec.SubscriptionID)
		})
		c.AwaitReady()
		c.AwaitQuiet()
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
		Expect(namesLeftIn(c.Namespace)).To(ConsistOf(names))

		By("making a real edit, and adding a pool")
		edit(c.ControlPlane, func() { spec.AdditionalTags = map[string]string{"team": "shop"} })
		awaitInAzure(c.ID(), haveAt("tags.team", "shop"))
		user := c.AddPool("user", 1)
		user.Managed.Spec.SubnetName = strings.ToUpper(c.Name)
		user.Apply()
		c.AwaitReady()
		Expect(c.Requests().To(user.ID()).Puts().Bodies()).To(HaveEach(
			haveAt("properties.vnetSubnetID", inAzure(c.System.ID()).Get("properties.vnetSubnetID"))))
	})
})
