package plan

import (
	"cmp"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// withoutWaitingChanges returns the cluster's Input less the changes that wait for a change window or a rollout, so that all
// other edits go on. drift is what is then no longer compared.
func (c *controlPlane) withoutWaitingChanges(in lifecycle.Input, cluster *kinds.Live) (_ lifecycle.Input, drift []lifecycle.Drift) {
	if in.Live = cluster; !hasWindowOrRollout(c.Manifests) || in.Live == nil || orEmpty(in.Current).Record.Creating() {
		return in, nil
	}
	c.changes.compared = true
	changed, drift := lifecycle.Differences(in)
	declared, _ := in.Resource.Declared()[clusterVersionPath].(string)
	upgrade := upgradeTo(render.Newest(declared, finalVersion(c.Manifests)), in.Live.Text("currentKubernetesVersion"), "", "the control plane")
	rolled := rolledPaths(changed, render.ClusterRollPaths)
	if c.mayBegin(slices.Concat(upgrade, rollOf(in.Resource, rolled, "", "every pool"))...) {
		return in, nil
	}
	upgrades := render.Newer(declared, in.Live.Text("currentKubernetesVersion"))
	return withPinned(in, waitingClusterPaths(rolled, changed, upgrades, hasLongTermSupport(in.Live)), drift)
}

// waitingClusterPaths returns the settings that wait: those of a roll and of an upgrade, and what AKS accepts only together with either.
func waitingClusterPaths(rolled, changed []string, upgrades, longTerm bool) []string {
	paths := slices.Clone(rolled)
	if slices.ContainsFunc(rolled, func(path string) bool { return resource.Within(path, "/networkProfile") }) {
		paths = append(paths, "/networkProfile")
	}
	if upgrades {
		if paths = append(paths, clusterVersionPath); longTerm && slices.Contains(changed, "/supportPlan") {
			paths = append(paths, "/supportPlan", "/sku")
		}
	}
	return paths
}

// explainWait puts what the control plane's changes wait for in place of Ready.
func (c *controlPlane) explainWait(result Result) Result {
	if result.Reason == infrav1.ReadyReason {
		return cmp.Or(c.changes.wait, result)
	}
	return result
}
