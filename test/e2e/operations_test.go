package e2e

import (
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// Posts keeps the calls of one operation, such as "stop", on a resource.
func (l requestLog) Posts(id, operation string) requestLog {
	return l.Method(http.MethodPost).To(id + "/" + operation)
}

// now returns a time for a spec that has just passed.
func now() *metav1.Time { return new(metav1.Now().Rfc3339Copy()) }

func annotate(object client.Object, key, value string) {
	GinkgoHelper()
	kubectl("annotate", "--overwrite", "--namespace", object.GetNamespace(), nameOf(object), key+"="+value)
}

// haveOperation matches an object whose last operation of a name is in a state.
func haveOperation(name, state string) OmegaMatcher {
	return HaveField("Status.LastOperations", ContainElement(And(HaveField("Name", name), HaveField("State", state))))
}

var _ = Describe("Operations: a cluster", Ordered, func() {
	var (
		c    *fixture
		user *pool
	)
	BeforeAll(func() {
		c = newCluster()
		user = c.AddPool("user", 2)
		c.Apply()
		c.AwaitReady()
	})

	// This comes first, as it judges all Events and requests.
	It("is stopped and started without losing a Node, and no sooner than AKS allows", func() {
		user.AwaitNodes(2)
		nodes := c.Workload().ProviderIDs("user")
		c.SlowDown()
		DeferCleanup(func() { Expect(azure.SetSpeed(ctx, c.GroupID(), azuresim.Instant)).To(Succeed()) })

		edit(c.ControlPlane, func() { c.ControlPlane.Spec.PowerState = &infrav1.PowerState{Code: infrav1.PowerStopped} })
		awaitNotReady(c.ControlPlane, infrav1.StoppedReason)
		awaitNotReady(user.Managed, infrav1.StoppedReason)
		Expect(live(user.Managed).Spec.ProviderIDList).To(Equal(nodes))
		Expect(eventsOf(c.ControlPlane)).NotTo(ContainElement(HaveField("Type", "Warning")))
		user.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) {
			spec.NodeLabels = map[string]string{"edited": "while-stopped"}
		})

		edit(c.ControlPlane, func() { c.ControlPlane.Spec.PowerState = nil })
		awaitInAzure(user.ID(), haveAt("properties.nodeLabels.edited", "while-stopped"))
		c.AwaitReady()
		c.AwaitQuiet()
		Expect(c.Workload().ProviderIDs("user")).To(Equal(nodes))
		stops, starts := c.Requests().Posts(c.ID(), "stop"), c.Requests().Posts(c.ID(), "start")
		Expect([]int{len(stops), len(starts)}).To(Equal([]int{1, 1}))
		Expect(starts.Last().Time.Sub(stops.Last().Time)).To(BeNumerically(">=", 5*time.Second), "the sandbox's --start-delay")
		Expect(c.Requests().Writes().Refused()).To(BeEmpty())
	})

	It("has its certificates rotated once although Azure's answer is lost, and its kubeconfig renewed although the manager cannot reach it", func() {
		Expect(azure.SetSwitch(ctx, c.GroupID(), azuresim.APIServersUnreachable, true)).To(Succeed())
		inject(azuresim.LoseReply(http.MethodPost, c.ID()+"/rotateClusterCertificates"))

		edit(c.ControlPlane, func() { c.ControlPlane.Spec.RotateCertificatesAfter = now() })
		awaitObject(c.ControlPlane, haveOperation("rotateClusterCertificates", "Succeeded"))
		awaitReady(c.ControlPlane)
		Expect(azure.SetSwitch(ctx, c.GroupID(), azuresim.APIServersUnreachable, false)).To(Succeed())
		Expect(c.TryKubeconfig()).To(Succeed())
		Expect(c.Requests().Posts(c.ID(), "rotateClusterCertificates")).To(HaveLen(1))
	})

	It("is not sent an upgrade that was aborted in the portal again, until the next edit", func() {
		c.AwaitReady()
		lift := inject(azuresim.Hold(http.MethodPut, c.ID()))
		edit(c.ControlPlane, func() { c.ControlPlane.Spec.Version = nextVersion })
		Eventually(inAzure).WithArguments(c.ID()).Should(haveAt("properties.provisioningState", "Upgrading"))

		// On a busy machine, ASO's own next try can come before the manager has seen the abort.
		admit := inject(azuresim.Throttle(http.MethodPut, c.ID()))
		actInAzure(c.ID(), "abort")
		lift()
		awaitNotReady(c.ControlPlane, infrav1.AbortedReason)
		c.AwaitPolls(1)
		admit()
		seen := time.Now()
		c.AwaitPolls(2)
		Expect(c.Requests().Since(seen).Puts()).To(BeEmpty())
		Expect(inAzure(c.ID())).To(haveAt("properties.provisioningState", "Canceled"))

		edit(c.ControlPlane, func() { c.ControlPlane.Spec.AdditionalTags = map[string]string{"go": "on"} })
		awaitObject(c.ControlPlane, HaveField("Status.Version", nextVersion))
	})
})
