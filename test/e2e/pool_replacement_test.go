package e2e

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var (
	cordoned    = HaveEach(HaveField("Spec.Unschedulable", true))
	schedulable = HaveEach(HaveField("Spec.Unschedulable", false))
)

// pin runs a Pod that its budget keeps from being evicted, until the spec ends or the returned function is called.
func pin(w workloadCluster, app, agentPool string) (release func()) {
	GinkgoHelper()
	pod := w.RunPod(app, w.Nodes(agentPool)[0].Name)
	// While another Pod is still to start, the budget might yet get room, so a replacement begins and only then is blocked.
	pending := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, GenerateName: pod.GenerateName, Labels: pod.Labels},
		Spec:       corev1.PodSpec{Containers: pod.Spec.Containers},
	}
	Expect(w.Create(ctx, pending)).To(Succeed())
	budget := w.Protect(app, 1)
	Eventually(func() (int32, error) {
		err := w.Get(ctx, client.ObjectKeyFromObject(budget), budget)
		return budget.Status.ExpectedPods, err
	}).Should(BeEquivalentTo(2))
	release = func() { Expect(client.IgnoreNotFound(w.Delete(ctx, budget))).To(Succeed()) }
	DeferCleanup(func() {
		release()
		Expect(client.IgnoreNotFound(w.Delete(ctx, pod))).To(Succeed())
		Expect(client.IgnoreNotFound(w.Delete(ctx, pending))).To(Succeed())
	})
	return release
}

// awaitSuccessor returns the name of the pool's agent pool of that size, once Azure has it.
func awaitSuccessor(p *pool, size string) string {
	GinkgoHelper()
	var found []azuresim.Object
	Eventually(p.AgentPools).Should(ContainElement(haveSize(size), &found))
	return found[0].Text("name")
}

