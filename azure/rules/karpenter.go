package rules

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

var (
	karpenterPath        = specPath.Child("karpenter")
	nodeProvisioningPath = specPath.Child("nodeProvisioningProfile")

	overheadFormat        = format{regexp.MustCompile(`^0(\.\d+)?$`), `a fraction below 1, such as "0.075" for 7.5%`}
	karpenterServerFormat = format{regexp.MustCompile(`^https?://[-.A-Za-z0-9]+(:\d+)?(/\S*)?$`), "a full URL, such as https://example.com/path"}
)

func checkKarpenter(findings *Findings, m render.Manifests) {
	s, spec := findings.about(infrav1.AzureManagedControlPlaneKind, m.ControlPlane), m.ControlPlane.Spec
	m = withCluster(m)
	if profile := spec.NodeProvisioningProfile; profile != nil && profile.Mode == "" {
		s.required(nodeProvisioningPath.Child("mode"), "set it to Auto to have AKS run Karpenter, or to Manual")
	}
	if spec.NodeProvisioningProfile.IsAuto() {
		s.checkFitForKarpenter(m, "node auto-provisioning")
		s.checkNodeProvisioning(m)
	}
	if spec.Karpenter != nil {
		s.checkFitForKarpenter(m, "Karpenter")
		s.checkSelfHosting(spec)
		s.checkKarpenterNames(*spec.Karpenter)
		s.checkKarpenterNodes(m, *spec.Karpenter)
		s.checkKarpenterServers(*spec.Karpenter)
	}
}

// checkFitForKarpenter holds for Karpenter whoever runs it.
func (s subject) checkFitForKarpenter(m render.Manifests, name string) {
	spec := m.ControlPlane.Spec
	if spec.ServicePrincipalProfile != nil {
		s.forbidden(specPath.Child("servicePrincipalProfile"), "%s needs a managed identity: remove this field", name)
	}
	if spec.NetworkPlugin == infrav1.PluginKubenet {
		s.invalid(specPath.Child("networkPlugin"), spec.NetworkPlugin, "%s does not support it: use azure", name)
	}
	if spec.NetworkPolicy == "calico" {
		s.invalid(specPath.Child("networkPolicy"), spec.NetworkPolicy, "%s does not support it: use cilium", name)
	}
	if m.DualStack() {
		s.forbidden(specPath.Child("ipFamilies"), "%s does not support IPv6: use only IPv4, here and in the Cluster's ranges", name)
	}
}

func (s subject) checkNodeProvisioning(m render.Manifests) {
	spec := m.ControlPlane.Spec
	if spec.NetworkPlugin == "none" {
		s.invalid(specPath.Child("networkPlugin"), spec.NetworkPlugin, "node auto-provisioning needs Azure CNI: use azure, or host Karpenter yourself with spec.karpenter")
	}
	if strings.EqualFold(spec.LoadBalancerSKU, "Basic") {
		s.invalid(specPath.Child("loadBalancerSKU"), spec.LoadBalancerSKU, "node auto-provisioning needs Standard")
	}
	for _, pool := range m.Pools {
		if pool.Infra == nil {
			continue
		}
		about, spec := s.findings.about(infrav1.AzureManagedMachinePoolKind, pool.Infra), pool.Infra.Spec
		const remedy = "do without it, or without the control plane's spec.nodeProvisioningProfile"
		if spec.OSType == "Windows" {
			about.invalid(specPath.Child("osType"), spec.OSType, "node auto-provisioning excludes Windows pools: %s", remedy)
		}
		if spec.PodSubnetName != "" {
			about.forbidden(specPath.Child("podSubnetName"), "node auto-provisioning excludes a subnet for Pods: %s", remedy)
		}
		if spec.PodSubnetID != "" {
			about.forbidden(specPath.Child("podSubnetID"), "node auto-provisioning excludes a subnet for Pods: %s", remedy)
		}
		if spec.Scaling != nil {
			about.warn(specPath.Child("scaling"), "the cluster autoscaler and node auto-provisioning both act on pending Pods: keep both only while you migrate")
		}
	}
}

func (s subject) checkSelfHosting(spec infrav1.AzureManagedControlPlaneSpec) {
	if spec.NodeProvisioningProfile.IsAuto() {
		s.forbidden(karpenterPath, "a cluster takes one Karpenter: remove this field, or spec.nodeProvisioningProfile")
	}
	if spec.Management.EffectiveMode() == infrav1.ModeObserve {
		s.forbidden(karpenterPath, "nothing is written to a cluster that is only observed: remove this field, or use spec.management.mode Adopt")
	}
	if issuer := spec.OIDCIssuerProfile; issuer != nil && !ptr.Deref(issuer.Enabled, true) {
		s.invalid(specPath.Child("oidcIssuerProfile", "enabled"), false, "Karpenter signs in through the issuer: remove this field")
	}
	if toggle := declaredWorkloadIdentity(spec); toggle != nil && !toggle.Enabled {
		s.invalid(specPath.Child("securityProfile", "workloadIdentity", "enabled"), false, "Karpenter signs in with workload identity: remove this field")
	}
	if spec.RoleAssignments == infrav1.RoleAssignmentsManual {
		s.warn(karpenterPath, "spec.roleAssignments is Manual, so the roles of status.karpenter.identity are yours to grant")
	}
}

