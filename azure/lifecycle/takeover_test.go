package lifecycle

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"gotest.tools/v3/assert"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const clusterID = "/subscriptions/s/resourceGroups/g/providers/Microsoft.ContainerService/managedClusters/shop"

// liveCluster reads Azure's answer about a cluster, in YAML.
func liveCluster(t *testing.T, text string) *kinds.Live {
	body, err := yaml.YAMLToJSON([]byte(text))
	assert.NilError(t, err)
	live, err := kinds.Parse(clusterID, kinds.Cluster.Object, body, nil)
	assert.NilError(t, err)
	return live
}

func declaredCluster(t *testing.T, spec string, unset ...string) resource.Resource {
	cluster := &containerservice.ManagedCluster{}
	assert.NilError(t, yaml.UnmarshalStrict([]byte(spec), &cluster.Spec))
	return resource.Resource{ID: clusterID, Object: cluster, Unset: unset}
}

func TestObstacles(t *testing.T) {
	for name, c := range map[string]struct {
		live, declared string
		unset          []string
		origin         Origin
		want           string
	}{
		"another spelling":      {live: `{nodeResourceGroup: mc_a}`, declared: `{nodeResourceGroup: MC_A}`},
		"an immutable setting":  {live: `{dnsPrefix: a}`, declared: `{dnsPrefix: b}`, want: `dnsPrefix is "b" in the manifest and "a" in Azure`},
		"the same in recovery":  {live: `{dnsPrefix: a}`, declared: `{dnsPrefix: b}`, origin: Recovered, want: "dnsPrefix"},
		"an implied value":      {live: `{}`, declared: `{apiServerAccessProfile: {enablePrivateCluster: true}}`, want: "enablePrivateCluster is true"},
		"the same, spelled out": {live: `{}`, declared: `{apiServerAccessProfile: {enablePrivateCluster: false}}`},
		"a switch turned on":    {live: `{oidcIssuerProfile: {enabled: false}}`, declared: `{oidcIssuerProfile: {enabled: true}}`},
		"a switch turned back":  {live: `{oidcIssuerProfile: {enabled: true}}`, declared: `{oidcIssuerProfile: {enabled: false}}`, want: "oidcIssuerProfile.enabled"},
		"a migration":           {live: `{networkProfile: {networkPlugin: azure}}`, declared: `{networkProfile: {networkPluginMode: overlay}}`, want: "networkPluginMode"},
		"a managed identity":    {live: `{servicePrincipalProfile: {clientId: msi}, windowsProfile: {adminUsername: azureuser}}`, declared: `{}`},
		"an unreadable secret":  {live: `{servicePrincipalProfile: {clientId: app}}`, declared: `{}`, want: "servicePrincipalProfile.secret cannot be read"},
		"the secret given":      {live: `{servicePrincipalProfile: {clientId: app}}`, declared: `{servicePrincipalProfile: {clientId: app, secret: {name: a, key: b}}}`},
		"the secret displaced":  {live: `{servicePrincipalProfile: {clientId: app}}`, declared: `{}`, unset: []string{"/servicePrincipalProfile"}},
		"a newer field":         {live: `{networkProfile: {novel: {mode: Fast}}}`, declared: `{}`, want: "networkProfile.novel.mode is not in API version"},
		"a newer field, off":    {live: `{novel: {enabled: false, mode: Disabled}}`, declared: `{}`},
		"a newer field, waived": {live: `{novel: {mode: Fast}}`, declared: `{}`, unset: []string{"/novel"}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.origin == Foreign {
				c.origin = Adopted
			}
			found := Obstacles(declaredCluster(t, c.declared, c.unset...), liveCluster(t, "properties: "+c.live), c.origin)
			if c.want == "" {
				assert.Equal(t, len(found), 0, "%v", found)
				return
			}
			assert.Equal(t, len(found), 1, "%v", found)
			assert.Assert(t, strings.Contains(found[0], c.want), found[0])
		})
	}
}

// TestRecordedClustersCanBeAdopted holds the takeover to what the real Azure answered in ASO's own tests.
func TestRecordedClustersCanBeAdopted(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/Azure/azure-service-operator/v2").Output()
	assert.NilError(t, err)
	content, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "internal/controllers/recordings/Test_AKS_ManagedCluster_20260501_CRUD.yaml"))
	assert.NilError(t, err)
	var recording struct {
		Interactions []struct{ Response struct{ Body string } }
	}
	assert.NilError(t, yaml.Unmarshal(content, &recording))
	checked := map[string]bool{}
	for _, exchange := range recording.Interactions {
		var head kinds.Live
		if json.Unmarshal([]byte(exchange.Response.Body), &head) != nil || kinds.OfType(head.Type) == nil {
			continue
		}
		kind := kinds.OfType(head.Type)
		live, err := kinds.Parse(head.ID, kind.Object, []byte(exchange.Response.Body), nil)
		assert.NilError(t, err)
		found := Obstacles(resource.Resource{Object: kind.Object}, live, Adopted)
		assert.Equal(t, len(found), 0, "%v", found)
		checked[kind.Noun] = true
	}
	assert.Assert(t, checked["AKS cluster"] && checked["agent pool"], "%v", checked)
}
