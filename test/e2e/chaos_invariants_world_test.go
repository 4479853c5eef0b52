package e2e

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// sandboxRetryInterval is the --azure-retry-interval of the sandbox's manager, and hastyRetryInterval that of hasty.
const sandboxRetryInterval, hastyRetryInterval = 10 * time.Second, 3 * time.Second

var hasty = []string{"--azure-poll-interval=2s", "--azure-retry-interval=" + hastyRetryInterval.String()}

// world is a cluster with all that has been done to it, against which its invariants are checked.
type world struct {
	*fixture
	// managers is empty on the shared one. Two elect a leader.
	managers      []*ownManager
	retryInterval time.Duration
	// network is nil in the simple form.
	network  *infrav1.AzureCluster
	hubGroup string
	// applied is set while the manifests are in the management cluster, and leaving has those that have been deleted.
	applied bool
	leaving []client.Object
	lifts   []func()

	// foreign holds others' resources as they made them.
	foreign map[string]azuresim.Object
	// standing are ours that a deletion has left for their sake.
	standing map[string]bool
	// declared are all that the manifests have declared since the world last settled, and mayGo those that have
	// had a reason to be deleted in that time.
	declared, mayGo map[string]bool
	// outgrown holds the VM sizes that each pool has been resized from in that time.
	outgrown map[string][]string
	// seen are those that Azure has been seen to hold, and that have not been lost on purpose.
	seen map[string]bool
	// newPrincipal is set if the AKS cluster has been lost in that time, so that its roles have to be granted anew.
	newPrincipal bool
	// since is when the world last settled.
	since   time.Time
	secrets map[string]bool
}

// newWorld is a cluster in the simple form, beside a hub that is someone else's.
func newWorld(c *fixture) *world {
	GinkgoHelper()
	w := &world{
		fixture: c, retryInterval: sandboxRetryInterval, hubGroup: c.NewGroup(),
		foreign: map[string]azuresim.Object{}, standing: map[string]bool{}, declared: map[string]bool{}, mayGo: map[string]bool{},
		outgrown: map[string][]string{}, seen: map[string]bool{}, secrets: map[string]bool{c.Principal.Secret: true},
	}
	putVnet(w.hub(), "10.10.0.0/16")
	putSubnet(w.hub()+"/subnets/theirs", "10.10.0.0/24")
	w.noteForeign(azuresim.GroupID(w.hubGroup), w.hub(), w.hub()+"/subnets/theirs")
	return w
}

// newHastyWorld has a manager of its own, which polls and retries often.
func newHastyWorld() *world {
	GinkgoHelper()
	return hastyWorldOf(startManager(newNamespace(), hasty...))
}

// newElectingWorld has two, which elect a leader.
func newElectingWorld() *world {
	GinkgoHelper()
	namespace, args := newNamespace(), slices.Concat(hasty, election)
	return hastyWorldOf(startManager(namespace, args...), startManager(namespace, args...))
}

func hastyWorldOf(managers ...*ownManager) *world {
	GinkgoHelper()
	w := newWorld(newClusterIn(managers[0].Namespace))
	managers[0].Follow(w.fixture)
	w.managers, w.retryInterval = managers, hastyRetryInterval
	return w
}

// withNetwork gives the cluster an AzureCluster that is peered with the hub.
func (w *world) withNetwork() *world {
	w.network = w.UseNetwork(`
networkSpec:
  vnet:
    name: spoke
    cidrBlocks: [10.8.0.0/16]
    peerings: [{remoteVnetName: hub, resourceGroup: "${HUB_GROUP}"}]
  subnets:
  - name: nodes
    role: node
    cidrBlocks: [10.8.0.0/20]
    securityGroup:
      name: nodes
      securityRules: [{name: https, protocol: Tcp, priority: 100, destinationPorts: "443"}]`, map[string]string{"HUB_GROUP": w.hubGroup})
	return w
}

