package aso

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

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func answer(t *testing.T, text string) *arm.Resource {
	encoded, err := yaml.YAMLToJSON([]byte(text))
	assert.NilError(t, err)
	live := &arm.Resource{JSON: encoded}
	assert.NilError(t, json.Unmarshal(encoded, live))
	return live
}

func declaredCluster(t *testing.T, spec string, unset ...string) resource.Resource {
	cluster := &containerservice.ManagedCluster{}
	assert.NilError(t, yaml.UnmarshalStrict([]byte(spec), &cluster.Spec))
	return resource.Resource{Object: cluster, Unset: unset}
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
			found, err := obstacles(declaredCluster(t, c.declared, c.unset...), answer(t, "properties: "+c.live), c.origin)
			assert.NilError(t, err)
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
		live := &arm.Resource{JSON: []byte(exchange.Response.Body)}
		if json.Unmarshal(live.JSON, live) != nil || kindOfType(live.Type) == nil {
			continue
		}
		kind := kindOfType(live.Type)
		found, err := obstacles(resource.Resource{Object: resource.Blank(kind.object)}, live, Adopted)
		assert.NilError(t, err)
		assert.Equal(t, len(found), 0, "%v", found)
		checked[kind.noun] = true
	}
	assert.Assert(t, checked["AKS cluster"] && checked["agent pool"], "%v", checked)
}

func TestManifestOverBaseline(t *testing.T) {
	r := declaredCluster(t, `{
		addonProfiles: {omsagent: {enabled: true, config: {workspace: new}}},
		networkProfile: {loadBalancerProfile: {outboundIPs: {publicIPs: [{reference: {armId: /ip}}]}}},
		apiServerAccessProfile: {authorizedIPRanges: [10.0.0.0/8]},
		tags: {team: shop}}`)
	r.Emptied = []string{"/apiServerAccessProfile/authorizedIPRanges"}
	baseline, err := Baseline(r.Object, answer(t, `
tags: {Team: old, theirs: kept, `+resource.OwnerTag+`: other/cluster}
properties:
  kubernetesVersion: 1.33.2
  nodeResourceGroup: MC_a
  servicePrincipalProfile: {clientId: msi}
  identityProfile: {kubeletidentity: {resourceId: /subscriptions/s/resourcegroups/mc_a/providers/x/y/z, clientId: c}}
  diskEncryptionSetID: /set
  addonProfiles: {omsAgent: {enabled: true, config: {Workspace: old, useAADAuth: "true"}}}
  networkProfile: {loadBalancerProfile: {managedOutboundIPs: {count: 1}, effectiveOutboundIPs: [{id: /old}]}}`))
	assert.NilError(t, err)

	kept := resource.Settings{
		"/tags/theirs": "kept", "/nodeResourceGroup": "MC_a", "/diskEncryptionSetReference/armId": "/set",
		"/addonProfiles/omsagent/config/useAADAuth": "true",
	}
	sent, remembered := layer(r, record{Origin: Adopted, Baseline: baseline})
	assert.DeepEqual(t, sent, kept.With(r.Declared()))

	r.Object = &containerservice.ManagedCluster{}
	sent, remembered = layer(r, remembered)
	emptied := resource.Settings{"/apiServerAccessProfile/authorizedIPRanges": []any{}}
	assert.DeepEqual(t, sent, kept.With(emptied))
	assert.DeepEqual(t, remembered.Removed, emptied)
}

func TestAnAdoptedResourceCanBeLostAgain(t *testing.T) {
	p := &pass{owner: Owner{Object: &containerservice.ManagedCluster{}, Cluster: "ours"}}
	r, theirs := declaredCluster(t, "{}"), answer(t, "tags: {"+resource.OwnerTag+": team/theirs}")
	assert.Assert(t, !p.lostToAnother(r, record{Origin: Adopted}, answer(t, "{}")))
	assert.Assert(t, !p.lostToAnother(r, record{Origin: Adopted, TakenFrom: "team/theirs"}, theirs))
	assert.Assert(t, p.lostToAnother(r, record{Origin: Adopted}, theirs))
}
