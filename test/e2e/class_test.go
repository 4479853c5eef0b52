package e2e

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("A ClusterClass of the managed kinds", Label("ecosystem"), func() {
	It("makes two clusters in one namespace, each with names of its own, even if the System pool comes late", func() {
		namespace := newNamespace()
		first, late := newClusterIn(namespace), newClusterIn(namespace)
		clusters := []*fixture{first, late}
		create(first.Secret, first.Identity)
		kubectlWith(first.Generate("testdata/plain-class.yaml"), "create", "--namespace="+namespace)
		pools := []clusterv1.MachinePoolTopology{{Class: "system", Name: "main-0", Replicas: new(int32(1))}}
		for _, c := range clusters {
			c.Cluster.Spec = clusterv1.ClusterSpec{
				ClusterNetwork: c.Cluster.Spec.ClusterNetwork,
				Topology:       clusterv1.Topology{ClassRef: clusterv1.ClusterClassRef{Name: "plain"}, Version: initialVersion},
			}
			if c != late {
				c.Cluster.Spec.Topology.Workers.MachinePools = pools
			}
			create(c.Cluster)
		}

		By("adding a System pool after the topology controller's first pass")
		late.Follow(0)
		edit(late.Cluster, func() { late.Cluster.Spec.Topology.Workers.MachinePools = pools })

		for _, c := range clusters {
			c.Follow(1)
			c.AwaitReady()
			Expect(c.AKSName()).To(HavePrefix(c.Name))
			Expect(c.ID()).To(HavePrefix(azuresim.GroupID(c.Name) + "/"))
			awaitInAzure(c.ID()+"/agentPools/main0", haveAt("properties.vnetSubnetID", c.SubnetID()))
			Expect(c.Requests().Refused()).To(BeEmpty())
		}
	})

	It("is refused a template with a field that no patch should have to correct", func() {
		template := &infrav1.AzureManagedMachinePoolTemplate{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "refused"}}
		template.Spec.Template.Spec = infrav1.AzureManagedMachinePoolSpec{Mode: infrav1.PoolModeUser, Name: "Pool-1"}
		Expect(tryCreate(template)).To(beRefused("spec.template.spec.name", "lower-case"))
	})

	It("works as CAPZ wrote it, with CAPZ's topology, and settles", func() {
		reference := os.Getenv("CAPAKS_REFERENCE_DIR")
		if reference == "" {
			Skip("CAPAKS_REFERENCE_DIR does not name a folder that holds samples/capz/cluster-template-aks-clusterclass.yaml")
		}
		// The files name their namespace, and bring their own identity.
		c := newClusterIn(metav1.NamespaceDefault)
		for _, file := range []string{"cluster-template-aks-clusterclass.yaml", "cluster-template-aks-topology.yaml"} {
			kubectlWith(c.Generate(filepath.Join(reference, "samples", "capz", file), "CLUSTER_CLASS_NAME="+c.Name), "apply")
		}
		c.Follow(2)
		c.AwaitAvailable()
		awaitInAzure(c.Pool("pool0").ID(), haveAt("properties.mode", "System"))
		awaitInAzure(c.Pool("pool1").ID(), haveAt("properties.mode", "User"))
		c.ExpectTopologySettled()
		Expect(c.Requests().Refused()).To(BeEmpty())
	})
})
