package rules

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func (c networkCheck) checkPeerings() {
	var gateways []*field.Path
	for i, peering := range c.NetworkSpec.Vnet.Peerings {
		at, declared := vnetPath.Child("peerings").Index(i), c.Declared.NetworkSpec.Vnet.Peerings[i]
		if peering.RemoteVnetName == "" {
			c.required(at.Child("remoteVnetName"), "name the other virtual network")
		}
		c.checkFormat(at.Child("remoteVnetName"), peering.RemoteVnetName, vnetNameFormat)
		c.checkFormat(at.Child("resourceGroup"), declared.ResourceGroup, groupFormat)
		c.checkFormat(at.Child("subscriptionID"), declared.SubscriptionID, guidFormat)
		c.checkUnique(at.Child("remoteVnetName"), c.RemoteVnetID(peering), peering.RemoteVnetName)
		if strings.EqualFold(c.RemoteVnetID(peering), c.VnetID()) {
			c.invalid(at.Child("remoteVnetName"), peering.RemoteVnetName, "is this very network: name another, or its resourceGroup")
		}
		forward, reverse := at.Child("forwardPeeringProperties"), at.Child("reversePeeringProperties")
		if peering.ForwardOnly && render.IsSet(peering.ReversePeeringProperties) {
			c.forbidden(reverse, "forwardOnly makes no reverse peering: remove one of the two")
		}
		c.checkGateways(forward, reverse, peering.ForwardPeeringProperties, peering.ForwardOnly || ptr.Deref(peering.ReversePeeringProperties.AllowGatewayTransit, false))
		c.checkGateways(reverse, forward, peering.ReversePeeringProperties, ptr.Deref(peering.ForwardPeeringProperties.AllowGatewayTransit, false))
		if ptr.Deref(peering.ForwardPeeringProperties.UseRemoteGateways, false) {
			gateways = append(gateways, forward.Child("useRemoteGateways"))
		}
	}
	if len(gateways) > 1 {
		c.forbidden(gateways[1], "a network can use the gateways of one peer, and %s is true too: remove one", gateways[0])
	}
}

func (c networkCheck) checkGateways(at, opposite *field.Path, properties infrav1.PeeringProperties, transitAllowed bool) {
	switch {
	case !ptr.Deref(properties.UseRemoteGateways, false):
	case ptr.Deref(properties.AllowGatewayTransit, false):
		c.forbidden(at.Child("useRemoteGateways"), "one direction cannot both use gateways and allow gateway transit: remove one of the two")
	case !transitAllowed:
		c.warn(at.Child("useRemoteGateways"), "carries no traffic until %s is true", opposite.Child("allowGatewayTransit"))
	}
}
