package e2e

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// ownManagerArgs are the arguments that useOwnSandbox has given to the manager, while that sandbox is in use.
var ownManagerArgs []string

// useOwnSandbox points the harness at a new management cluster on the suite's simulated Azure, until the spec or
// the Ordered container ends. Its programs can be stopped without disturbing other specs. name is that of its folder of logs.
func useOwnSandbox(ctx SpecContext, name string, managerArgs ...string) {
	GinkgoHelper()
	options := sandbox.Options{Progress: GinkgoWriter, SharedAzure: &box.Azure, Manager: box.ManagerPath, ManagerArgs: managerArgs, ASOSyncPeriod: asoSyncPeriod}
	if dir := os.Getenv("CAPAKS_LOG_DIR"); dir != "" {
		options.LogDir = filepath.Join(dir, name)
	}
	own, err := sandbox.Start(ctx, options)
	Expect(err).NotTo(HaveOccurred())
	sharedBox, sharedPrograms, sharedManagement := box, programs, management
	DeferCleanup(func() {
		defer own.Stop()
		box, programs, management, ownManagerArgs = sharedBox, sharedPrograms, sharedManagement, nil
		Expect(context.Cause(own.Alive())).To(Succeed(), "a program of the sandbox died")
	})
	box, programs, management, ownManagerArgs = own.Handle, own, administer(own.Handle), managerArgs
}

func whileManagerIsDown(steps func()) {
	GinkgoHelper()
	programs.KillProgram(sandbox.Manager)
	defer func() { Expect(programs.StartProgram(ctx, sandbox.Manager)).To(Succeed()) }()
	steps()
}

