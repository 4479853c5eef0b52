package e2e

import (
	"os"
	"path"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	. "github.com/onsi/gomega/gstruct"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

var _ = Describe("Karpenter, self-hosted from its flavor", Ordered, func() {
	const tokenVariable = "KUBELET_BOOTSTRAP_TOKEN"
	var (
		c          *fixture
		k          karpenterSite
		nodeGroup  string
		principal  string
		deployment *appsv1.Deployment
	)
	BeforeAll(func() {
		c = newCluster()
		create(c.Secret, c.Identity)
		kubectlWith(c.Generate("../../templates/cluster-template-karpenter.yaml"), "apply", "--namespace="+c.Namespace)
		c.ControlPlane.Spec.Karpenter = &infrav1.Karpenter{}
		c.AwaitReady()
		k = karpenterIn(c)
		nodeGroup = azuresim.GroupID(inAzure(c.ID()).Text("properties.nodeResourceGroup"))
		principal = inAzure(k.identityID).Text("properties.principalId")
	})

	It("has an identity that its service account can sign in as, with its roles", func() {
		cluster := inAzure(c.ID())
		Expect(cluster).To(And(haveAt("properties.oidcIssuerProfile.enabled", true), haveAt("properties.securityProfile.workloadIdentity.enabled", true)))
		Expect(azure.List(ctx, k.identityID+"/federatedIdentityCredentials")).To(ConsistOf(haveAt("properties", azuresim.Object{
			"issuer":    cluster.Text("properties.oidcIssuerProfile.issuerURL"),
			"subject":   "system:serviceaccount:kube-system:karpenter-sa",
			"audiences": []string{"api://AzureADTokenExchange"},
		})))
		Expect(rolesHeldBy(principal, nodeGroup)).To(ConsistOf(
			azuresim.RoleVirtualMachineContributor, azuresim.RoleNetworkContributor, azuresim.RoleManagedIdentityOperator))
		Expect(rolesHeldBy(principal, c.VnetID())).To(ConsistOf(azuresim.RoleNetworkContributor))
	})

	It("has settings that agree with Azure, and Helm values that read them", func() {
		cluster := inAzure(c.ID())
		Expect(k.Settings()).To(MatchKeys(IgnoreExtras, Keys{
			"CLUSTER_NAME":               Equal(c.AKSName()),
			"CLUSTER_ENDPOINT":           Equal(k.Config.Host),
			"AZURE_NODE_RESOURCE_GROUP":  Equal(path.Base(nodeGroup)),
			"NETWORK_PLUGIN_MODE":        Equal("overlay"),
			"NETWORK_DATAPLANE":          Equal("cilium"),
			"VNET_SUBNET_ID":             Equal(c.SubnetID()),
			"VNET_GUID":                  And(Not(BeEmpty()), Equal(inAzure(c.VnetID()).Text("properties.resourceGuid"))),
			"KUBELET_IDENTITY_CLIENT_ID": Equal(cluster.Text("properties.identityProfile.kubeletidentity.clientId")),
			"SSH_PUBLIC_KEY":             HavePrefix("ssh-rsa "),
			tokenVariable:                BeKeyOf(k.Tokens()),
		}))
		Expect(k.Values()).To(ContainSubstring("client-id: " + inAzure(k.identityID).Text("properties.clientId")))
		deployment = k.Install()
	})

	It("gets a new token before the old one expires, and is restarted", func() {
		before, template := k.Settings(), k.AwaitRollout(deployment, nil)
		old := k.Tokens()[before[tokenVariable]]
		old.Data["expiration"] = []byte(time.Now().Add(time.Hour).UTC().Format(time.RFC3339))
		Expect(k.Update(ctx, old)).To(Succeed())

		k.AwaitRollout(deployment, template)
		after := k.Settings()
		Expect(k.Tokens()).To(And(HaveLen(2), HaveKey(before[tokenVariable]), HaveKey(after[tokenVariable])))
		Expect(after[tokenVariable]).NotTo(Equal(before[tokenVariable]))
		Expect(after["SSH_PUBLIC_KEY"]).To(Equal(before["SSH_PUBLIC_KEY"]))

		log, err := os.ReadFile(box.LogPath(sandbox.Manager))
		Expect(err).NotTo(HaveOccurred())
		public := string(log) + k.Values() + asJSON([]any{live(c.ControlPlane), eventsOf(c.ControlPlane), k.AwaitRollout(deployment, template)})
		for _, token := range k.Tokens() {
			Expect(strings.Contains(public, string(token.Data["token-secret"]))).To(BeFalse(), "a token has leaked")
		}
	})

	It("follows a changed kubelet identity", func() {
		template, group := k.AwaitRollout(deployment, nil), c.NewGroup()
		clusterID, kubeletID := azuresim.ResourceID(group, managedIdentityType, "cluster"), azuresim.ResourceID(group, managedIdentityType, "kubelet")
		putInAzure(clusterID, azuresim.Object{"location": azuresim.Location})
		kubelet := putInAzure(kubeletID, azuresim.Object{"location": azuresim.Location})
		edit(c.ControlPlane, func() {
			c.ControlPlane.Spec.Identity = &infrav1.Identity{Type: infrav1.UserAssigned, UserAssignedIdentityResourceID: clusterID}
			c.ControlPlane.Spec.KubeletUserAssignedIdentity = kubeletID
		})

		Eventually(k.Settings).Should(MatchKeys(IgnoreExtras, Keys{
			"KUBELET_IDENTITY_CLIENT_ID": Equal(kubelet.Text("properties.clientId")),
			"NODE_IDENTITIES":            WithTransform(strings.ToLower, Equal(strings.ToLower(kubeletID))),
		}))
		k.AwaitRollout(deployment, template)
		awaitReady(c.ControlPlane)
		Expect(rolesHeldBy(principal, kubeletID)).To(ConsistOf(azuresim.RoleManagedIdentityOperator))
	})

	It("keeps everything while it has nodes, which stay out of the pools, and then loses it", func() {
		node := k.AddNode()
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.Karpenter = nil })
		awaitNotReady(c.ControlPlane, infrav1.KarpenterNodesRemainReason, node.Name, "NodePools")
		start := time.Now()
		c.AwaitQuiet()
		Expect(append(c.Requests(), requestsUnder(nodeGroup)...).Since(start).Writes()).To(BeEmpty())
		Expect(rolesHeldBy(principal, nodeGroup)).To(HaveLen(3))
		Expect(inAzure(c.ID())).To(haveAt("properties.securityProfile.workloadIdentity.enabled", true))
		Expect(k.Settings()).To(HaveKey(tokenVariable))
		Expect(live(c.System.Managed).Spec.ProviderIDList).To(And(HaveLen(2), Not(ContainElement(node.Spec.ProviderID))))

		Expect(k.Delete(ctx, node, client.Preconditions{ResourceVersion: &node.ResourceVersion})).To(Succeed(), "the Node must be untouched")
		awaitReady(c.ControlPlane)
		Expect(existsInAzure(k.identityID)).To(BeFalse())
		Expect(rolesHeldBy(principal, azuresim.SubscriptionScope)).To(BeEmpty())
		Expect(inAzure(c.ID())).To(haveAt("properties.securityProfile.workloadIdentity.enabled", false))
		Expect([]any{k.Settings(), k.Values(), k.Tokens()}).To(HaveEach(BeEmpty()))
		Expect(namesLeftIn(c.Namespace)).NotTo(ContainElement(ContainSubstring("karpenter")))
		Expect(live(c.ControlPlane).Status.Karpenter).To(BeNil())
		Expect(append(c.Requests(), requestsUnder(nodeGroup)...).Refused()).To(BeEmpty())
	})
})

