package e2e

import (
	"fmt"
	"net/http"
	"os"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

var _ = Describe("clusterctl move", Ordered, startFirst, Label("ecosystem"), func() {
	var (
		// c is plain. replacing is of the class aks, and is moved while its User pool is being replaced.
		c, replacing *fixture
		budget       *policyv1.PodDisruptionBudget
		nodes        []string
		moved        time.Time
		// rotating is moved during a rotation of its certificates.
		rotating       *fixture
		finishRotation func()
		// draining has a Machine that is moved while a budget holds up its drain.
		draining *fixture
		drained  []corev1.Node
		stopped  *fixture
	)
	BeforeAll(func(ctx SpecContext) {
		// Each run of clusterctl is costly, so the clusters share two namespaces.
		atRest, busy := newNamespace(), newNamespace()
		c, replacing, rotating = newClusterIn(atRest), newClusterIn(busy), newClusterIn(busy)
		c.Apply()
		rotating.Apply()
		draining = newClusterIn(busy)
		draining.System.MachinePool.Spec.Replicas, draining.System.Managed.Spec.Machines.Enabled = new(int32(2)), true
		draining.Apply()
		stopped = newClusterIn(atRest)
		stopped.ControlPlane.Spec.PowerState = &infrav1.PowerState{Code: infrav1.PowerStopped}
		stopped.Apply()
		create(replacing.Secret, replacing.Identity)
		kubectlWith(replacing.Flavor("topology", "SYSTEM_MACHINE_COUNT=1"), "apply")
		target, err := sandbox.Start(ctx, sandbox.Options{Progress: GinkgoWriter, SharedAzure: &box.Azure, Manager: box.ManagerPath, Kubeadm: true})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(target.Stop)
		drained = stallDrain(draining)
		budget = stallReplacement(replacing)
		c.AwaitAvailable()
		nodes = c.Workload().ProviderIDs("system")
		awaitNotReady(stopped.ControlPlane, infrav1.StoppedReason)
		rotating.AwaitReady()
		finishRotation = inject(azuresim.Hold(http.MethodPost, rotating.ID()+"/rotateClusterCertificates"))
		edit(rotating.ControlPlane, func() { rotating.ControlPlane.Spec.RotateCertificatesAfter = now() })
		awaitObject(rotating.ControlPlane, haveOperation("rotateClusterCertificates", "Running"))

		moved = time.Now()
		for _, namespace := range []string{atRest, busy} {
			clusterctl("move", "--namespace="+namespace, "--to-kubeconfig="+target.Kubeconfig())
			Eventually(namesLeftIn).WithArguments(namespace).Should(BeEmpty(), "in the source")
		}

		// The harness acts on the target from here on.
		source := box
		box, management = target.Handle, administer(target.Handle)
		DeferCleanup(func() { box, management = source, administer(source) })
	})

	It("takes a cluster with one System pool to another management cluster, with nothing deleted or recreated", func() {
		c.AwaitAvailable()
		c.AwaitQuiet()
		Expect(c.Workload().ProviderIDs("system")).To(Equal(nodes))
		expectUndisturbed(c, moved)
		awaitObject(&corev1.ConfigMap{ObjectMeta: c.Meta("-outputs")}, HaveField("Data", HaveKeyWithValue("CLUSTER_RESOURCE_ID", c.ID())),
			HaveField("OwnerReferences", ConsistOf(HaveField("UID", live(c.ControlPlane).UID))))
	})

	It("brings the credentials, so that the target can scale and delete", func() {
		Expect(live(c.Secret).Data).To(Equal(c.Secret.Data))
		c.System.Scale(2)
		awaitInAzure(c.System.ID(), haveAt("properties.count", 2))
		c.Delete()
		Expect(existsInAzure(c.GroupID())).To(BeFalse())
	})

	It("lets the target see an operation to its end, without sending it again", func() {
		awaitObject(rotating.ControlPlane, haveOperation("rotateClusterCertificates", "Running"))
		finishRotation()
		awaitObject(rotating.ControlPlane, haveOperation("rotateClusterCertificates", "Succeeded"))
		rotating.AwaitReady()
		Expect(rotating.TryKubeconfig()).To(Succeed())
		Expect(rotating.Requests().Posts(rotating.ID(), "rotateClusterCertificates")).To(HaveLen(1))
	})

	It("lets the target finish the replacement of a VM that the source began", func() {
		w := workloadOf(draining.ID())
		Expect(w.Delete(ctx, &policyv1.PodDisruptionBudget{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "stubborn"}})).To(Succeed())
		Eventually(w.Nodes).WithArguments("system").ShouldNot(ContainElement(HaveField("Name", drained[0].Name)))
		draining.System.AwaitMachines(2)
		w.ExpectUntouched(drained[1])
		Expect(draining.Requests().DeletedVMs()).To(ConsistOf(drained[0].Name))
	})

	It("takes a stopped cluster, which stays so, and can be deleted there", func() {
		awaitNotReady(stopped.ControlPlane, infrav1.StoppedReason)
		stopped.AwaitOwned()
		Expect(stopped.Requests().Since(moved).Writes()).To(BeEmpty())
		stopped.Delete()
		Expect(existsInAzure(stopped.GroupID())).To(BeFalse())
	})

	It("leaves only their identities' Secrets, once the target has deleted a namespace's clusters", func() {
		Eventually(namesLeftIn).WithArguments(c.Namespace).Should(ConsistOf(nameOf(c.Secret), nameOf(stopped.Secret)))
	})

	It("lets the target finish a pool replacement that the source began", func() {
		awaitReady(replacing.Infrastructure)
		awaitReady(replacing.System.Managed)
		replacing.AwaitQuiet()
		expectUndisturbed(replacing, moved)

		user := replacing.Pool("user")
		Expect(replacing.Workload().Delete(ctx, budget)).To(Succeed())
		awaitGoneFromAzure(user.ID())
		replacing.AwaitAvailable()
		awaitInAzure(live(user.Managed).Status.ResourceID, haveAt("properties.vmSize", largerVMSize))
		requests := replacing.Requests().Since(moved)
		Expect(requests.Deletes()).To(ConsistOf(HaveField("Path", user.ID())))
		Expect(requests.Puts()).NotTo(ContainElement(HaveField("Status", http.StatusCreated)))
	})
})

