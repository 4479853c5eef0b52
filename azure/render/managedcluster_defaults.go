package render

import (
	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

var defaultAutoScaler = &infrav1.AutoScalerProfile{
	BalanceSimilarNodeGroups:      "false",
	Expander:                      "random",
	MaxEmptyBulkDelete:            "10",
	MaxGracefulTerminationSec:     "600",
	MaxNodeProvisionTime:          "15m",
	MaxTotalUnreadyPercentage:     "45",
	NewPodScaleUpDelay:            "0s",
	OkTotalUnreadyCount:           "3",
	ScanInterval:                  "10s",
	ScaleDownDelayAfterAdd:        "10m",
	ScaleDownDelayAfterDelete:     "10s",
	ScaleDownDelayAfterFailure:    "3m",
	ScaleDownUnneededTime:         "10m",
	ScaleDownUnreadyTime:          "20m",
	ScaleDownUtilizationThreshold: "0.5",
	SkipNodesWithLocalStorage:     "false",
	SkipNodesWithSystemPods:       "true",
}

// defaultCluster has the defaults of a block only if the manifest has that block.
func (m Manifests) defaultCluster() containerservice.ManagedCluster_Spec {
	spec := m.ControlPlane.Spec
	defaults := containerservice.ManagedCluster_Spec{
		NodeResourceGroup: new(m.NodeResourceGroup()),
		DnsPrefix:         new(m.ClusterName()),
		Sku:               sku("Free"),
		EnableRBAC:        new(true),
		Identity:          clusterIdentity(&infrav1.Identity{}),
	}
	if aadProfile(spec.AADProfile) != nil {
		defaults.AadProfile = &containerservice.ManagedClusterAADProfile{EnableAzureRBAC: new(true)}
	}
	if spec.AutoScalerProfile != nil {
		defaults.AutoScalerProfile = autoScalerProfile(defaultAutoScaler)
	}
	if spec.SecurityProfile != nil && spec.SecurityProfile.AzureKeyVaultKms != nil {
		defaults.SecurityProfile = &containerservice.ManagedClusterSecurityProfile{AzureKeyVaultKms: &containerservice.AzureKeyVaultKms{
			KeyVaultNetworkAccess: new(containerservice.AzureKeyVaultKms_KeyVaultNetworkAccess_Public),
		}}
	}
	return defaults
}

// clusterTurnedOff is what AKS does for a cluster that never had each setting.
func clusterTurnedOff() containerservice.ManagedCluster_Spec {
	return containerservice.ManagedCluster_Spec{
		AddonProfiles:        map[string]containerservice.ManagedClusterAddonProfile{"*": {Enabled: new(false)}},
		AutoScalerProfile:    autoScalerProfile(defaultAutoScaler),
		AutoUpgradeProfile:   autoUpgradeProfile(&infrav1.AutoUpgradeProfile{UpgradeChannel: "none", NodeOSUpgradeChannel: "NodeImage"}),
		DisableLocalAccounts: new(false),
		HttpProxyConfig:      &containerservice.ManagedClusterHTTPProxyConfig{Enabled: new(false)},
		IngressProfile:       ingressProfile(&infrav1.IngressProfile{WebAppRouting: &infrav1.WebAppRouting{}}),
		WindowsProfile:       windowsProfile(&infrav1.WindowsProfile{LicenseType: "None"}),
		SecurityProfile: securityProfile(&infrav1.SecurityProfile{
			AzureKeyVaultKms: &infrav1.AzureKeyVaultKms{}, Defender: &infrav1.Defender{},
			ImageCleaner: &infrav1.ImageCleaner{}, WorkloadIdentity: &infrav1.Toggle{},
		}),
	}
}

// clusterLists are the lists whose entries grant something, so that one which outlives its removal must be noticed.
var clusterLists = []string{
	"/apiServerAccessProfile/authorizedIPRanges",
	"/aadProfile/adminGroupObjectIDs",
	"/ingressProfile/webAppRouting/dnsZoneResourceReferences",
}
