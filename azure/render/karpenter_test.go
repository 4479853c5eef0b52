package render_test

import (
	"path"
	"slices"
	"testing"

	authorization "github.com/Azure/azure-service-operator/v2/api/authorization/v20220401"
	"gotest.tools/v3/assert"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func TestKarpenterRoles(t *testing.T) {
	const (
		groups     = "/subscriptions/11111111-1111-1111-1111-111111111111/resourcegroups/"
		identities = "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/"
		vms        = "9980e02c"
		network    = "4d97b98b"
		operator   = "f1a07417"
	)
	onNodeGroup := []string{"nodes " + vms, "nodes " + network, "nodes " + operator}
	selfHosted := func(spec *infrav1.AzureManagedControlPlaneSpec) { spec.Karpenter = &infrav1.Karpenter{} }
	for name, c := range map[string]struct {
		declare         func(*infrav1.AzureManagedControlPlaneSpec)
		subnet, kubelet string
		principal       string
		want            []string
	}{
		"all in the node group": {
			declare: selfHosted, kubelet: groups + "NODES" + identities + "agentpool", principal: "karpenter", want: onNodeGroup,
		},
		"own network and kubelet identities": {
			declare: func(spec *infrav1.AzureManagedControlPlaneSpec) {
				spec.Karpenter, spec.KubeletUserAssignedIdentity = &infrav1.Karpenter{}, groups+"nodes2"+identities+"next"
			},
			subnet: groups + "hub/providers/Microsoft.Network/virtualNetworks/vnet/subnets/a", kubelet: groups + "nodes2" + identities + "last",
			principal: "karpenter", want: slices.Concat(onNodeGroup, []string{"vnet " + network, "next " + operator, "last " + operator}),
		},
		"grants switched off": {
			declare: func(spec *infrav1.AzureManagedControlPlaneSpec) {
				spec.Karpenter, spec.RoleAssignments = &infrav1.Karpenter{}, infrav1.RoleAssignmentsManual
			},
			principal: "karpenter",
		},
		"AKS's Karpenter acts as the cluster": {
			declare: func(spec *infrav1.AzureManagedControlPlaneSpec) {
				spec.NodeProvisioningProfile = &infrav1.NodeProvisioningProfile{Mode: infrav1.NodeProvisioningAuto}
			},
			principal: "cluster", want: []string{"shop " + network},
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := manifestsOf(t, documents(t, "basic.yaml"))
			m.ControlPlane.Spec.SubscriptionID = render.SubscriptionOf(groups)
			c.declare(&m.ControlPlane.Spec)
			resources, err := render.ControlPlane(m, render.LiveCluster{PrincipalID: "cluster", Karpenter: render.LiveKarpenter{
				PrincipalID: "karpenter", NodeResourceGroup: "nodes", NodeSubnetID: c.subnet, KubeletIdentityID: c.kubelet,
			}})
			assert.NilError(t, err)
			var granted []string
			for _, r := range resources {
				if role, ok := r.Object.(*authorization.RoleAssignment); ok && *role.Spec.PrincipalId == c.principal {
					assert.Equal(t, render.IsKarpenterRole(role), c.principal == "karpenter")
					granted = append(granted, path.Base(role.Spec.Owner.ARMID)+" "+path.Base(role.Spec.RoleDefinitionReference.ARMID)[:8])
				}
			}
			assert.DeepEqual(t, granted, c.want)
		})
	}
}