// stallReplacement starts to replace a topology's User pool, and returns the budget that keeps the old one from draining.
func stallReplacement(c *fixture) *policyv1.PodDisruptionBudget {
	GinkgoHelper()
	c.Follow(2)
	c.AwaitAvailable()
	workload := c.Workload()
	workload.RunPod("stubborn", workload.Nodes("user")[0].Name)
	finish := inject(azuresim.Hold(http.MethodPut, c.ID()+"/agentPools/*"))
	edit(c.Cluster, func() {
		variables := &c.Cluster.Spec.Topology.Workers.MachinePools[1].Variables
		variables.Overrides = append(variables.Overrides, variable("vmSize", largerVMSize))
	})
	// A budget that was there before would hold the whole replacement back.
	Eventually(func() ([]azuresim.Object, error) { return azure.List(ctx, c.ID()+"/agentPools") }).Should(ContainElement(haveSize(largerVMSize)))
	budget := workload.Protect("stubborn", 1)
	finish()
	Eventually(workload.Nodes).WithArguments("user").Should(HaveEach(HaveField("Spec.Unschedulable", true)))
	return budget
}

// stallDrain deletes the Machine of the first of a System pool's two Nodes, which it returns, and keeps that one from draining.
func stallDrain(c *fixture) []corev1.Node {
	GinkgoHelper()
	c.AwaitAvailable()
	w, nodes := c.Workload(), c.System.AwaitMachines(2)
	w.RunPod("stubborn", nodes[0].Name)
	w.Protect("stubborn", 1)
	remove(c.System.Machines()[nodes[0].Name])
	Eventually(w.Nodes).WithArguments("system").Should(ContainElement(HaveField("Spec.Unschedulable", true)))
	return nodes
}

