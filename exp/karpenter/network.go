package karpenter

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	resources "github.com/Azure/azure-service-operator/v2/api/resources/v1api20200601"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// nodeNetwork is what Karpenter needs to know and the cluster does not report.
type nodeNetwork struct {
	subnetID, vnetGUID string
	// clusterID is the number in the names of what AKS creates for a cluster.
	clusterID string
}

var (
	managedSecurityGroup = regexp.MustCompile(`(?i)/networkSecurityGroups/aks-agentpool-(\d+)-nsg$`)
	managedVnet          = regexp.MustCompile(`(?i)/virtualNetworks/aks-vnet-\d+$`)
)

// network reads Azure seldom, as none of this changes in the life of a cluster and its subnet.
func (f *Feature) network(ctx context.Context, azure arm.Reader, in inputs) (nodeNetwork, error) {
	const keep = time.Hour
	key := [...]string{in.endpoint(), in.spec.SubnetID, render.KarpenterSubnet(in.cluster)}
	if known, ok := f.networks.Get(key); ok {
		return known.(nodeNetwork), nil
	}
	found, err := readNetwork(ctx, azure, in)
	if err == nil {
		f.networks.Set(key, found, keep)
	}
	return found, err
}

func readNetwork(ctx context.Context, azure arm.Reader, in inputs) (nodeNetwork, error) {
	nodeGroup := value(in.cluster.NodeResourceGroup)
	contents, err := azure.List(ctx, "/subscriptions/"+in.place.SubscriptionID+"/resourceGroups/"+nodeGroup+"/resources", string(resources.APIVersion_Value))
	if err != nil {
		return nodeNetwork{}, fmt.Errorf("listing resource group %s: %w", nodeGroup, err)
	}
	found := nodeNetwork{subnetID: render.KarpenterSubnet(in.cluster)}
	for _, item := range contents {
		if match := managedSecurityGroup.FindStringSubmatch(item.ID); match != nil {
			found.clusterID = match[1]
		}
		if found.subnetID == "" && managedVnet.MatchString(item.ID) {
			found.subnetID = item.ID + "/subnets/aks-subnet"
		}
	}
	if found.subnetID == "" {
		return nodeNetwork{}, fmt.Errorf("resource group %s has no virtual network of AKS's own, and the System pool names none", nodeGroup)
	}

	vnetID := render.VnetOfSubnet(found.subnetID)
	found.subnetID = cmp.Or(in.spec.SubnetID, found.subnetID)
	vnet, err := read[network.VirtualNetwork_STATUS](ctx, azure, vnetID, network.APIVersion_Value)
	if err != nil {
		return nodeNetwork{}, err
	}
	subnet, err := azure.Get(ctx, found.subnetID, string(network.APIVersion_Value))
	if err != nil {
		return nodeNetwork{}, fmt.Errorf("reading %s: %w", found.subnetID, err)
	}
	if vnet == nil || subnet == nil || !strings.EqualFold(render.VnetOfSubnet(found.subnetID), vnetID) {
		return nodeNetwork{}, fmt.Errorf("%s is no subnet of the cluster's virtual network: set spec.karpenter.subnetID to one in %s", found.subnetID, vnetID)
	}
	found.vnetGUID = value(vnet.ResourceGuid)
	return found, nil
}

// networkIn reads the network back from published settings.
func networkIn(settings map[string][]byte) nodeNetwork {
	return nodeNetwork{subnetID: string(settings["VNET_SUBNET_ID"]), vnetGUID: string(settings["VNET_GUID"]), clusterID: string(settings["CLUSTER_ID"])}
}
