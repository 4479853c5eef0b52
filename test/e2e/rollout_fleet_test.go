package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/manual"
)

// fleetSoak is that of each stage but the last.
const fleetSoak = 3 * time.Second

// stageSize is how many clusters a stage has, and how many of them may change at once.
type stageSize struct{ clusters, maxConcurrent int }

// fleet is clusters of the class "plain" under the manual's rollout, whose stages are dev, staging and prod. prod needs approval.
type fleet struct {
	Rollout *infrav1.AzureRollout
	// Stages has the clusters of each in the order of their names.
	Stages             [][]*fixture
	Dev, Staging, Prod []*fixture
}

// readRolloutsPage decodes the YAML under a heading of docs/rollouts.md.
func readRolloutsPage(heading string, into any) {
	GinkgoHelper()
	page, err := manual.Read("../..", "docs/rollouts.md")
	Expect(err).NotTo(HaveOccurred())
	var block manual.Block
	Expect(page.Blocks).To(ContainElement(And(HaveField("Heading", heading), HaveField("Language", "yaml")), &block))
	Expect(yaml.UnmarshalStrict([]byte(block.Text), into)).To(Succeed())
}

// newFleet applies the rollout and then its clusters, and waits until they are Available.
func newFleet(namespace string, dev, staging, prod stageSize) *fleet {
	GinkgoHelper()
	f := &fleet{Rollout: &infrav1.AzureRollout{}}
	readRolloutsPage("Roll a change out in stages", f.Rollout)
	f.Rollout.Namespace = namespace
	for i, size := range []stageSize{dev, staging, prod} {
		stage := &f.Rollout.Spec.Stages[i]
		if stage.MaxConcurrent = new(intstr.FromInt(size.maxConcurrent)); stage.Soak != nil {
			stage.Soak = duration(fleetSoak)
		}
		var clusters []*fixture
		for n := range size.clusters {
			c := newClusterNamed(namespace, fmt.Sprintf("%s-%s%d", namespace, stage.Name, n))
			c.Cluster.Labels = stage.Selector.MatchLabels
			c.Cluster.Spec = clusterv1.ClusterSpec{ClusterNetwork: c.Cluster.Spec.ClusterNetwork, Topology: clusterv1.Topology{
				ClassRef: clusterv1.ClusterClassRef{Name: "plain"}, Version: initialVersion,
				Workers: clusterv1.WorkersTopology{MachinePools: []clusterv1.MachinePoolTopology{{Class: "system", Name: "system", Replicas: new(int32(1))}}},
			}}
			clusters = append(clusters, c)
		}
		f.Stages = append(f.Stages, clusters)
	}
	f.Dev, f.Staging, f.Prod = f.Stages[0], f.Stages[1], f.Stages[2]
	first := f.Dev[0]
	create(first.Secret, first.Identity, f.Rollout)
	kubectlWith(first.Generate("testdata/plain-class.yaml"), "create", "--namespace="+namespace)
	for _, c := range f.Clusters() {
		create(c.Cluster)
	}
	for _, c := range f.Clusters() {
		c.Follow(1)
		c.AwaitAvailable()
	}
	awaitCondition(f.Rollout, infrav1.ClustersSelectedCondition, beTrue())
	return f
}

// Clusters returns those of all stages, in order.
func (f *fleet) Clusters() []*fixture { return slices.Concat(f.Stages...) }

// Approve approves the changes of prod, once the rollout knows those of each of its clusters.
func (f *fleet) Approve() {
	GinkgoHelper()
	for _, c := range f.Prod {
		f.AwaitCluster(c, "Unapproved", Not(BeEmpty()))
	}
	capaks("rollout", "approve", f.Rollout.Name, "--stage=prod", "--namespace="+f.Rollout.Namespace)
}

// AwaitCluster waits until a field of what the rollout reports of a cluster has a value, or matches.
func (f *fleet) AwaitCluster(c *fixture, field string, want any) {
	GinkgoHelper()
	Eventually(func() infrav1.RolloutCluster { return live(f.Rollout).StatusOf(c.Name) }).Should(HaveField(field, want))
}

// commit is one change to all clusters of a fleet.
type commit struct {
	*fleet
	at time.Time
	// makes tells the writes that make the change from others, such as those that scale.
	makes func(azuresim.Request) bool
	// awaitMade waits until Azure has a cluster as changed.
	awaitMade func(*fixture)
}

