package rules

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

var zoneNameFormat = format{regexp.MustCompile(`^([\w-]{1,63}\.)+[\w-]{1,63}$`), "a DNS name with at least two labels, such as shop.internal"}

const basicIsRetired = "Azure has retired the Basic load balancer: use Standard"

func (c networkCheck) checkLoadBalancers() {
	spec, declared := c.NetworkSpec, c.Declared.NetworkSpec
	c.checkLoadBalancer(networkSpecPath.Child("apiServerLB"), spec.APIServerLB, declared.APIServerLB)
	c.checkLoadBalancer(networkSpecPath.Child("controlPlaneOutboundLB"), spec.ControlPlaneOutboundLB, declared.ControlPlaneOutboundLB)
	c.checkLoadBalancer(networkSpecPath.Child("nodeOutboundLB"), spec.NodeOutboundLB, declared.NodeOutboundLB)

	path, own := networkSpecPath.Child("additionalAPIServerLBPorts"), field.NewPath("the API server's own rule")
	if len(spec.AdditionalAPIServerLBPorts) > 0 && spec.APIServerLB == nil {
		c.warn(path, "has effect only where there is an apiServerLB")
	}
	c.checkUnique(own, "rule", render.APIServerRuleName)
	c.checkUnique(own, "port", c.APIServerPort())
	for i, port := range spec.AdditionalAPIServerLBPorts {
		const lastPort = 65534
		c.checkName(path.Index(i).Child("name"), "rule", port.Name)
		c.checkBetween(path.Index(i).Child("port"), &port.Port, 1, lastPort)
		c.checkUnique(path.Index(i).Child("port"), "port", port.Port)
	}
}

func (c networkCheck) checkLoadBalancer(at *field.Path, lb, declared *infrav1.LoadBalancer) {
	if lb == nil {
		return
	}
	const shortestIdle, longestIdle = 4, 100
	c.checkName(at.Child("name"), "loadBalancer", lb.Name)
	c.checkNetworkID(at, lb.ID, lb.Name, "loadBalancers")
	c.checkFormat(at.Child("backendPool", "name"), lb.BackendPool.Name, networkNameFormat)
	c.checkBetween(at.Child("idleTimeoutInMinutes"), lb.IdleTimeoutInMinutes, shortestIdle, longestIdle)
	c.checkBetween(at.Child("frontendIPsCount"), lb.FrontendIPsCount, 1, render.MostFrontends)
	c.checkEachFormat(at.Child("availabilityZones"), lb.AvailabilityZones, zoneNumberFormat)
	if lb.SKU != "" && lb.SKU != "Standard" {
		c.invalid(at.Child("sku"), lb.SKU, basicIsRetired)
	}
	switch {
	case lb.Type != render.PublicLB && lb.Type != render.InternalLB:
		c.invalid(at.Child("type"), lb.Type, "use %s or %s", render.PublicLB, render.InternalLB)
	case lb.Type == render.InternalLB && lb != c.NetworkSpec.APIServerLB:
		c.invalid(at.Child("type"), lb.Type, "outbound traffic needs public addresses: use %s", render.PublicLB)
	}
	if declared != nil && len(declared.FrontendIPs) > 0 && lb.FrontendIPsCount != nil && int(*lb.FrontendIPsCount) != len(declared.FrontendIPs) {
		c.invalid(at.Child("frontendIPsCount"), *lb.FrontendIPsCount, "frontendIPs lists %d: remove one of the two", len(declared.FrontendIPs))
	}
	for i, frontend := range lb.FrontendIPs {
		c.checkFrontend(at.Child("frontendIPs").Index(i), lb, frontend)
	}
}

func (c networkCheck) checkFrontend(at *field.Path, lb *infrav1.LoadBalancer, frontend infrav1.FrontendIP) {
	c.checkName(at.Child("name"), "frontend/"+lb.Name, frontend.Name)
	switch internal := lb.Type == render.InternalLB; {
	case internal && render.IsSet(frontend.PublicIP):
		c.forbidden(at.Child("publicIP"), "an Internal load balancer has no public address: remove it, or use type Public")
	case !internal && frontend.PrivateIP != "":
		c.forbidden(at.Child("privateIP"), "a Public load balancer has no private address: remove it, or use type Internal")
	case !internal:
		c.checkPublicIP(at.Child("publicIP"), frontend.PublicIP)
	case frontend.PrivateIP != "":
		c.checkAddress(at.Child("privateIP"), frontend.PrivateIP, c.ranges[strings.ToLower(c.FrontendSubnet().Name)])
		c.checkUnique(at.Child("privateIP"), "address", frontend.PrivateIP)
	}
}

func (c networkCheck) checkPrivateDNS() {
	declared := c.Declared.NetworkSpec
	c.checkDefaulted(networkSpecPath.Child("privateDNSZoneName"), declared.PrivateDNSZoneName, c.NetworkSpec.PrivateDNSZoneName, zoneNameFormat)
	c.checkFormat(networkSpecPath.Child("privateDNSZoneResourceGroup"), declared.PrivateDNSZoneResourceGroup, groupFormat)
	switch {
	case declared.PrivateDNSZone == "None" && declared.PrivateDNSZoneName != "":
		c.forbidden(networkSpecPath.Child("privateDNSZoneName"), "privateDNSZone is None: remove one of the two")
	case declared.PrivateDNSZoneResourceGroup != "" && c.NetworkSpec.PrivateDNSZoneName == "":
		c.warn(networkSpecPath.Child("privateDNSZoneResourceGroup"), "has no effect, as there is no zone: set privateDNSZoneName, or remove it")
	}
}
