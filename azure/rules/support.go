package rules

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

var poolVersionPath = specPath.Child("template", "spec", "version")

// warnOfEnds passes on what package support knows of the versions and features that the manifests use.
func warnOfEnds(findings *Findings, m render.Manifests) {
	if m.Today() == "" {
		return
	}
	var cluster resource.Settings
	if cp := m.ControlPlane; cp != nil && cp.Spec.Management.Mode != infrav1.ModeObserve {
		s := findings.about(infrav1.AzureManagedControlPlaneKind, cp)
		cluster = withCluster(m).DeclaredClusterSettings()
		for _, notice := range []string{m.Today().Version(render.Newest(cp.Spec.Version, cp.Status.Version), isLongTerm(m, cluster)).Notice(), m.Today().Caveat()} {
			if notice != "" {
				s.warn(specPath.Child("version"), "%s", notice)
			}
		}
		for _, r := range support.OfCluster(cluster) {
			s.warnOfRetirement(r, m.Today())
		}
	}
	for _, pool := range m.Pools {
		if pool.Infra != nil && poolMode(m, pool) != infrav1.ModeObserve {
			warnOfPoolEnds(findings, m, pool, cluster)
		}
	}
}

// isLongTerm gives the benefit of the doubt to an adopted cluster whose manifest names no plan.
func isLongTerm(m render.Manifests, declared resource.Settings) bool {
	if plan := declared["/supportPlan"]; plan != nil || m.ControlPlane.Spec.Management.EffectiveMode() == infrav1.ModeCreate {
		return plan == infrav1.LongTermSupport
	}
	status := m.ControlPlane.Status.Support
	return status == nil || status.State == infrav1.SupportStateLongTerm
}

func warnOfPoolEnds(findings *Findings, m render.Manifests, pool render.Pool, cluster resource.Settings) {
	spec, version := pool.Infra.Spec, render.Newest(pool.Version(), pool.Infra.Status.Version)
	settings := support.Settings{"/osType": spec.OSType, "/osSKU": m.OSSKU(pool), "/workloadRuntime": spec.WorkloadRuntime, "/orchestratorVersion": version}
	for _, r := range support.OfPool(cluster, settings) {
		// An operating system that is only AKS's default is no choice of the user's, and ordinary upgrades leave it in time.
		if r.Field != "osSKU" || support.SKU(spec.OSSKU).Retiring || m.Today().Near(r.Date) {
			findings.about(infrav1.AzureManagedMachinePoolKind, pool.Infra).warnOfRetirement(r, m.Today())
		}
	}
	if cluster == nil || pool.MachinePool == nil || support.Minor(version) >= support.Minor(m.ControlPlane.Spec.Version) {
		return
	}
	if lagging := m.Today().Version(version, isLongTerm(m, cluster)); lagging.Ended() {
		findings.about(MachinePoolKind, pool.MachinePool).warn(poolVersionPath, "AKS no longer supports Kubernetes 1.%d under the cluster's plan: raise this", support.Minor(version))
	}
}

func (s subject) warnOfRetirement(r support.Retirement, today support.Day) {
	if r.Field != "" {
		s.warn(fieldPath(r.Field), "%s", r.Notice(today))
	}
}

func fieldPath(dotted string) *field.Path {
	names := strings.Split(dotted, ".")
	return specPath.Child(names[0], names[1:]...)
}

// checkOSVersions compares each pool's version with the Kubernetes versions that its osSKU runs.
func checkOSVersions(findings *Findings, m render.Manifests) {
	for _, pool := range m.Pools {
		if pool.Infra == nil || pool.Version() == "" {
			continue
		}
		s, name, version := findings.about(MachinePoolKind, pool.MachinePool), pool.Infra.Spec.OSSKU, pool.Version()
		switch sku := support.SKU(name); {
		case sku.EndsBefore(version) && sku.Retiring:
			s.invalid(poolVersionPath, version, "%s ends with Kubernetes 1.%d: first change spec.osSKU of AzureManagedMachinePool %s", name, sku.Last, pool.Infra.Name)
		case sku.EndsBefore(version):
			s.warn(poolVersionPath, "AKS documents %s only up to Kubernetes 1.%d: if it refuses, set spec.osSKU of AzureManagedMachinePool %s to %s",
				name, sku.Last, pool.Infra.Name, sku.Successor)
		case cmp.Or(support.Minor(render.Newest(version, pool.Infra.Status.Version)), sku.First) < sku.First:
			s.warn(poolVersionPath, "AKS documents %s only from Kubernetes 1.%d: raise this, or change spec.osSKU of AzureManagedMachinePool %s", name, sku.First, pool.Infra.Name)
		}
	}
}
