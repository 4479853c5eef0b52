package render

import (
	"cmp"
	"fmt"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// mismatches lists the contradictions with a live cluster that a comparison of its settings would not show.
func (m Manifests) mismatches(live LiveCluster) []string {
	spec := m.ControlPlane.Spec
	var found []string
	if spec.ServicePrincipalProfile != nil && live.PrincipalID != "" {
		found = append(found, "the manifest has a service principal, and AKS cannot move back to one from a managed identity")
	}
	declared, actual := VnetOfSubnet(m.nodeSubnetID()), VnetOfSubnet(live.NodeSubnetID)
	if spec.Management.Mode == infrav1.ModeAdopt && declared != "" && !strings.EqualFold(declared, actual) {
		found = append(found, fmt.Sprintf("the virtual network is %s in the manifest and %s in Azure", declared, cmp.Or(actual, "AKS's own")))
	}
	return found
}