func expectUndisturbed(c *fixture, since time.Time) {
	GinkgoHelper()
	requests := c.Requests().Since(since)
	Expect(requests.Deletes()).To(BeEmpty())
	Expect(requests.Refused()).To(BeEmpty())
	Expect(requests.Puts()).NotTo(ContainElement(HaveField("Status", http.StatusCreated)))
	Expect(requests.To(c.ID()).Puts().Bodies()).NotTo(ContainElement(haveAt("properties.agentPoolProfiles", Not(BeNil()))))
}

var _ = It("ASO writes and deletes nothing when it reconciles between clusterctl move's erasing an object's annotations and deleting it", Label("ecosystem"), func() {
	c := newCluster()
	user := c.AddPool("user", 1)
	c.Apply()
	c.AwaitReady()
	c.Pause()
	DeferCleanup(c.Unpause)
	actAsOwnASO(c)

	start := time.Now()
	for _, id := range []string{user.ID(), c.ID(), c.GroupID()} {
		object := eraseAsMoveDoes(c, id)
		Eventually(func() ([]byte, error) { return os.ReadFile(box.LogPath(sandbox.ASO)) }).Should(
			MatchRegexp(`may not take it up again.*` + object.GetName() + `|` + object.GetName() + `.*may not take it up again`))
		deleteAsMoveDoes(object)
	}
	Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
	awaitInAzure(user.ID())
})

// actAsOwnASO gives a cluster's namespace what a user's own ASO may have: the default policy manage, and a credential
// to fall back on.
func actAsOwnASO(c *fixture) {
	GinkgoHelper()
	create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "aso-credential"}, StringData: map[string]string{
		"AZURE_SUBSCRIPTION_ID": azuresim.SubscriptionID, "AZURE_TENANT_ID": azuresim.TenantID,
		"AZURE_CLIENT_ID": c.Principal.ClientID, "AZURE_CLIENT_SECRET": c.Principal.Secret,
	}})
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}}
	edit(namespace, func() { namespace.Annotations = map[string]string{reconcilePolicy: "manage"} })
}

// eraseAsMoveDoes takes clusterctl's first step on a resource's ASO object, and returns the object.
func eraseAsMoveDoes(c *fixture, id string) *unstructured.Unstructured {
	GinkgoHelper()
	var object *unstructured.Unstructured
	Eventually(asoObjectsIn).WithArguments(c.Namespace).Should(ContainElement(
		WithTransform((*unstructured.Unstructured).GetAnnotations, HaveKeyWithValue(asoResourceID, id)), &object))
	patch := fmt.Appendf(nil, `[{"op": "add", "path": "/metadata/annotations", "value": {%q: ""}}]`, clusterctlv1.DeleteForMoveAnnotation)
	Expect(management.Patch(ctx, object, client.RawPatch(types.JSONPatchType, patch))).To(Succeed())
	return object
}

// deleteAsMoveDoes takes clusterctl's other steps.
func deleteAsMoveDoes(object *unstructured.Unstructured) {
	GinkgoHelper()
	remove(object)
	edit(object, func() { object.SetFinalizers(nil) })
	awaitGone(object)
}

var _ = It("A cluster whose ASO objects name an ASO in another namespace, as after a move, takes edits and is deleted", Label("ecosystem"), func() {
	const operatorNamespace = "serviceoperator.azure.com/operator-namespace"
	c := newCluster()
	c.Apply()
	c.AwaitReady()
	c.Pause()
	objects := asoObjectsIn(c.Namespace)
	Expect(objects).To(HaveEach(WithTransform((*unstructured.Unstructured).GetAnnotations, HaveKey(operatorNamespace))))
	for _, object := range objects {
		edit(object, func() {
			annotations := object.GetAnnotations()
			annotations[operatorNamespace] = "azureserviceoperator-system"
			object.SetAnnotations(annotations)
		})
	}
	c.Unpause()

	c.System.Scale(2)
	awaitInAzure(c.System.ID(), haveAt("properties.count", 2))
	edit(c.ControlPlane, func() { c.ControlPlane.Spec.AdditionalTags = map[string]string{"moved": "yes"} })
	awaitInAzure(c.ID(), haveAt("tags.moved", "yes"))
	c.AwaitReady()

	c.Delete()
	expectNothingLeft(c)
})
