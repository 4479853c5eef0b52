package rules

import (
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const (
	managedKarpenter = "nodeProvisioningProfile: {mode: Auto}\n"
	hostedKarpenter  = "karpenter: {}\n"
	karpenterVnet    = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/"
)

func karpenterManifests(t *testing.T, controlPlane, pool string) render.Manifests {
	t.Helper()
	cp := &infrav1.AzureManagedControlPlane{
		ObjectMeta: metav1.ObjectMeta{Name: "shop"},
		Spec:       infrav1.AzureManagedControlPlaneSpec{SubscriptionID: "11111111-1111-1111-1111-111111111111", ResourceGroupName: "shop"},
	}
	infra := &infrav1.AzureManagedMachinePool{ObjectMeta: metav1.ObjectMeta{Name: "user"}}
	assert.NilError(t, yaml.UnmarshalStrict([]byte(controlPlane), &cp.Spec))
	assert.NilError(t, yaml.UnmarshalStrict([]byte(pool), &infra.Spec))
	return render.Manifests{ControlPlane: cp, Pools: []render.Pool{{Infra: infra}}}
}

// assertOnlyFinding takes an empty want for no finding.
func assertOnlyFinding(t *testing.T, findings Findings, want string, warning bool) {
	t.Helper()
	if want == "" {
		assert.Equal(t, findings.String(), "")
		return
	}
	assert.Equal(t, len(findings), 1, findings.String())
	assert.Check(t, cmp.Contains(findings.String(), want))
	assert.Equal(t, findings[0].Warning, warning)
}

func TestKarpenterRules(t *testing.T) {
	const sig = "useSIG: true, sigSubscriptionID: 11111111-1111-1111-1111-111111111111"
	for name, c := range map[string]struct {
		controlPlane, pool, want string
		warning                  bool
	}{
		"managed":                 {controlPlane: managedKarpenter},
		"self-hosted":             {controlPlane: hostedKarpenter + "networkPlugin: none", pool: "osType: Windows"},
		"self-hosted with Manual": {controlPlane: hostedKarpenter + "nodeProvisioningProfile: {mode: Manual}"},
		"neither":                 {controlPlane: "{networkPlugin: kubenet, networkPolicy: calico}", pool: "osType: Windows"},
		"both":                    {controlPlane: managedKarpenter + hostedKarpenter, want: "spec.karpenter: Forbidden: a cluster takes one"},
		"no mode":                 {controlPlane: "nodeProvisioningProfile: {}", want: "spec.nodeProvisioningProfile.mode: Required"},

		"managed with kubenet":      {controlPlane: managedKarpenter + "networkPlugin: kubenet", want: "spec.networkPlugin"},
		"managed with no plugin":    {controlPlane: managedKarpenter + "networkPlugin: none", want: "spec.networkPlugin"},
		"managed with Calico":       {controlPlane: managedKarpenter + "networkPolicy: calico", want: "spec.networkPolicy"},
		"managed with IPv6":         {controlPlane: managedKarpenter + "ipFamilies: [IPv4, IPv6]", want: "spec.ipFamilies"},
		"managed with Basic":        {controlPlane: managedKarpenter + "loadBalancerSKU: Basic", want: "spec.loadBalancerSKU"},
		"managed with a principal":  {controlPlane: managedKarpenter + "servicePrincipalProfile: {}", want: "spec.servicePrincipalProfile"},
		"managed with Windows":      {controlPlane: managedKarpenter, pool: "osType: Windows", want: "MachinePool user: spec.osType"},
		"managed with a Pod subnet": {controlPlane: managedKarpenter, pool: "podSubnetName: pods", want: "spec.podSubnetName"},
		"managed with its ID":       {controlPlane: managedKarpenter, pool: "podSubnetID: pods", want: "spec.podSubnetID"},
		"managed with autoscaling":  {controlPlane: managedKarpenter, pool: "scaling: {}", want: "spec.scaling", warning: true},

		"self-hosted with kubenet":    {controlPlane: hostedKarpenter + "networkPlugin: kubenet", want: "spec.networkPlugin"},
		"self-hosted and observed":    {controlPlane: hostedKarpenter + "management: {mode: Observe}", want: "only observed"},
		"self-hosted with no issuer":  {controlPlane: hostedKarpenter + "oidcIssuerProfile: {enabled: false}", want: "spec.oidcIssuerProfile.enabled"},
		"self-hosted with no sign-in": {controlPlane: hostedKarpenter + "securityProfile: {workloadIdentity: {enabled: false}}", want: "workloadIdentity.enabled"},
		"self-hosted with no grants":  {controlPlane: hostedKarpenter + "roleAssignments: Manual", want: "yours to grant", warning: true},

		"namespace":            {controlPlane: "karpenter: {namespace: a.b}", want: "spec.karpenter.namespace"},
		"service account":      {controlPlane: "karpenter: {serviceAccountName: 'a:b'}", want: "spec.karpenter.serviceAccountName"},
		"overhead":             {controlPlane: "karpenter: {vmMemoryOverheadPercent: '0.1'}"},
		"overhead in percent":  {controlPlane: "karpenter: {vmMemoryOverheadPercent: '7.5'}", want: "a fraction below 1"},
		"key":                  {controlPlane: "karpenter: {sshPublicKey: bm8=}", want: "spec.karpenter.sshPublicKey"},
		"subnet":               {controlPlane: "karpenter: {subnetID: " + karpenterVnet + "SHOP/subnets/more}"},
		"subnet by name":       {controlPlane: "karpenter: {subnetID: more}", want: "spec.karpenter.subnetID"},
		"subnet elsewhere":     {controlPlane: "karpenter: {subnetID: " + karpenterVnet + "shop2/subnets/more}", want: "share one virtual network"},
		"bootstrapping":        {controlPlane: "karpenter: {provisionMode: bootstrappingclient, nodeBootstrappingServerURL: 'https://example.com'}"},
		"bootstrapping no URL": {controlPlane: "karpenter: {provisionMode: bootstrappingclient}", want: "nodeBootstrappingServerURL: Required"},
		"URL alone":            {controlPlane: "karpenter: {nodeBootstrappingServerURL: 'https://example.com'}", want: "nodeBootstrappingServerURL: Forbidden"},
		"galleries":            {controlPlane: "karpenter: {" + sig + ", sigAccessTokenServerURL: 'http://tokens:8080/v1'}"},
		"galleries no URL":     {controlPlane: "karpenter: {" + sig + "}", want: "sigAccessTokenServerURL: Required"},
		"galleries bad URL":    {controlPlane: "karpenter: {" + sig + ", sigAccessTokenServerURL: tokens}", want: "a full URL"},
		"dropped scope":        {controlPlane: "karpenter: {sigAccessTokenScope: scope}", want: "older releases", warning: true},
	} {
		t.Run(name, func(t *testing.T) {
			var findings Findings
			checkKarpenter(&findings, karpenterManifests(t, c.controlPlane, c.pool))
			assertOnlyFinding(t, findings, c.want, c.warning)
		})
	}
}

func TestKarpenterUpdates(t *testing.T) {
	for name, c := range map[string]struct {
		before, after, want string
		warning             bool
	}{
		"outbound type":         {before: managedKarpenter, after: managedKarpenter + "outboundType: userDefinedRouting", want: "back to loadBalancer"},
		"its default spelt out": {before: managedKarpenter, after: managedKarpenter + "outboundType: loadBalancer"},
		"default NodePools":     {before: managedKarpenter, after: "nodeProvisioningProfile: {mode: Auto, defaultNodePools: None}", want: "their nodes", warning: true},
		"removal":               {before: hostedKarpenter, want: "workload identity is turned off", warning: true},
		"removal when adopted":  {before: hostedKarpenter, after: "management: {mode: Adopt}", want: "workloadIdentity.enabled: Required"},
		"removal to observe":    {before: hostedKarpenter, after: "management: {mode: Observe}", want: "settings stay", warning: true},
		"removal that keeps it": {before: hostedKarpenter, after: "securityProfile: {workloadIdentity: {enabled: true}}"},
	} {
		t.Run(name, func(t *testing.T) {
			before := karpenterManifests(t, c.before, "").ControlPlane
			var findings Findings
			findings.about(infrav1.AzureManagedControlPlaneKind, before).checkKarpenterUpdate(before, karpenterManifests(t, c.after, ""))
			assertOnlyFinding(t, findings, c.want, c.warning)
		})
	}
}