var _ = Describe("Karpenter, run by AKS in a network of its own", Ordered, func() {
	const mode = "properties.nodeProvisioningProfile.mode"
	var (
		c *fixture
		k karpenterSite
	)
	BeforeAll(func() {
		c = newCluster()
		c.ControlPlane.Spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{ManagedByAKS: true}
		c.ControlPlane.Spec.NodeProvisioningProfile = &infrav1.NodeProvisioningProfile{Mode: infrav1.NodeProvisioningAuto}
		c.Apply()
		c.AwaitReady()
		k = karpenterIn(c)
	})

	It("is turned on, and excludes a self-hosted one and Windows pools", func() {
		Expect(inAzure(c.ID())).To(haveAt(mode, "Auto"))
		Expect(existsInAzure(k.identityID)).To(BeFalse())
		Expect(tryEdit(c.ControlPlane, func() { c.ControlPlane.Spec.Karpenter = &infrav1.Karpenter{} })).
			To(beRefused("spec.karpenter", "spec.nodeProvisioningProfile"))
		Expect(tryEdit(c.System.Managed, func() { c.System.Managed.Spec.OSType = "Windows" })).
			To(beRefused("spec.osType", "node auto-provisioning"))
	})

	It("gives way to a self-hosted one once its nodes have gone", func() {
		node := k.AddNode()
		edit(c.ControlPlane, func() {
			c.ControlPlane.Spec.NodeProvisioningProfile, c.ControlPlane.Spec.Karpenter = nil, &infrav1.Karpenter{Namespace: "scaling"}
		})
		k.namespace = "scaling"
		awaitNotReady(c.ControlPlane, infrav1.WaitingReason, node.Name)
		Expect(inAzure(c.ID())).To(haveAt(mode, "Auto"))
		Expect(k.Settings()).To(BeEmpty())

		Expect(k.Delete(ctx, node)).To(Succeed())
		awaitReady(c.ControlPlane)
		Expect(inAzure(c.ID())).To(haveAt(mode, "Manual"))
		settings := k.Settings()
		Expect(existsInAzure(settings["VNET_SUBNET_ID"])).To(BeTrue())
		Expect(settings).To(MatchKeys(IgnoreExtras, Keys{"VNET_SUBNET_ID": HaveSuffix("/aks-subnet"), "CLUSTER_ID": MatchRegexp(`^\d{8}$`)}))
	})

	It("does not hold up the cluster's deletion", func() {
		k.AddNode()
		c.Delete()
		Expect(existsInAzure(c.GroupID())).To(BeFalse())
		Expect(c.Requests().Refused()).To(BeEmpty())
	})
})

