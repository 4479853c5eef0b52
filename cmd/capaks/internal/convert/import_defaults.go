package convert

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// defaults are the values that AKS gives a cluster's or a pool's settings, where those are not simply off. A
// mistake here changes nothing in Azure, as adoption keeps the settings that a manifest leaves out.
var defaults = resource.Settings{
	"/kind":          "Base",
	"/sku/name":      "Base",
	"/sku/tier":      "Free",
	"/identity/type": "SystemAssigned",
	"/enableRBAC":    true,
	"/supportPlan":   "KubernetesOfficial",

	"/autoUpgradeProfile/upgradeChannel":         "none",
	"/autoUpgradeProfile/nodeOSUpgradeChannel":   "NodeImage",
	"/bootstrapProfile/artifactSource":           "Direct",
	"/nodeProvisioningProfile/mode":              "Manual",
	"/nodeProvisioningProfile/defaultNodePools":  "Auto",
	"/publicNetworkAccess":                       "Enabled",
	"/storageProfile/diskCSIDriver/enabled":      true,
	"/storageProfile/fileCSIDriver/enabled":      true,
	"/storageProfile/snapshotController/enabled": true,
	"/windowsProfile/adminUsername":              "azureuser",
	"/windowsProfile/enableCSIProxy":             true,

	"/networkProfile/ipFamilies":                                   []any{"IPv4"},
	"/networkProfile/networkDataplane":                             "azure",
	"/networkProfile/networkPolicy":                                "none",
	"/networkProfile/outboundType":                                 "loadBalancer",
	"/networkProfile/loadBalancerSku":                              "standard",
	"/networkProfile/loadBalancerProfile/backendPoolType":          "NodeIPConfiguration",
	"/networkProfile/loadBalancerProfile/idleTimeoutInMinutes":     30,
	"/networkProfile/loadBalancerProfile/managedOutboundIPs/count": 1,

	"/autoScalerProfile/balance-similar-node-groups":           "false",
	"/autoScalerProfile/daemonset-eviction-for-occupied-nodes": true,
	"/autoScalerProfile/expander":                              "random",
	"/autoScalerProfile/max-empty-bulk-delete":                 "10",
	"/autoScalerProfile/max-graceful-termination-sec":          "600",
	"/autoScalerProfile/max-node-provision-time":               "15m",
	"/autoScalerProfile/max-total-unready-percentage":          "45",
	"/autoScalerProfile/new-pod-scale-up-delay":                "0s",
	"/autoScalerProfile/ok-total-unready-count":                "3",
	"/autoScalerProfile/scale-down-delay-after-add":            "10m",
	"/autoScalerProfile/scale-down-delay-after-delete":         "10s",
	"/autoScalerProfile/scale-down-delay-after-failure":        "3m",
	"/autoScalerProfile/scale-down-unneeded-time":              "10m",
	"/autoScalerProfile/scale-down-unready-time":               "20m",
	"/autoScalerProfile/scale-down-utilization-threshold":      "0.5",
	"/autoScalerProfile/scan-interval":                         "10s",
	"/autoScalerProfile/skip-nodes-with-local-storage":         "false",
	"/autoScalerProfile/skip-nodes-with-system-pods":           "true",

	"/type":                           "VirtualMachineScaleSets",
	"/osType":                         "Linux",
	"/osSKU":                          "Ubuntu",
	"/osDiskType":                     "Managed",
	"/osDiskSizeGB":                   128,
	"/kubeletDiskType":                "OS",
	"/powerState/code":                "Running",
	"/scaleDownMode":                  "Delete",
	"/scaleSetPriority":               "Regular",
	"/scaleSetEvictionPolicy":         "Delete",
	"/spotMaxPrice":                   -1,
	"/workloadRuntime":                "OCIContainer",
	"/securityProfile/sshAccess":      "LocalUser",
	"/upgradeSettings/maxSurge":       "10%",
	"/upgradeSettings/maxUnavailable": "0",

	resource.Child("/nodeLabels", render.SpotLabel): "spot",
	"/nodeTaints": []any{render.SpotLabel + "=spot:NoSchedule"},
}

// derived are the settings that AKS works out from others.
var derived = []string{
	"/azureName", "/networkProfile/loadBalancerProfile/effectiveOutboundIPs", "/networkProfile/natGatewayProfile/effectiveOutboundIPs",
	"/identityProfile/kubeletidentity/clientId", "/identityProfile/kubeletidentity/objectId", "/aadProfile/tenantID",
}

// isDefault reports whether a live resource's setting says nothing particular about it.
func isDefault(path string, live resource.Settings) bool {
	value := live[path]
	usual, listed := defaults[path]
	switch {
	case value == nil, slices.ContainsFunc(derived, func(parent string) bool { return resource.Within(path, parent) }):
		return true
	case path == "/networkProfile/serviceCidrs", path == "/networkProfile/podCidrs":
		return same(value, []any{live[strings.TrimSuffix(path, "s")]})
	case path == "/nodeResourceGroup":
		return strings.HasPrefix(textOf(value), "MC_")
	case path == "/networkProfile/dnsServiceIP":
		return strings.HasSuffix(textOf(value), ".10")
	case listed:
		return same(value, usual)
	case resource.Within(path, "/tags"), resource.Within(path, "/nodeLabels"):
		return path == "/tags" || path == "/nodeLabels" // An entry with no value is still the user's.
	case resource.Within(path, "/kubeletConfig"), resource.Within(path, "/linuxOSConfig"), path == "/minCount":
		return false // AKS fills in none of these.
	}
	return isOff(value)
}

// same ignores case, which Azure does not preserve.
func same(a, b any) bool {
	return strings.EqualFold(fmt.Sprint(a), fmt.Sprint(b))
}

func isOff(value any) bool {
	return isEmpty(value) || value == false || value == int64(0)
}
