package rules

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

// checkUpgrade measures from the running version, so that an upgrade which Azure refused can be taken back.
func (s subject) checkUpgrade(cluster Resource, before *infrav1.AzureManagedControlPlane, m render.Manifests) {
	const setting = "/kubernetesVersion"
	path, declared, wanted := specPath.Child("version"), before.Spec.Version, m.ControlPlane.Spec.Version
	running := cmp.Or(before.Status.Version, render.Newest(texts(cluster.States[0].Has, setting)...), declared)
	// AKS keeps a version from the moment that it starts toward it.
	lowest := render.Newest(running)
	for _, state := range cluster.States {
		lowest = render.Newest(append(texts(state.Has, setting), lowest)...)
	}
	from, to := support.Minor(running), support.Minor(wanted)
	lowers := render.Newer(lowest, wanted) && render.Newer(declared, wanted)
	switch {
	case from == 0 || to == 0 || render.Newest(declared) == render.Newest(wanted):
	// Azure may have passed the version that a revert goes back to. A topology, which has one version for all, goes back to
	// that of its Nodes.
	case lowers && render.Newer(declared, lowest) && (to == from || m.UpgradesItself()),
		lowers && wanted == m.Cluster.Spec.Topology.Version && skipsVersionChecks(m.Cluster):
		s.warn(path, "AKS cannot downgrade, so the cluster stays at v%s", lowest)
	case lowers:
		s.invalid(path, wanted, "AKS cannot downgrade: use v%s or later", lowest)
	default:
		upgrade := m.UpgradeFrom(render.Newest(running))
		upgrade.LongTerm = before.Spec.SupportPlan == infrav1.LongTermSupport
		if has := cluster.States[0]; has.Has != nil {
			upgrade.LongTerm = has.Has[planSetting] == infrav1.LongTermSupport
			upgrade.Channel = upgrade.Channel || slices.ContainsFunc(texts(has.Undeclared, "/autoUpgradeProfile/upgradeChannel"), render.RaisesVersion)
		}
		if s.checkSkip(upgrade, m, cluster.States[0]) {
			s.warnOfPools(upgrade, m)
		}
	}
	s.checkPlanKept(cluster.States[0], before, m, render.Newest(running))
}

const planSetting = "/supportPlan"

// checkSkip reports whether AKS may allow an upgrade. Which skips it allows depends on its calendar, so only the one
// that no calendar would allow is refused.
func (s subject) checkSkip(upgrade render.Upgrade, m render.Manifests, state State) bool {
	if !upgrade.Skips() {
		return true
	}
	path, from, to := specPath.Child("version"), support.Minor(upgrade.From), support.Minor(upgrade.To)
	// The plan of an adopted cluster may be known neither from Azure nor from its manifest.
	unknown := state.Has == nil && m.ControlPlane.Spec.SupportPlan == "" && m.ControlPlane.Spec.Management.EffectiveMode() != infrav1.ModeCreate && !upgrade.LongTerm
	running, willBeLongTerm := m.Today().Version(upgrade.From, upgrade.LongTerm), willHaveLongTerm(state, m)
	switch oldest := m.Today().Version(upgrade.From, willBeLongTerm).Oldest(); {
	case unknown:
		s.warn(path, "AKS skips minor versions only under long-term support, or out of an unsupported version: see `az aks get-upgrades`")
	case RefusesSkip(upgrade, m.Today()):
		s.invalid(path, m.ControlPlane.Spec.Version, "AKS upgrades one minor version at a time, and the cluster runs v%s: go to v1.%d first, and wait for it. "+
			"Only a cluster that already has spec.supportPlan %s, or is out of support, may skip", upgrade.From, from+1, infrav1.LongTermSupport)
		return false
	case upgrade.LongTerm && !willBeLongTerm:
		s.warn(path, "AKS may refuse to skip minor versions while leaving long-term support: upgrade first, and change spec.supportPlan afterwards")
	case willBeLongTerm && to > max(from+render.MostSkew, oldest):
		s.warn(path, "AKS offers upgrades of up to %d minor versions: if it refuses this one, go to v1.%d first", render.MostSkew, max(from+render.MostSkew, oldest))
	case upgrade.LongTerm:
	case !running.Ended():
		s.warn(path, "AKS skips minor versions only once v1.%d is out of support: if it refuses, go to v1.%d first", from, from+1)
	case !willBeLongTerm && oldest != 0 && to > oldest:
		s.warn(path, "AKS takes an unsupported cluster only to the oldest supported version: if it refuses this one, go to v1.%d first", oldest)
	default:
		s.warn(path, "AKS allows this jump out of an unsupported version but does not guarantee it, and upgrades every pool with it")
	}
	return true
}

// RefusesSkip reports whether an upgrade leaves out a minor version where AKS is sure not to allow that.
func RefusesSkip(upgrade render.Upgrade, today support.Day) bool {
	return upgrade.Skips() && !upgrade.LongTerm && today.Version(upgrade.From, false).SurelySupported()
}

