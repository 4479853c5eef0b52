package e2e

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// Check expects the invariants to hold, whatever is under way. Call it after each change to the manifests.
func (w *world) Check() {
	GinkgoHelper()
	Expect(slices.Concat(w.violations(), w.exposedSecrets())).To(BeEmpty())
}

// violations returns a sentence for each broken invariant of Azure.
func (w *world) violations() []string {
	GinkgoHelper()
	wanted := w.wanted()
	for key := range wanted {
		w.declared[key] = true
	}
	for key := range w.declared {
		w.mayGo[key] = w.mayGo[key] || wanted[key] == nil || w.newPrincipal && strings.HasSuffix(key, roleSuffix)
	}
	held := w.survey()
	var writes requestLog
	for _, group := range w.groups() {
		inGroup, err := azure.Writes(ctx, group)
		Expect(err).NotTo(HaveOccurred())
		writes = append(writes, inGroup...)
	}
	return slices.Concat(w.foreignHarmed(held), w.strayWrites(writes, wanted), w.vanished(held), w.leaked(held),
		w.systemPoolEndangered(held, writes), overdrawn(writes, w.retryInterval))
}

func (w *world) foreignHarmed(held holdings) (found []string) {
	// A foreign network may gain and lose children of ours, and a child shares the state of its parent's operation.
	own := func(object azuresim.Object) string {
		properties := facts{}
		for name, value := range object.Object("properties") {
			if !slices.Contains(inlineChildren, name) && name != "provisioningState" {
				properties[name] = value
			}
		}
		return asJSON([]any{object.Tags(), properties})
	}
	for key, planted := range w.foreign {
		if len(held[key]) == 0 {
			found = append(found, "foreign "+key+" has gone")
		} else if is := own(held[key][0]); is != own(planted) {
			found = append(found, fmt.Sprintf("foreign %s was %s, and is %s", key, own(planted), is))
		}
	}
	return found
}

// strayWrites judges the requests since the world last settled, whether or not Azure accepted them.
func (w *world) strayWrites(writes requestLog, wanted map[string]facts) (found []string) {
	keys, sizes := map[string]string{}, map[string]string{}
	for _, r := range writes {
		id := strings.ToLower(r.Path)
		if r.Method == http.MethodPut {
			keys[id], sizes[id] = keyOf(id, r.Body), r.Body.Text("properties.vmSize")
		}
		switch key := cmp.Or(keys[id], keyOf(id, nil)); {
		case !r.Time.After(w.since):
		case !w.declared[key]:
			found = append(found, r.Method+" of undeclared "+id)
		case r.Method == http.MethodDelete && !w.mayGo[key]:
			found = append(found, "DELETE of declared "+id)
		case r.Method == http.MethodDelete && wanted[key] != nil && w.isSuccessor(key, sizes[id]):
			found = append(found, "DELETE of the successor "+id)
		}
	}
	return found
}

// isSuccessor is true of an agent pool of a size that its pool has been given, and has not left again. A lost cluster
// comes back with a first pool that may be a second of that size.
func (w *world) isSuccessor(key, size string) bool {
	return len(w.outgrown[key]) > 0 && size != "" && !slices.Contains(w.outgrown[key], size) && !w.newPrincipal
}

// vanished finds what went without a request of its own, as a child does when its parent is written without it.
func (w *world) vanished(held holdings) (found []string) {
	for key := range w.declared {
		if len(held[key]) > 0 {
			w.seen[key] = true
		} else if w.seen[key] && !w.mayGo[key] {
			found = append(found, "declared "+key+" has gone")
		}
	}
	return found
}

func (w *world) leaked(held holdings) (found []string) {
	for key := range held {
		if !w.declared[key] && !w.mayGo[key] && !w.isOrHoldsForeign(key) {
			found = append(found, key+" has leaked")
		}
	}
	return found
}

// systemPoolEndangered also counts attempts, as AKS itself refuses to give up its last System pool.
func (w *world) systemPoolEndangered(held holdings, writes requestLog) (found []string) {
	for _, cluster := range held[strings.ToLower(w.ID())] {
		if !slices.ContainsFunc(cluster.Objects("properties.agentPoolProfiles"), func(p azuresim.Object) bool { return p.Text("mode") == "System" }) {
			found = append(found, "the cluster has no System pool")
		}
	}
	for _, r := range writes.Under(w.ID() + "/agentPools") {
		if r.Status == http.StatusBadRequest && r.Code == "OperationNotAllowed" {
			found = append(found, r.Method+" of the last System pool, "+path.Base(r.Path))
		}
	}
	return found
}

// aksRefill is AKS's one PUT a minute, scaled as a retry interval is from the shipped two minutes.
func aksRefill(retryInterval time.Duration) time.Duration { return retryInterval / 2 }

// overdrawn replays the PUTs of each cluster and pool against AKS's bucket.
func overdrawn(writes requestLog, retryInterval time.Duration) (found []string) {
	const bucketSize = 20
	buckets := map[string]*rate.Limiter{}
	for _, r := range writes.Puts() {
		id := strings.ToLower(r.Path)
		if !slices.Contains([]string{"managedclusters", "agentpools"}, path.Base(path.Dir(id))) {
			continue
		}
		if buckets[id] == nil {
			buckets[id] = rate.NewLimiter(rate.Every(aksRefill(retryInterval)), bucketSize)
		}
		if !buckets[id].AllowN(r.Time, 1) {
			found = append(found, id+" has exceeded AKS's limit on writes")
		}
	}
	return found
}