var _ = It("Karpenter under the least roles does not hold up a deletion, which takes our role on the node group away", func() {
	c := newCluster()
	putGroup(c.Group())
	c.Principal.Grants = []azuresim.Grant{{Role: azuresim.RoleContributor, Scope: c.GroupID()}, {Role: azuresim.RoleRBACAdministrator, Scope: c.GroupID()}}
	Expect(azure.SetPrincipal(ctx, c.Principal)).To(Succeed())
	c.ControlPlane.Spec.NetworkPluginMode, c.ControlPlane.Spec.Karpenter = infrav1.ModeOverlay, &infrav1.Karpenter{}
	c.Apply()
	awaitInAzure(c.ID())
	nodeGroup := azuresim.GroupID(inAzure(c.ID()).Text("properties.nodeResourceGroup"))
	putInAzure(nodeGroup+"/providers/Microsoft.Authorization/roleAssignments/"+string(uuid.NewUUID()), azuresim.Object{"properties": azuresim.Object{
		"principalId": c.Principal.ObjectID, "principalType": "ServicePrincipal",
		"roleDefinitionId": azuresim.SubscriptionScope + "/providers/Microsoft.Authorization/roleDefinitions/" + azuresim.RoleRBACAdministrator,
	}})
	c.AwaitReady()
	Expect(rolesHeldBy(inAzure(karpenterIn(c).identityID).Text("properties.principalId"), nodeGroup)).To(HaveLen(3))

	c.Delete()
	Expect(listInAzure(c.GroupID() + "/resources")).To(BeEmpty())
	Eventually(namesLeftIn).WithArguments(c.Namespace).Should(ConsistOf(nameOf(c.Secret)))
})
