package rules

import (
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func (c networkCheck) checkBastion() {
	bastion := c.BastionSpec.AzureBastion
	if bastion != nil {
		c.checkFormat(bastionPath.Child("name"), bastion.Name, networkNameFormat)
		c.checkPublicIP(bastionPath.Child("publicIP"), bastion.PublicIP)
		if ptr.Deref(bastion.EnableTunneling, false) && bastion.SKU != "Standard" {
			c.forbidden(bastionPath.Child("enableTunneling"), "tunnelling needs sku Standard: set that, or remove this field")
		}
		if bastion.Subnet != nil && bastion.Subnet.Name != render.BastionSubnetName {
			c.invalid(bastionPath.Child("subnet", "name"), bastion.Subnet.Name, "Azure demands the name %s", render.BastionSubnetName)
		}
		if bastion.Subnet != nil && bastion.Subnet.Role != infrav1.SubnetBastion {
			c.invalid(bastionPath.Child("subnet", "role"), bastion.Subnet.Role, "use %s", infrav1.SubnetBastion)
		}
	}
	i := slices.IndexFunc(c.Subnets(), func(subnet infrav1.Subnet) bool { return strings.EqualFold(subnet.Name, render.BastionSubnetName) })
	if i < 0 {
		return
	}
	const smallest = 26
	at, subnet := subnetPath(c.Network, i), c.Subnets()[i]
	if subnet.Role != infrav1.SubnetBastion && i < len(c.NetworkSpec.Subnets) {
		c.invalid(at.Child("role"), subnet.Role, "Azure keeps %s for Bastion: use role %s, or another name", subnet.Name, infrav1.SubnetBastion)
	}
	if render.IsSet(subnet.RouteTable) {
		c.forbidden(at.Child("routeTable"), "Azure allows none on %s: remove it", subnet.Name)
	}
	for _, r := range c.ranges[strings.ToLower(subnet.Name)] {
		if r.Addr().Is4() && r.Bits() > smallest {
			c.invalid(r.path, r.Prefix.String(), "Bastion needs /%d or larger", smallest)
		}
	}
}
