package render

import (
	"cmp"
	"path"
	"strings"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// APIServerRuleName names the rule that forwards the API server's own port.
const APIServerRuleName = "apiserver"

// APIServerPort is the port of a self-managed control plane.
func (n Network) APIServerPort() int32 {
	return cmp.Or(n.m.Cluster.Spec.ClusterNetwork.APIServerPort, 6443)
}

// InternalAPIServer reports whether there is an apiServerLB with a private address.
func (n Network) InternalAPIServer() bool {
	return n.NetworkSpec.APIServerLB != nil && n.NetworkSpec.APIServerLB.Type == InternalLB
}

// FrontendSubnet holds the addresses of an Internal load balancer.
func (n Network) FrontendSubnet() infrav1.Subnet {
	subnet, ok := n.firstSubnet(infrav1.SubnetRole.HoldsControlPlane)
	if !ok {
		subnet, _ = n.NodeSubnet()
	}
	return subnet
}

// LoadBalancerID is a load balancer's ARM ID.
func (n Network) LoadBalancerID(lb *infrav1.LoadBalancer) string {
	return cmp.Or(lb.ID, n.id(n.Place.ResourceGroup, "loadBalancers", lb.Name))
}

func (n Network) loadBalancers() []resource.Resource {
	var all []resource.Resource
	spec := n.NetworkSpec
	for _, lb := range []*infrav1.LoadBalancer{spec.APIServerLB, spec.ControlPlaneOutboundLB, spec.NodeOutboundLB} {
		if lb == nil {
			continue
		}
		// AKS takes the addresses for a load balancer of its own.
		built := !n.UnderAKS || lb != spec.NodeOutboundLB
		for _, frontend := range lb.FrontendIPs {
			if lb.Type == InternalLB {
				continue
			}
			ip := n.publicIP(frontend.PublicIP, lb.AvailabilityZones)
			if built {
				ip.For = []string{n.LoadBalancerID(lb)}
			}
			all = append(all, ip)
		}
		if built {
			all = append(all, n.loadBalancer(lb))
		}
	}
	return all
}

func (n Network) loadBalancer(lb *infrav1.LoadBalancer) resource.Resource {
	id := n.LoadBalancerID(lb)
	pool, idle := subResource(id+"/backendAddressPools/"+lb.BackendPool.Name), new(int(ptr.Deref(lb.IdleTimeoutInMinutes, 4)))
	spec := network.LoadBalancer_Spec{
		AzureName: path.Base(id), Owner: ownerOf(id), Location: n.location(), ExtendedLocation: n.edgeZone(), Tags: n.tags(),
		Sku:                 &network.LoadBalancerSku{Name: new(network.LoadBalancerSku_Name(cmp.Or(lb.SKU, "Standard")))},
		BackendAddressPools: []network.BackendAddressPool_LoadBalancer_SubResourceEmbedded{{Name: new(lb.BackendPool.Name)}},
	}
	var frontends []network.SubResource
	for _, frontend := range lb.FrontendIPs {
		spec.FrontendIPConfigurations = append(spec.FrontendIPConfigurations, n.frontend(lb, frontend))
		frontends = append(frontends, *subResource(id + "/frontendIPConfigurations/" + frontend.Name))
	}
	if lb.Type != InternalLB {
		spec.OutboundRules = []network.OutboundRule{{
			Name: new("outbound"), Protocol: new(network.OutboundRulePropertiesFormat_Protocol_All),
			FrontendIPConfigurations: frontends, BackendAddressPool: pool, IdleTimeoutInMinutes: idle,
		}}
	}
	if lb == n.NetworkSpec.APIServerLB {
		spec.Probes = []network.Probe{{
			Name: new("readyz"), Protocol: new(network.ProbePropertiesFormat_Protocol_Https), RequestPath: new("/readyz"),
			Port: new(int(n.APIServerPort())), IntervalInSeconds: new(15), NumberOfProbes: new(4),
		}}
		ports := append([]infrav1.LoadBalancerPort{{Name: APIServerRuleName, Port: n.APIServerPort()}}, n.NetworkSpec.AdditionalAPIServerLBPorts...)
		for _, port := range ports {
			spec.LoadBalancingRules = append(spec.LoadBalancingRules, network.LoadBalancingRule{
				Name: new(port.Name), Protocol: new(network.TransportProtocol_Tcp), FrontendPort: new(int(port.Port)), BackendPort: new(int(port.Port)),
				FrontendIPConfiguration: &frontends[0], BackendAddressPool: pool, Probe: subResource(id + "/probes/readyz"),
				IdleTimeoutInMinutes: idle, DisableOutboundSnat: new(true),
			})
		}
	}
	return resource.Resource{
		ID: id, IfForeign: resource.Use, CannotCreate: mustExist(lb.ID),
		Object: &network.LoadBalancer{ObjectMeta: n.holder.meta(id), Spec: spec},
	}
}

func (n Network) frontend(lb *infrav1.LoadBalancer, frontend infrav1.FrontendIP) network.FrontendIPConfiguration_LoadBalancer_SubResourceEmbedded {
	config := network.FrontendIPConfiguration_LoadBalancer_SubResourceEmbedded{Name: new(frontend.Name)}
	if lb.Type != InternalLB {
		config.PublicIPAddress = &network.PublicIPAddressSpec_LoadBalancer_SubResourceEmbedded{Reference: reference(n.PublicIPID(frontend.PublicIP))}
		return config
	}
	config.Subnet = &network.Subnet_LoadBalancer_SubResourceEmbedded{Reference: reference(n.SubnetID(n.FrontendSubnet().Name))}
	config.Zones, config.PrivateIPAllocationMethod = lb.AvailabilityZones, new(network.IPAllocationMethod_Dynamic)
	if frontend.PrivateIP != "" {
		config.PrivateIPAddress, config.PrivateIPAllocationMethod = new(frontend.PrivateIP), new(network.IPAllocationMethod_Static)
	}
	return config
}

// DNSLabel is the part of a public IP's dnsName that Azure lets us choose.
func DNSLabel(ip infrav1.PublicIP) string {
	label, _, _ := strings.Cut(ip.DNSName, ".")
	return label
}

func (n Network) publicIP(ip infrav1.PublicIP, zones []string) resource.Resource {
	id := n.PublicIPID(ip)
	spec := network.PublicIPAddress_Spec{
		AzureName: ip.Name, Owner: ownerOf(id), Location: n.location(), ExtendedLocation: n.edgeZone(), Zones: zones, Tags: n.tags(),
	}
	if ip.DNSName != "" {
		spec.DnsSettings = &network.PublicIPAddressDnsSettings{DomainNameLabel: new(DNSLabel(ip))}
	}
	for _, tag := range ip.IPTags {
		spec.IpTags = append(spec.IpTags, network.IpTag{IpTagType: new(tag.Type), Tag: new(tag.Tag)})
	}
	return resource.Resource{
		ID: id, IfForeign: resource.Use,
		Object: &network.PublicIPAddress{ObjectMeta: n.holder.meta(id), Spec: spec},
		Defaults: &network.PublicIPAddress{Spec: network.PublicIPAddress_Spec{
			Sku:                      &network.PublicIPAddressSku{Name: new(network.PublicIPAddressSku_Name_Standard)},
			PublicIPAllocationMethod: new(network.IPAllocationMethod_Static),
			PublicIPAddressVersion:   new(network.IPVersion_IPv4),
		}},
	}
}
