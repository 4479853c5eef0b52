package rules_test

import (
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

const (
	today       = "2026-12-30"
	longTerm    = ", supportPlan: AKSLongTermSupport, sku: {tier: Premium}"
	forcedUntil = "upgradeSettings: {overrideSettings: {forceUpgrade: true, until: "
)

// clusterOn returns a running cluster as it is judged on a day. pool, if any, is a version and then fields.
func clusterOn(t *testing.T, day support.Day, fields, pool string) render.Manifests {
	m := runningControlPlane(t, fields)
	if m.JudgedAt = day.StartOr(time.Time{}); pool != "" {
		version, poolFields, _ := strings.Cut(pool, " ")
		named := metav1.ObjectMeta{Name: "web"}
		p := render.Pool{Infra: &infrav1.AzureManagedMachinePool{ObjectMeta: named}, MachinePool: &clusterv1.MachinePool{ObjectMeta: named}}
		assert.NilError(t, yaml.UnmarshalStrict([]byte("{mode: User, sku: Standard_D2s_v5, "+poolFields+"}"), &p.Infra.Spec))
		p.MachinePool.Spec.Template.Spec.Version, m.Pools = version, []render.Pool{p}
	}
	return m
}

func TestSupport(t *testing.T) {
	const current = "version: v1.36.1, "
	for _, row := range []struct{ fields, pool, want string }{
		{current, "v1.36.1", ""},
		{"version: v1.34.2", "", "?1.34 ended on 2026-11-30"},
		{"version: v1.34.2" + longTerm, "v1.34.2", ""},
		{"version: v1.34.2, " + adopting, "", ""},
		{current, "v1.34.2", "?MachinePool web: spec.template.spec.version: AKS no longer supports Kubernetes 1.34"},
		{current + "supportPlan: AKSLongTermSupport", "", "spec.sku.tier: Required"},
		{current + "supportPlan: AKSLongTermSupport, sku: {tier: Standard}", "", "needs Premium"},
		{current + "supportPlan: AKSLongTermSupport, " + adopting, "", ""},
		{current + `supportPlan: AKSLongTermSupport, asoManagedClusterPatches: ["spec: {sku: {tier: Premium}}"]`, "", ""},
		{current + "upgradeSettings: {overrideSettings: {forceUpgrade: true}}", "", "until: Required"},
		{current + forcedUntil + `"2026-12-29T00:00:00Z"}}`, "", "?no longer forced"},
		{current + forcedUntil + `"2027-01-02T00:00:00Z"}}`, "", ""},
		{current + "networkPlugin: kubenet", "", "?spec.networkPlugin: AKS's support for kubenet ends on 2028-03-31"},
		{current + "ingressProfile: {webAppRouting: {enabled: true}}", "", "?spec.ingressProfile.webAppRouting: AKS's support for NGINX in application routing ended"},
		{current, "v1.36.1 osSKU: Ubuntu2204", "?AzureManagedMachinePool web: spec.osSKU: AKS's support for Ubuntu 22.04 ends on 2027-06-30"},
		{current, "v1.36.1 osSKU: CBLMariner", "?set spec.osSKU to AzureLinux3"},
		{"version: v1.37.1", "v1.37.1 osSKU: AzureLinux3", "?only up to Kubernetes 1.36"},
		{"version: v1.33.1" + longTerm, "v1.33.1 osSKU: AzureContainerLinux", "?only from Kubernetes 1.34"},
	} {
		t.Run(row.fields+" "+row.pool, func(t *testing.T) {
			expectOnly(t, rules.Check(clusterOn(t, today, row.fields, row.pool)), row.want)
		})
	}
	expectOnly(t, rules.Check(clusterOn(t, "2030-01-01", "version: v1.50.0", "")), "?knows AKS's support dates as of")
	expectOnly(t, rules.Check(clusterOn(t, "2027-06-01", "version: v1.34.2"+longTerm, "v1.34.2"))[1:], "?Ubuntu 22.04 ends")
	for _, os := range []string{"osSKU: Ubuntu2204", "osType: Windows, osSKU: Windows2022"} {
		expectOnly(t, rules.Check(clusterOn(t, today, "version: v1.37.1", "v1.37.1 "+os)).Errors(), "ends with Kubernetes 1.36: first change spec.osSKU")
	}
}

func TestForcingEndsAtTheGivenTime(t *testing.T) {
	m := clusterOn(t, today, "version: v1.36.1, "+forcedUntil+`"2026-12-30T12:00:00Z"}}`, "")
	noon := time.Date(2026, 12, 30, 12, 0, 0, 0, time.UTC)
	for at, want := range map[time.Time]string{{}: "", noon.Add(-time.Second): "", noon: "?no longer forced"} {
		m.JudgedAt = at
		expectOnly(t, rules.Check(m), want)
	}
}

func TestUpgrades(t *testing.T) {
	const channel = ", autoUpgradeProfile: {upgradeChannel: patch}"
	for _, row := range []struct {
		today                support.Day
		from, to, pool, want string
	}{
		{today, "v1.35.2", "v1.36.1", "v1.35.2", ""},
		{today, "v1.35.2", "v1.37.1", "", "go to v1.36 first"},
		{today, "v1.35.2", "v1.37.1" + longTerm, "", "already has spec.supportPlan"},
		{"2027-03-01", "v1.35.2", "v1.37.1", "", "?only once v1.35 is out of support"},
		{"2030-01-01", "v1.45.2", "v1.47.1", "", "?if it refuses, go to v1.46 first"},
		{today, "v1.35.2, " + adopting, "v1.37.1, " + adopting, "", "?az aks get-upgrades"},

		{today, "v1.32.2" + longTerm, "v1.35.1" + longTerm, "v1.32.2", ""},
		{today, "v1.32.2" + longTerm, "v1.36.1" + longTerm, "", "?go to v1.35 first"},
		{today, "v1.33.2" + longTerm, "v1.35.1", "", "?change spec.supportPlan afterwards"},
		{today, "v1.33.2" + longTerm, "v1.33.2", "", "?will refuse to leave that"},
		{today, "v1.34.2" + longTerm, "v1.35.1", "", ""},

		{today, "v1.32.2", "v1.35.1", "v1.35.1", "?jump out of an unsupported version"},
		{today, "v1.32.2", "v1.34.1" + longTerm, "v1.34.1", "?jump out of an unsupported version"},
		{today, "v1.32.2", "v1.36.1", "", "?go to v1.35 first"},

		{today, "v1.35.2" + channel, "v1.35.3" + channel, "v1.35.2", "?are rolled too: web"},
		{today, "v1.36.2", "v1.37.1", "v1.36.2 osType: Windows", "?Windows2022 ends with Kubernetes 1.36, so this upgrade waits"},
		{today, "v1.36.2", "v1.37.1, " + forcedUntil + `"2027-01-02T00:00:00Z"}}`, "v1.36.2 osType: Windows", ""},
		{today, "v1.37.1", "v1.37.2", "v1.36.2 osSKU: Ubuntu2204", ""},
	} {
		t.Run(row.from+" to "+row.to, func(t *testing.T) {
			before := clusterOn(t, row.today, "version: "+row.from, row.pool)
			expectOnly(t, rules.Live{}.CheckControlPlaneUpdate(before.ControlPlane, clusterOn(t, row.today, "version: "+row.to, row.pool)), row.want)
		})
	}
	before, after := clusterOn(t, today, "version: v1.32.2", ""), clusterOn(t, today, "version: v1.35.1", "v1.32.2")
	expectOnly(t, rules.Live{}.CheckControlPlaneUpdate(before.ControlPlane, after)[1:], "?waits until these MachinePools ask for v1.35.1 too: web")
}

func TestLongTermSupportThatNoManifestDeclares(t *testing.T) {
	before := clusterOn(t, today, "version: v1.35.2, "+adopting, "")
	has := resource.Settings{"/supportPlan": infrav1.LongTermSupport, "/kubernetesVersion": "1.35.2"}
	live := rules.Live{Resources: map[string]rules.Resource{
		resource.Canonical(before.ClusterID()): {ID: before.ClusterID(), Managed: true, States: []rules.State{{Has: has, Undeclared: has}}},
	}}
	for fields, want := range map[string]string{
		"version: v1.37.1":                        "",
		"version: v1.35.2, sku: {tier: Standard}": "needs Premium",
		"version: v1.35.2, sku: {tier: Standard}, supportPlan: KubernetesOfficial": "",
	} {
		expectOnly(t, live.CheckControlPlaneUpdate(before.ControlPlane, clusterOn(t, today, fields+", "+adopting, "")), want)
	}
}

func TestTakingBackAnUpgradeThatWaits(t *testing.T) {
	before, after := clusterOn(t, today, "version: v1.36.1", "v1.36.1"), clusterOn(t, today, "version: v1.35.2", "v1.36.1")
	before.ControlPlane.Status.Version, after.ControlPlane.Status.Version = "v1.35.2", "v1.35.2"
	findings := append(rules.CheckChange(before, after), rules.Live{}.CheckControlPlaneUpdate(before.ControlPlane, after)...)
	expectOnly(t, findings, "?MachinePool web: spec.template.spec.version: a pool cannot run a later version than its control plane")
	assert.Check(t, !strings.Contains(findings.String(), "raise"), findings.String())
}
