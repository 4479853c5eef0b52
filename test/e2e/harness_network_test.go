package e2e

import (
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// UseNetwork gives the cluster an AzureCluster with that spec, in which ${NAME} stands for a variable. The control
// plane inherits its placement from it.
func (c *fixture) UseNetwork(spec string, variables map[string]string) *infrav1.AzureCluster {
	GinkgoHelper()
	network, controlPlane := &infrav1.AzureCluster{ObjectMeta: c.Meta("")}, &c.ControlPlane.Spec
	Expect(yaml.UnmarshalStrict([]byte(os.Expand(spec, func(name string) string { return variables[name] })), &network.Spec)).To(Succeed())
	network.Spec.IdentityRef, network.Spec.SubscriptionID, network.Spec.Location = controlPlane.IdentityRef, controlPlane.SubscriptionID, controlPlane.Location
	controlPlane.IdentityRef, controlPlane.SubscriptionID, controlPlane.Location, controlPlane.ResourceGroupName = nil, "", "", ""
	c.UseInfrastructure(network)
	return network
}

// NetworkID is the Azure ID of a network resource in the cluster's group, from a path such as natGateways/egress.
func (c *fixture) NetworkID(path string) string {
	return c.GroupID() + "/providers/Microsoft.Network/" + path
}

func listInAzure(path string) []azuresim.Object {
	GinkgoHelper()
	items, err := azure.List(ctx, path)
	Expect(err).NotTo(HaveOccurred())
	return items
}

// rolesOn returns the role assignments on a scope, and those around it.
func rolesOn(scope string) []azuresim.Object {
	GinkgoHelper()
	return listInAzure(scope + "/providers/Microsoft.Authorization/roleAssignments")
}

// contentsOf returns all that a resource group holds, less the etags, which every change of a child moves.
func contentsOf(group string) map[string]any {
	GinkgoHelper()
	var withoutEtags func(any) any
	withoutEtags = func(value any) any {
		switch value := value.(type) {
		case map[string]any:
			delete(value, "etag")
			for _, inner := range value {
				withoutEtags(inner)
			}
		case []any:
			for _, inner := range value {
				withoutEtags(inner)
			}
		}
		return value
	}
	contents := map[string]any{"roles": rolesOn(azuresim.GroupID(group))}
	for _, item := range listInAzure(azuresim.GroupID(group) + "/resources") {
		contents[item.ID()] = withoutEtags(map[string]any(inAzure(item.ID())))
	}
	return contents
}

// putPlain creates a resource that needs nothing but a location, and returns its ID.
func putPlain(group, armType, name string) string {
	GinkgoHelper()
	id := azuresim.ResourceID(group, armType, name)
	putInAzure(id, azuresim.Object{"location": azuresim.Location})
	return id
}
