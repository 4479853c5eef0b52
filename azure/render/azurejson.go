package render

import (
	"cmp"
	"encoding/json"
	"path"

	"k8s.io/apimachinery/pkg/api/resource"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// rateLimit and backOff are the overrides as azure.json spells them, with numbers for quantities.
type rateLimit struct {
	infrav1.RateLimitConfig
	QPS      float64 `json:"cloudProviderRateLimitQPS,omitempty"`
	QPSWrite float64 `json:"cloudProviderRateLimitQPSWrite,omitempty"`
}

type backOff struct {
	infrav1.BackOffConfig
	Exponent float64 `json:"cloudProviderBackoffExponent,omitempty"`
	Jitter   float64 `json:"cloudProviderBackoffJitter,omitempty"`
}

// AzureJSON returns the configuration that Azure's Kubernetes add-ons read. It holds no credentials.
func AzureJSON(m Manifests) ([]byte, error) {
	n := m.FullNetwork()
	subnet, _ := n.NodeSubnet()
	config := map[string]any{
		"cloud": cmp.Or(n.Place.Environment, infrav1.AzurePublicCloud), "subscriptionId": n.Place.SubscriptionID,
		"resourceGroup": n.Place.ResourceGroup, "location": Region(n.Place.Location), "loadBalancerSku": "standard",
		"vnetName": n.NetworkSpec.Vnet.Name, "vnetResourceGroup": n.NetworkSpec.Vnet.ResourceGroup, "subnetName": subnet.Name,
	}
	if m.ControlPlane != nil {
		config["resourceGroup"] = cmp.Or(m.ControlPlane.Status.NodeResourceGroupName, m.NodeResourceGroup())
	}
	for key, id := range map[string]string{"securityGroup": n.SecurityGroupID(subnet), "routeTable": n.RouteTableID(subnet)} {
		if id != "" {
			config[key+"Name"], config[key+"ResourceGroup"] = path.Base(id), path.Base(ownerOfID(id))
		}
	}
	if zone := n.ExtendedLocation; zone != nil {
		config["extendedLocationName"], config["extendedLocationType"] = zone.Name, zone.Type
	}

	overrides := n.CloudProviderConfigOverrides
	retries := overrides.BackOffs
	topLevel := []any{backOff{retries, number(retries.CloudProviderBackoffExponent), number(retries.CloudProviderBackoffJitter)}}
	for _, declared := range overrides.RateLimits {
		limit := rateLimit{declared.Config, number(declared.Config.CloudProviderRateLimitQPS), number(declared.Config.CloudProviderRateLimitQPSWrite)}
		if declared.Name == "defaultRateLimit" {
			topLevel = append(topLevel, limit)
		} else {
			config[declared.Name] = limit
		}
	}
	for _, part := range topLevel {
		encoded, err := json.Marshal(part)
		if err == nil {
			err = json.Unmarshal(encoded, &config)
		}
		if err != nil {
			return nil, err
		}
	}
	return json.MarshalIndent(config, "", "  ")
}

func number(quantity *resource.Quantity) float64 {
	if quantity == nil {
		return 0
	}
	return float64(quantity.MilliValue()) / 1000
}
