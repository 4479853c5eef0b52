package rules

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	azarm "github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

var (
	networkSpecPath = specPath.Child("networkSpec")
	vnetPath        = networkSpecPath.Child("vnet")
	bastionPath     = specPath.Child("bastionSpec", "azureBastion")

	vnetNameFormat = format{
		regexp.MustCompile(`^[A-Za-z0-9][-\w.]{0,62}\w$`),
		"2 to 64 letters, digits, underscores, periods and hyphens, starting with a letter or digit and not ending in a period or hyphen",
	}
	networkNameFormat = format{
		regexp.MustCompile(`^[A-Za-z0-9]([-\w.]{0,78}\w)?$`),
		"up to 80 letters, digits, underscores, periods and hyphens, starting with a letter or digit and not ending in a period or hyphen",
	}
)

// networkCheck checks one network, of either form.
type networkCheck struct {
	subject
	render.Network
	// named holds the path at which each resource was first declared, by type and name.
	named map[string]*field.Path
	// ranges holds each subnet's, by its name in lower case.
	ranges map[string][]span
}

func newNetworkCheck(s subject, n render.Network) networkCheck {
	return networkCheck{subject: s, Network: n, named: map[string]*field.Path{}, ranges: map[string][]span{}}
}

// assumingAKS stands in for a control plane that is not known yet with the kind that adds the fewest defaults, so
// that nothing is refused for a default that may never apply.
func assumingAKS(m render.Manifests) render.Manifests {
	if m.AwaitsControlPlane() {
		m = withCluster(m)
		m.Cluster = m.Cluster.DeepCopy()
		m.Cluster.Spec.ControlPlaneRef = clusterv1.ContractVersionedObjectReference{Kind: infrav1.AzureManagedControlPlaneKind}
	}
	return withCluster(m)
}

func checkAzureCluster(findings *Findings, m render.Manifests) {
	c := newNetworkCheck(findings.about(infrav1.AzureClusterKind, m.Network), assumingAKS(m).FullNetwork())
	c.checkWhere()
	c.checkSubnets(c.checkVnet())
	c.checkPeerings()
	c.checkAttachments()
	c.checkBastion()
	c.checkLoadBalancers()
	c.checkPrivateDNS()
	c.checkOverrides()
	if m.Cluster != nil && m.ControlPlane == nil {
		c.checkApartFromCluster(m.Cluster.Spec.ClusterNetwork, m.UnderAKS())
	}
	if m.UnderAKS() {
		c.warnUnderAKS()
	}
}

// CheckNetworkTemplate checks what a template says. What it leaves out, a ClusterClass may patch in.
func CheckNetworkTemplate(template *infrav1.AzureClusterTemplate) Findings {
	made := &infrav1.AzureCluster{ObjectMeta: template.ObjectMeta, Spec: template.Spec.Template.Spec}
	return Check(render.Manifests{Network: made}).ofTemplate(infrav1.AzureClusterTemplateKind, template)
}

func (c networkCheck) checkWhere() {
	c.checkFormat(specPath.Child("subscriptionID"), c.SubscriptionID, guidFormat)
	c.checkFormat(specPath.Child("resourceGroup"), c.ResourceGroup, groupFormat)
	c.checkFormat(specPath.Child("location"), c.Location, locationFormat)
	c.checkTags(specPath.Child("additionalTags"), c.AdditionalTags)
	c.checkIdentityRef(specPath.Child("identityRef"), c.IdentityRef)
	c.checkManagement(specPath.Child("management"), c.Management)
	if c.Location == "" {
		c.required(specPath.Child("location"), "set it to %s", locationFormat.wants)
	}
	if c.Place.SubscriptionID == "" {
		c.required(specPath.Child("subscriptionID"), "set it, or give the manager a default in AZURE_SUBSCRIPTION_ID")
	}
	if c.IdentityRef == nil {
		c.required(specPath.Child("identityRef"), "name the AzureClusterIdentity to sign in with")
	}
	clouds := []string{infrav1.AzurePublicCloud, infrav1.AzureUSGovernmentCloud, infrav1.AzureChinaCloud}
	if c.AzureEnvironment != "" && !slices.Contains(clouds, c.AzureEnvironment) {
		c.invalid(specPath.Child("azureEnvironment"), c.AzureEnvironment, "use one of %s", strings.Join(clouds, ", "))
	}
	if c.ExtendedLocation != nil && c.ExtendedLocation.Name == "" {
		c.required(specPath.Child("extendedLocation", "name"), "name the edge zone, such as losangeles")
	}
	if _, unnamed := c.FailureDomains[""]; unnamed {
		c.invalid(specPath.Child("failureDomains"), "", "key each by its availability zone, such as \"1\"")
	}
}

// checkName checks a name, and that nothing else in its scope has it.
func (c networkCheck) checkName(at *field.Path, scope, name string) {
	c.checkRequiredFormat(at, name, networkNameFormat)
	c.checkUnique(at, scope, name)
}

