package e2e

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// applyClassCluster applies the flavor topology at a version, with one Node in each of its two pools.
func applyClassCluster(version string) *fixture {
	GinkgoHelper()
	c := newCluster()
	create(c.Secret, c.Identity)
	kubectlWith(strings.ReplaceAll(c.Flavor("topology", "SYSTEM_MACHINE_COUNT=1"), initialVersion, version), "apply")
	c.Follow(2)
	return c
}

// EditControlPlaneTemplate edits that of the class aks.
func (c *fixture) EditControlPlaneTemplate(change func(*infrav1.AzureManagedControlPlaneSpec)) {
	GinkgoHelper()
	template := &infrav1.AzureManagedControlPlaneTemplate{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "aks"}}
	edit(template, func() { change(&template.Spec.Template.Spec) })
}

// TryVersion edits the topology's version, and returns admission's answer.
func (c *fixture) TryVersion(version string) error {
	c.Cluster.Spec.Topology.Version = live(c.Cluster).Spec.Topology.Version
	return tryEdit(c.Cluster, func() { c.Cluster.Spec.Topology.Version = version })
}

// SetVersion edits the topology's version once Cluster API has seen the last upgrade end.
func (c *fixture) SetVersion(version string) {
	GinkgoHelper()
	Eventually(c.TryVersion).WithArguments(version).Should(Succeed())
}

// AwaitVersion waits until all of a topology's objects ask for a version and Azure runs it.
func (c *fixture) AwaitVersion(version string) {
	GinkgoHelper()
	awaitObject(c.ControlPlane, HaveField("Spec.Version", version), HaveField("Status.Versions", ConsistOf(clusterv1.StatusVersion{Version: version})))
	for _, p := range c.Pools {
		awaitObject(p.MachinePool, HaveField("Spec.Template.Spec.Version", version))
		awaitObject(p.Managed, HaveField("Status.Version", version))
	}
	c.AwaitReady()
	awaitCondition(c.Cluster, clusterv1.ClusterTopologyReconciledCondition, beTrue())
}

// WayOut waits until the topology is blocked for a reason, with a message that has all the phrases, and returns the
// arguments of the command in that message.
func (c *fixture) WayOut(reason string, phrases ...string) []string {
	GinkgoHelper()
	awaitCondition(c.ControlPlane, infrav1.TopologyBlockedCondition, And(beTrue(), explain(reason, phrases...)))
	message := meta.FindStatusCondition(live(c.ControlPlane).Status.Conditions, infrav1.TopologyBlockedCondition).Message
	commands := regexp.MustCompile("`capaks ([^`]+)`").FindAllStringSubmatch(message, -1)
	Expect(commands).To(HaveLen(1), message)
	return strings.Fields(commands[0][1])
}

// Unblock runs a command from WayOut, and returns its output once the topology is free.
func (c *fixture) Unblock(command []string) string {
	GinkgoHelper()
	output := capaks(command...)
	awaitCondition(c.ControlPlane, infrav1.TopologyBlockedCondition, beFalse())
	Expect(live(c.Cluster).Annotations).NotTo(HaveKey(clusterv1.ClusterTopologyUnsafeUpdateVersionAnnotation))
	return output
}

