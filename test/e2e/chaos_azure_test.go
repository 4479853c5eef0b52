package e2e

import (
	"maps"
	"math/rand/v2"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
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
		// These go with their parents, and with no request of their own.
		if write == http.MethodPut || !strings.Contains(key, "/agentpools/") && !strings.Contains(key, "/securityrules/") {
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
		w.manager = manager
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

// restingNote returns what is noted on the ASO object of a resource that rests after a failure.
func restingNote(owner client.Object, kind, id string) string {
	GinkgoHelper()
	group := "network.azure.com"
	if kind == "ManagedCluster" {
		group = "containerservice.azure.com"
	}
	mapping, err := management.RESTMapper().RESTMapping(schema.GroupKind{Group: group, Kind: kind})
	Expect(err).NotTo(HaveOccurred())
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(mapping.GroupVersionKind)
	key := client.ObjectKey{Namespace: owner.GetNamespace(), Name: resource.ObjectName(kindOf(owner), owner.GetName(), id)}
	Expect(client.IgnoreNotFound(management.Get(ctx, key, object))).To(Succeed())
	return object.GetAnnotations()["aks.infrastructure.cluster.x-k8s.io/setback"]
}

var _ = It("What its owner makes by hand while our creation is failing is neither written nor deleted", Label("chaos"), func() {
	c, _ := newManagedCluster()
	w := newWorld(c).withNetwork()
	spec := &w.network.Spec.NetworkSpec
	spec.Subnets[0].SecurityGroup.SecurityRules = nil
	_, reverse := w.peerings()
	group := w.NetworkID("networkSecurityGroups/nodes")
	spec.Subnets = append(spec.Subnets, infrav1.Subnet{Name: "tools", Role: infrav1.SubnetNode, CIDRBlocks: []string{"10.8.16.0/24"}})
	// Each is as we would have made it, and is needed by the next.
	byHand := []struct {
		kind, id string
		make     func(id string)
	}{
		{"NetworkSecurityGroup", group, func(id string) { putInAzure(id, azuresim.Object{"location": azuresim.Location}) }},
		{"VirtualNetworksSubnet", w.vnet() + "/subnets/tools", func(id string) { putSubnet(id, "10.8.16.0/24") }},
		{"VirtualNetworksVirtualNetworkPeering", reverse, func(id string) {
			putInAzure(id, azuresim.Object{"properties": azuresim.Object{"remoteVirtualNetwork": azuresim.Object{"id": w.vnet()}}})
		}},
	}
	var lifts []func()
	for _, theirs := range byHand {
		lifts = append(lifts, inject(azureFaults["denies permission"](http.MethodPut, theirs.id)))
	}
	create(w.Secret, w.Identity, w.Cluster, w.network)
	for i, theirs := range byHand {
		// A pause keeps this out of the moment between a look and a write, which nothing can guard.
		note := func() string { return restingNote(w.network, theirs.kind, theirs.id) }
		for paused := false; !paused; {
			Eventually(note).WithPolling(100 * time.Millisecond).Should(containAll("AuthorizationFailed", `"absent":true`))
			edit(w.Cluster, func() { w.Cluster.Spec.Paused = new(true) })
			awaitCondition(w.network, infrav1.PausedCondition, beTrue())
			if paused = strings.Contains(note(), `"absent":true`); paused {
				theirs.make(theirs.id)
				lifts[i]()
			}
			w.Unpause()
			awaitCondition(w.network, infrav1.PausedCondition, Not(beTrue()))
		}
	}
	awaitNotReady(w.network, infrav1.OwnershipConflictReason, "hub-To-spoke")

	By("deleting the cluster")
	remove(w.Cluster, w.network)
	awaitGone(w.Cluster, w.network)
	for _, theirs := range byHand {
		Expect(w.Requests().To(theirs.id).Writes()).To(HaveEach(HaveField("Status", http.StatusForbidden)))
		Expect(existsInAzure(theirs.id)).To(BeTrue(), theirs.id)
	}
	Expect(existsInAzure(w.nodeSubnet())).To(BeFalse())
})

var _ = It("A subnet whose creation keeps losing its reply is still deleted as ours", Label("chaos"), func() {
	w := newHastyWorld()
	// Azure fills in the endpoint's locations.
	w.ControlPlane.Spec.VirtualNetwork = &infrav1.ManagedVirtualNetwork{Subnet: &infrav1.ManagedSubnet{
		SubnetEndpoints: infrav1.SubnetEndpoints{ServiceEndpoints: []infrav1.ServiceEndpoint{{Service: "Microsoft.Storage"}}},
	}}
	w.Inject(azuresim.LoseReply(http.MethodPut, w.SubnetID()))
	w.Start()
	awaitNotReady(w.ControlPlane, infrav1.AzureErrorReason, "GatewayTimeout")
	w.Check()
	w.End()
	w.Converge()
})

var _ = Describe("A deletion does not take failing reads to mean that there is nothing to delete", Label("chaos"), func() {
	It("when a foreground deletion has taken the ASO objects of an unfinished cluster", func() {
		w := newHastyWorld()
		w.Inject(azuresim.Throttle(http.MethodPut, w.SubnetID()))
		w.Start()
		awaitNotReady(w.ControlPlane, infrav1.AzureErrorReason, "subnet")
		w.Check()
		w.Inject(azuresim.Throttle(http.MethodGet, "*"))
		w.End(client.PropagationPolicy(metav1.DeletePropagationForeground))
		Eventually(asoObjectsIn).WithArguments(w.Namespace).WithPolling(2 * time.Second).Should(BeEmpty())
		start := time.Now()
		Eventually(func() requestLog { return w.Requests().Since(start).ByManager() }).ShouldNot(BeEmpty())
		w.Settle()
	})

	It("when the pool that came with the cluster has no ASO object yet", func() {
		w := newHastyWorld()
		w.AddPool("younger", 1).Managed.Spec.Mode = infrav1.PoolModeSystem
		w.Inject(azureFaults["denies permission"](http.MethodGet, w.System.ID()))
		w.Start()
		awaitNotReady(w.System.Managed, infrav1.AzureErrorReason, "AuthorizationFailed")
		w.Check()
		w.System.Remove()
		awaitCondition(w.System.Managed, infrav1.DeletingCondition, explain(infrav1.AzureErrorReason, "AuthorizationFailed"))
		w.Calm()
		w.Converge()
	})
})