func (w *world) groups() []string { return []string{w.GroupID(), azuresim.GroupID(w.hubGroup)} }

func (w *world) hub() string { return azuresim.VnetID(w.hubGroup, "hub") }

func (w *world) vnet() string {
	if w.network == nil {
		return w.VnetID()
	}
	return w.NetworkID("virtualNetworks/spoke")
}

func (w *world) nodeSubnet() string {
	if w.network == nil {
		return w.SubnetID()
	}
	return w.vnet() + "/subnets/nodes"
}

func (w *world) peerings() (forward, reverse string) {
	return w.vnet() + "/virtualNetworkPeerings/spoke-To-hub", w.hub() + "/virtualNetworkPeerings/hub-To-spoke"
}

// tags are those of all the cluster's resources, in the manifest that tagHolder returns.
func (w *world) tags() *map[string]string {
	if w.network == nil {
		return &w.ControlPlane.Spec.AdditionalTags
	}
	return &w.network.Spec.AdditionalTags
}

func (w *world) tagHolder() client.Object {
	if w.network == nil {
		return w.ControlPlane
	}
	return w.network
}

// inOrder leaves the cluster's name out of the order, as that differs from run to run.
func (w *world) inOrder(keys iter.Seq[string]) []string {
	return slices.SortedFunc(keys, func(a, b string) int {
		return strings.Compare(strings.ReplaceAll(a, w.Name, ""), strings.ReplaceAll(b, w.Name, ""))
	})
}

func (w *world) noteForeign(ids ...string) {
	GinkgoHelper()
	for _, id := range ids {
		w.foreign[strings.ToLower(id)] = inAzure(id)
	}
}

func (w *world) isOrHoldsForeign(key string) bool {
	key, _, _ = strings.Cut(key, "/securityrules/") // A security group stays whole.
	return slices.ContainsFunc(slices.Collect(maps.Keys(w.foreign)), func(id string) bool { return under(id, key) })
}

// forget is for what goes with a resource, whoever made it.
func (w *world) forget(scope string) {
	maps.DeleteFunc(w.foreign, func(key string, _ azuresim.Object) bool { return under(key, scope) })
	maps.DeleteFunc(w.seen, func(key string, _ bool) bool { return under(key, scope) })
}

func (w *world) allowDeletion(ids ...string) {
	for _, id := range ids {
		w.mayGo[strings.ToLower(id)] = true
	}
}

// allowReplacement lets a pool's agent pools of that VM size go.
func (w *world) allowReplacement(id, size string) {
	w.allowDeletion(id)
	w.outgrown[strings.ToLower(id)] = append(w.outgrown[strings.ToLower(id)], size)
}

// Start applies the manifests, for the first time or after they have gone.
func (w *world) Start() {
	GinkgoHelper()
	if _, err := fetch(w.Identity); err != nil {
		create(w.Secret, w.Identity)
	}
	if len(w.standing) > 0 {
		// What an earlier deletion has left standing is taken back only on request.
		w.Cluster.Annotations = map[string]string{infrav1.RecoverAnnotation: "true"}
	}
	create(w.Objects()...)
	w.applied = true
}

// End deletes the Cluster and then the other manifests, as kubectl delete does, without waiting.
func (w *world) End(options ...client.DeleteOption) {
	GinkgoHelper()
	w.Unpause()
	Expect(management.Delete(ctx, copyOf(w.Cluster), options...)).To(Succeed())
	remove(w.Objects()...)
	w.applied, w.leaving = false, append(w.leaving, w.Objects()...)
	// Pools go with their cluster, whoever made them.
	for key := range w.foreign {
		if under(key, w.ID()) {
			w.mayGo[key] = true
			delete(w.foreign, key)
		}
	}
}