var _ = Describe("Node pools: replacement", Ordered, func() {
	var (
		c   *fixture
		w   workloadCluster
		web *pool
		// serving is the name of web's agent pool.
		serving string
	)
	// resizeAndProtect blocks the drain once the replacement has begun. A budget that was there before would hold all of it back.
	resizeAndProtect := func(size string) *policyv1.PodDisruptionBudget {
		GinkgoHelper()
		finish := inject(azuresim.Hold(http.MethodPut, c.ID()+"/agentPools/*"))
		defer finish()
		web.Resize(size, infrav1.CreateBeforeDelete)
		awaitSuccessor(web, size)
		return w.Protect("shop", 2)
	}
	BeforeAll(func() {
		c = newCluster()
		web = c.AddPool("webservers", 1)
		web.Managed.Spec.Scaling, web.Managed.Spec.AvailabilityZones = autoscaling(1, 5), []string{"1", "2"}
		c.Apply()
		c.AwaitReady()
		w, serving = c.Workload(), "webservers"
	})

	It("is refused under Never, and starts from no spelling and no default", func() {
		Expect(web.TryEdit(func(spec *poolSpec) { spec.SKU = largerSize })).To(beRefused("spec.sku", "CreateBeforeDelete", "DeleteBeforeCreate"))
		Expect(c.System.TryEdit(func(spec *poolSpec) { spec.Replacement.Strategy = infrav1.DeleteBeforeCreate })).To(beRefused("only System pool"))
		c.AwaitQuiet()
		start := time.Now()

		web.Edit(func(spec *poolSpec) {
			spec.SKU, spec.AvailabilityZones = strings.ToLower(spec.SKU), []string{"2", "1"}
			spec.OSDiskSizeGB, spec.MaxPods, spec.EnableUltraSSD, spec.ScaleSetPriority = new(128), new(30), new(false), "Regular"
		})
		web.Edit(func(spec *poolSpec) { spec.Replacement.Strategy = infrav1.CreateBeforeDelete })
		awaitReady(web.Managed)
		c.AwaitQuiet()
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
	})

	It("adds a successor at the live size, drains within a budget once that is Ready, and then deletes", func() {
		Expect(azure.Autoscale(ctx, web.ID(), 2)).To(Succeed())
		web.AwaitReplicas(2)
		oldIDs := w.ProviderIDs(serving)
		for _, node := range w.Nodes(serving) {
			w.RunPod("shop", node.Name)
		}
		staysReady := func() {
			GinkgoHelper()
			awaitReady(web.Managed)
			Expect(live(web.Managed)).To(And(
				HaveField("Status.Ready", true),
				HaveField("Status.Replicas", HaveValue(BeEquivalentTo(2))),
				HaveField("Spec.ProviderIDList", ContainElements(oldIDs))))
			Expect(live(web.MachinePool).Spec.Replicas).To(HaveValue(BeEquivalentTo(2)))
		}

		By("waiting for the successor's Nodes")
		finish := inject(azuresim.Hold(http.MethodPut, c.ID()+"/agentPools/*"))
		web.Resize(largerSize, infrav1.CreateBeforeDelete)
		successor := awaitSuccessor(web, largerSize)
		budget := w.Protect("shop", 2)
		successorID := c.ID() + "/agentPools/" + successor
		Expect(successor).To(MatchRegexp(`^webserve[0-9a-f]{4}$`))
		Expect(azure.SetNodesReady(ctx, successorID, false)).To(Succeed())
		finish()
		web.AwaitReplacing(infrav1.WaitingForNodesReason, successor, "it has 2, of which 0 are Ready")
		Expect(w.Nodes(serving)).To(schedulable)
		staysReady()

		By("being held up by the budget")
		Expect(azure.SetNodesReady(ctx, successorID, true)).To(Succeed())
		web.AwaitReplacing(infrav1.DrainBlockedReason, "default/shop-", "disruption budget shop")
		awaitEvent(web.Managed, infrav1.DrainBlockedReason)
		Expect(w.Nodes(serving)).To(cordoned)
		Expect(w.Pods()).To(HaveLen(2))
		staysReady()

		By("evicting one Pod for each that runs on the successor")
		onOldNodes := func() []corev1.Pod {
			return slices.DeleteFunc(w.Pods(), func(pod corev1.Pod) bool { return strings.Contains(pod.Spec.NodeName, successor) })
		}
		w.RunPod("shop", w.Nodes(successor)[0].Name)
		Eventually(onOldNodes).Should(HaveLen(1))
		staysReady()
		Expect(c.Requests().Deletes()).To(BeEmpty())
		w.RunPod("shop", w.Nodes(successor)[1].Name)

		web.AwaitReplaced(haveSize(largerSize), haveAt("properties.count", 2), haveAt("properties.enableAutoScaling", true))
		Expect(w.Nodes(successor)).To(HaveEach(HaveField("Labels", HaveKeyWithValue(infrav1.PoolLabel, "webservers"))))
		Expect(live(web.Managed)).To(And(HaveField("Status.Name", successor), HaveField("Spec.ProviderIDList", w.ProviderIDs(successor))))
		Expect(c.Requests().Refused()).To(BeEmpty())
		Expect(w.Delete(ctx, budget)).To(Succeed())
		serving = successor
	})

	It("keeps serving when the successor fails, and rolls back when the edit is reverted", func() {
		inject(azuresim.Fail(http.MethodPut, c.ID()+"/agentPools/*", "QuotaExceeded", "No cores are left."))
		web.Resize(largestSize, infrav1.CreateBeforeDelete)
		web.AwaitReplacing(infrav1.AzureErrorReason, "QuotaExceeded")
		Expect(w.Nodes(serving)).To(schedulable)
		Expect(live(web.Managed).Status.Ready).To(BeTrue())

		web.Resize(largerSize, infrav1.ReplaceNever)
		web.AwaitReplaced(haveAt("name", serving))
	})

	It("rolls back in mid-drain, and leaves no stray pool after a second edit", func() {
		budget := resizeAndProtect(largestSize)
		web.AwaitReplacing(infrav1.DrainBlockedReason)
		web.Resize(largerSize, infrav1.CreateBeforeDelete)
		web.AwaitReplaced(haveAt("name", serving))
		Expect(w.Nodes(serving)).To(schedulable)

		Expect(w.Delete(ctx, budget)).To(Succeed())
		resizeAndProtect(largestSize)
		web.AwaitReplacing(infrav1.DrainBlockedReason)
		web.Resize(azuresim.VMSize, infrav1.CreateBeforeDelete)
		last := awaitSuccessor(web, azuresim.VMSize)
		Eventually(w.Nodes).WithArguments(last).Should(HaveLen(2))
		for _, node := range w.Nodes(last) {
			w.RunPod("shop", node.Name)
		}
		web.AwaitReplaced(haveAt("name", last))
	})
})