// Begin makes a commit, and keeps dev from finishing until the later stages have it. Their clusters then go in the order of their
// names, and not in that in which the commit has reached them.
func (f *fleet) Begin(apply func() *commit) *commit {
	GinkgoHelper()
	finish := inject(azuresim.Hold(http.MethodPut, f.Dev[0].ID()+"/agentPools/*"))
	defer finish()
	m := apply()
	for _, c := range slices.Concat(f.Staging, f.Prod) {
		f.AwaitCluster(c, "Changes", Not(BeEmpty()))
	}
	return m
}

// Upgrade raises each topology's version, from the last stage to the first.
func (f *fleet) Upgrade() *commit {
	GinkgoHelper()
	m := &commit{
		fleet: f, at: time.Now(), awaitMade: func(c *fixture) { c.AwaitVersion(nextVersion) },
		makes: func(r azuresim.Request) bool {
			return r.Body.Text("properties.kubernetesVersion") == bare(nextVersion) || r.Body.Text("properties.orchestratorVersion") == bare(nextVersion)
		},
	}
	for _, c := range slices.Backward(f.Clusters()) {
		c.SetVersion(nextVersion)
	}
	return m
}

// Resize gives all pools another VM size, with one edit of the class.
func (f *fleet) Resize() *commit {
	GinkgoHelper()
	m := &commit{
		fleet: f, at: time.Now(),
		// A pool that has been moved since its replacement has no condition Replacing to wait for.
		awaitMade: func(c *fixture) {
			Eventually(c.System.AgentPools).Should(ConsistOf(haveSize(largerSize)))
			awaitReady(c.System.Managed)
		},
		makes: func(r azuresim.Request) bool {
			return r.Method == http.MethodDelete || r.Body.Text("properties.vmSize") == largerSize
		},
	}
	template := &infrav1.AzureManagedMachinePoolTemplate{ObjectMeta: metav1.ObjectMeta{Namespace: f.Rollout.Namespace, Name: "larger"}}
	template.Spec.Template.Spec = infrav1.AzureManagedMachinePoolSpec{
		Mode: infrav1.PoolModeSystem, SKU: largerSize, Replacement: infrav1.PoolReplacement{Strategy: infrav1.CreateBeforeDelete},
	}
	create(template)
	class := live(&clusterv1.ClusterClass{ObjectMeta: metav1.ObjectMeta{Namespace: f.Rollout.Namespace, Name: "plain"}})
	edit(class, func() { class.Spec.Workers.MachinePools[0].Infrastructure.TemplateRef.Name = template.Name })
	return m
}

// Writes returns those that Azure has had for a cluster's change, refused ones included.
func (m *commit) Writes(c *fixture) requestLog {
	GinkgoHelper()
	return c.Requests().Since(m.at).Writes().Where(m.makes)
}

// ExpectWaiting checks that none of some clusters has begun, although the manager keeps coming back to the first.
func (m *commit) ExpectWaiting(clusters []*fixture) {
	GinkgoHelper()
	clusters[0].AwaitPolls(2)
	for _, c := range clusters {
		Expect(m.Writes(c)).To(BeEmpty(), c.Name)
	}
}

// ExpectMadeInTurn waits for every cluster, and then judges by Azure's log alone, where a cluster's change lasts from its first
// write to its last. Each stage must follow the soak of the one before, and keep to its maxConcurrent.
func (m *commit) ExpectMadeInTurn() {
	GinkgoHelper()
	for _, c := range m.Clusters() {
		m.awaitMade(c)
	}
	due := m.at
	for i, clusters := range m.Stages {
		var changes []requestLog
		for _, c := range clusters {
			Expect(m.Writes(c)).NotTo(BeEmpty(), c.Name)
			changes = append(changes, m.Writes(c))
		}
		end := due
		for _, writes := range changes {
			begin := writes[0].Time
			Expect(begin).To(BeTemporally(">=", due), "a change has begun before its stage was due:%s", writes.GomegaString())
			underWay := slices.DeleteFunc(slices.Clone(changes), func(other requestLog) bool { return other[0].Time.After(begin) || other.Last().Time.Before(begin) })
			Expect(len(underWay)).To(BeNumerically("<=", m.Rollout.Spec.Stages[i].MaxConcurrent.IntValue()), "changes at once, with this one:%s", writes.GomegaString())
			if writes.Last().Time.After(end) {
				end = writes.Last().Time
			}
		}
		due = end.Add(fleetSoak)
	}
}
