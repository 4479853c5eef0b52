package e2e

import (
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

type poolSpec = infrav1.AzureManagedMachinePoolSpec

var _ = Describe("Node pools: settings and size", Ordered, ContinueOnFailure, func() {
	var (
		c                *fixture
		user, auto, spot *pool
	)
	BeforeAll(func() {
		c = newCluster()
		user, auto, spot = c.AddPool("user", 2), c.AddPool("auto", 1), c.AddPool("spot", 1)
		user.Managed.Spec.NodeLabels = map[string]string{"tier": "web"}
		user.Managed.Spec.Taints = []infrav1.Taint{{Key: "tier", Value: "web", Effect: "NoSchedule"}}
		user.Managed.Spec.UpgradeSettings = &infrav1.PoolUpgradeSettings{MaxUnavailable: "1", UndrainableNodeBehavior: "Cordon"}
		auto.Managed.Spec.Scaling = autoscaling(3, 21)
		spot.MachinePool.Spec.FailureDomains = []string{"2", "1"}
		tuned := &spot.Managed.Spec
		tuned.ScaleSetPriority, tuned.SpotMaxPrice = "Spot", new(resource.MustParse("0.05"))
		tuned.KubeletConfig = &infrav1.KubeletConfig{CPUManagerPolicy: "static"}
		tuned.LinuxOSConfig = &infrav1.LinuxOSConfig{Sysctls: &infrav1.SysctlConfig{NetIpv4IPLocalPortRange: "32000 60000"}}
		tuned.NetworkProfile = &infrav1.PoolNetworkProfile{AllowedHostPorts: []infrav1.PortRange{{PortStart: 80, PortEnd: 81, Protocol: "TCP"}}}
		tuned.ASOManagedClustersAgentPoolPatches = []string{"spec: {securityProfile: {enableVTPM: true}}"}
		c.Apply()
		c.AwaitReady()
	})
	AfterEach(func() { Expect(c.Requests().Refused()).To(BeEmpty()) })

	It("creates a pool with its settings, in its MachinePool's failure domains", func() {
		Expect(inAzure(spot.ID())).To(And(
			haveAt("properties.availabilityZones", []string{"1", "2"}),
			haveAt("properties.spotMaxPrice", 0.05),
			haveAt("properties.kubeletConfig.cpuManagerPolicy", "static"),
			haveAt("properties.linuxOSConfig.sysctls.netIpv4IpLocalPortRange", "32000 60000"),
			haveAt("properties.securityProfile.enableVTPM", true)))
		Expect(live(spot.Managed).Status).To(And(HaveField("ProvisioningState", "Succeeded"), HaveField("NodeImageVersion", HavePrefix("AKS"))))
		Expect(tryEdit(spot.MachinePool, func() { spot.MachinePool.Spec.FailureDomains = []string{"3"} })).
			To(beRefused("spec.failureDomains", "CreateBeforeDelete"))

		By("keeping AKS's own label through an update that would drop it")
		Expect(azure.SetSwitch(ctx, spot.ID(), azuresim.SpotLabelDropped, true)).To(Succeed())
		spot.Edit(func(spec *poolSpec) { spec.NodeLabels = map[string]string{"cheap": "yes"} })
		awaitInAzure(spot.ID(), haveAt("properties.nodeLabels", And(HaveKey("cheap"), HaveKey("kubernetes.azure.com/scalesetpriority"))))

		By("saying so when Azure keeps what was removed")
		spot.Edit(func(spec *poolSpec) { spec.NetworkProfile = nil })
		awaitNotReady(spot.Managed, infrav1.RemovalNotAppliedReason, "allowedHostPorts")
	})

	It("clears labels, taints and upgrade settings that are removed whole, and is then quiet", func() {
		start := time.Now()
		user.Edit(func(spec *poolSpec) { spec.NodeLabels, spec.Taints, spec.UpgradeSettings = nil, nil, nil })
		awaitInAzure(user.ID(),
			haveAt("properties.nodeLabels", map[string]string{infrav1.PoolLabel: "user"}),
			haveAt("properties.nodeTaints", nil),
			haveAt("properties.upgradeSettings", map[string]string{"maxSurge": "10%", "maxUnavailable": "0", "undrainableNodeBehavior": "Schedule"}))
		awaitReady(user.Managed)
		c.AwaitQuiet()
		Expect(c.Requests().Since(start).To(user.ID()).Writes()).To(HaveLen(1))
	})

	It("creates an autoscaled pool at its minimum", func() {
		Expect(c.Requests().To(auto.ID()).Puts().Bodies()[0]).To(haveAt("properties.count", 3))
		auto.AwaitReplicas(3)
		Expect(live(auto.MachinePool).Annotations).To(HaveKey(clusterv1.ReplicasManagedByAnnotation))
	})

	It("never shrinks a pool that the autoscaler grew", func() {
		Expect(azure.Autoscale(ctx, auto.ID(), 5)).To(Succeed())
		auto.AwaitReplicas(5)
		auto.AwaitNodes(5)
		start := time.Now()

		auto.Scale(2)
		auto.Edit(func(spec *poolSpec) { spec.NodeLabels = map[string]string{"tier": "batch"} })
		awaitInAzure(auto.ID(), haveAt("properties.nodeLabels.tier", "batch"), haveAt("properties.count", 5))
		auto.AwaitReplicas(5)
		Expect(c.Requests().Since(start).To(auto.ID()).Puts().Bodies()).To(HaveEach(haveAt("properties.count", nil)))
	})

	It("follows the autoscaler while only the control plane is paused", func() {
		edit(c.ControlPlane, func() { c.ControlPlane.Annotations = map[string]string{clusterv1.PausedAnnotation: ""} })
		resume := func() { edit(c.ControlPlane, func() { c.ControlPlane.Annotations = nil }) }
		DeferCleanup(resume)
		awaitCondition(c.ControlPlane, infrav1.PausedCondition, beTrue())
		for _, size := range []int32{3, 4, 5} {
			Expect(azure.Autoscale(ctx, auto.ID(), int(size))).To(Succeed())
			auto.AwaitReplicas(size)
			auto.AwaitNodes(size)
		}
		resume()
		awaitCondition(c.ControlPlane, infrav1.PausedCondition, Not(beTrue()))
		c.AwaitQuiet()
	})

	It("turns the autoscaler off and on without a resize", func() {
		By("turning it off in a commit that also has stale replicas")
		c.Pause()
		auto.Scale(1)
		auto.Edit(func(spec *poolSpec) { spec.Scaling = nil })
		Expect(azure.Autoscale(ctx, auto.ID(), 4)).To(Succeed())
		c.Unpause()
		awaitInAzure(auto.ID(), haveAt("properties.enableAutoScaling", false), haveAt("properties.count", 4))
		auto.AwaitReplicas(4)
		Expect(live(auto.MachinePool).Annotations).NotTo(HaveKey(clusterv1.ReplicasManagedByAnnotation))

		auto.Scale(3)
		awaitInAzure(auto.ID(), haveAt("properties.count", 3))
		auto.Edit(func(spec *poolSpec) { spec.Scaling = autoscaling(1, 5) })
		awaitInAzure(auto.ID(), haveAt("properties.enableAutoScaling", true), haveAt("properties.count", 3))
	})

	It("goes to zero and back with Deallocate", func() {
		user.Edit(func(spec *poolSpec) { spec.ScaleDownMode = "Deallocate" })
		user.Scale(0)
		awaitInAzure(user.ID(), haveAt("properties.scaleDownMode", "Deallocate"), haveAt("properties.count", 0))
		awaitObject(user.Managed, HaveField("Spec.ProviderIDList", BeEmpty()), HaveField("Status.Replicas", HaveValue(BeZero())))
		awaitReady(user.Managed)
		user.AwaitNodes(0)
		user.Scale(2)
		user.AwaitNodes(2)
	})

	It("stops a pool, and scales it only once it runs again", func() {
		user.Edit(func(spec *poolSpec) { spec.PowerState = &infrav1.PoolPowerState{Code: "Stopped"} })
		awaitInAzure(user.ID(), haveAt("properties.powerState.code", "Stopped"))
		user.Scale(3)
		awaitObject(user.Managed, HaveField("Spec.ProviderIDList", BeEmpty()))
		user.AwaitNodes(0)
		c.AwaitQuiet()
		awaitReady(user.Managed)
		Expect(inAzure(user.ID())).To(And(haveAt("properties.powerState.code", "Stopped"), haveAt("properties.count", 0)))
		started := time.Now()

		user.Edit(func(spec *poolSpec) { spec.PowerState = nil })
		awaitInAzure(user.ID(), haveAt("properties.powerState.code", "Running"), haveAt("properties.count", 3))
		user.AwaitNodes(3)
		Expect(c.Requests().Since(started).To(user.ID()).Puts().Bodies()).To(HaveExactElements(haveAt("properties.count", 2), haveAt("properties.count", 3)))
	})

	It("lists a pool that was added in the portal, and never touches it", func() {
		portal := c.ID() + "/agentPools/portal"
		putInAzure(portal, azuresim.Object{"properties": azuresim.Object{"mode": "User", "count": 1, "vmSize": azuresim.VMSize}})
		awaitObject(c.ControlPlane, HaveField("Status.UndeclaredPools", ConsistOf(infrav1.UndeclaredPool{Name: "portal", Mode: "User"})))
		Expect(c.Requests().Under(portal).Writes()).To(BeEmpty())
	})

	It("reports operations that outlast their timeouts, and sees them through", func() {
		slow := c.AddPool("slow", 1)
		slow.Managed.Spec.Timeouts = infrav1.PoolTimeouts{Create: duration(time.Second), Update: duration(time.Second), Delete: duration(time.Second)}
		outlast := func(method, reason string, start func()) {
			GinkgoHelper()
			finish := inject(azuresim.Hold(method, slow.ID()))
			start()
			awaitCondition(slow.Managed, infrav1.OverdueCondition, And(beTrue(), explain(reason, "spec.timeouts", "slow")))
			awaitEvent(slow.Managed, reason)
			finish()
		}
		onTime := HaveField("Status", metav1.ConditionFalse)

		outlast(http.MethodPut, infrav1.CreateTimedOutReason, slow.Apply)
		awaitCondition(slow.Managed, infrav1.OverdueCondition, onTime)
		outlast(http.MethodPut, infrav1.UpdateTimedOutReason, func() { slow.Scale(2) })
		awaitInAzure(slow.ID(), haveAt("properties.count", 2))
		awaitCondition(slow.Managed, infrav1.OverdueCondition, onTime)
		Expect(c.Requests().Deletes()).To(BeEmpty())
		outlast(http.MethodDelete, infrav1.DeleteTimedOutReason, slow.Remove)
		awaitGone(slow.Managed)
		Expect(existsInAzure(slow.ID())).To(BeFalse())
	})
})

var _ = Describe("Node pools: one commit", func() {
	It("hands over the System role, scales, and upgrades within the skew, with no refused request", func() {
		const oldest, current, next = "v1.32.1", "v1.35.1", "v1.36.1"
		c := newCluster()
		c.UseLongTermSupport()
		c.ControlPlane.Spec.Version, c.System.MachinePool.Spec.Template.Spec.Version = current, current
		heir := c.AddPool("heir", 1)
		heir.MachinePool.Spec.Template.Spec.Version = oldest
		c.Apply()
		c.AwaitReady()
		c.SlowDown()

		c.System.Edit(func(spec *poolSpec) { spec.Mode = infrav1.PoolModeUser })
		awaitNotReady(c.System.Managed, infrav1.LastSystemPoolReason, "another System pool")
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.Version = next })
		edit(heir.MachinePool, func() {
			heir.MachinePool.Spec.Replicas, heir.MachinePool.Spec.Template.Spec.Version = new(int32(2)), next
		})
		heir.Edit(func(spec *poolSpec) { spec.Mode = infrav1.PoolModeSystem })
		c.System.SetVersion(next)

		upgraded := haveAt("properties.currentOrchestratorVersion", bare(next))
		awaitInAzure(heir.ID(), upgraded, haveAt("properties.mode", "System"), haveAt("properties.count", 2))
		awaitInAzure(c.System.ID(), upgraded, haveAt("properties.mode", "User"))
		c.AwaitReady()
		Expect(c.Requests().Refused()).To(BeEmpty())
	})
})
