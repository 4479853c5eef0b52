package aso

import (
	"strings"

	fleet "github.com/Azure/azure-service-operator/v2/api/containerservice/v1api20250301"
	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	configuration "github.com/Azure/azure-service-operator/v2/api/kubernetesconfiguration/v1api20241101"
	insights "github.com/Azure/azure-service-operator/v2/api/operationalinsights/v20250701"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

var clusterSchemes = runtime.NewSchemeBuilder(containerservice.AddToScheme, fleet.AddToScheme, configuration.AddToScheme, insights.AddToScheme)

var clusterKinds = []*kind{
	{
		object: &containerservice.ManagedCluster{}, list: &containerservice.ManagedClusterList{}, noun: "AKS cluster",
		volatile: []string{"/agentPoolProfiles", "/kubernetesVersion", "/privateLinkResources"},
		takeover: clusterTakeover, rationed: true,
	},
	{
		object: &containerservice.ManagedClustersAgentPool{}, list: &containerservice.ManagedClustersAgentPoolList{},
		noun: "agent pool", content: true, rationed: true,
		// Sending nodeImageVersion asks for a rollback.
		volatile: []string{"/count", "/orchestratorVersion", "/nodeImageVersion", "/virtualMachineNodesStatus"},
		takeover: takeover{patchField: "asoManagedClustersAgentPoolPatches"},
	},
	{
		object: &containerservice.MaintenanceConfiguration{}, list: &containerservice.MaintenanceConfigurationList{},
		noun: "maintenance configuration", proof: byParent, content: true,
	},
	{
		object: &configuration.Extension{}, list: &configuration.ExtensionList{},
		noun: "extension", proof: byParent, content: true,
		volatile: []string{"/statuses"},
		takeover: takeover{secrets: []secret{{
			shownBy: "configurationProtectedSettings", path: "/configurationProtectedSettings",
			remedy: "leave the extension out of spec.extensions",
		}}},
	},
	{
		object: &fleet.FleetsMember{}, list: &fleet.FleetsMemberList{},
		noun: "fleet member", proof: byName, standsFor: "clusterResourceId",
	},
	{
		object: &insights.Workspace{}, list: &insights.WorkspaceList{},
		noun: "Log Analytics workspace", container: true, holdsData: true,
		volatile: []string{"/etag"},
	},
}

var clusterTakeover = takeover{
	patchField: "asoManagedClusterPatches",
	fixed: []string{
		"/location", "/extendedLocation", "/dnsPrefix", "/fqdnSubdomain", "/nodeResourceGroup", "/enableRBAC",
		"/diskEncryptionSetReference", "/linuxProfile/adminUsername", "/windowsProfile/adminUsername",
		"/networkProfile/serviceCidr", "/networkProfile/serviceCidrs", "/networkProfile/dnsServiceIP", "/networkProfile/ipFamilies",
	},
	oneWay: []string{"/oidcIssuerProfile/enabled", "/aadProfile/managed", "/apiServerAccessProfile/enableVnetIntegration"},
	migrated: []string{
		"/apiServerAccessProfile/enablePrivateCluster", "/apiServerAccessProfile/privateDNSZone",
		"/networkProfile/networkPlugin", "/networkProfile/networkPluginMode", "/networkProfile/networkDataplane",
		"/networkProfile/podCidr", "/networkProfile/podCidrs", "/networkProfile/loadBalancerSku",
	},
	implied: resource.Settings{
		"/dnsPrefix": "", "/fqdnSubdomain": "", "/extendedLocation/name": "", "/diskEncryptionSetReference/armId": "",
		"/apiServerAccessProfile/enablePrivateCluster": false,
		"/networkProfile/networkPluginMode":            "", "/networkProfile/networkDataplane": "azure", "/networkProfile/ipFamilies": []any{"IPv4"},
	},
	alternatives: [][]string{
		{"/networkProfile/podCidr", "/networkProfile/podCidrs"},
		{"/networkProfile/serviceCidr", "/networkProfile/serviceCidrs"},
		{
			"/networkProfile/loadBalancerProfile/managedOutboundIPs", "/networkProfile/loadBalancerProfile/outboundIPs",
			"/networkProfile/loadBalancerProfile/outboundIPPrefixes",
		},
	},
	// The Windows password is missing here: AKS makes one up unasked, and keeps it when it is left out.
	secrets: []secret{
		{
			when: "/servicePrincipalProfile/clientId", path: "/servicePrincipalProfile/secret",
			remedy: "give it in spec.servicePrincipalProfile, or move to a managed identity with spec.identity",
		},
		{when: "/aadProfile/serverAppID", path: "/aadProfile/serverAppSecret", remedy: "move the cluster to managed Entra integration first"},
	},
	tidy: withoutOwnIdentities,
}

// withoutOwnIdentities drops what only reports on the identities that AKS made for itself.
func withoutOwnIdentities(live resource.Settings) resource.Settings {
	if live["/servicePrincipalProfile/clientId"] == "msi" {
		live = live.Without("/servicePrincipalProfile")
	}
	const kubelet = "/identityProfile/kubeletidentity"
	id, _ := live[kubelet+"/resourceReference/armId"].(string)
	nodeGroup, _ := live["/nodeResourceGroup"].(string)
	if strings.Contains(resource.Canonical(id), resource.Canonical("/resourceGroups/"+nodeGroup+"/")) {
		live = live.Without(kubelet)
	}
	return live
}
