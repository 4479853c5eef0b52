package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// Two VM sizes besides azuresim.VMSize.
const (
	largerSize  = "Standard_D4s_v3"
	largestSize = "Standard_D8s_v3"
)

// Edit changes the pool's AzureManagedMachinePool.
func (p *pool) Edit(change func(*infrav1.AzureManagedMachinePoolSpec)) {
	GinkgoHelper()
	Expect(p.TryEdit(change)).To(Succeed())
}

// TryEdit is Edit, but returns a refusal.
func (p *pool) TryEdit(change func(*infrav1.AzureManagedMachinePoolSpec)) error {
	return tryEdit(p.Managed, func() { change(&p.Managed.Spec) })
}

// Resize edits the VM size, and with it the strategy.
func (p *pool) Resize(size string, strategy infrav1.ReplacementStrategy) {
	GinkgoHelper()
	p.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) { spec.SKU, spec.Replacement.Strategy = size, strategy })
}

// AgentPools returns those that stand for the pool in Azure, by their tag.
func (p *pool) AgentPools() []azuresim.Object {
	GinkgoHelper()
	all, err := azure.List(ctx, p.cluster.ID()+"/agentPools")
	Expect(err).NotTo(HaveOccurred())
	var own []azuresim.Object
	for _, agentPool := range all {
		if agentPool.StringMap("properties.tags")[resource.PoolTag] == p.Managed.Spec.Name {
			own = append(own, agentPool)
		}
	}
	return own
}

// AwaitReplaced waits until the pool is at rest with one agent pool, which matches. It returns that one.
func (p *pool) AwaitReplaced(matchers ...types.GomegaMatcher) azuresim.Object {
	GinkgoHelper()
	Eventually(p.AgentPools).Should(ConsistOf(And(matchers...)))
	awaitCondition(p.Managed, infrav1.ReplacingCondition, HaveField("Status", metav1.ConditionFalse))
	awaitReady(p.Managed)
	agentPools := p.AgentPools()
	Expect(agentPools).To(ConsistOf(And(matchers...)))
	return agentPools[0]
}

// AwaitReplacing waits until the pool says what its replacement waits for.
func (p *pool) AwaitReplacing(reason string, phrases ...string) {
	GinkgoHelper()
	awaitCondition(p.Managed, infrav1.ReplacingCondition, And(beTrue(), explain(reason, phrases...)))
}

// AwaitReplicas waits until the MachinePool asks for so many Nodes.
func (p *pool) AwaitReplicas(replicas int32) {
	GinkgoHelper()
	awaitObject(p.MachinePool, HaveField("Spec.Replicas", HaveValue(Equal(replicas))))
}

// AwaitNodes waits until Cluster API counts so many Nodes. A spec needs it before it grows a pool that has shrunk: until
// then Cluster API deletes an unlisted Node that has an old one's name, and simulated VMs reuse names and boot at once.
func (p *pool) AwaitNodes(count int32) {
	GinkgoHelper()
	awaitObject(p.MachinePool, HaveField("Spec.ProviderIDList", HaveLen(int(count))), HaveField("Status.NodeRefs", HaveLen(int(count))))
}

func haveSize(size string) types.GomegaMatcher { return haveAt("properties.vmSize", size) }

func autoscaling(least, most int) *infrav1.PoolScaling {
	return &infrav1.PoolScaling{MinSize: &least, MaxSize: &most}
}

func duration(d time.Duration) *metav1.Duration { return &metav1.Duration{Duration: d} }