var _ = Describe("Under a ClusterClass, a version", Label("ecosystem"), func() {
	It("that the region lacks can be corrected at creation, and is refused afterwards", func() {
		c := applyClassCluster("v1.35.99")
		awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, "K8sVersionNotSupported")
		Expect(c.TryVersion(initialVersion)).To(beRefused("cannot be decreased"))
		command := c.WayOut(infrav1.VersionNotReachedReason)
		command[slices.Index(command, "VERSION")] = initialVersion
		c.Unblock(command)
		c.AwaitVersion(initialVersion)

		awaitObject(c.ControlPlane, HaveField("Status.AvailableUpgrades", HaveValue(ContainElement(nextVersion))))
		awaitRefusal(c.Cluster, func() { c.Cluster.Spec.Topology.Version = "v1.36.99" }, "AKS does not offer", nextVersion)
	})

	It("that Azure refuses, for the control plane or for a pool, can be taken back", func() {
		c := applyClassCluster(initialVersion)
		c.AwaitAvailable()
		Expect(azure.SetRemovedAPIsInUse(ctx, c.GroupID(), true)).To(Succeed())
		c.SetVersion(nextVersion)
		awaitNotReady(c.ControlPlane, infrav1.AzureErrorReason, "UpgradeBlockedOnDeprecatedAPIUsage")
		Expect(c.TryVersion(initialVersion)).To(beRefused("cannot be decreased"))
		command := c.WayOut(infrav1.VersionNotReachedReason, "the control plane")
		Expect(capaks(append(command, "--dry-run")...)).To(containAll(nextVersion+" to "+initialVersion, "nothing was changed"))
		Expect(live(c.Cluster).Spec.Topology.Version).To(Equal(nextVersion))
		c.Unblock(command)
		c.AwaitVersion(initialVersion)

		By("having the control plane upgraded, and the pools refused")
		Expect(azure.SetRemovedAPIsInUse(ctx, c.GroupID(), false)).To(Succeed())
		lift := inject(azuresim.Refuse(http.MethodPut, c.ID()+"/agentPools/*", http.StatusBadRequest, "QuotaExceeded", "No cores are left for a surge."))
		c.SetVersion(nextVersion)
		Expect(c.Unblock(c.WayOut(infrav1.VersionNotReachedReason, "MachinePool"))).To(ContainSubstring("stays at " + nextVersion))
		c.AwaitReady()
		lift()
		c.SetVariable("tier", "Standard")
		awaitInAzure(c.ID(), haveAt("sku.tier", "Standard"), haveAt("properties.currentKubernetesVersion", bare(nextVersion)))
		for _, p := range c.Pools {
			Expect(inAzure(p.ID())).To(haveAt("properties.currentOrchestratorVersion", bare(initialVersion)))
		}
		Eventually(c.TryVersion).WithArguments(nextVersion).Should(Succeed())
	})

	It("whose upgrade was aborted can be taken back, and raised again", func() {
		c := applyClassCluster(initialVersion)
		c.AwaitAvailable()
		for i, id := range []string{c.ID(), c.System.ID()} {
			object := []reporter{c.ControlPlane, c.System.Managed}[i]
			finish := inject(azuresim.Hold(http.MethodPut, id))
			c.SetVersion(nextVersion)
			Eventually(inAzure).WithArguments(id).Should(haveAt("properties.provisioningState", "Upgrading"))
			annotate(object, infrav1.AbortAnnotation, "1")
			awaitNotReady(object, infrav1.AbortedReason)
			finish()
			command, start := c.WayOut(infrav1.VersionNotReachedReason), time.Now()
			capaks(command...)
			Expect(live(c.Cluster).Spec.Topology.Version).To(Equal(initialVersion))
			c.AwaitQuiet()
			Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
		}
		c.Unblock(c.WayOut(infrav1.AzureAheadReason))
		c.AwaitVersion(nextVersion)
	})

	It("that a channel or a person has left behind catches up, and upgrades go on", func() {
		c := applyClassCluster(initialVersion)
		c.EditControlPlaneTemplate(func(spec *infrav1.AzureManagedControlPlaneSpec) {
			spec.AutoUpgradeProfile = &infrav1.AutoUpgradeProfile{UpgradeChannel: "patch"}
		})
		c.AwaitTemplateEdit(c.ControlPlane, HaveField("Spec.AutoUpgradeProfile", HaveValue(HaveField("UpgradeChannel", BeEquivalentTo("patch")))))
		awaitInAzure(c.ID(), haveAt("properties.autoUpgradeProfile.upgradeChannel", "patch"))
		c.AwaitAvailable()
		Expect(azure.AutoUpgrade(ctx, c.ID(), "1.35.8")).To(Succeed())
		for _, p := range c.Pools {
			awaitObject(p.Managed, HaveField("Status.Version", "v1.35.8"))
		}
		command, start := c.WayOut(infrav1.AzureAheadReason), time.Now()
		// The refusal and the warning come from caches, so the edit is a dry run that can be repeated.
		Eventually(func(g Gomega) {
			answer, err := box.Command(ctx, "kubectl", "patch", "cluster", c.Name, "--namespace="+c.Namespace, "--dry-run=server", "--type=merge",
				`--patch={"spec": {"topology": {"version": "`+nextVersion+`"}}}`).CombinedOutput()
			g.Expect(err).To(HaveOccurred())
			g.Expect(string(answer)).To(containAll("still MachinePools completing a previous upgrade", strings.Join(command, " ")))
		}).Should(Succeed())
		Expect(c.Unblock(command)).To(ContainSubstring("No upgrade starts"))
		c.AwaitVersion("v1.35.8")
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())

		By("upgrading, which under a channel takes the pools along before Cluster API asks for it")
		c.SetVersion(nextVersion)
		c.AwaitVersion(nextVersion)

		By("having a person take the control plane and one pool to the next minor version")
		c.EditControlPlaneTemplate(func(spec *infrav1.AzureManagedControlPlaneSpec) {
			spec.AutoUpgradeProfile = &infrav1.AutoUpgradeProfile{UpgradeChannel: "none"}
		})
		c.AwaitTemplateEdit(c.ControlPlane, HaveField("Spec.AutoUpgradeProfile", HaveValue(HaveField("UpgradeChannel", BeEquivalentTo("none")))))
		awaitInAzure(c.ID(), haveAt("properties.autoUpgradeProfile.upgradeChannel", "none"))
		editInAzure(c.ID(), func(aks azuresim.Object) { aks.Object("properties")["kubernetesVersion"] = "1.37.2" })
		editInAzure(c.System.ID(), func(pool azuresim.Object) { pool.Object("properties")["orchestratorVersion"] = "1.37.2" })
		c.Unblock(c.WayOut(infrav1.AzureAheadReason, "also upgrades MachinePool "+c.Pool("user").MachinePool.Name))
		c.AwaitVersion("v1.37.2")
	})
})