// willHaveLongTerm counts a plan that no manifest has set, which stays.
func willHaveLongTerm(state State, m render.Manifests) bool {
	declared := m.DeclaredClusterSettings()
	return cmp.Or(declared[planSetting], state.Undeclared[planSetting]) == infrav1.LongTermSupport
}

// warnOfPools says what an upgrade waits for. These are no errors, as the pools' edits may follow in the same commit.
func (s subject) warnOfPools(upgrade render.Upgrade, m render.Manifests) {
	path := specPath.Child("version")
	var behind []string
	for _, pool := range m.Pools {
		if name := m.OSSKU(pool); support.SKU(name).Strands(upgrade.From, upgrade.To) && !render.Forced(m.DeclaredClusterSettings(), m.JudgedAt) {
			s.warn(path, "%s ends with Kubernetes 1.%d, so this upgrade waits until spec.osSKU of AzureManagedMachinePool %s is changed, such as to %s",
				name, support.SKU(name).Last, pool.Infra.Name, support.SKU(name).Successor)
		}
		if pool.StaysBelow(upgrade.To) {
			behind = append(behind, pool.MachinePool.Name)
		}
	}
	switch {
	case len(behind) == 0:
	case upgrade.AsksPools():
		s.warn(path, "this upgrade takes every pool along, so it waits until these MachinePools ask for %s too: %s", upgrade.To, strings.Join(behind, ", "))
	case upgrade.TakesPools():
		s.warn(path, "under an upgrade channel, AKS upgrades every pool together with the control plane, so the Nodes of these MachinePools are rolled too: %s",
			strings.Join(behind, ", "))
	}
}

// checkPlanKept covers the edits that would take long-term support, or the tier that it needs, from a cluster.
func (s subject) checkPlanKept(state State, before *infrav1.AzureManagedControlPlane, m render.Manifests, running string) {
	spec := m.ControlPlane.Spec
	had := state.Has[planSetting] == infrav1.LongTermSupport || state.Has == nil && before.Spec.SupportPlan == infrav1.LongTermSupport
	if !had || spec.SupportPlan == infrav1.LongTermSupport {
		return
	}
	version := render.Newest(running, spec.Version)
	switch was, is := tierOf(before.Spec), tierOf(spec); {
	case !willHaveLongTerm(state, m):
		if spec.SupportPlan != before.Spec.SupportPlan && m.Today().Version(version, false).Ended() {
			s.warn(specPath.Child("supportPlan"), "AKS has Kubernetes 1.%d only under long-term support, and will refuse to leave that: upgrade first", support.Minor(version))
		}
	case is != was && is != premiumTier && state.Undeclared[planSetting] != nil:
		s.forbidden(specPath.Child("sku", "tier"), "the cluster has long-term support, which needs Premium: restore the tier, or set spec.supportPlan to KubernetesOfficial")
	}
}

const premiumTier = "Premium"

func tierOf(spec infrav1.AzureManagedControlPlaneSpec) string {
	return ptr.Deref(spec.SKU, infrav1.AKSSku{}).Tier
}

// checkSupportPlan goes by what is rendered, so that a patch can set the tier.
func (s subject) checkSupportPlan(m render.Manifests) {
	if m.ControlPlane.Spec.SupportPlan != infrav1.LongTermSupport {
		return
	}
	declared := m.DeclaredClusterSettings()
	switch tier, path := declared["/sku/tier"], specPath.Child("sku", "tier"); {
	case tier == premiumTier:
	case tier != nil:
		s.invalid(path, tier, "spec.supportPlan %s needs Premium: change one of the two", infrav1.LongTermSupport)
	case m.ControlPlane.Spec.Management.EffectiveMode() == infrav1.ModeCreate:
		s.required(path, "spec.supportPlan %s needs it: set it to Premium", infrav1.LongTermSupport)
	}
}

// checkOverride covers the two ways in which forceUpgrade would be ignored.
func (s subject) checkOverride(m render.Manifests) {
	override := ptr.Deref(m.ControlPlane.Spec.UpgradeSettings, infrav1.ClusterUpgradeSettings{}).OverrideSettings
	if override == nil || !ptr.Deref(override.ForceUpgrade, false) {
		return
	}
	path := specPath.Child("upgradeSettings", "overrideSettings", "until")
	switch declared := m.DeclaredClusterSettings(); {
	case declared["/upgradeSettings/overrideSettings/until"] == nil:
		s.required(path, "AKS forces no upgrade without it: set it to a time a few days ahead, in the form 2006-01-02T15:04:05Z")
	case !m.JudgedAt.IsZero() && !render.Forced(declared, m.JudgedAt):
		s.warn(path, "has passed, so upgrades are no longer forced: move it ahead, or remove forceUpgrade")
	}
}
