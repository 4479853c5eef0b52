package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("Node pools: a size that the manifest does not give", Ordered, ContinueOnFailure, func() {
	var (
		c                        *fixture
		scaled, patched, applied *pool
	)
	applyOnServer := func(p *pool) {
		GinkgoHelper()
		manifest := copyOf(p.MachinePool)
		manifest.SetGroupVersionKind(clusterv1.GroupVersion.WithKind("MachinePool"))
		kubectlWith(asJSON(manifest), "apply", "--server-side")
	}
	expectNeverShrunk := func(p *pool) {
		GinkgoHelper()
		c.AwaitQuiet()
		Expect(c.Requests().To(p.ID()).Puts().Bodies()).To(HaveEach(Or(haveAt("properties.count", nil), haveAt("properties.count", 3))))
		p.AwaitReplicas(3)
	}
	BeforeAll(func() {
		c = newCluster()
		scaled, patched = c.AddPool("scaled", 2), c.AddPool("patched", 3)
		scaled.MachinePool.Annotations = map[string]string{clusterv1.ReplicasManagedByAnnotation: "own-scaler"}
		c.Apply()
		applied = c.AddPool("applied", 3)
		applyOnServer(applied)
		create(applied.Managed)
		c.AwaitReady()
	})

	It("is left to a scaler of the user's, whose annotation stays", func() {
		start := time.Now()
		editInAzure(scaled.ID(), func(agentPool azuresim.Object) { agentPool.Set("properties.count", 5) })
		scaled.Edit(func(spec *poolSpec) { spec.NodeLabels = map[string]string{"tier": "web"} })
		awaitInAzure(scaled.ID(), haveAt("properties.nodeLabels.tier", "web"))
		Expect(c.Requests().Since(start).To(scaled.ID()).Puts().Bodies()).To(HaveEach(haveAt("properties.count", 5)))
		scaled.AwaitReplicas(5)
		awaitReady(scaled.Managed)
		Expect(inAzure(scaled.ID())).To(haveAt("properties.count", 5))
		Expect(live(scaled.MachinePool).Annotations).To(HaveKeyWithValue(clusterv1.ReplicasManagedByAnnotation, "own-scaler"))
	})

	It("stays when a patch drops replicas, long before scaling comes", func() {
		edit(patched.MachinePool, func() { patched.MachinePool.Spec.Replicas = nil })
		expectNeverShrunk(patched)
		patched.Edit(func(spec *poolSpec) { spec.Scaling = autoscaling(1, 5) })
		awaitInAzure(patched.ID(), haveAt("properties.enableAutoScaling", true))
		expectNeverShrunk(patched)
	})

	It("stays when a server-side apply drops replicas, and still goes to 1 when that is written out", func() {
		applied.MachinePool.Spec.Replicas = nil
		applyOnServer(applied)
		expectNeverShrunk(applied)
		applied.Scale(1)
		awaitInAzure(applied.ID(), haveAt("properties.count", 1))
	})
})