// Inject puts a fault in force for the cluster's principal, until Calm.
func (w *world) Inject(fault azuresim.Fault) *azuresim.Injection {
	GinkgoHelper()
	fault.ClientID = w.Principal.ClientID
	injection, err := azure.Inject(ctx, fault)
	w.lifts = append(w.lifts, lifter(injection, err))
	return injection
}

// Lose makes a resource vanish, if it is there.
func (w *world) Lose(key string) {
	GinkgoHelper()
	for _, object := range w.survey()[strings.ToLower(key)] {
		if err := azure.Lose(ctx, object.ID()); !azuresim.IsNotFound(err) {
			Expect(err).NotTo(HaveOccurred())
		}
	}
	w.forget(key)
	// Azure connects a peering again only once both directions have been deleted.
	if forward, reverse := w.peerings(); under(forward, key) || under(reverse, key) {
		w.allowDeletion(forward, reverse)
	}
	w.newPrincipal = w.newPrincipal || under(w.ID(), key)
}

// Calm ends all faults.
func (w *world) Calm() {
	for _, lift := range w.lifts {
		lift()
	}
	w.lifts = nil
	w.calmManagers()
}

func (w *world) calmManagers() {
	for _, m := range w.managers {
		m.Calm()
	}
}

// Converge waits, checking the invariants all the while, until Azure matches the manifests and their objects say so.
func (w *world) Converge() {
	GinkgoHelper()
	Eventually(func() []string {
		if broken := w.violations(); len(broken) > 0 {
			StopTrying("an invariant is broken").Attach("violations", broken).Now()
		}
		return w.mismatches()
	}).WithPolling(time.Second).Should(BeEmpty(), "Azure should come to match the manifests")
	awaitGone(w.leaving...)
	w.leaving = nil
	if !w.applied {
		Eventually(namesLeftIn).WithArguments(w.Namespace).Should(ConsistOf(nameOf(w.Secret)))
		return
	}
	w.AwaitReady()
	if w.network != nil {
		awaitReady(w.network)
	}
}

// Settle ends the faults, and expects Azure to come to match the manifests, and writes to cease.
func (w *world) Settle() {
	GinkgoHelper()
	w.Calm()
	if w.applied {
		w.Unpause()
	}
	w.Converge()
	if w.applied {
		// A pool stays Ready through a replacement, whose end is reported only after Azure's.
		replacing := And(HaveField("Type", infrav1.ReplacingCondition), beTrue())
		for _, p := range w.Pools {
			awaitObject(p.Managed, HaveField("Status.Conditions", Not(ContainElement(replacing))))
		}
		// What seemed Ready may only not have been reported yet.
		w.AwaitQuiet()
		w.Converge()
		// Two spells of quiet outlast a patrol and a retry.
		Expect(w.writesDuring(func() { w.AwaitQuiet(); w.AwaitQuiet() })).To(BeEmpty(), "writes should cease")
	}
	w.Check()
	Expect(w.mismatches()).To(BeEmpty())
	Expect(w.secretsIn(asJSON(asoObjectsIn(w.Namespace)))).To(BeEmpty())

	w.since, w.declared, w.mayGo, w.seen = time.Now(), map[string]bool{}, map[string]bool{}, map[string]bool{}
	w.newPrincipal, w.outgrown = false, map[string][]string{}
	for key := range w.survey() {
		w.standing[key] = w.standing[key] || !w.applied
	}
	w.Check()
}

// writesDuring returns those to Azure and, where they are known, the manager's to Kubernetes.
func (w *world) writesDuring(wait func()) []any {
	GinkgoHelper()
	start, earlier := time.Now(), map[*ownManager]int{}
	for _, m := range w.managers {
		earlier[m] = len(m.Writes())
	}
	wait()
	var writes []any
	for _, r := range w.Requests().Since(start).Writes() {
		writes = append(writes, r.Method+" "+r.Path)
	}
	for _, m := range w.managers {
		for _, write := range m.Writes()[earlier[m]:] {
			writes = append(writes, write)
		}
	}
	return writes
}
