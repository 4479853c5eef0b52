package describe

import (
	"testing"
	"time"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func TestResourcesNestUnderTheirParents(t *testing.T) {
	const group = "/subscriptions/s/resourceGroups/prod"
	const vnets = group + "/providers/Microsoft.Network/virtualNetworks/"
	now := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	held := func(id, origin string, ready conditions.Condition) resource.Object {
		ready.Type = conditions.ConditionTypeReady
		object := &network.VirtualNetwork{ObjectMeta: metav1.ObjectMeta{
			CreationTimestamp: metav1.NewTime(now.Add(-5 * time.Minute)),
			Annotations: map[string]string{
				"aks.infrastructure.cluster.x-k8s.io/id": id, "aks.infrastructure.cluster.x-k8s.io/record": `{"origin":"` + origin + `"}`,
			},
		}}
		object.SetConditions(conditions.Conditions{ready})
		return object
	}
	succeeded := conditions.Condition{Reason: conditions.ReasonSucceeded}
	root := &Node{Name: "AzureCluster prod", State: "AzureError", Created: now.Add(-3 * time.Hour)}
	root.addResources([]resource.Object{
		held(vnets+"hub/subnets/nodes", "created", conditions.Condition{Severity: conditions.ConditionSeverityWarning, Reason: "NetcfgInvalidSubnet", Message: "Not valid\nin hub."}),
		held(vnets+"hub-2", "created", conditions.Condition{Reason: "Reconciling"}),
		held(vnets+"hub", "", succeeded),
		held(group, "created", succeeded),
	})
	NewWithT(t).Expect("\n" + root.Table(now)).To(Equal(`
NAME                                  STATE       AGE  MESSAGE
AzureCluster prod                     AzureError  3h
└─ resource group prod                Ready       5m
   ├─ virtual network hub (not ours)  Ready       5m
   │  └─ subnet nodes                 Failed      5m   NetcfgInvalidSubnet: Not valid in hub.
   └─ virtual network hub-2           Creating    5m
`))
}