var _ = Describe("Node pools: replacement across a cluster", Ordered, func() {
	var (
		c   *fixture
		w   workloadCluster
		win *pool
	)
	BeforeAll(func() {
		c = newCluster()
		win = c.AddPool("win", 1)
		win.Managed.Spec.OSType = "Windows"
		c.Apply()
		c.AwaitReady()
		w = c.Workload()
	})
	AfterEach(func() { Expect(c.Requests().Refused()).To(BeEmpty()) })

	It("replaces the only System pool and a Windows pool, one at a time", func() {
		release := pin(w, "dns", "system")
		c.System.Resize(largerSize, infrav1.CreateBeforeDelete)
		c.System.AwaitReplacing(infrav1.DrainBlockedReason)
		win.Resize(largerSize, infrav1.CreateBeforeDelete)
		win.AwaitReplacing(infrav1.WaitingReason, c.System.Managed.Name)
		Expect(win.AgentPools()).To(HaveLen(1))

		release()
		c.System.AwaitReplaced(haveSize(largerSize), haveAt("properties.mode", "System"))
		win.AwaitReplaced(haveSize(largerSize), haveAt("name", MatchRegexp(`^win[0-9a-f]{3}$`)))
		awaitObject(c.ControlPlane, HaveField("Status.UndeclaredPools", BeEmpty()))
	})

	It("finds replaced pools again, and resumes a replacement, in a new management cluster", func() {
		system := c.System.AgentPools()[0].Text("name")
		release := pin(w, "mail", win.AgentPools()[0].Text("name"))
		win.Resize(largestSize, infrav1.CreateBeforeDelete)
		win.AwaitReplacing(infrav1.DrainBlockedReason)
		successor := awaitSuccessor(win, largestSize)

		start := time.Now()
		loseManagementCluster(c)
		markForRecovery(c.ControlPlane)
		c.Apply()
		win.AwaitReplacing(infrav1.DrainBlockedReason)
		release()
		win.AwaitReplaced(haveAt("name", successor))
		awaitObject(c.System.Managed, HaveField("Status.Name", system))
		c.AwaitReady()
		Expect(c.Requests().Since(start).Puts()).NotTo(ContainElement(HaveField("Status", http.StatusCreated)))
		Expect(c.Requests().Since(start).Deletes()).To(HaveLen(1))
	})

	It("drains, deletes and recreates under DeleteBeforeCreate", func() {
		old := win.AgentPools()[0].Text("name")
		release := pin(w, "print", old)
		start := time.Now()
		win.Resize(azuresim.VMSize, infrav1.DeleteBeforeCreate)
		win.AwaitReplacing(infrav1.DrainBlockedReason)
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())

		release()
		win.AwaitReplaced(haveSize(azuresim.VMSize), haveAt("name", "win"))
		var writes []string
		for _, write := range c.Requests().Since(start).Writes() {
			writes = append(writes, write.Method+" "+path.Base(write.Path))
		}
		Expect(slices.Compact(writes)).To(Equal([]string{"DELETE " + old, "PUT win"}))
	})
})