// These specs mostly wait, so a second sandbox costs less than running them alone would. Together they are the
// suite's longest chain, and so they start before all others.
var _ = Describe("Across restarts,", Ordered, ContinueOnFailure, startFirst+1, func() {
	BeforeAll(func(ctx SpecContext) { useOwnSandbox(ctx, "restarts") })

	It("a cluster gets no write from anyone while ASO restarts and resyncs each of its resources twice", func() {
		c := newCluster()
		c.AddPool("user", 1)
		c.Apply()
		c.AwaitReady()
		c.AwaitQuiet()

		start := time.Now()
		c.AwaitResyncs(2)
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
		Expect(asoObjectsIn(c.Namespace)).To(HaveEach(HaveField("GetAnnotations()", HaveKeyWithValue(reconcilePolicy, "skip"))))
		c.AwaitReady()
	})

	It("a drain follows Cluster API's rules, and its timeouts outlast the manager", func() {
		const evictingSince = "aks.infrastructure.cluster.x-k8s.io/evicting-since"
		c := newCluster()
		web := c.AddPool("web", 1)
		c.Apply()
		c.AwaitReady()
		w := c.Workload()
		node := &w.Nodes("web")[0]
		w.RunPod("plain", node.Name)
		agent, last, stubborn := w.RunPod("agent", node.Name), w.RunPod("last", node.Name), w.RunPod("stubborn", node.Name)
		w.Protect("stubborn", 1)
		before := copyOf(node)
		node.Status.VolumesAttached = []corev1.AttachedVolume{{Name: "kubernetes.io/csi/disk.csi.azure.com^data"}}
		Expect(w.Status().Patch(ctx, node, client.MergeFrom(before))).To(Succeed())
		labelled := func(key, value string) *metav1.LabelSelector {
			return &metav1.LabelSelector{MatchLabels: map[string]string{key: value}}
		}
		for app, drain := range map[string]clusterv1.MachineDrainRuleDrainConfig{
			"agent": {Behavior: clusterv1.MachineDrainRuleDrainBehaviorSkip},
			"last":  {Behavior: clusterv1.MachineDrainRuleDrainBehaviorDrain, Order: new(int32(1))},
		} {
			create(&clusterv1.MachineDrainRule{ObjectMeta: c.Meta("-" + app), Spec: clusterv1.MachineDrainRuleSpec{
				Drain:    drain,
				Machines: []clusterv1.MachineDrainRuleMachineSelector{{Selector: labelled(clusterv1.MachinePoolNameLabel, web.MachinePool.Name)}},
				Pods: []clusterv1.MachineDrainRulePodSelector{{
					Selector: labelled("app", app), NamespaceSelector: labelled(corev1.LabelMetadataName, metav1.NamespaceDefault),
				}},
			}})
		}
		remaining := ConsistOf(HaveField("Name", agent.Name), HaveField("Name", last.Name), HaveField("Name", stubborn.Name))
		deletion := &web.MachinePool.Spec.Template.Spec.Deletion
		edit(web.MachinePool, func() { deletion.NodeDrainTimeoutSeconds = new(int32(3600)) })

		web.Resize(largerSize, infrav1.DeleteBeforeCreate)
		web.AwaitReplacing(infrav1.DrainBlockedReason, "default/stubborn-")
		Eventually(w.Pods).Should(remaining)

		By("letting the hour pass while the manager is down")
		programs.KillProgram(sandbox.Manager)
		node = &w.Nodes("web")[0]
		Expect(node.Annotations).To(HaveKey(evictingSince))
		before = copyOf(node)
		node.Annotations[evictingSince] = "2020-01-01T00:00:00Z"
		Expect(w.Patch(ctx, node, client.MergeFrom(before))).To(Succeed())
		Expect(programs.StartProgram(ctx, sandbox.Manager)).To(Succeed())
		awaitEvent(web.Managed, "DrainTimedOut", "nodeDrainTimeoutSeconds", node.Name, stubborn.Name)
		web.AwaitReplacing(infrav1.DrainingReason, "disk.csi.azure.com^data")
		Expect(w.Pods()).To(remaining)
		Expect(c.Requests().Deletes()).To(BeEmpty())

		edit(web.MachinePool, func() { deletion.NodeVolumeDetachTimeoutSeconds = new(int32(1)) })
		web.AwaitReplaced(haveSize(largerSize))
		Expect(c.Requests().Deletes()).To(HaveEach(HaveField("Query", HaveKey("ignore-pod-disruption-budget"))))
		awaitEvent(web.Managed, "DrainTimedOut", "nodeVolumeDetachTimeoutSeconds", "disk.csi.azure.com^data")
	})

	It("a pool's replacement is resumed at every step", func() {
		c := newCluster()
		c.Apply()
		c.AwaitReady()
		crashAround := func(step func()) {
			GinkgoHelper()
			programs.KillProgram(sandbox.Manager)
			step()
			Expect(programs.StartProgram(ctx, sandbox.Manager)).To(Succeed())
		}
		created := inject(azuresim.Hold(http.MethodPut, c.ID()+"/agentPools/*"))
		deleted := inject(azuresim.Hold(http.MethodDelete, c.System.ID()))
		drained := pin(c.Workload(), "dns", "system")

		c.System.Resize(largerSize, infrav1.CreateBeforeDelete)
		successor := awaitSuccessor(c.System, largerSize)
		crashAround(created)
		c.System.AwaitReplacing(infrav1.DrainBlockedReason)
		crashAround(drained)
		Eventually(func() requestLog { return c.Requests().Deletes() }).ShouldNot(BeEmpty())
		crashAround(deleted)

		c.System.AwaitReplaced(haveAt("name", successor))
		Expect(c.Requests().Refused()).To(BeEmpty())
	})

	Describe("a mistake while the manager is down", func() {
		var (
			c    *fixture
			user *pool
		)
		BeforeEach(func() {
			c = newCluster()
			user = c.AddPool("user", 1)
			c.Apply()
			c.AwaitReady()
		})

		It("admits a copy of a MachinePool or a Cluster, whose deletion leaves the original's resources standing", func() {
			poolCopy, clusterCopy := renamed(user.MachinePool, "-copy"), renamed(c.Cluster, "-copy")
			whileManagerIsDown(func() { create(poolCopy, clusterCopy) })
			DeferCleanup(func() { remove(poolCopy, clusterCopy) })
			// Cluster API deletes what an object refers to only once it has seen that object.
			awaitObject(poolCopy, HaveField("Finalizers", ContainElement(clusterv1.MachinePoolFinalizer)), HaveField("OwnerReferences", Not(BeEmpty())))
			awaitObject(clusterCopy, HaveField("Finalizers", ContainElement(clusterv1.ClusterFinalizer)))

			remove(poolCopy)
			awaitGone(user.Managed)
			// Cluster API tells only an object's owners that it has gone, so the copy would wait for its next resync.
			wake := func() { poolCopy.Annotations = map[string]string{"example.com/wake": "now"} }
			Expect(client.IgnoreNotFound(tryEdit(poolCopy, wake))).To(Succeed())
			awaitGone(poolCopy)
			Expect(c.Requests().Deletes()).To(BeEmpty())
			awaitLeftStanding(user.Managed)

			remove(clusterCopy)
			awaitGone(clusterCopy)
			Expect(c.Requests().Deletes()).To(BeEmpty())
			awaitLeftStanding(c.ControlPlane)
		})

		It("does not undo an Orphan that was set just before a deletion in the foreground", func() {
			edit(c.ControlPlane, func() { c.ControlPlane.Spec.Management.OnDelete = infrav1.OnDeleteOrphan })
			whileManagerIsDown(func() {
				removeInForeground(c.ControlPlane)
				awaitObject(c.ControlPlane, HaveField("DeletionTimestamp", Not(BeNil())))
			})
			awaitGone(c.ControlPlane)
			c.Delete()
			Expect(c.Requests().Deletes()).To(BeEmpty())
		})
	})

	It("an AzureCluster's annotation recovers the network alone, and the manager's --recover everything", func() {
		c := newCluster()
		network := c.UseNetwork(oneSubnet, nil)
		c.Apply()
		c.AwaitReady()
		loseManagementCluster(c)
		start := time.Now()

		c.Apply()
		awaitAskedToRecover(network)
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
		edit(network, func() { markForRecovery(network) })
		awaitCondition(network, infrav1.ReadyCondition, Not(HaveField("Reason", infrav1.OwnershipConflictReason)))
		awaitAskedToRecover(c.ControlPlane)
		Expect(c.Requests().Since(start).Under(c.ID()).Writes()).To(BeEmpty())

		DeferCleanup(func() { Expect(programs.RestartProgram(ctx, sandbox.Manager)).To(Succeed()) })
		Expect(programs.RestartProgram(ctx, sandbox.Manager, "--recover")).To(Succeed())
		c.AwaitReady()
		c.Delete()
		Expect(existsInAzure(c.ID())).To(BeFalse())
		Expect(existsInAzure(c.NetworkID("virtualNetworks/main"))).To(BeFalse())
	})

	It("a manager with --namespace and --watch-filter keeps to its own objects, and still admits the rest", func() {
		own, elsewhere := newCluster(), newCluster()
		unlabelled := newClusterIn(own.Namespace)
		for _, object := range append(own.Objects(), elsewhere.Objects()...) {
			object.SetLabels(map[string]string{clusterv1.WatchLabel: "shard"})
		}
		own.Identity.Namespace, own.Secret.Namespace = elsewhere.Namespace, elsewhere.Namespace
		own.Identity.Spec.ClientSecret.Namespace, own.ControlPlane.Spec.IdentityRef.Namespace = elsewhere.Namespace, elsewhere.Namespace
		own.Identity.Spec.AllowCredentialCopies = true

		Expect(programs.RestartProgram(ctx, sandbox.Manager, "--namespace="+own.Namespace, "--watch-filter=shard")).To(Succeed())
		DeferCleanup(func() { Expect(programs.RestartProgram(ctx, sandbox.Manager)).To(Succeed()) })
		elsewhere.Apply()
		unlabelled.Apply()
		own.Apply()

		own.AwaitReady()
		for _, other := range []*fixture{elsewhere, unlabelled} {
			Expect(live(other.ControlPlane).Finalizers).To(BeEmpty())
			Expect(other.Requests()).To(BeEmpty())
		}
	})
})
