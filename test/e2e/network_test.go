package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

func isRoleAssignment(r azuresim.Request) bool { return strings.Contains(r.Path, "/roleAssignments/") }

var _ = Describe("A network", Label("network"), func() {
	It("mixes what is ours with what is not, and runs AKS for an identity that may not assign roles", func() {
		c := newCluster()
		theirs := c.NewGroup()
		vnet, group := azuresim.VnetID(theirs, "shared"), putPlain(theirs, "Microsoft.Network/networkSecurityGroups", "baseline")
		putVnet(vnet, "10.8.0.0/16")
		putSubnet(vnet+"/subnets/theirs", "10.8.0.0/22")
		before := contentsOf(theirs)
		c.Principal.Denied = []string{"Microsoft.Authorization/*/write"}
		Expect(azure.SetPrincipal(ctx, c.Principal)).To(Succeed())
		network := c.UseNetwork(`
networkSpec:
  nodeOutboundLB: {frontendIPsCount: 2, idleTimeoutInMinutes: 10}
  vnet: {id: "${VNET}"}
  subnets:
  - name: ours
    role: node
    cidrBlocks: [10.8.4.0/22]
    securityGroup:
      id: ${GROUP}
      securityRules: [{name: https, protocol: Tcp, priority: 100}]
  - {name: theirs, role: node, natGateway: {name: unattached}}`, map[string]string{"VNET": vnet, "GROUP": group})
		spec := &network.Spec.NetworkSpec
		c.Apply()
		c.AwaitReady()

		By("saying what has no effect, and what to run")
		awaitCondition(network, infrav1.NetworkAsDeclaredCondition, explain(infrav1.NotOursReason, "security rule https", "subnet theirs lacks NAT gateway unattached"))
		Expect(existsInAzure(c.NetworkID("natGateways/unattached"))).To(BeFalse())
		Expect(inAzure(vnet + "/subnets/ours")).To(haveAt("properties.networkSecurityGroup.id", group))
		awaitCondition(c.ControlPlane, infrav1.RolesAssignedCondition, explain(infrav1.RoleAssignmentRefusedReason,
			"az role assignment create --assignee-object-id "+inAzure(c.ID()).Text("identity.principalId"), "--scope '"+vnet+"/subnets/ours'", "AuthorizationFailed"))
		Expect(inAzure(c.ID())).To(And(haveAt("properties.networkProfile.loadBalancerProfile.outboundIPs.publicIPs", HaveLen(2)),
			haveAt("properties.networkProfile.loadBalancerProfile.idleTimeoutInMinutes", 10)))

		By("switching role assignments off")
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.RoleAssignments = infrav1.RoleAssignmentsManual })
		awaitObject(c.ControlPlane, HaveField("Status.Conditions", Not(ContainElement(HaveField("Type", infrav1.RolesAssignedCondition)))))

		By("giving the load balancer's addresses up, and then moving to a NAT gateway")
		edit(network, func() { spec.NodeOutboundLB = nil })
		awaitGoneFromAzure(c.NetworkID("publicIPAddresses/pip-" + c.Name + "-node-outbound"))
		edit(network, func() { spec.Subnets[0].NATGateway.Name = "egress" })
		awaitInAzure(c.ID(), haveAt("properties.networkProfile.outboundType", "userAssignedNATGateway"))

		c.Delete()
		expectNothingLeft(c)
		Expect(contentsOf(theirs)).To(Equal(before))
		Expect(requestsUnder(azuresim.GroupID(theirs)).Writes()).To(HaveEach(Or(Satisfy(isRoleAssignment), HaveField("Path", HaveSuffix("/subnets/ours")))))
		Expect(c.Requests().Refused()).To(HaveEach(Satisfy(isRoleAssignment)))
	})

	It("stays with a dual-stack cluster that is orphaned, whichever object comes first", func() {
		c := newCluster()
		network := c.UseNetwork(`
networkSpec:
  vnet: {cidrBlocks: [10.8.0.0/16, "fd00:8::/48"]}
  subnets: [{name: nodes, role: node, cidrBlocks: [10.8.0.0/24, "fd00:8::/64"], securityGroup: {name: nodes}}]`, nil)
		ranges := &c.Cluster.Spec.ClusterNetwork
		ranges.Services.CIDRBlocks, ranges.Pods.CIDRBlocks = []string{"192.168.0.0/16", "fd00:1::/108"}, []string{"fd00:2::/64", "10.244.0.0/16"}
		c.ControlPlane.Spec.NetworkPluginMode, c.ControlPlane.Spec.Management.OnDelete = infrav1.ModeOverlay, infrav1.OnDeleteOrphan
		create(c.System.Managed, c.System.MachinePool, c.ControlPlane, c.Cluster, c.Secret, c.Identity)
		awaitNotReady(c.ControlPlane, infrav1.WaitingForNetworkReason, "AzureCluster")
		create(network)
		c.AwaitReady()
		Expect(inAzure(c.ID())).To(And(haveAt("properties.networkProfile.ipFamilies", []string{"IPv4", "IPv6"}),
			haveAt("properties.networkProfile.podCidrs", []string{"10.244.0.0/16", "fd00:2::/64"})))

		c.Delete()
		Expect(c.Requests().Deletes()).To(BeEmpty())
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	It("of the simple form keeps kubenet's route table through an edit, and then moves to an overlay", func() {
		c := newCluster()
		storage, spec := putPlain(c.NewGroup(), "Microsoft.Storage/storageAccounts", "shared"), &c.ControlPlane.Spec
		spec.NetworkPlugin = infrav1.PluginKubenet
		c.Apply()
		c.AwaitReady()
		table := inAzure(c.SubnetID()).Text("properties.routeTable.id")
		Expect(table).NotTo(BeEmpty())

		edit(c.ControlPlane, func() {
			spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{Subnet: &infrav1.ManagedSubnet{SubnetEndpoints: infrav1.SubnetEndpoints{
				ServiceEndpoints: []infrav1.ServiceEndpoint{{Service: "Microsoft.Sql"}},
				PrivateEndpoints: []infrav1.PrivateEndpoint{{Name: "blobs", ManualApproval: true, PrivateLinkServiceConnections: []infrav1.PrivateLinkServiceConnection{
					{PrivateLinkServiceID: storage, GroupIDs: []string{"blob"}},
				}}},
			}}}
		})
		awaitCondition(c.ControlPlane, infrav1.PrivateEndpointsApprovedCondition, explain(infrav1.WaitingForApprovalReason, "blobs"))
		Expect(azure.ApproveEndpoint(ctx, c.NetworkID("privateEndpoints/blobs"))).To(Succeed())
		awaitCondition(c.ControlPlane, infrav1.PrivateEndpointsApprovedCondition, beTrue())
		Expect(inAzure(c.SubnetID())).To(And(haveAt("properties.serviceEndpoints", HaveLen(1)), haveAt("properties.routeTable.id", table)))

		Expect(tryEdit(c.ControlPlane, func() { spec.NetworkPlugin = infrav1.PluginAzure })).To(beRefused("spec.networkPlugin", "overlay"))
		Expect(inAzure(c.SubnetID())).To(haveAt("properties.routeTable.id", table), "only AKS may detach its table")
		edit(c.ControlPlane, func() { spec.NetworkPlugin, spec.NetworkPluginMode = infrav1.PluginAzure, infrav1.ModeOverlay })
		awaitInAzure(c.ID(), haveAt("properties.networkProfile.networkPluginMode", "overlay"))
		edit(c.ControlPlane, func() { spec.NetworkDataplane = infrav1.Cilium })
		awaitInAzure(c.ID(), haveAt("properties.networkProfile.networkPolicy", "cilium"))
		c.Delete()
		expectNothingLeft(c)
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	It("can be left to AKS, and its egress moved to AKS's NAT gateway", func() {
		c := newCluster()
		spec := &c.ControlPlane.Spec
		spec.VirtualNetwork, spec.NetworkPolicy = &infrav1.ManagedVirtualNetwork{ManagedByAKS: true}, "calico"
		c.Apply()
		c.AwaitReady()
		Expect(inAzure(c.System.ID())).To(haveAt("properties.vnetSubnetID", nil))
		Expect(existsInAzure(c.VnetID())).To(BeFalse())

		edit(c.ControlPlane, func() {
			spec.NetworkPolicy, spec.OutboundType = "", infrav1.OutboundManagedNATGateway
			spec.NATGatewayProfile = &infrav1.NATGatewayProfile{ManagedOutboundIPs: new(int32(2))}
		})
		awaitInAzure(c.ID(), haveAt("properties.networkProfile.networkPolicy", "none"),
			haveAt("properties.networkProfile.natGatewayProfile.managedOutboundIPProfile.count", 2))
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	It("with no control plane gets the usual subnets and endpoint, and is found again by a new management cluster", func() {
		c := newCluster()
		network := c.UseNetwork(`{extendedLocation: {name: losangeles, type: EdgeZone}, networkSpec: {nodeOutboundLB: {}}}`, nil)
		c.Cluster.Spec.ControlPlaneRef = clusterv1.ContractVersionedObjectReference{}
		network.Spec.Management.OnDelete = infrav1.OnDeleteOrphan
		network.Spec.CloudProviderConfigOverrides = &infrav1.CloudProviderConfigOverrides{}
		own := &corev1.Secret{ObjectMeta: c.Meta("-azure-json"), Data: map[string][]byte{"azure.json": []byte("{}")}}
		create(c.Secret, c.Identity, own, c.Cluster, network)
		awaitReady(network)
		host := inAzure(c.NetworkID("publicIPAddresses/pip-" + c.Name + "-apiserver")).Text("properties.dnsSettings.fqdn")
		awaitObject(c.Cluster, HaveField("Spec.ControlPlaneEndpoint", clusterv1.APIEndpoint{Host: host, Port: 6443}))
		Expect(inAzure(c.NetworkID("virtualNetworks/" + c.Name + "-vnet"))).To(And(haveAt("extendedLocation.name", "losangeles"), haveAt("properties.subnets", HaveLen(2))))
		Expect(inAzure(c.NetworkID("loadBalancers/" + c.Name + "-public-lb"))).To(And(haveAt("properties.probes", HaveLen(1)), haveAt("properties.loadBalancingRules", HaveLen(1))))
		Expect(live(own).Data).To(Equal(own.Data))

		remove(c.Cluster)
		awaitGone(c.Cluster, network)
		start := time.Now()
		awaitLeftStanding(network)
		network.Spec.Management.OnDelete = ""
		markForRecovery(network)
		create(c.Cluster, network)
		awaitReady(network)
		Expect(c.Requests().Since(start).Puts()).NotTo(ContainElement(HaveField("Status", 201)))
		Expect(inAzure(c.NetworkID("virtualNetworks/" + c.Name + "-vnet/subnets/" + c.Name + "-node-subnet"))).
			To(haveAt("properties.natGateway.id", c.NetworkID("natGateways/"+c.Name+"-node-natgw")))

		awaitObject(c.Cluster, HaveField("Finalizers", ContainElement(clusterv1.ClusterFinalizer)))
		remove(c.Cluster, own)
		awaitGone(c.Cluster, network)
		expectNothingLeft(c)
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	DescribeTable("as CAPZ wrote it is accepted and provisioned", func(file, endpoint string) {
		reference := os.Getenv("CAPAKS_REFERENCE_DIR")
		if reference == "" {
			Skip("CAPAKS_REFERENCE_DIR does not name a folder that holds samples/capz/" + file)
		}
		// The files name their namespace.
		c := newClusterIn(metav1.NamespaceDefault)
		c.UseInfrastructure(&infrav1.AzureCluster{ObjectMeta: c.Meta("")})
		c.Cluster.Spec.ControlPlaneRef = clusterv1.ContractVersionedObjectReference{}
		create(c.Secret, c.Identity, c.Cluster)
		for _, name := range []string{"azureclustertemplate-clusterclass.yaml", file} {
			kubectlWith(c.Generate(filepath.Join(reference, "samples", "capz", name)), "create")
		}
		awaitObject(c.Cluster, HaveField("Status.Phase", "Provisioned"), HaveField("Spec.ControlPlaneEndpoint.Host", HaveSuffix(endpoint)))
		Expect(existsInAzure(c.NetworkID("bastionHosts/" + c.Name + "-azure-bastion"))).To(BeTrue())
		Expect(c.Requests().Refused()).To(BeEmpty())
	},
		Entry("with Bastion", "azurecluster-bastion.yaml", ".cloudapp.azure.com"),
		Entry("with an internal API server", "azurecluster-private.yaml", ".capz.io"),
	)
})
