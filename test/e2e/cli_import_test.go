package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var _ = Describe("capaks import", func() {
	It("writes manifests that adopt a cluster, and change nothing in Azure but our tags and pool label", func() {
		type object = azuresim.Object
		c := newCluster()
		putGroup(c.Group())
		putVnet(c.VnetID(), "10.8.0.0/16")
		putSubnet(c.SubnetID(), "10.8.0.0/20")
		putInAzure(c.ID(), object{
			"location": azuresim.Location, "identity": object{"type": "SystemAssigned"},
			"sku": object{"name": "Base", "tier": "Standard"}, "tags": object{"team": "shop"},
			"properties": object{
				"dnsPrefix": "shop", "kubernetesVersion": bare(initialVersion),
				"aadProfile":                object{"managed": true, "adminGroupObjectIDs": []string{azuresim.AdminGroupID}},
				"oidcIssuerProfile":         object{"enabled": true},
				"autoScalerProfile":         object{"expander": "least-waste"},
				"addonProfiles":             object{"azurepolicy": object{"enabled": true}},
				"workloadAutoScalerProfile": object{"keda": object{"enabled": true}},
				"networkProfile": object{
					"networkPlugin": "azure", "networkPluginMode": "overlay", "podCidr": "192.168.0.0/16",
					"serviceCidr": "172.20.0.0/16", "dnsServiceIP": "172.20.0.10",
					"loadBalancerProfile": object{"managedOutboundIPs": object{"count": 2}},
				},
				"agentPoolProfiles": []object{
					{"name": "system", "mode": "System", "count": 1, "vmSize": azuresim.VMSize, "vnetSubnetID": c.SubnetID(), "securityProfile": object{"enableVTPM": true}},
					{
						"name": "spot", "mode": "User", "count": 2, "vmSize": azuresim.VMSize, "vnetSubnetID": c.SubnetID(),
						"scaleSetPriority": "Spot", "spotMaxPrice": 0.05, "enableAutoScaling": true, "minCount": 0, "maxCount": 5,
						"nodeLabels": object{"work": "batch"}, "nodeTaints": []string{"work=batch:NoSchedule"}, "tags": object{"cost": "low"},
					},
				},
			},
		})
		ids := []string{c.ID(), c.ID() + "/agentPools/spot", c.ID() + "/agentPools/system"}
		before := map[string]map[string]string{}
		for _, id := range ids {
			before[id] = settingsInAzure(id)
		}

		manifests := capaks("import", c.ID(), "--namespace", c.Namespace, "--identity", c.Identity.Name)
		Expect(manifests).To(containAll("mode: Adopt", "expander: least-waste", "keda:", "enableVTPM: true"))
		Expect(c.Requests().Writes()).To(BeEmpty())
		Expect(planOf(manifests).Changes).To(And(HaveLen(len(ids)), HaveEach(HaveField("Action", "adopt"))))

		start := time.Now()
		create(c.Secret, c.Identity)
		kubectlWith(manifests, "apply", "--validate=false")
		c.Follow(2)
		c.AwaitReady()
		c.AwaitQuiet()
		writes := c.Requests().Since(start).Writes()
		Expect(writes.Under(c.ID())).To(HaveLen(len(writes)))
		for _, id := range ids {
			Expect(writes.To(id)).NotTo(BeEmpty())
			Expect(settingsInAzure(id)).To(BeComparableTo(before[id]), id)
		}
		Expect(planOf(manifests).ExitCode).To(BeZero())
	})
})

// settingsInAzure returns a cluster's or a pool's values by path, less our own tags and the eTag. As to Azure,
// false is the same as absent, and the case of backendPoolType, which ASO respells, does not matter.
func settingsInAzure(id string) map[string]string {
	GinkgoHelper()
	settings := map[string]string{}
	var add func(path string, value any)
	add = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				if key != "eTag" && !strings.HasPrefix(key, "sigs.k8s.io_cluster-api-provider-") {
					add(path+"."+key, inner)
				}
			}
		case []any:
			for i, item := range value {
				add(fmt.Sprintf("%s[%d]", path, i), item)
			}
		default:
			if strings.HasSuffix(path, ".backendPoolType") {
				settings[path] = strings.ToLower(asJSON(value))
			} else if value != nil && value != false {
				settings[path] = asJSON(value)
			}
		}
	}
	var resource any
	Expect(json.Unmarshal([]byte(asJSON(inAzure(id))), &resource)).To(Succeed())
	add("", resource)
	return settings
}
