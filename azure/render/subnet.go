package render

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func (n Network) subnet(subnet infrav1.Subnet, attachments []resource.Resource) resource.Resource {
	id, declared := n.SubnetID(subnet.Name), n.DeclaredSubnet(subnet.Name)
	usual := network.VirtualNetworksSubnet_Spec{NatGateway: subResource(n.NATGatewayID(subnet))}
	if group := reference(n.SecurityGroupID(subnet)); group != nil {
		usual.NetworkSecurityGroup = &network.NetworkSecurityGroupSpec_VirtualNetworks_Subnet_SubResourceEmbedded{Reference: group}
	}
	if table := reference(n.RouteTableID(subnet)); table != nil {
		usual.RouteTable = &network.RouteTableSpec_VirtualNetworks_Subnet_SubResourceEmbedded{Reference: table}
	}
	otherForm := "/addressPrefix"
	if usual.AddressPrefixes = subnet.CIDRBlocks; len(subnet.CIDRBlocks) == 1 {
		usual.AddressPrefix, usual.AddressPrefixes, otherForm = &subnet.CIDRBlocks[0], nil, "/addressPrefixes"
	}

	// AKS delegates a pod subnet to itself, and Azure then refuses a write that leaves the delegation out.
	delegated := []network.Delegation{{Name: new("aks-delegation"), ServiceName: new("Microsoft.ContainerService/managedClusters")}}
	object := &network.VirtualNetworksSubnet{ObjectMeta: n.holder.meta(id), Spec: network.VirtualNetworksSubnet_Spec{
		AzureName: subnet.Name, Owner: ownedBy(n.VnetID()), ServiceEndpoints: serviceEndpoints(subnet),
	}}
	r := resource.Resource{
		ID: id, IfForeign: resource.Use, CannotCreate: mustExist(subnet.ID), Object: object, After: attachedTo(id, attachments),
		Defaults: &network.VirtualNetworksSubnet{Spec: usual},
		Off:      &network.VirtualNetworksSubnet{Spec: network.VirtualNetworksSubnet_Spec{Delegations: delegated}},
	}
	if subnet.Role == infrav1.SubnetPod || n.holdsPods(subnet) {
		object.Spec.Delegations = delegated
	}
	if len(declared.CIDRBlocks) > 0 {
		object.Spec.AddressPrefix, object.Spec.AddressPrefixes, r.Unset = usual.AddressPrefix, usual.AddressPrefixes, []string{otherForm}
	}
	if IsSet(declared.SecurityGroup) {
		object.Spec.NetworkSecurityGroup = usual.NetworkSecurityGroup
	}
	if IsSet(declared.RouteTable) {
		object.Spec.RouteTable = usual.RouteTable
	}
	if IsSet(declared.NATGateway) {
		object.Spec.NatGateway = usual.NatGateway
	}
	return r
}

func (n Network) holdsPods(subnet infrav1.Subnet) bool {
	return slices.ContainsFunc(n.m.Pools, func(pool Pool) bool {
		return pool.Infra != nil && (strings.EqualFold(pool.Infra.Spec.PodSubnetName, subnet.Name) ||
			strings.EqualFold(pool.Infra.Spec.PodSubnetID, n.SubnetID(subnet.Name)))
	})
}

// attachedTo returns what is there for a subnet's sake, directly or not. A group gets its rules before it is
// attached, so that the subnet is never half protected, and because Azure demands it for Bastion's.
func attachedTo(id string, attachments []resource.Resource) []string {
	var ids []string
	for _, r := range attachments {
		if slices.Contains(r.For, id) {
			ids = append(append(ids, r.ID), attachedTo(r.ID, attachments)...)
		}
	}
	return ids
}

// sharers are the subnets that have one attachment in common.
type sharers struct {
	id      string
	subnets []infrav1.Subnet
	ids     []string
	// implied is true if none of them declares the attachment.
	implied bool
}

func (n Network) sharers(idOf func(infrav1.Subnet) string, declares func(infrav1.Subnet) bool) []sharers {
	var all []sharers
	for _, subnet := range n.Subnets() {
		id := idOf(subnet)
		if id == "" {
			continue
		}
		i := slices.IndexFunc(all, func(s sharers) bool { return strings.EqualFold(s.id, id) })
		if i < 0 {
			i, all = len(all), append(all, sharers{id: id, implied: true})
		}
		all[i].subnets, all[i].ids = append(all[i].subnets, subnet), append(all[i].ids, n.SubnetID(subnet.Name))
		all[i].implied = all[i].implied && !declares(n.DeclaredSubnet(subnet.Name))
	}
	return all
}

func (s sharers) attachment(declaredID string, object resource.Object) resource.Resource {
	return resource.Resource{ID: s.id, Object: object, IfForeign: resource.Use, CannotCreate: mustExist(declaredID), For: s.ids, Implied: s.implied}
}

func (n Network) routeTables() []resource.Resource {
	var all []resource.Resource
	for _, s := range n.sharers(n.RouteTableID, func(subnet infrav1.Subnet) bool { return IsSet(subnet.RouteTable) }) {
		all = append(all, s.attachment(s.subnets[0].RouteTable.ID, &network.RouteTable{ObjectMeta: n.holder.meta(s.id), Spec: network.RouteTable_Spec{
			AzureName: path.Base(s.id), Owner: ownerOf(s.id), Location: n.location(), Tags: n.tags(),
		}}))
		for _, subnet := range s.subnets {
			for _, route := range subnet.RouteTable.Routes {
				id := s.id + "/routes/" + route.Name
				all = append(all, resource.Resource{ID: id, For: []string{s.id}, Object: &network.RouteTablesRoute{
					ObjectMeta: n.holder.meta(id), Spec: network.RouteTablesRoute_Spec{
						AzureName: route.Name, Owner: ownedBy(s.id), AddressPrefix: new(route.AddressPrefix),
						NextHopType: new(network.RouteNextHopType(route.NextHopType)), NextHopIpAddress: optional[string](route.NextHopIPAddress),
					},
				}})
			}
		}
	}
	return all
}

