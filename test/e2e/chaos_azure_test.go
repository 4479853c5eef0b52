package e2e

import (
	"maps"
	"math/rand/v2"
	"net/http"
	"reflect"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// troubleEach gives the next read and the next write of each declared resource a fault. They are dealt in turn, so
// that each kind of fault is met. It returns a check of that.
func (w *world) troubleEach(write string, random *rand.Rand) (expectMet func()) {
	GinkgoHelper()
	w.Check()
	names := slices.Sorted(maps.Keys(azureFaults))
	random.Shuffle(len(names), reflect.Swapper(names))
	injections, dealt := map[string][]*azuresim.Injection{}, 0
	var reads []*azuresim.Injection
	for i, key := range w.inOrder(maps.Keys(w.declared)) {
		path := strings.Replace(key, roleSuffix, roleSuffix+"/*", 1)
		reads = append(reads, w.Inject(azureFaults[names[(i+1)%len(names)]](http.MethodGet, path).Times(1)))
		// These come or go with their parents, and with no request of their own.
		comesWithParent := strings.EqualFold(key, w.System.ID()) && !existsInAzure(w.ID())
		goesWithParent := write == http.MethodDelete && (strings.Contains(key, "/agentpools/") || strings.Contains(key, "/securityrules/"))
		if !comesWithParent && !goesWithParent {
			name := names[dealt%len(names)]
			dealt++
			injections[name] = append(injections[name], w.Inject(azureFaults[name](write, path).Times(1)))
		}
	}
	return func() {
		GinkgoHelper()
		beenMet := ContainElement(WithTransform(func(i *azuresim.Injection) (int, error) { return i.Hits(ctx) }, Equal(1)))
		Expect(reads).To(beenMet)
		for _, name := range names {
			Expect(injections[name]).To(beenMet, name)
		}
	}
}

var _ = Describe("With no edit, a cluster gets over Azure's faults", Label("chaos"), func() {
	DescribeTable("on each resource's reads and writes, in a creation, an update and a deletion", func() {
		w, random := newHastyWorld().withNetwork(), seeded("faults")
		user := w.AddPool("user", 1)
		through := func(write string, change func()) {
			expectMet := w.troubleEach(write, random)
			change()
			w.Converge()
			expectMet()
			w.Settle()
		}

		By("creating it")
		w.applied = true // So that the model knows what is about to be declared.
		through(http.MethodPut, w.Start)

		By("updating all of it")
		through(http.MethodPut, func() {
			spec := &w.network.Spec.NetworkSpec
			edit(w.network, func() {
				*w.tags() = map[string]string{"team": "shop"}
				spec.Subnets[0].SecurityGroup.SecurityRules[0].Priority = 200
				spec.Subnets[0].RouteTable.Name = "routes"
				spec.Vnet.Peerings[0].ForwardPeeringProperties.AllowForwardedTraffic = new(true)
				spec.Vnet.Peerings[0].ReversePeeringProperties.AllowForwardedTraffic = new(true)
			})
			edit(w.ControlPlane, func() { w.ControlPlane.Spec.Version = nextVersion })
			w.System.SetVersion(nextVersion)
			user.Scale(2)
			w.Lose(w.nodeSubnet() + roleSuffix) // It has nothing that could be updated.
		})

		By("deleting it")
		through(http.MethodDelete, func() { w.End() })
	},
		Entry("in one deal"),
		Entry("in another deal"),
	)

	DescribeTable("within AKS's limit on writes, when operations keep failing", func(target func(*fixture) string, end func(*world, func())) {
		// ASO's own timing does not scale, so this takes the sandbox's intervals and no shorter.
		c, manager := newManagedCluster()
		w := newWorld(c)
		w.managers = []*ownManager{manager}
		w.Start()
		w.Converge()
		lift := inject(azureFaults["fails operations"](http.MethodPut, target(c)))
		Expect(azure.SetFailed(ctx, target(c), "InternalOperationError", "The operation failed.")).To(Succeed())

		const burst, measured = 5, 4
		earlier := len(c.Requests().To(target(c)).Puts())
		puts := func() requestLog { return c.Requests().To(target(c)).Puts()[earlier:] }
		Eventually(func() int { return len(puts()) }).Should(BeNumerically(">", burst+measured))
		Expect(puts()[burst+measured].Time.Sub(puts()[burst].Time)).To(BeNumerically(">=", measured*aksRefill(w.retryInterval)),
			"the writes should come no faster than the bucket refills:%s", puts().GomegaString())
		w.Check()
		end(w, lift)
	},
		Entry("on a pool", func(c *fixture) string { return c.System.ID() }, func(w *world, lift func()) {
			awaitNotReady(w.System.Managed, infrav1.AzureErrorReason, "InternalOperationError")
			lift()
			w.Converge()
		}),
		Entry("on the cluster, which still goes with its namespace", (*fixture).ID, func(w *world, _ func()) {
			Eventually(restingNote).WithArguments(w.ControlPlane, "ManagedCluster", w.ID()).Should(ContainSubstring("InternalOperationError"))
			remove(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.Namespace}})
			awaitGoneFromAzure(w.ID())
		}),
	)
})

var _ = Describe("A deletion does not take failing reads to mean that there is nothing to delete", Label("chaos"), func() {
	It("when a foreground deletion is after the ASO objects of an unfinished cluster", func() {
		w := newHastyWorld()
		w.Inject(azuresim.Throttle(http.MethodPut, w.SubnetID()))
		w.Start()
		awaitNotReady(w.ControlPlane, infrav1.AzureErrorReason, "subnet")
		w.Check()
		w.Inject(azuresim.Throttle(http.MethodGet, "*"))
		w.End(client.PropagationPolicy(metav1.DeletePropagationForeground))
		Eventually(asoObjectsIn).WithArguments(w.Namespace).Should(HaveEach(HaveField("GetDeletionTimestamp()", Not(BeNil()))))
		awaitCondition(w.ControlPlane, infrav1.DeletingCondition, explain(infrav1.AzureErrorReason, "cannot be read"))
		w.Settle()
	})

	It("when the pool that came with the cluster has no ASO object yet", func() {
		w := newHastyWorld()
		w.AddPool("younger", 1).Managed.Spec.Mode = infrav1.PoolModeSystem
		w.System.Managed.Annotations = map[string]string{clusterv1.PausedAnnotation: ""}
		w.Start()
		awaitReady(w.ControlPlane)
		w.Check()
		w.Inject(azureFaults["denies permission"](http.MethodGet, w.ID()))
		w.System.Remove()
		awaitObject(w.System.Managed, HaveField("DeletionTimestamp", Not(BeNil())))
		edit(w.System.Managed, func() { delete(w.System.Managed.Annotations, clusterv1.PausedAnnotation) })
		awaitCondition(w.System.Managed, infrav1.DeletingCondition, explain(infrav1.AzureErrorReason, "AuthorizationFailed"))
		w.Calm()
		w.Converge()
	})
})

var _ = It("A cluster that rests after a failed operation still goes with its namespace", Label("chaos"), func() {
	c, _ := newManagedCluster("--azure-retry-interval=1h")
	c.Apply()
	c.AwaitReady()
	inject(azureFaults["fails operations"](http.MethodPut, c.ID()))
	edit(c.ControlPlane, func() { c.ControlPlane.Spec.AdditionalTags = map[string]string{"team": "shop"} })
	Eventually(func() string { return restingNote(c.ControlPlane, "ManagedCluster", c.ID()) }).Should(ContainSubstring("InternalOperationError"))

	remove(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}})
	awaitGoneFromAzure(c.ID())
})
