package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// expectPlanToHold applies a change, and checks that Azure sees writes to exactly the resources that the plan
// names, each of the kind that it says.
func expectPlanToHold(c *fixture, p plan, apply func()) {
	GinkgoHelper()
	// A role assignment is named after its principal, which no plan can know for a new cluster.
	unnamed := func(id string) string {
		id, _, _ = strings.Cut(strings.ToLower(id), "/roleassignments/")
		return id
	}
	want := map[string]string{}
	for id, action := range p.Actions() {
		Expect(existsInAzure(id)).To(Equal(action != "create"), "%s is planned as %s", id, action)
		if want[unnamed(id)] = http.MethodPut; action == "delete" || action == "replace" {
			want[unnamed(id)] = http.MethodDelete
		}
	}
	if !existsInAzure(c.ID()) {
		delete(want, strings.ToLower(c.System.ID())) // It is created by its cluster's PUT.
	}
	start := time.Now()
	written := func() map[string]string {
		last := map[string]string{}
		for _, request := range c.Requests().Since(start).Writes() {
			last[unnamed(request.Path)] = request.Method
		}
		return last
	}
	apply()
	Eventually(written).Should(Equal(want))
	c.AwaitQuiet()
	c.AwaitReady()
	Expect(written()).To(Equal(want))
}