var _ = Describe("Under a ClusterClass, a cluster", Ordered, Label("ecosystem"), func() {
	const last = "v1.37.2"
	var c *fixture
	BeforeAll(func() {
		c = applyClassCluster(initialVersion)
		class := &clusterv1.ClusterClass{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "aks"}}
		edit(class, func() { class.Spec.KubernetesVersions = []string{initialVersion, nextVersion, last} })
		c.AwaitAvailable()
	})

	It("reaches a version through those that the class lists, with one upgrade of each pool", func() {
		start := time.Now()
		c.SetVersion(last)
		c.AwaitVersion(last)
		writes := c.Requests().Since(start).Writes()
		Expect(writes.Bodies()).To(HaveExactElements(
			haveAt("properties.kubernetesVersion", bare(nextVersion)), haveAt("properties.kubernetesVersion", bare(last)),
			haveAt("properties.orchestratorVersion", bare(last)), haveAt("properties.orchestratorVersion", bare(last))))
		Expect(writes.Refused()).To(BeEmpty())
	})

	It("takes the edit that starts a stopped pool, whose old Nodes Cluster API has forgotten", func() {
		user := c.Pool("user")
		// This also drops the autoscaler, so that the pool keeps its replicas while it is stopped.
		setPower := func(state azuresim.Object) {
			edit(c.Cluster, func() {
				c.Cluster.Spec.Topology.Workers.MachinePools[1].Variables.Overrides = []clusterv1.ClusterVariable{variable("poolPowerState", state)}
			})
		}
		user.AwaitNodes(1)
		setPower(azuresim.Object{"code": infrav1.PowerStopped})
		awaitObject(user.MachinePool, HaveField("Spec.ProviderIDList", BeEmpty()))
		setPower(azuresim.Object{"code": infrav1.PowerRunning})
		awaitInAzure(user.ID(), haveAt("properties.powerState.code", infrav1.PowerRunning))
		user.AwaitNodes(1)
	})

	It("that is stopped takes the edit that starts it, although Cluster API cannot reach it", func() {
		c.AwaitAvailable()
		c.SetVariable("powerState", azuresim.Object{"code": infrav1.PowerStopped})
		awaitNotReady(c.ControlPlane, infrav1.StoppedReason)
		awaitCondition(c.Cluster, clusterv1.ClusterRemoteConnectionProbeCondition, beFalse())
		c.SetVariable("powerState", azuresim.Object{"code": infrav1.PowerRunning})
		awaitObject(c.ControlPlane, HaveField("Spec.PowerState.Code", BeEquivalentTo(infrav1.PowerRunning)))
	})
})

