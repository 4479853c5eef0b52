package e2e

import (
	"cmp"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

const largerVMSize = "Standard_D4s_v5"

// Flavor has clusterctl generate the cluster from the installed release, with variables as NAME=value.
func (c *fixture) Flavor(flavor string, variables ...string) string {
	GinkgoHelper()
	cmd := box.Command(ctx, "clusterctl", "generate", "cluster", c.Name, "--flavor="+flavor,
		"--target-namespace="+c.Namespace, "--kubernetes-version="+initialVersion)
	cmd.Env = slices.Concat(cmd.Env, []string{"CLUSTER_IDENTITY_NAME=" + c.Identity.Name}, variables)
	return outputOf(cmd)
}

// Follow makes the fixture describe the objects that manifests or a class have made for its Cluster,
// once there are so many pools.
func (c *fixture) Follow(pools int) {
	GinkgoHelper()
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: c.Namespace, Name: name} }
	*c.Cluster = *awaitObject(c.Cluster, HaveField("Spec.ControlPlaneRef.Name", Not(BeEmpty())))
	c.ControlPlane = awaitObject(&infrav1.AzureManagedControlPlane{ObjectMeta: named(c.Cluster.Spec.ControlPlaneRef.Name)})
	ref := c.Cluster.Spec.InfrastructureRef
	infrastructure, err := management.Scheme().New(infrav1.GroupVersion.WithKind(ref.Kind))
	Expect(err).NotTo(HaveOccurred())
	c.Infrastructure = infrastructure.(reporter)
	c.Infrastructure.SetNamespace(c.Namespace)
	c.Infrastructure.SetName(ref.Name)

	var list clusterv1.MachinePoolList
	Eventually(func() ([]clusterv1.MachinePool, error) {
		err := management.List(ctx, &list, client.InNamespace(c.Namespace), client.MatchingLabels{clusterv1.ClusterNameLabel: c.Name})
		return list.Items, err
	}).Should(HaveLen(pools))
	c.Pools, c.System = nil, nil
	for _, machinePool := range list.Items {
		managed := awaitObject(&infrav1.AzureManagedMachinePool{ObjectMeta: named(machinePool.Spec.Template.Spec.InfrastructureRef.Name)})
		managed.Spec.Name = cmp.Or(managed.Spec.Name, managed.Labels[clusterv1.ClusterTopologyMachinePoolNameLabel])
		p := &pool{cluster: c, MachinePool: &machinePool, Managed: managed}
		if c.Pools = append(c.Pools, p); managed.Spec.Mode == infrav1.PoolModeSystem {
			c.System = p
		}
	}
}

// Pool returns the pool with that spec.name, or that name in the topology.
func (c *fixture) Pool(name string) *pool {
	GinkgoHelper()
	var found *pool
	Expect(c.Pools).To(ContainElement(HaveField("Managed.Spec.Name", name), &found))
	return found
}

// SetVariable edits a variable of the Cluster's topology.
func (c *fixture) SetVariable(name string, value any) {
	GinkgoHelper()
	edit(c.Cluster, func() {
		topology := &c.Cluster.Spec.Topology
		topology.Variables = append(
			slices.DeleteFunc(topology.Variables, func(v clusterv1.ClusterVariable) bool { return v.Name == name }),
			variable(name, value))
	})
}

// AwaitTemplateEdit waits until a generated object has an edit of its template. Cluster API does not watch templates, and
// reads them from a cache. So the Cluster is touched until a pass has seen the edit, which might otherwise take ten minutes.
func (c *fixture) AwaitTemplateEdit(object client.Object, matcher types.GomegaMatcher) {
	GinkgoHelper()
	Eventually(func() client.Object {
		cluster := &clusterv1.Cluster{ObjectMeta: c.Meta("")}
		touch := asJSON(map[string]any{"metadata": metav1.ObjectMeta{Annotations: map[string]string{"example.com/touched": rand.String(6)}}})
		Expect(management.Patch(ctx, cluster, client.RawPatch(apitypes.MergePatchType, []byte(touch)))).To(Succeed())
		return live(object)
	}).Should(matcher, nameOf(object))
}

func variable(name string, value any) clusterv1.ClusterVariable {
	return clusterv1.ClusterVariable{Name: name, Value: apiextensionsv1.JSON{Raw: []byte(asJSON(value))}}
}

// NewVault makes a key vault that is someone else's, and returns its ID.
func (c *fixture) NewVault() string {
	GinkgoHelper()
	id := azuresim.ResourceID(c.NewGroup(), "Microsoft.KeyVault/vaults", "vault")
	putInAzure(id, azuresim.Object{"location": azuresim.Location})
	return id
}

// OwnNetworkID is the Azure ID of a network resource in the cluster's group, such as ("bastionHosts", name).
func (c *fixture) OwnNetworkID(resourceType, name string) string {
	return azuresim.ResourceID(c.Group(), "Microsoft.Network/"+resourceType, name)
}

// AwaitAvailable waits until Cluster API counts the Cluster as Available, and each pool as Running.
func (c *fixture) AwaitAvailable() {
	GinkgoHelper()
	c.AwaitReady()
	awaitCondition(c.Cluster, clusterv1.AvailableCondition, beTrue())
	for _, p := range c.Pools {
		awaitObject(p.MachinePool, beRunning())
	}
}

// ExpectTopologySettled provokes a pass of the topology controller, and checks that it changes nothing.
func (c *fixture) ExpectTopologySettled() {
	GinkgoHelper()
	generations := func() map[string]int64 {
		found := map[string]int64{}
		for _, object := range c.Objects()[1:] {
			found[nameOf(object)] = live(object).GetGeneration()
		}
		return found
	}
	c.AwaitQuiet()
	before, start := generations(), time.Now()
	// False and unset mean the same, but each change makes a new generation.
	edit(c.Cluster, func() { c.Cluster.Spec.Paused = new(false) })
	edit(c.Cluster, func() { c.Cluster.Spec.Paused = nil })
	awaitCondition(c.Cluster, clusterv1.ClusterTopologyReconciledCondition, beTrue())
	c.AwaitQuiet()
	Expect(generations()).To(Equal(before))
	Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
}