func (n Network) natGateways() []resource.Resource {
	var all []resource.Resource
	for _, s := range n.sharers(n.NATGatewayID, func(subnet infrav1.Subnet) bool { return IsSet(subnet.NATGateway) }) {
		gateway := s.subnets[0].NATGateway
		spec := network.NatGateway_Spec{AzureName: path.Base(s.id), Owner: ownerOf(s.id), Location: n.location(), Zones: gateway.Zones, Tags: n.tags()}
		usual := network.NatGateway_Spec{Sku: &network.NatGatewaySku{Name: new(network.NatGatewaySku_Name_Standard)}}
		var after []string
		if gateway.ID == "" {
			// An address that the manifest does not mention is for a gateway of our own making.
			ip := n.publicIP(gateway.IP, gateway.Zones)
			ip.For, ip.Implied = []string{s.id}, !IsSet(n.DeclaredSubnet(s.subnets[0].Name).NATGateway.IP)
			all, after = append(all, ip), []string{ip.ID}
			if usual.PublicIpAddresses = []network.SubResource{*subResource(ip.ID)}; !ip.Implied {
				spec.PublicIpAddresses = usual.PublicIpAddresses
			}
		}
		r := s.attachment(gateway.ID, &network.NatGateway{ObjectMeta: n.holder.meta(s.id), Spec: spec})
		r.Defaults, r.After = &network.NatGateway{Spec: usual}, after
		all = append(all, r)
	}
	return all
}

func serviceEndpoints(subnet infrav1.Subnet) []network.ServiceEndpointPropertiesFormat {
	var all []network.ServiceEndpointPropertiesFormat
	for _, endpoint := range subnet.ServiceEndpoints {
		all = append(all, network.ServiceEndpointPropertiesFormat{Service: new(endpoint.Service), Locations: endpoint.Locations})
	}
	return all
}

func (n Network) privateEndpoints(subnet infrav1.Subnet) []resource.Resource {
	var all []resource.Resource
	for _, endpoint := range subnet.PrivateEndpoints {
		id := n.id(n.Place.ResourceGroup, "privateEndpoints", endpoint.Name)
		spec := network.PrivateEndpoint_Spec{
			AzureName: endpoint.Name, Owner: ownerOf(id), Location: new(Region(cmp.Or(endpoint.Location, n.Place.Location))),
			ExtendedLocation: n.edgeZone(), Tags: n.tags(),
			Subnet:                     &network.Subnet_PrivateEndpoint_SubResourceEmbedded{Reference: reference(n.SubnetID(subnet.Name))},
			CustomNetworkInterfaceName: optional[string](endpoint.CustomNetworkInterfaceName),
			IpConfigurations:           staticAddresses(endpoint),
		}
		if endpoint.ManualApproval {
			spec.ManualPrivateLinkServiceConnections = connections(endpoint)
		} else {
			spec.PrivateLinkServiceConnections = connections(endpoint)
		}
		for _, group := range endpoint.ApplicationSecurityGroups {
			spec.ApplicationSecurityGroups = append(spec.ApplicationSecurityGroups,
				network.ApplicationSecurityGroupSpec_PrivateEndpoint_SubResourceEmbedded{Reference: reference(group)})
		}
		all = append(all, resource.Resource{ID: id, Object: &network.PrivateEndpoint{ObjectMeta: n.holder.meta(id), Spec: spec}})
	}
	return all
}

func connections(endpoint infrav1.PrivateEndpoint) []network.PrivateLinkServiceConnection {
	var all []network.PrivateLinkServiceConnection
	for i, connection := range endpoint.PrivateLinkServiceConnections {
		target := &genruntime.WellKnownResourceReference{WellKnownName: connection.PrivateLinkServiceID}
		if strings.HasPrefix(connection.PrivateLinkServiceID, "/") {
			target = &genruntime.WellKnownResourceReference{ResourceReference: *reference(connection.PrivateLinkServiceID)}
		}
		all = append(all, network.PrivateLinkServiceConnection{
			Name: new(cmp.Or(connection.Name, networkName(endpoint.Name, strconv.Itoa(i+1)))), PrivateLinkServiceReference: target,
			GroupIds: connection.GroupIDs, RequestMessage: optional[string](connection.RequestMessage),
		})
	}
	return all
}

// staticAddresses pairs each address with a group and a member of it. Further addresses are the last group's.
func staticAddresses(endpoint infrav1.PrivateEndpoint) []network.PrivateEndpointIPConfiguration {
	var groups, members []string
	for _, connection := range endpoint.PrivateLinkServiceConnections {
		groups, members = append(groups, connection.GroupIDs...), append(members, connection.MemberNames...)
	}
	var all []network.PrivateEndpointIPConfiguration
	for i, address := range endpoint.PrivateIPAddresses {
		config := network.PrivateEndpointIPConfiguration{Name: new("ipconfig" + strconv.Itoa(i+1)), PrivateIPAddress: new(address)}
		if len(groups) > 0 {
			config.GroupId = new(groups[min(i, len(groups)-1)])
		}
		if config.MemberName = config.GroupId; i < len(members) {
			config.MemberName = new(members[i])
		}
		all = append(all, config)
	}
	return all
}
