package render

import (
	"cmp"
	"strings"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/cluster-api/util/labels"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/fields"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

// UpgradesItself reports whether the manifests let AKS raise the Kubernetes version.
func (m Manifests) UpgradesItself() bool {
	return RaisesVersion(m.upgradeChannel())
}

func (m Manifests) upgradeChannel() string {
	return ptr.Deref(m.ControlPlane.Spec.AutoUpgradeProfile, infrav1.AutoUpgradeProfile{}).UpgradeChannel
}

// RaisesVersion reports whether an upgrade channel moves Kubernetes versions.
func RaisesVersion(channel string) bool {
	return channel == "patch" || channel == "stable" || channel == "rapid"
}

// Upgrade is a change of the control plane's version.
type Upgrade struct {
	From, To string
	// LongTerm is set if the cluster has long-term support already, and Channel if AKS raises its version too.
	LongTerm, Channel bool
}

// Raises is false if there is nothing to upgrade.
func (u Upgrade) Raises() bool {
	return u.From != "" && Newer(u.To, u.From)
}

// Skips reports whether the upgrade leaves out a minor version.
func (u Upgrade) Skips() bool {
	return u.Raises() && support.Minor(u.To) > support.Minor(u.From)+1
}

// TakesPools reports whether AKS makes the upgrade only together with all of the pools.
func (u Upgrade) TakesPools() bool {
	return u.Raises() && u.Channel || u.Skips() && (!u.LongTerm || LeftBehind(u.From, u.To))
}

// AsksPools is true if the pools' manifests must agree to that. Under a channel, they have left their versions to AKS.
func (u Upgrade) AsksPools() bool {
	return u.TakesPools() && !u.Channel
}

// UpgradeFrom returns the upgrade that the manifests ask for, as far as they alone can tell.
func (m Manifests) UpgradeFrom(running string) Upgrade {
	spec := m.ControlPlane.Spec
	return Upgrade{From: running, To: spec.Version, LongTerm: spec.SupportPlan == infrav1.LongTermSupport, Channel: m.UpgradesItself()}
}

// StaysBelow reports whether a pool's manifest asks for less than a version. A topology raises its pools only after
// the control plane, so theirs do not count.
func (p Pool) StaysBelow(version string) bool {
	return p.Version() != "" && Newer(version, p.Version()) && !labels.IsTopologyOwned(p.MachinePool)
}

// Forced reports whether a cluster's settings force its upgrades at a moment.
func Forced(cluster resource.Settings, at time.Time) bool {
	const override = "/upgradeSettings/overrideSettings/"
	text, _ := cluster[override+"until"].(string)
	until, err := time.Parse(time.RFC3339, text)
	return cluster[override+"forceUpgrade"] == true && err == nil && until.After(at)
}

// OSSKU returns the osSKU that a pool has or will get, or "" if neither its manifest nor its agent pool says.
func (m Manifests) OSSKU(pool Pool) string {
	spec := pool.Infra.Spec
	if spec.OSSKU != "" {
		return spec.OSSKU
	}
	for _, agentPool := range pool.AgentPools {
		// Where a manifest has dropped its osSKU, the pool goes back to the default.
		if sku := agentPool.text("/osSKU"); sku != "" && (agentPool.windows() || agentPool.Undeclared["/osSKU"] != nil) {
			return sku
		}
	}
	if m.ControlPlane == nil || m.PoolManagement(pool).Mode != infrav1.ModeCreate || m.automatic() {
		return ""
	}
	defaults := containerservice.ManagedClustersAgentPool_Spec{OsSKU: new(containerservice.OSSKU_Ubuntu)}
	defaultWindows(fields.Pool.Convert(&spec), &defaults, cmp.Or(pool.Infra.Status.Version, pool.Version()))
	return string(*defaults.OsSKU)
}

// clusterVersion is the declared version as a floor. Under a channel it is left out once it has been reached, as
// ASO would resend it as a downgrade when AKS has moved on.
func (m Manifests) clusterVersion(live LiveCluster) string {
	declared := m.ControlPlane.Spec.Version
	reached := live.ReachedVersion != "" && !Newer(declared, live.ReachedVersion)
	if reached && RaisesVersion(cmp.Or(m.upgradeChannel(), strings.ToLower(live.UpgradeChannel))) {
		return ""
	}
	return Newest(declared, live.Version)
}

// poolVersion is the declared version as a floor, held back until the control plane has reached it.
func (m Manifests) poolVersion(pool Pool, live LivePool) string {
	declared := pool.Version()
	upgrade := Upgrade{From: live.ControlPlaneVersion, To: m.ControlPlane.Spec.Version, LongTerm: live.LongTerm, Channel: m.UpgradesItself()}
	switch {
	case declared != "" && !Newer(declared, live.ControlPlaneVersion):
		return Newest(declared, live.Version)
	case live.Version == "", LeftBehind(live.Version, m.ControlPlane.Spec.Version) && !live.UpgradesItself && !upgrade.TakesPools():
		// The control plane cannot go on before this pool has caught up with it.
		return Newest(live.ControlPlaneVersion, live.Version)
	}
	return Newest(live.Version)
}