// exposedSecrets searches the manager's log, the namespace's Events and the cluster's objects.
func (w *world) exposedSecrets() []string {
	GinkgoHelper()
	if kubeconfig, err := azure.AdminKubeconfig(ctx, w.ID()); err == nil {
		config, err := clientcmd.Load(kubeconfig)
		Expect(err).NotTo(HaveOccurred())
		for _, user := range config.AuthInfos {
			// A key's first lines are much the same as any other's.
			w.secrets[user.Token], w.secrets[strings.Split(string(user.ClientKeyData), "\n")[2]] = true, true
		}
	}
	var events corev1.EventList
	Expect(management.List(ctx, &events, client.InNamespace(w.Namespace))).To(Succeed())
	public := []any{events}
	for _, object := range append(w.Objects(), w.Identity) {
		current, err := fetch(object)
		Expect(client.IgnoreNotFound(err)).To(Succeed())
		public = append(public, current)
	}
	if len(w.managers) == 0 {
		return w.secretsIn(asJSON(public) + managerLog())
	}
	var logs strings.Builder
	for _, m := range w.managers {
		logs.WriteString(m.Log())
	}
	return w.secretsIn(asJSON(public) + logs.String())
}

// accessToken matches any of Entra's tokens, by its header and the start of its claims.
var accessToken = regexp.MustCompile(`eyJ[\w-]{10,}\.eyJ`)

func (w *world) secretsIn(text string) (found []string) {
	const tokenHeader = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9"
	if accessToken.MatchString(text) {
		found = append(found, "an access token is exposed")
	}
	w.secrets[tokenHeader] = true
	for secret := range w.secrets {
		// A kubeconfig holds its key in base64, and a Secret encodes that again.
		forms := []string{secret}
		for _, once := range base64Forms(secret) {
			forms = append(append(forms, once), base64Forms(once)...)
		}
		if slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) }) {
			found = append(found, fmt.Sprintf("the secret that starts %.6q is exposed", secret))
		}
	}
	return found
}

// base64Forms returns what the encoding of any text with that part in it holds one of, by where the part starts.
func base64Forms(part string) (forms []string) {
	for skipped := range 3 {
		rest := part[skipped:]
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(rest[:len(rest)/3*3])))
	}
	return forms
}

var _ = It("Each invariant is found broken when it is", Label("chaos"), func() {
	w := newHastyWorld()
	user := w.AddPool("user", 1)
	w.Start()
	w.Settle()
	expectBroken := func(phrases ...string) {
		GinkgoHelper()
		Eventually(func() []string { return slices.Concat(w.violations(), w.exposedSecrets()) }).Should(ContainElement(containAll(phrases...)))
	}

	By("writing behind the model's back")
	Expect(w.writesDuring(func() {
		user.Scale(2)
		awaitObject(user.Managed, HaveField("Spec.ProviderIDList", HaveLen(2)))
	})).To(ContainElements(Equal("PUT "+user.ID()), HaveField("Resource", HavePrefix("azuremanagedmachinepools"))))
	user.MachinePool.Spec.Replicas = new(int32(1))
	Expect(w.mismatches()).To(ConsistOf(ContainSubstring("has 2 at properties.count, and not 1")))
	remove(user.MachinePool)
	expectBroken("DELETE of declared", "/user")
	expectBroken("declared", "/user has gone")
	w.allowReplacement(user.ID(), largerSize)
	expectBroken("DELETE of the successor", "/user")
	unknown := w.AddPool("unknown", 1)
	unknown.Apply()
	w.Pools = w.Pools[:1]
	expectBroken("PUT of undeclared", "/unknown")
	expectBroken("/unknown has leaked")
	Expect(w.mismatches()).To(ContainElement(HaveSuffix("/unknown is left over")))

	By("harming what is foreign")
	editInAzure(w.hub(), func(hub azuresim.Object) { hub.Set("tags.changed", "yes") })
	expectBroken("foreign", "changed")
	Expect(azure.Delete(ctx, w.hub()+"/subnets/theirs")).To(Succeed())
	expectBroken("foreign", "/theirs has gone")

	By("exposing secrets")
	Expect(w.exposedSecrets()).To(BeEmpty())
	kubeconfig := live(&corev1.Secret{ObjectMeta: w.Meta("-kubeconfig")})
	Expect(w.secretsIn(asJSON(kubeconfig))).To(HaveLen(2), "its token and its key")
	create(&corev1.Event{ObjectMeta: w.Meta("-leak"), InvolvedObject: corev1.ObjectReference{Namespace: w.Namespace},
		Message: base64.StdEncoding.EncodeToString([]byte("password: " + w.Principal.Secret))})
	expectBroken(`"secret" is exposed`)

	By("losing the System pool, and writing too often")
	w.Pause()
	Expect(azure.Lose(ctx, w.System.ID())).To(Succeed())
	expectBroken("no System pool")
	w.Unpause()
	put := w.Requests().To(w.ID()).Puts().Last()
	Expect(overdrawn(slices.Repeat(requestLog{put}, 20), w.retryInterval)).To(BeEmpty())
	Expect(overdrawn(slices.Repeat(requestLog{put}, 21), w.retryInterval)).To(HaveLen(1))
})