var _ = Describe("capaks plan", Ordered, func() {
	var (
		c       *fixture
		user    *pool
		applied string
	)
	// plansHold also checks that a plan from the older file agrees with the one from the management cluster.
	plansHold := func(actions []string, afterApply func()) {
		GinkgoHelper()
		manifests := c.YAML()
		p := planOf(manifests, "--prune")
		Expect(p.ExitCode).To(Equal(2))
		Expect(slices.Collect(maps.Values(p.Actions()))).To(ConsistOf(actions))
		Expect(planOf(manifests, "--from", fileOf(applied)).Actions()).To(Equal(p.Actions()))
		expectPlanToHold(c, p, func() {
			kubectlWith(manifests, "apply", "--validate=false")
			afterApply()
		})
		applied = manifests
		Expect(planOf(manifests, "--prune").ExitCode).To(BeZero())
	}
	nothing := func() {}

	BeforeAll(func() {
		c = newCluster()
		user = c.AddPool("user", 1)
		create(c.Secret, c.Identity)
	})

	It("names what a new cluster creates", func() {
		plansHold(slices.Repeat([]string{"create"}, 7), nothing)
	})

	It("names what tags, a label and a new pool write, and leaves out an edit that Azure never sees", func() {
		c.ControlPlane.Spec.AdditionalTags = map[string]string{"team": "web"}
		user.Managed.Spec.NodeLabels = map[string]string{"tier": "web"}
		c.System.Managed.Spec.OSType = "Linux"
		c.AddPool("extra", 1)
		plansHold([]string{"update", "update", "update", "update", "create"}, nothing)
	})

	It("names what an upgrade rolls, what a removal clears, and what a new block creates", func() {
		c.ControlPlane.Spec.Version = nextVersion
		c.System.MachinePool.Spec.Template.Spec.Version = nextVersion
		user.Managed.Spec.NodeLabels = nil
		c.ControlPlane.Spec.Monitoring = &infrav1.Monitoring{Enabled: new(true)}
		plansHold([]string{"update", "roll", "update", "create", "create", "create"}, nothing)
	})

	It("names a deleted pool and a scaled one", func() {
		extra := c.Pools[2]
		c.Pools = c.Pools[:2]
		Expect(planOf(c.YAML()).ExitCode).To(BeZero(), "without --prune")
		user.MachinePool.Spec.Replicas = new(int32(2))
		plansHold([]string{"delete", "update"}, func() {
			remove(extra.MachinePool)
			awaitGone(extra.MachinePool)
		})
	})

	It("refuses what admission refuses, until the pool may be replaced", func() {
		user.Managed.Spec.SKU = "Standard_D4s_v3"
		p := planOf(c.YAML())
		Expect(p.ExitCode).To(Equal(1))
		Expect(p.Actions()).To(Equal(map[string]string{strings.ToLower(user.ID()): "refuse"}))
		stored := live(user.Managed)
		Expect(tryEdit(stored, func() { stored.Spec.SKU = user.Managed.Spec.SKU })).To(beRefused("spec.sku"))

		user.Managed.Spec.Replacement.Strategy = infrav1.CreateBeforeDelete
		plansHold([]string{"replace", "create"}, nothing)
	})

	It("is followed by describe, which shows Azure's error", func() {
		watch, err := gexec.Start(box.Command(ctx, "capaks", "describe", c.Name, "-n", c.Namespace, "--watch"), GinkgoWriter, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(func() { watch.Kill() })
		Eventually(watch).Should(gbytes.Say(`(?s)resource group %s +Ready +\d.*AKS cluster %[1]s +Ready.*└─ agent pool system +Ready`, c.Name))

		inject(azuresim.Refuse(http.MethodPut, c.System.ID(), http.StatusConflict, "QuotaExceeded", "No cores are left."))
		c.System.Scale(2)
		Eventually(watch).Should(gbytes.Say(`agent pool system +Failed +\S+ +QuotaExceeded: No cores are left`))
		Eventually(func() string { return capaks("describe", c.Name, "-n", c.Namespace) }).Should(ContainSubstring("QuotaExceeded"))

		c.Delete()
		Eventually(watch).Should(gexec.Exit(0))
		Expect(watch).To(gbytes.Say("is gone"))
	})
})

var _ = Describe("capaks plan of a topology", func() {
	It("names what edits to the Cluster and to its class write", func() {
		c := newCluster()
		create(c.Secret, c.Identity)
		class := c.Generate("testdata/plain-class.yaml")
		cluster := fmt.Sprintf(topologyCluster, c.Name, initialVersion)
		apply := func(manifests string) {
			kubectlWith(manifests, "apply", "--validate=false", "--namespace", c.Namespace)
		}
		Expect(planOf(class+"\n---\n"+cluster, "-n", c.Namespace).Changes).To(And(HaveLen(6), HaveEach(HaveField("Action", "create"))))
		apply(class + "\n---\n" + cluster)
		c.Follow(1)
		c.AwaitReady()
		c.AwaitQuiet()
		Expect(planOf(cluster, "-n", c.Namespace).ExitCode).To(BeZero())

		By("editing the class, in a file that leaves the Cluster out")
		class = strings.Replace(class, "mode: System", "mode: System\n      nodeLabels: {edited: class}", 1)
		p := planOf(class, "-n", c.Namespace)
		Expect(p.Actions()).To(Equal(map[string]string{strings.ToLower(c.System.ID()): "update"}))
		expectPlanToHold(c, p, func() {
			apply(class)
			c.AwaitTemplateEdit(c.System.Managed, HaveField("Spec.NodeLabels", HaveKey("edited")))
		})

		By("editing the Cluster, in a file that leaves the class out")
		c.AwaitAvailable() // Cluster API refuses a new version until it has connected to the cluster.
		cluster = strings.Replace(cluster, initialVersion, nextVersion, 1)
		p = planOf(cluster, "-n", c.Namespace)
		Expect(p.Actions()).To(Equal(map[string]string{strings.ToLower(c.ID()): "update", strings.ToLower(c.System.ID()): "roll"}))
		expectPlanToHold(c, p, func() { apply(cluster) })

		By("lowering the version, which Cluster API refuses")
		p = planOf(strings.Replace(cluster, nextVersion, initialVersion, 1), "-n", c.Namespace)
		Expect(p.Actions()).To(Equal(map[string]string{strings.ToLower(c.ID()): "refuse"}))
		stored := live(c.Cluster)
		Expect(tryEdit(stored, func() { stored.Spec.Topology.Version = initialVersion })).To(MatchError(ContainSubstring("cannot be decreased")))

		By("planning the Cluster as it is, while Cluster API has yet to see that its template has lost a field")
		edit(stored, func() { stored.Spec.Topology.Version, stored.Spec.Paused = nextVersion, new(true) })
		awaitCondition(c.Cluster, clusterv1.ClusterTopologyReconciledCondition, explain(clusterv1.ClusterTopologyReconcilePausedReason))
		apply(strings.Replace(class, "\n      nodeLabels: {edited: class}", "", 1))
		p = planOf(cluster, "-n", c.Namespace)
		Expect(p.Actions()).To(Equal(map[string]string{strings.ToLower(c.System.ID()): "update"}))
		expectPlanToHold(c, p, func() { edit(stored, func() { stored.Spec.Paused = nil }) })
	})
})

const topologyCluster = `apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: %s
spec:
  clusterNetwork:
    services: {cidrBlocks: [192.168.0.0/16]}
  topology:
    classRef: {name: plain}
    version: %s
    workers:
      machinePools:
      - {class: system, name: system, replicas: 1}
`