var _ = Describe("Under a ClusterClass that says Hold,", Ordered, ContinueOnFailure, Label("ecosystem"), func() {
	var c *fixture
	setPolicy := func(policy infrav1.DeletionPolicy) {
		c.EditControlPlaneTemplate(func(spec *infrav1.AzureManagedControlPlaneSpec) { spec.Management.OnDelete = policy })
		network := &infrav1.AzureClusterTemplate{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "aks"}}
		edit(network, func() { network.Spec.Template.Spec.Management.OnDelete = policy })
		c.AwaitTemplateEdit(c.ControlPlane, HaveField("Spec.Management.OnDelete", policy))
		c.AwaitTemplateEdit(c.Infrastructure, HaveField("Spec.Management.OnDelete", policy))
	}
	BeforeAll(func() {
		c = applyClassCluster(initialVersion)
		setPolicy(infrav1.OnDeleteHold)
		DeferCleanup(setPolicy, infrav1.OnDeleteDelete)
		c.AwaitAvailable()
	})

	It("clusterctl describe shows nothing amiss", func() {
		Eventually(clusterctl).WithArguments("describe", "cluster", c.Name, "--namespace="+c.Namespace, "--echo", "--grouping=false").Should(
			And(MatchRegexp(`KubeadmConfig .*True`), Not(MatchRegexp(`False|Unknown`))))
	})

	It("a pool that is removed holds up no other edit, and comes back with its Nodes", func() {
		user, declared, start := c.Pool("user"), slices.Clone(c.Cluster.Spec.Topology.Workers.MachinePools), time.Now()
		nodes := c.Workload().Nodes("user")
		edit(c.Cluster, func() { c.Cluster.Spec.Topology.Workers.MachinePools = declared[:1] })
		awaitNotReady(user.Managed, infrav1.HeldReason)
		c.SetVariable("tier", "Standard")
		awaitInAzure(c.ID(), haveAt("sku.tier", "Standard"))
		awaitCondition(c.Cluster, clusterv1.AvailableCondition, beTrue())

		edit(c.Cluster, func() { c.Cluster.Spec.Topology.Workers.MachinePools = declared })
		awaitGone(user.MachinePool, user.Managed)
		c.Follow(2)
		c.AwaitAvailable()
		Expect(c.Requests().Since(start).Under(user.ID()).Writes()).To(BeEmpty())
		Expect(c.Workload().Nodes("user")).To(ConsistOf(And(HaveField("UID", nodes[0].UID), HaveField("Spec.Unschedulable", false))))
	})

	It("an object that Cluster API would not make again cannot be deleted, unless paused, and then comes back", func() {
		user, start := c.Pool("user"), time.Now()
		objects := []reporter{c.ControlPlane, c.Infrastructure, user.Managed}
		for _, object := range objects {
			Expect(management.Delete(ctx, copyOf(object))).To(MatchError(ContainSubstring("would not make it again")))
		}
		c.Pause()
		remove(c.ControlPlane, c.Infrastructure, user.Managed)
		c.Unpause()
		capaks(c.WayOut(infrav1.HeldReason, "AzureCluster", "AzureManagedControlPlane", "AzureManagedMachinePool")...)
		c.AwaitAvailable()
		for _, object := range objects {
			Expect(live(object).GetDeletionTimestamp()).To(BeNil())
			Expect(live(object).GetAnnotations()).NotTo(HaveKey(infrav1.RecoverAnnotation))
		}
		Expect(c.Requests().Since(start).Deletes()).To(BeEmpty())

		By("dropping a variable, which reaches Azure only if the topology still owns the object's fields")
		edit(c.Cluster, func() {
			topology := &c.Cluster.Spec.Topology
			topology.Variables = slices.DeleteFunc(topology.Variables, func(v clusterv1.ClusterVariable) bool { return v.Name == "tier" })
		})
		awaitInAzure(c.ID(), haveAt("sku.tier", "Free"))
	})
})