func declaredWorkloadIdentity(spec infrav1.AzureManagedControlPlaneSpec) *infrav1.Toggle {
	return ptr.Deref(spec.SecurityProfile, infrav1.SecurityProfile{}).WorkloadIdentity
}

func (s subject) checkKarpenterNames(declared infrav1.Karpenter) {
	resolved := render.Karpenter(declared)
	for _, problem := range validation.IsDNS1123Label(resolved.Namespace) {
		s.invalid(karpenterPath.Child("namespace"), resolved.Namespace, "%s", problem)
	}
	for _, problem := range validation.IsDNS1123Subdomain(resolved.ServiceAccountName) {
		s.invalid(karpenterPath.Child("serviceAccountName"), resolved.ServiceAccountName, "%s", problem)
	}
}

func (s subject) checkKarpenterNodes(m render.Manifests, declared infrav1.Karpenter) {
	s.checkFormat(karpenterPath.Child("vmMemoryOverheadPercent"), declared.VMMemoryOverheadPercent, overheadFormat)
	s.checkSSHKey(karpenterPath.Child("sshPublicKey"), declared.SSHPublicKey)
	path := karpenterPath.Child("subnetID")
	s.checkFormat(path, declared.SubnetID, subnetIDFormat)
	if !subnetIDFormat.pattern.MatchString(declared.SubnetID) {
		return
	}
	for _, pool := range m.Pools {
		if pool.Infra == nil {
			continue
		}
		subnet, _ := render.PoolSubnets(m, pool)
		if vnet, _, known := strings.Cut(resource.Canonical(subnet), "/subnets/"); known && !resource.Within(resource.Canonical(declared.SubnetID), vnet) {
			s.invalid(path, declared.SubnetID, "all nodes share one virtual network: use a subnet of %s", vnet)
			return
		}
	}
}

// checkKarpenterServers refuses what would keep Karpenter from starting, and what it would ignore.
func (s subject) checkKarpenterServers(declared infrav1.Karpenter) {
	goesWith := func(name, given string, f format, on bool, switchedBy string) {
		path := karpenterPath.Child(name)
		switch {
		case on && given == "":
			s.required(path, "%s needs it: set it to %s", switchedBy, f.wants)
		case !on && given != "":
			s.forbidden(path, "Karpenter reads it only with %s: set that, or remove this field", switchedBy)
		default:
			s.checkFormat(path, given, f)
		}
	}
	bootstraps, useSIG := declared.ProvisionMode == infrav1.ProvisionModeBootstrappingClient, ptr.Deref(declared.UseSIG, false)
	goesWith("nodeBootstrappingServerURL", declared.NodeBootstrappingServerURL, karpenterServerFormat, bootstraps, "provisionMode bootstrappingclient")
	goesWith("sigAccessTokenServerURL", declared.SIGAccessTokenServerURL, karpenterServerFormat, useSIG, "useSIG")
	goesWith("sigSubscriptionID", declared.SIGSubscriptionID, guidFormat, useSIG, "useSIG")
	if declared.SIGAccessTokenScope != "" {
		s.warn(karpenterPath.Child("sigAccessTokenScope"), "only older releases of Karpenter read it, and only with useSIG")
	}
}

// checkKarpenterUpdate is for a cluster that exists.
func (s subject) checkKarpenterUpdate(before *infrav1.AzureManagedControlPlane, m render.Manifests) {
	now := withCluster(m)
	then := now
	then.ControlPlane = before
	was, is := before.Spec, now.ControlPlane.Spec
	if was.NodeProvisioningProfile.IsAuto() && is.NodeProvisioningProfile.IsAuto() {
		if then.OutboundType() != now.OutboundType() {
			s.forbidden(specPath.Child("outboundType"), "cannot change under node auto-provisioning: set it back to %s", then.OutboundType())
		}
		if was.NodeProvisioningProfile.DefaultNodePools != infrav1.NoDefaultNodePools && is.NodeProvisioningProfile.DefaultNodePools == infrav1.NoDefaultNodePools {
			s.warn(nodeProvisioningPath.Child("defaultNodePools"), "AKS deletes its default NodePools, and their nodes")
		}
	}
	if was.Karpenter != nil && is.Karpenter == nil {
		s.checkKarpenterRemoval(is)
	}
}

func (s subject) checkKarpenterRemoval(spec infrav1.AzureManagedControlPlaneSpec) {
	toggle := specPath.Child("securityProfile", "workloadIdentity", "enabled")
	switch {
	case spec.Management.Mode == infrav1.ModeObserve:
		s.warn(karpenterPath, "its identity, roles and settings stay, and its token is no longer renewed: to have them deleted, remove it before you change the mode")
	case declaredWorkloadIdentity(spec) != nil:
	case spec.Management.Mode == infrav1.ModeAdopt:
		s.required(toggle, "the cluster may have had workload identity before Karpenter: set this to true to keep it, or to false")
	default:
		s.warn(karpenterPath, "workload identity is turned off with it: if other Pods use that, set %s", toggle)
	}
}
