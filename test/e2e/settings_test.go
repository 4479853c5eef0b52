package e2e

import (
	"encoding/base64"
	"encoding/pem"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// feature is some fields of a spec, and the value that Azure has at a path of its properties with and without them.
type feature struct {
	fields, path string
	on, off      any
}

// declare lays the features' fields over a spec.
func declare(spec any, features []feature) {
	GinkgoHelper()
	for _, f := range features {
		Expect(yaml.UnmarshalStrict([]byte("{"+f.fields+"}"), spec)).To(Succeed())
	}
}

func haveFeatures(features []feature, on bool) types.GomegaMatcher {
	var matchers []types.GomegaMatcher
	for _, f := range features {
		matchers = append(matchers, haveAt("properties."+f.path, map[bool]any{true: f.on, false: f.off}[on]))
	}
	return And(matchers...)
}

var _ = Describe("AKS's settings", func() {
	const (
		advanced = "networkProfile.advancedNetworking."
		istio    = "serviceMeshProfile.istio."
		routing  = "ingressProfile.webAppRouting."
	)
	enabled := And(Not(BeNil()), ContainElement(HaveKeyWithValue("enabled", true)))
	absentOr := func(value any) types.GomegaMatcher { return Or(BeNil(), Equal(value)) }

	clusterFeatures := func(workspace string) []feature {
		return []feature{
			{"sku: {tier: Premium}, supportPlan: AKSLongTermSupport", "supportPlan", "AKSLongTermSupport", "KubernetesOfficial"},
			{`upgradeSettings: {overrideSettings: {forceUpgrade: true, until: "2100-01-01T00:00:00Z"}}`, "upgradeSettings.overrideSettings.forceUpgrade", true, false},
			{"nodeResourceGroupProfile: {restrictionLevel: ReadOnly}", "nodeResourceGroupProfile.restrictionLevel", "ReadOnly", "Unrestricted"},
			{"apiServerAccessProfile: {disableRunCommand: true}", "apiServerAccessProfile.disableRunCommand", true, false},
			{
				"securityProfile: {defender: {logAnalyticsWorkspaceResourceID: " + workspace + ", securityMonitoring: {enabled: true}, securityGating: {enabled: true}}}",
				"securityProfile.defender.securityGating.enabled", true, absentOr(false),
			},
			{"autoscalerProfile: {daemonsetEvictionForOccupiedNodes: false}", "autoScalerProfile.daemonset-eviction-for-occupied-nodes", false, true},
			{"workloadAutoScalerProfile: {keda: {enabled: true}}", "workloadAutoScalerProfile.keda.enabled", true, false},
			{"workloadAutoScalerProfile: {verticalPodAutoscaler: {enabled: true}}", "workloadAutoScalerProfile.verticalPodAutoscaler.enabled", true, false},
			{"schedulerProfile: {upstream: {schedulerConfigMode: ManagedByCRD}}", "schedulerProfile.upstream.schedulerConfigMode", "ManagedByCRD", "Default"},
			{"azureMonitorProfile: {metrics: {enabled: true}}", "azureMonitorProfile.metrics.enabled", true, false},
			{"azureMonitorProfile: {metrics: {enabled: true, controlPlane: {enabled: true}}}", "azureMonitorProfile.metrics.controlPlane.enabled", true, false},
			{
				"azureMonitorProfile: {metrics: {enabled: true, kubeStateMetrics: {metricLabelsAllowlist: 'pods=[app]'}}}",
				"azureMonitorProfile.metrics.kubeStateMetrics.metricLabelsAllowlist", "pods=[app]", absentOr(""),
			},
			{"azureMonitorProfile: {appMonitoring: {autoInstrumentation: {enabled: true}}}", "azureMonitorProfile.appMonitoring.autoInstrumentation.enabled", true, false},
			{"metricsProfile: {costAnalysis: {enabled: true}}", "metricsProfile.costAnalysis.enabled", true, false},
			{"aiToolchainOperatorProfile: {enabled: true}", "aiToolchainOperatorProfile.enabled", true, false},
			{"storageProfile: {blobCSIDriver: {enabled: true}}", "storageProfile.blobCSIDriver.enabled", true, false},
			{"storageProfile: {diskCSIDriver: {enabled: false}}", "storageProfile.diskCSIDriver.enabled", false, true},
			{"storageProfile: {fileCSIDriver: {enabled: false}}", "storageProfile.fileCSIDriver.enabled", false, true},
			{"storageProfile: {snapshotController: {enabled: false}}", "storageProfile.snapshotController.enabled", false, true},
			{"ingressProfile: {gatewayAPI: {installation: Standard}}", "ingressProfile.gatewayAPI.installation", "Standard", "Disabled"},
			{
				"ingressProfile: {webAppRouting: {enabled: true, nginx: {defaultIngressControllerType: Internal}}}",
				routing + "nginx.defaultIngressControllerType", "Internal", absentOr("AnnotationControlled"),
			},
			{"serviceMeshProfile: {mode: Istio}", "serviceMeshProfile.mode", "Istio", "Disabled"},
			{"serviceMeshProfile: {mode: Istio, istio: {components: {ingressGateways: [{mode: Internal, enabled: true}]}}}", istio + "components.ingressGateways", enabled, Or(BeNil(), Not(enabled))},
			{
				"serviceMeshProfile: {mode: Istio, istio: {components: {egressGateways: [{name: out, enabled: true, gatewayConfigurationName: out}]}}}",
				istio + "components.egressGateways", enabled, Or(BeNil(), Not(enabled)),
			},
			{"staticEgressGatewayProfile: {enabled: true}", "networkProfile.staticEgressGatewayProfile.enabled", true, false},
			{"advancedNetworking: {enabled: true}", advanced + "observability.enabled", true, absentOr(false)},
			{"advancedNetworking: {enabled: true, security: {advancedNetworkPolicies: L7}}", advanced + "security.advancedNetworkPolicies", "L7", absentOr("None")},
			{"advancedNetworking: {enabled: true, security: {transitEncryption: {type: WireGuard}}}", advanced + "security.transitEncryption.type", "WireGuard", absentOr("None")},
			{"advancedNetworking: {enabled: true, performance: {accelerationMode: BpfVeth}}", advanced + "performance.accelerationMode", "BpfVeth", absentOr("None")},
			{"loadBalancerProfile: {backendPoolType: NodeIP}", "networkProfile.loadBalancerProfile.backendPoolType", MatchRegexp("(?i)^NodeIP$"), MatchRegexp("(?i)^NodeIPConfiguration$")},
			{
				"loadBalancerProfile: {enableMultipleStandardLoadBalancers: true}",
				"networkProfile.loadBalancerProfile.enableMultipleStandardLoadBalancers", true, false,
			},
		}
	}
	poolFeatures := []feature{
		{"securityProfile: {enableSecureBoot: true}", "securityProfile.enableSecureBoot", true, false},
		{"securityProfile: {enableVTPM: true}", "securityProfile.enableVTPM", true, false},
		{"securityProfile: {sshAccess: Disabled}", "securityProfile.sshAccess", "Disabled", "LocalUser"},
		{"artifactStreamingProfile: {enabled: true}", "artifactStreamingProfile.enabled", true, false},
		{"localDNSProfile: {mode: Required}", "localDNSProfile.mode", "Required", "Disabled"},
		{"localDNSProfile: {kubeDNSOverrides: {internal: {protocol: ForceTCP}}}", "localDNSProfile.kubeDNSOverrides.internal.protocol", "ForceTCP", nil},
	}
	// Each of these excludes one of the others.
	otherFeatures := []feature{
		{"ingressProfile: {gatewayAPI: {installation: Standard}}", "ingressProfile.gatewayAPI.installation", "Standard", "Disabled"},
		{
			"ingressProfile: {webAppRouting: {enabled: true, gatewayAPIImplementations: {appRoutingIstio: {mode: Enabled}}}}",
			routing + "gatewayAPIImplementations.appRoutingIstio.mode", "Enabled", absentOr("Disabled"),
		},
		{"bootstrapProfile: {artifactSource: Cache}", "bootstrapProfile.artifactSource", "Cache", "Direct"},
		{"publicNetworkAccess: Disabled", "publicNetworkAccess", "Disabled", "Enabled"},
		{"windowsProfile: {adminUsername: ops, enableCSIProxy: false}", "windowsProfile.enableCSIProxy", false, true},
		{"windowsProfile: {gmsaProfile: {enabled: true, dnsServer: 10.0.0.4, rootDomainName: corp.example}}", "windowsProfile.gmsaProfile.enabled", true, false},
	}
	turnOnAndOff := func(c *fixture, features []feature, meanwhile func()) {
		GinkgoHelper()
		plain := *c.ControlPlane.Spec.DeepCopy()
		edit(c.ControlPlane, func() { declare(&c.ControlPlane.Spec, features) })
		awaitInAzure(c.ID(), haveFeatures(features, true))
		c.AwaitReady()
		meanwhile()
		edit(c.ControlPlane, func() { c.ControlPlane.Spec = plain })
		awaitInAzure(c.ID(), haveFeatures(features, false))
		c.AwaitReady()
		Expect(live(c.ControlPlane).Status.Drift).To(BeEmpty())
		Expect(c.Requests().Refused()).To(BeEmpty())
	}

	It("are turned on by their fields, imported as fields, and turned off by removing those", func() {
		c := newCluster()
		workspace := azuresim.ResourceID(c.NewGroup(), "Microsoft.OperationalInsights/workspaces", "defender")
		putInAzure(workspace, azuresim.Object{"location": azuresim.Location})
		declare(&c.ControlPlane.Spec, []feature{{fields: "networkPluginMode: overlay, networkDataplane: cilium, oidcIssuerProfile: {enabled: true}"}})
		c.System.Managed.Spec.SKU = "Standard_D4s_v3" // LocalDNS needs 4 vCPUs.
		c.Apply()
		c.AwaitReady()

		plainPool := *c.System.Managed.Spec.DeepCopy()
		c.System.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) { declare(spec, poolFeatures) })
		awaitInAzure(c.System.ID(), haveFeatures(poolFeatures, true))
		turnOnAndOff(c, clusterFeatures(workspace), func() {
			imported := capaks("import", c.ID(), "--identity", c.Identity.Name)
			Expect(imported).To(containAll("supportPlan: AKSLongTermSupport", "accelerationMode: BpfVeth", "gatewayConfigurationName: out", "protocol: ForceTCP"))
			Expect(imported).To(needNoPatch())
		})
		edit(c.System.Managed, func() { c.System.Managed.Spec = plainPool })
		awaitInAzure(c.System.ID(), haveFeatures(poolFeatures, false))
		c.AwaitReady()
	})

	It("are turned on and off for Windows, routing and isolation too", func() {
		c := newCluster()
		declare(&c.ControlPlane.Spec, []feature{{
			fields: "virtualNetwork: {managedByAKS: true}, windowsProfile: {adminUsername: ops}, apiServerAccessProfile: {enablePrivateCluster: true, privateDNSZone: None}",
		}})
		Expect(azure.SetSwitch(ctx, c.GroupID(), azuresim.PrivateClustersReachable, true)).To(Succeed())
		c.Apply()
		c.AwaitReady()
		turnOnAndOff(c, otherFeatures, func() {})
	})

	Describe("of a new cluster", Ordered, ContinueOnFailure, func() {
		var (
			c              *fixture
			own            azuresim.Object
			keys, reserved string
		)
		BeforeAll(func() {
			c = newCluster()
			shared := c.NewGroup()
			own = putManagedIdentity(shared, "cluster")
			keys, reserved = azuresim.ResourceID(shared, "Microsoft.Compute/diskEncryptionSets", "keys"), azuresim.ResourceID(shared, "Microsoft.Compute/capacityReservationGroups", "reserved")
			for _, id := range []string{keys, reserved} {
				putInAzure(id, azuresim.Object{"location": azuresim.Location})
			}
			c.ControlPlane.Spec.Identity = &infrav1.Identity{Type: infrav1.UserAssigned, UserAssignedIdentityResourceID: own.ID()}
			c.ControlPlane.Spec.DiskEncryptionSetID, c.System.Managed.Spec.CapacityReservationGroupID = keys, reserved
			c.ControlPlane.Spec.ASOManagedClusterPatches = []string{"spec: {workloadAutoScalerProfile: {keda: {enabled: true}}}"}
			c.Apply()
			c.AwaitReady()
		})

		It("that are fixed are set at creation, with the roles that they need", func() {
			Expect(c.Requests().Refused()).To(BeEmpty())
			Expect(inAzure(c.ID())).To(haveAt("properties.diskEncryptionSetID", beID(keys)))
			for _, id := range []string{keys, reserved} {
				Expect(c.Requests().Under(id).Puts().Bodies()).To(ConsistOf(haveAt("properties.principalId", own.Text("properties.principalId"))))
			}
			Expect(tryEdit(c.ControlPlane, func() { c.ControlPlane.Spec.DiskEncryptionSetID = "" })).To(beRefused("spec.diskEncryptionSetID", "fixes it at creation"))
		})

		It("move from a patch to a field without a write", func() {
			spec, start := &c.ControlPlane.Spec, time.Now()
			edit(c.ControlPlane, func() {
				spec.ASOManagedClusterPatches = nil
				spec.WorkloadAutoScalerProfile = &infrav1.WorkloadAutoScalerProfile{KEDA: &infrav1.Toggle{Enabled: true}}
			})
			awaitReady(c.ControlPlane)
			Expect(c.Requests().Since(start).To(c.ID()).Writes()).To(BeEmpty())
			Expect(inAzure(c.ID())).To(haveAt("properties.workloadAutoScalerProfile.keda.enabled", true))

			By("telling of a list that ASO cannot send empty")
			certificate := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: []byte("a certificate")}))
			edit(c.ControlPlane, func() {
				spec.SecurityProfile = &infrav1.SecurityProfile{CustomCATrustCertificates: []string{certificate}}
			})
			awaitInAzure(c.ID(), haveAt("properties.securityProfile.customCATrustCertificates", []string{certificate}))
			awaitReady(c.ControlPlane)
			edit(c.ControlPlane, func() { spec.SecurityProfile = nil })
			awaitCondition(c.ControlPlane, infrav1.ReadyCondition, explain(infrav1.RemovalNotAppliedReason, "customCATrustCertificates"))
		})
	})

	It("make an Automatic cluster with no pool, which keeps its presets", func() {
		c := newCluster()
		c.Pools, c.System = nil, nil
		c.Principal.Grants = append(c.Principal.Grants, azuresim.Grant{Role: azuresim.RoleAKSRBACClusterAdmin, Scope: c.ID()})
		Expect(azure.SetPrincipal(ctx, c.Principal)).To(Succeed())
		declare(&c.ControlPlane.Spec, []feature{{fields: "sku: {name: Automatic}, workloadAutoScalerProfile: {keda: {enabled: true}}"}})
		c.Apply()
		c.AwaitReady()
		Expect(inAzure(c.ID())).To(And(haveAt("sku.name", "Automatic"), haveAt("properties.hostedSystemProfile.enabled", true)))
		Expect(existsInAzure(c.VnetID())).To(BeFalse())
		Expect(capaks("import", c.ID(), "--identity", c.Identity.Name)).To(And(ContainSubstring("name: Automatic"), needNoPatch()))

		edit(c.ControlPlane, func() {
			c.ControlPlane.Spec.WorkloadAutoScalerProfile, c.ControlPlane.Spec.AdditionalTags = nil, map[string]string{"team": "shop"}
		})
		awaitInAzure(c.ID(), haveAt("tags.team", "shop"), haveAt("properties.workloadAutoScalerProfile.keda.enabled", true))
		c.AwaitReady()
		Expect(c.Requests().Refused()).To(BeEmpty())
		c.Delete()
		Expect(existsInAzure(c.GroupID())).To(BeFalse())
	})

	It("run pools of single VMs and Gateway pools, whose Nodes Cluster API knows", func() {
		const manual, larger = "properties.virtualMachinesProfile.scale.manual", "Standard_D4s_v3"
		c := newCluster()
		declare(&c.ControlPlane.Spec, []feature{{fields: "staticEgressGatewayProfile: {enabled: true}, virtualNetwork: {managedByAKS: true}"}})
		vms, gateway := c.AddPool("vms", 2), c.AddPool("egress", 2)
		c.System.Managed.Spec.Type, vms.Managed.Spec.Type = infrav1.PoolTypeVirtualMachines, infrav1.PoolTypeVirtualMachines
		gateway.Managed.Spec.Mode = infrav1.PoolModeGateway
		c.Apply()
		c.AwaitReady()
		gateway.AwaitNodes(2)
		vms.AwaitNodes(2)
		Expect(inAzure(gateway.ID())).To(haveAt("properties.mode", "Gateway"))
		Expect(live(vms.MachinePool).Spec.ProviderIDList).To(HaveEach(Not(ContainSubstring("virtualMachineScaleSets"))))

		vms.Scale(3)
		vms.AwaitNodes(3)
		vms.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) {
			spec.SKU, spec.VirtualMachinesProfile = "", &infrav1.VirtualMachinesProfile{Scale: infrav1.VirtualMachinesScale{
				Manual: []infrav1.ManualScale{{Size: azuresim.VMSize, Count: 3}, {Size: larger, Count: 1}},
			}}
		})
		vms.AwaitReplicas(4)
		vms.AwaitNodes(4)
		imported := capaks("import", c.ID(), "--identity", c.Identity.Name)
		Expect(imported).To(And(containAll("mode: Gateway", "size: "+larger), needNoPatch()))
		Expect(strings.Count(imported, "virtualMachinesProfile:")).To(Equal(1))

		vms.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) { spec.SKU, spec.VirtualMachinesProfile = larger, nil })
		awaitInAzure(vms.ID(), haveAt(manual, []azuresim.Object{{"size": larger, "count": 4}}))
		vms.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) { spec.Scaling = autoscaling(1, 5) })
		awaitInAzure(vms.ID(), haveAt(manual, nil), haveAt("properties.virtualMachinesProfile.scale.autoscale", []azuresim.Object{{"size": larger, "minCount": 1, "maxCount": 5}}))
		c.AwaitReady()
		Expect(c.Requests().Refused()).To(BeEmpty())
	})
})

// ownLabelPatch is how an import keeps the label that the provider puts on the pools that it makes.
var ownLabelPatch = regexp.MustCompile(`asoManagedClustersAgentPoolPatches:\n *- \|\n *spec:\n *nodeLabels:\n *\S+/pool: \w+\n  \w`)

// needNoPatch matches imported manifests that have a field for every setting.
func needNoPatch() OmegaMatcher {
	return WithTransform(func(imported string) string { return ownLabelPatch.ReplaceAllString(imported, "") }, Not(ContainSubstring("Patches")))
}