func (c networkCheck) checkUnique(at *field.Path, scope string, value any) {
	key := strings.ToLower(fmt.Sprintf("%s/%v", scope, value))
	if first, taken := c.named[key]; taken {
		c.invalid(at, value, "%s has this too: use another", first)
		return
	}
	c.named[key] = at
}

// spans parses a list of ranges. at is the list's path.
func (c networkCheck) spans(at *field.Path, owner string, resolved []string, defaulted, guessed bool) []span {
	var all []span
	for i, text := range resolved {
		r := span{path: at, owner: owner, defaulted: defaulted, guessed: guessed}
		if !defaulted && c.kind == infrav1.AzureClusterKind {
			r.path = at.Index(i)
		}
		r.Prefix = c.parseRange(r.path, text)
		c.checkApart(r, all...)
		all = append(all, r)
	}
	if len(resolved) > 0 && !slices.ContainsFunc(resolved, func(text string) bool { return !render.IsIPv6(text) }) {
		c.invalid(at, resolved, "add an IPv4 range, which Azure needs beside IPv6")
	}
	return all
}

// vnetMayExist is true where the manifest gives no ranges for a network that may not be of our making.
func (c networkCheck) vnetMayExist() bool {
	declared := c.Declared.NetworkSpec.Vnet
	return len(declared.CIDRBlocks) == 0 && (declared.Name != "" || declared.ID != "" || c.Management.EffectiveMode() != infrav1.ModeCreate)
}

// checkVnet returns the network's ranges, unless they cannot be known.
func (c networkCheck) checkVnet() []span {
	vnet, declared := c.NetworkSpec.Vnet, c.Declared.NetworkSpec.Vnet
	c.checkFormat(vnetPath.Child("name"), declared.Name, vnetNameFormat)
	c.checkFormat(vnetPath.Child("resourceGroup"), declared.ResourceGroup, groupFormat)
	c.checkNetworkID(vnetPath, vnet.ID, vnet.Name, "virtualNetworks")
	c.checkOwnTags(vnetPath.Child("tags"), vnet.Tags)
	if parsed, err := azarm.ParseResourceID(vnet.ID); err == nil && !strings.EqualFold(parsed.ResourceGroupName, vnet.ResourceGroup) {
		c.invalid(vnetPath.Child("resourceGroup"), vnet.ResourceGroup, "%s names the group %s: remove this field", vnetPath.Child("id"), parsed.ResourceGroupName)
	}
	if vnet.ID != "" && len(declared.CIDRBlocks) == 0 {
		return nil
	}
	return c.spans(vnetPath.Child("cidrBlocks"), "virtual network "+vnet.Name, vnet.CIDRBlocks, len(declared.CIDRBlocks) == 0, c.vnetMayExist())
}

// checkApartFromCluster serves while there is no AKS control plane to say whether the pod range is used.
func (c networkCheck) checkApartFromCluster(ranges clusterv1.ClusterNetwork, underAKS bool) {
	var taken []span
	add := func(name string, texts []string) {
		for _, text := range texts {
			prefix, _ := netip.ParsePrefix(text) // What is no range overlaps nothing.
			taken = append(taken, span{Prefix: prefix, owner: "the Cluster's spec.clusterNetwork." + name})
		}
	}
	if add("services", ranges.Services.CIDRBlocks); !underAKS {
		add("pods", ranges.Pods.CIDRBlocks)
	}
	for _, subnet := range c.Subnets() {
		for _, r := range c.ranges[strings.ToLower(subnet.Name)] {
			c.checkApart(r, taken...)
		}
	}
}

func (c networkCheck) checkOverrides() {
	path := specPath.Child("cloudProviderConfigOverrides", "rateLimits")
	for i, limit := range ptr.Deref(c.CloudProviderConfigOverrides, infrav1.CloudProviderConfigOverrides{}).RateLimits {
		c.checkUnique(path.Index(i).Child("name"), "rateLimit", limit.Name)
	}
}

func (c networkCheck) warnUnderAKS() {
	spec := c.Declared.NetworkSpec
	const ownEndpoint = "is built, but AKS serves its own endpoint and does not use it: remove it, unless something else does"
	if spec.APIServerLB != nil {
		c.warn(networkSpecPath.Child("apiServerLB"), ownEndpoint)
	}
	if spec.ControlPlaneOutboundLB != nil {
		c.warn(networkSpecPath.Child("controlPlaneOutboundLB"), ownEndpoint)
	}
	if lb := spec.NodeOutboundLB; lb != nil && cmp.Or(lb.Name, lb.ID, lb.BackendPool.Name) != "" {
		c.warn(networkSpecPath.Child("nodeOutboundLB"), "name, id and backendPool have no effect, as AKS puts the addresses on its own load balancer")
	}
	if c.CloudProviderConfigOverrides != nil {
		c.warn(specPath.Child("cloudProviderConfigOverrides"), "reach only the add-ons that read the Secret <cluster>-azure-json, and not AKS's own cloud controller")
	}
}
