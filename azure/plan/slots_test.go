package plan

import (
	"testing"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	"gotest.tools/v3/assert"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// setOf tracks and declares resources of our own making, by ID.
func setOf(tracked, declared map[string]resource.Object) *set {
	o := &owner{Update: &Update{After: &infrav1.AzureCluster{}}, pass: &pass{}, tracked: map[string]*lifecycle.Tracked{}}
	for id, object := range tracked {
		_, isCluster := object.(*containerservice.ManagedCluster)
		o.tracked[id] = &lifecycle.Tracked{ID: id, Object: object, Spec: resource.SettingsOf(object), Record: lifecycle.Record{Origin: lifecycle.Created, Permanent: isCluster}}
	}
	var resources []resource.Resource
	for id, object := range declared {
		resources = append(resources, resource.Resource{ID: id, Object: object})
	}
	return o.newSet(resources)
}

func rulesAt(priorities ...int) map[string]resource.Object {
	rules := map[string]resource.Object{}
	for i, priority := range priorities {
		rules["/group/"+string(rune('a'+i))] = &network.NetworkSecurityGroupsSecurityRule{Spec: network.NetworkSecurityGroupsSecurityRule_Spec{
			Owner: &genruntime.KnownResourceReference{ARMID: "/group"}, Priority: &priority,
		}}
	}
	return rules
}

func TestRulesInACycleMakeRoomForEachOther(t *testing.T) {
	p := setOf(rulesAt(100, 101, 102), rulesAt(101, 102, 100))
	p.breakCycles()
	assert.Equal(t, *p.declared["/group/a"].Object.(*network.NetworkSecurityGroupsSecurityRule).Spec.Priority, 103)
	assert.Equal(t, p.inTheWay("/group/a", p.declared["/group/a"].Object), "")
	assert.Equal(t, p.inTheWay("/group/b", p.declared["/group/b"].Object), "/group/c")

	chain := setOf(rulesAt(100, 101), rulesAt(101, 102))
	chain.breakCycles()
	assert.Equal(t, chain.inTheWay("/group/a", chain.declared["/group/a"].Object), "/group/b")
}

func TestOneOfTwoRoutesThatSwapIsMadeAnew(t *testing.T) {
	to := func(prefix string) resource.Object {
		return &network.RouteTablesRoute{Spec: network.RouteTablesRoute_Spec{Owner: &genruntime.KnownResourceReference{ARMID: "/table"}, AddressPrefix: &prefix}}
	}
	p := setOf(map[string]resource.Object{"/table/a": to("10.0.0.0/8"), "/table/b": to("10.1.0.0/16")},
		map[string]resource.Object{"/table/a": to("10.1.0.0/16"), "/table/b": to("10.0.0.0/8")})
	p.breakCycles()
	assert.Assert(t, p.declared["/table/a"].Retired && !p.declared["/table/b"].Retired)
}

func TestATeardownTakesTheClusterFirst(t *testing.T) {
	down := setOf(map[string]resource.Object{
		"/cluster": &containerservice.ManagedCluster{}, "/subnet": &network.VirtualNetworksSubnet{},
		"/cluster/window": &containerservice.MaintenanceConfiguration{Spec: containerservice.MaintenanceConfiguration_Spec{
			Owner: &genruntime.KnownResourceReference{ARMID: "/cluster"},
		}},
	}, nil)
	assert.Assert(t, down.outlasts("/subnet", "/cluster") && !down.outlasts("/cluster", "/subnet"))
	assert.Assert(t, down.outlasts("/cluster", "/cluster/window") && !down.outlasts("/cluster/window", "/cluster"))
}
