package render_test

import (
	"fmt"
	"testing"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func TestOnlyTheAPIServerIsOpenUnlessDeclared(t *testing.T) {
	const apiServer = "6443 from *"
	subnet := func(role infrav1.SubnetRole, rules ...infrav1.SecurityRule) []infrav1.Subnet {
		return []infrav1.Subnet{{Name: "machines", Role: role, SecurityGroup: infrav1.SecurityGroup{Name: "machines", SecurityRules: rules}}}
	}
	office := func(ports string) infrav1.SecurityRule {
		return infrav1.SecurityRule{Name: "office", Protocol: "Tcp", Priority: 100, Source: "192.0.2.0/24", DestinationPorts: ports}
	}
	for name, c := range map[string]struct {
		controlPlaneKind string
		subnets          []infrav1.Subnet
		want             []string
	}{
		"no control plane":           {want: []string{apiServer}},
		"another control plane":      {"KubeadmControlPlane", subnet(infrav1.SubnetCluster), []string{apiServer}},
		"AKS, which has yet to come": {infrav1.AzureManagedControlPlaneKind, subnet(infrav1.SubnetAll), nil},
		"SSH is declared":            {"", subnet(infrav1.SubnetControlPlane, office("22")), []string{"22 from 192.0.2.0/24", apiServer}},
		"the API server is declared": {"", subnet(infrav1.SubnetControlPlane, office("6443")), []string{"6443 from 192.0.2.0/24"}},
	} {
		m := manifestsOf(t, documents(t, "network-alone.yaml"))
		m.Cluster.Spec.ControlPlaneRef.Kind, m.Network.Spec.NetworkSpec.Subnets = c.controlPlaneKind, c.subnets
		var open []string
		for _, r := range render.AzureCluster(m) {
			if rule, ok := r.Object.(*network.NetworkSecurityGroupsSecurityRule); ok {
				open = append(open, fmt.Sprintf("%s from %s", *rule.Spec.DestinationPortRange, *rule.Spec.SourceAddressPrefix))
			}
		}
		assert.Check(t, cmp.DeepEqual(open, c.want), name)
	}
}
