package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// No Cluster is applied here, so nothing reaches Azure.
var _ = Describe("Admission names the field and the remedy", func() {
	var (
		c            *fixture
		controlPlane *infrav1.AzureManagedControlPlaneSpec
		system       *infrav1.AzureManagedMachinePoolSpec
	)
	BeforeEach(func() {
		c = newCluster()
		controlPlane, system = &c.ControlPlane.Spec, &c.System.Managed.Spec
	})

	DescribeTable("for a new control plane", func(spoil func(), phrases ...string) {
		Expect(tryCreate(c.ControlPlane)).To(Succeed())
		spoil()
		Expect(tryCreate(c.ControlPlane)).To(beRefused(phrases...))
	},
		Entry("with a version that is none", func() { controlPlane.Version = "latest" }, "spec.version", "v1."),
		Entry("with a subnet outside its network", func() {
			controlPlane.VirtualNetwork = &infrav1.ManagedVirtualNetwork{CIDRBlock: "10.0.0.0/16", Subnet: &infrav1.ManagedSubnet{CIDRBlock: "10.1.0.0/24"}}
		}, "spec.virtualNetwork.subnet.cidrBlock", "10.0.0.0/16"),
	)

	DescribeTable("for a new pool", func(spoil func(), phrases ...string) {
		Expect(tryCreate(c.System.Managed)).To(Succeed())
		spoil()
		Expect(tryCreate(c.System.Managed)).To(beRefused(phrases...))
	},
		Entry("with a name that AKS would refuse", func() { system.Name = "My-Long-Pool-Name" }, "spec.name", "12"),
		Entry("with a reserved label", func() { system.NodeLabels = map[string]string{"kubernetes.azure.com/mode": "x"} }, "spec.nodeLabels", "kubernetes.azure.com"),
	)
})
