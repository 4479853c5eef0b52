package resource_test

import (
	"strings"
	"testing"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"gotest.tools/v3/assert"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func pool(spec containerservice.ManagedClustersAgentPool_Spec) *containerservice.ManagedClustersAgentPool {
	return &containerservice.ManagedClustersAgentPool{Spec: spec}
}

func TestSettingsSurviveFlattening(t *testing.T) {
	original := pool(containerservice.ManagedClustersAgentPool_Spec{
		Count:           new(0),
		EnableFIPS:      new(false),
		SpotMaxPrice:    new(0.00125),
		NodeLabels:      map[string]string{"example.com/tier": "web", "~1": "", "": "empty key"},
		NodeTaints:      []string{"a=b:NoSchedule"},
		UpgradeSettings: &containerservice.AgentPoolUpgradeSettings{},
	})
	restored, err := resource.SettingsOf(original).Into(original)
	assert.NilError(t, err)
	assert.DeepEqual(t, restored, original)
}

func TestLayersCombineSettingBySetting(t *testing.T) {
	r := resource.Resource{
		Defaults: pool(containerservice.ManagedClustersAgentPool_Spec{
			MaxPods: new(30), MinCount: new(1), Tags: map[string]string{"kept": "default", "replaced": "default"},
			UpgradeSettings: &containerservice.AgentPoolUpgradeSettings{MaxSurge: new("10%")},
		}),
		Object: pool(containerservice.ManagedClustersAgentPool_Spec{
			MaxPods: new(50), Tags: map[string]string{"replaced": "declared"},
			UpgradeSettings: &containerservice.AgentPoolUpgradeSettings{},
		}),
		AtCreation: pool(containerservice.ManagedClustersAgentPool_Spec{Count: new(3)}),
		Unset:      []string{"/minCount"},
	}
	created, err := r.FirstCreation()
	assert.NilError(t, err)
	assert.DeepEqual(t, created, pool(containerservice.ManagedClustersAgentPool_Spec{
		MaxPods: new(50), Count: new(3), Tags: map[string]string{"kept": "default", "replaced": "declared"},
		UpgradeSettings: &containerservice.AgentPoolUpgradeSettings{MaxSurge: new("10%")},
	}))
	_, hasCount := r.Layers(false)["/count"]
	assert.Assert(t, !hasCount)
}

func TestLookupMatchesOneKeyForAStar(t *testing.T) {
	off := resource.Settings{"/addonProfiles/*/enabled": false}
	_, found := off.Lookup("/addonProfiles/omsagent/enabled")
	assert.Assert(t, found)
	_, found = off.Lookup("/addonProfiles/omsagent/config/enabled")
	assert.Assert(t, !found)
}

func TestWithoutStopsAtKeyBoundaries(t *testing.T) {
	rest := resource.Settings{"/sku/tier": 1, "/sku": 1, "/skuName": 1}.Without("/sku")
	assert.DeepEqual(t, rest.Paths(), []string{"/skuName"})
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	long := strings.Repeat("a", 52)
	for _, text := range []string{"", "---", "Hub_VNet.1", "hub-vnet-1", "网络", long + "-b", long + "-c"} {
		name := resource.Name(text, text)
		assert.Assert(t, len(validation.IsDNS1123Label(name)) == 0, "%q gives %q", text, name)
		assert.Assert(t, !seen[name], "%q gives %q again", text, name)
		seen[name] = true
	}
}

func TestObjectNamesIgnoreTheCaseOfIDs(t *testing.T) {
	const id = "/subscriptions/s/resourceGroups/Shop"
	assert.Equal(t, resource.ObjectName("Kind", "a", id), resource.ObjectName("Kind", "a", strings.ToLower(id)))
	assert.Assert(t, resource.ObjectName("Kind", "a", id) != resource.ObjectName("Kind", "b", id))
}
