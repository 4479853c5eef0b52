package e2e

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// madeFor returns the resources that were written for the cluster and are sound, by their collection's name.
func madeFor(c *fixture) map[string][]string {
	GinkgoHelper()
	made, nodeGroup := map[string][]string{}, azuresim.GroupID("MC_"+c.Group()+"_"+c.AKSName()+"_"+azuresim.Location)
	for _, r := range slices.Concat(c.Requests(), requestsUnder(nodeGroup)).Puts() {
		collection := path.Base(path.Dir(r.Path))
		if slices.Contains(made[collection], r.Path) {
			continue
		}
		for _, object := range ifThere(azure.Get(ctx, r.Path)) {
			if (object.State() == "" || object.State() == "Succeeded") && object.Text("properties.peeringState") != "Disconnected" {
				made[collection] = append(made[collection], r.Path)
			}
		}
	}
	return made
}

// census counts, as a role assignment's name changes with its principal.
func census(c *fixture) map[string]int {
	GinkgoHelper()
	counts := map[string]int{}
	for collection, ids := range madeFor(c) {
		counts[collection] = len(ids)
	}
	return counts
}

// expectToRegain loses one resource of each collection, wave by wave. The waves must cover all that has been made.
func expectToRegain(c *fixture, settle func(), waves ...string) {
	GinkgoHelper()
	settle()
	whole := census(c)
	for collection := range whole {
		Expect(strings.Fields(strings.Join(waves, " "))).To(ContainElement(collection))
	}
	for _, wave := range waves {
		By("losing one of each of " + wave)
		made := madeFor(c)
		for collection := range strings.FieldsSeq(wave) {
			Expect(made).To(HaveKey(collection))
			// Of the pools, that is not the System pool.
			Expect(azure.Lose(ctx, slices.Max(made[collection]))).To(Succeed())
		}
		Eventually(census).WithArguments(c).WithPolling(2 * time.Second).Should(Equal(whole))
		settle()
	}
}

var _ = Describe("What is lost behind our back is made again", Label("chaos"), func() {
	It("in an AzureCluster that uses every part of the network", func() {
		c, _ := newManagedCluster(hasty...)
		hubGroup := c.NewGroup()
		putVnet(azuresim.VnetID(hubGroup, "hub"), "10.10.0.0/16")
		manifest, err := os.ReadFile("testdata/spoke.yaml")
		Expect(err).NotTo(HaveOccurred())
		network := c.UseNetwork(string(manifest), map[string]string{
			"HUB_GROUP": hubGroup, "STORAGE": putPlain(hubGroup, "Microsoft.Storage/storageAccounts", "shared"),
			"APPLICATION_GROUP": putPlain(hubGroup, "Microsoft.Network/applicationSecurityGroups", "endpoints"),
		})
		spec := &network.Spec.NetworkSpec
		spec.Vnet.Peerings[0].ForwardPeeringProperties.UseRemoteGateways = nil
		spec.Subnets[3].PrivateEndpoints = spec.Subnets[3].PrivateEndpoints[:1]
		spec.Subnets[3].PrivateEndpoints[0].PrivateDNSZoneIDs = nil
		network.Spec.BastionSpec.AzureBastion.Subnet.SecurityGroup = infrav1.SecurityGroup{} // Its eight rules would only take time.
		create(c.Secret, c.Identity, c.Cluster, network)
		expectToRegain(c, func() { awaitReady(network) },
			"securityRules routes A virtualNetworkLinks virtualNetworkPeerings privateDnsZoneGroups privateEndpoints bastionHosts loadBalancers",
			"subnets networkSecurityGroups routeTables natGateways publicIPAddresses privateDnsZones",
			"virtualNetworks resourceGroups",
		)

		By("detaching a security group in order to delete it")
		subnet, group := c.NetworkID("virtualNetworks/spoke/subnets/nodes"), c.NetworkID("networkSecurityGroups/nodes")
		editInAzure(subnet, func(o azuresim.Object) { delete(o.Object("properties"), "networkSecurityGroup") })
		Expect(azure.Delete(ctx, group)).To(Succeed())
		awaitInAzure(subnet, haveAt("properties.networkSecurityGroup.id", group))
	})

	It("around an AKS cluster with all that a control plane can hold", func() {
		c, _ := newManagedCluster(hasty...)
		shared, spec := c.NewGroup(), &c.ControlPlane.Spec
		putPlain(shared, "Microsoft.ContainerService/fleets", "fleet")
		c.AddPool("user", 1)
		spec.MaintenanceConfigurations, spec.Monitoring = maintenanceAt("02:00"), &infrav1.Monitoring{Enabled: new(true)}
		spec.Extensions = []infrav1.AKSExtension{{Name: "flux", ExtensionType: "microsoft.flux"}}
		spec.FleetsMember = &infrav1.FleetsMember{ManagerName: "fleet", ManagerResourceGroup: shared}
		spec.NetworkPluginMode, spec.Karpenter = infrav1.ModeOverlay, &infrav1.Karpenter{}
		c.Apply()
		expectToRegain(c, func() { c.AwaitReady(); c.AwaitQuiet(); c.AwaitReady() },
			"agentPools maintenanceConfigurations extensions members workspaces roleAssignments federatedIdentityCredentials dataCollectionRuleAssociations",
			"userAssignedIdentities subnets dataCollectionRules", "managedClusters virtualNetworks", "resourceGroups",
		)
	})

	It("with one agent pool for a System pool that has been replaced", func() {
		w := newHastyWorld()
		w.Start()
		w.Converge()
		w.allowDeletion(w.System.ID())
		w.System.Resize(largerSize, infrav1.CreateBeforeDelete)
		w.Settle()
		successor := w.System.AwaitReplaced().Name()
		w.Lose(w.ID())
		w.Settle()
		Expect(w.System.AgentPools()).To(ConsistOf(haveAt("name", successor)))
	})

	It("and is looked for with one read of a simple cluster's network, one of its role, and no write", func() {
		w := newHastyWorld()
		w.Start()
		w.Settle()
		start := time.Now()
		Expect(w.writesDuring(func() {
			Eventually(func() int { return len(w.Requests().Since(start).ByManager().To(w.VnetID())) }).Should(BeNumerically(">=", 2))
		})).To(BeEmpty())
		sharedWithTheFleet := HaveField("Path", HaveSuffix("/upgradeProfiles/default"))
		Expect(w.Requests().Since(start).ByManager()).To(HaveEach(Or(
			HaveField("Path", BeElementOf(w.ID(), w.VnetID(), w.GroupID())), Satisfy(isRoleAssignment), sharedWithTheFleet)))
	})
})
