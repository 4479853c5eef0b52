package karpenter

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const sshKeyVariable = "SSH_PUBLIC_KEY"

// inputs are all that the settings depend on.
type inputs struct {
	// spec has its defaults.
	spec    infrav1.Karpenter
	place   render.Placement
	cluster *containerservice.ManagedCluster_STATUS
	network nodeNetwork

	spareSSHKey, bootstrapToken string
}

// settings returns Karpenter's environment. Empty values are there on purpose: where a variable is missing,
// Karpenter assumes an overlay network with Cilium.
func settings(in inputs) map[string]string {
	network, kubelet := value(in.cluster.NetworkProfile), in.cluster.IdentityProfile[render.KubeletIdentityKey]
	policy := value(network.NetworkPolicy)
	if policy == containerservice.NetworkPolicy_STATUS_None {
		policy = ""
	}
	return map[string]string{
		"CLUSTER_NAME":              value(in.cluster.Name),
		"CLUSTER_ENDPOINT":          in.endpoint(),
		"CLUSTER_ID":                in.network.clusterID,
		"AZURE_NODE_RESOURCE_GROUP": value(in.cluster.NodeResourceGroup),
		"LOCATION":                  render.Region(value(in.cluster.Location)),
		"ARM_CLOUD":                 cmp.Or(in.place.Environment, infrav1.AzurePublicCloud),
		"ARM_RESOURCE_GROUP":        in.place.ResourceGroup,
		"ARM_SUBSCRIPTION_ID":       in.place.SubscriptionID,
		"AZURE_SUBSCRIPTION_ID":     in.place.SubscriptionID,

		"NETWORK_PLUGIN":      string(value(network.NetworkPlugin)),
		"NETWORK_PLUGIN_MODE": string(value(network.NetworkPluginMode)),
		"NETWORK_POLICY":      string(policy),
		"NETWORK_DATAPLANE":   string(value(network.NetworkDataplane)),
		"DNS_SERVICE_IP":      value(network.DnsServiceIP),
		"VNET_SUBNET_ID":      in.network.subnetID,
		"VNET_GUID":           in.network.vnetGUID,

		"KUBELET_BOOTSTRAP_TOKEN":    in.bootstrapToken,
		"KUBELET_IDENTITY_CLIENT_ID": value(kubelet.ClientId),
		"NODE_IDENTITIES":            value(kubelet.ResourceId),
		"LINUX_ADMIN_USERNAME":       cmp.Or(value(value(in.cluster.LinuxProfile).AdminUsername), "azureuser"),
		sshKeyVariable:               cmp.Or(in.sshKey(), in.spareSSHKey),
		"VM_MEMORY_OVERHEAD_PERCENT": in.spec.VMMemoryOverheadPercent,

		"PROVISION_MODE":               in.spec.ProvisionMode,
		"NODEBOOTSTRAPPING_SERVER_URL": in.spec.NodeBootstrappingServerURL,
		"USE_SIG":                      strconv.FormatBool(value(in.spec.UseSIG)),
		"SIG_SUBSCRIPTION_ID":          in.spec.SIGSubscriptionID,
		"SIG_ACCESS_TOKEN_SERVER_URL":  in.spec.SIGAccessTokenServerURL,
		"SIG_ACCESS_TOKEN_SCOPE":       in.spec.SIGAccessTokenScope,
	}
}

// endpoint prefers the private name, as nodes are inside the network.
func (in inputs) endpoint() string {
	return "https://" + cmp.Or(value(in.cluster.PrivateFQDN), value(in.cluster.Fqdn)) + ":443"
}

// sshKey returns "" if neither the spec nor the cluster has one.
func (in inputs) sshKey() string {
	if key, err := render.SSHKey(in.spec.SSHPublicKey); err == nil && key != "" {
		return key
	}
	if keys := value(value(in.cluster.LinuxProfile).Ssh).PublicKeys; len(keys) > 0 {
		return value(keys[0].KeyData)
	}
	return ""
}

// checkSuitable judges the live cluster, as the manifest of an adopted one need not say any of this.
func checkSuitable(cluster *containerservice.ManagedCluster_STATUS) error {
	network := value(cluster.NetworkProfile)
	switch {
	case value(value(cluster.NodeProvisioningProfile).Mode) == containerservice.NodeProvisioningMode_STATUS_Auto:
		return errors.New("AKS runs a Karpenter of its own here, which spec.nodeProvisioningProfile.mode Manual turns off")
	case cluster.IdentityProfile[render.KubeletIdentityKey].ResourceId == nil:
		return errors.New("the cluster has no kubelet identity: move it from its service principal to a managed identity")
	case value(network.NetworkPlugin) == containerservice.NetworkPlugin_STATUS_Kubenet:
		return errors.New("the cluster uses kubenet: move it to spec.networkPlugin azure")
	case value(network.NetworkPolicy) == containerservice.NetworkPolicy_STATUS_Calico:
		return errors.New("the cluster uses Calico: choose another spec.networkPolicy")
	case slices.Contains(network.IpFamilies, containerservice.IPFamily_STATUS_IPv6):
		return errors.New("the cluster uses IPv6, which Karpenter does not support: remove spec.karpenter")
	}
	return nil
}

// helmValues returns the values that point the upstream chart at the settings. They hold nothing secret.
func helmValues(spec infrav1.Karpenter, clientID string) map[string]any {
	type object = map[string]any
	return object{
		"serviceAccount": object{"name": spec.ServiceAccountName, "annotations": object{"azure.workload.identity/client-id": clientID}},
		"podLabels":      object{"azure.workload.identity/use": "true"},
		"controller":     object{"envFrom": []object{{"secretRef": object{"name": settingsName}}}},
		// The chart would turn a default here into an env entry, which outranks envFrom.
		"settings": object{"vmMemoryOverheadPercent": nil},
	}
}
