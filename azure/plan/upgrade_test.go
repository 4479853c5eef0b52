package plan

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

const putCluster = "PUT AKS cluster shop"

// worldAt has created its cluster and both pools at a version, after prepare.
func worldAt(t *testing.T, version string, prepare func(*world)) *world {
	w := newWorld(t)
	w.FixedDay, w.ControlPlane.Spec.Version = "2026-12-30", version
	w.raisePools(version)
	if prepare != nil {
		prepare(w)
	}
	w.settle()
	assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready"})
	w.sent = nil
	return w
}

func underLongTermSupport(w *world) {
	w.ControlPlane.Spec.SupportPlan, w.ControlPlane.Spec.SKU = infrav1.LongTermSupport, &infrav1.AKSSku{Tier: "Premium"}
}

func underChannel(w *world) {
	w.ControlPlane.Spec.AutoUpgradeProfile = &infrav1.AutoUpgradeProfile{UpgradeChannel: "patch"}
}

func (w *world) raisePools(version string) {
	for _, pool := range w.Pools {
		pool.MachinePool.Spec.Template.Spec.Version = version
	}
}

func (w *world) raise(version string) {
	w.ControlPlane.Spec.Version = version
	w.settle()
}

// versions returns those that the control plane and its two pools run.
func (w *world) versions() []any {
	const current = "currentOrchestratorVersion"
	return []any{w.properties(w.ClusterID())["currentKubernetesVersion"], w.properties(w.AgentPoolID("system"))[current], w.properties(w.AgentPoolID("web"))[current]}
}

func (w *world) expectWait(phrase string) {
	w.t.Helper()
	assert.Assert(w.t, len(w.sent) == 0, w.sent)
	assert.Assert(w.t, strings.Contains(readyOf(w.ControlPlane).Message, phrase), readyOf(w.ControlPlane).Message)
}

func TestAJumpUnderLongTermSupportLeavesThePoolsToTheirManifests(t *testing.T) {
	w := worldAt(t, "v1.32.1", underLongTermSupport)
	w.raise("v1.35.1")
	assert.DeepEqual(t, w.versions(), []any{"1.35.1", "1.32.1", "1.32.1"})
}

func TestAJumpOutOfSupportTakesEveryPoolAlong(t *testing.T) {
	w := worldAt(t, "v1.31.1", nil)
	w.properties(w.AgentPoolID("web"))["nodeImageVersion"], w.properties(w.AgentPoolID("web"))["maxPods"] = "image", 40
	w.raise("v1.35.1")
	w.expectWait("MachinePool system to ask for v1.35.1 too")

	w.raisePools("v1.35.1")
	w.store(w.AgentPoolID("theirs"), fields{"properties": fields{"orchestratorVersion": "1.31.1"}})
	w.wait()
	w.settle()
	w.expectWait("agent pool theirs to be adopted")

	w.remove(w.AgentPoolID("theirs"))
	w.wait()
	w.settle()
	assert.DeepEqual(t, w.sent, []string{putCluster})
	assert.DeepEqual(t, w.versions(), []any{"1.35.1", "1.35.1", "1.35.1"})
	assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready"})
	web := w.properties(w.AgentPoolID("web"))
	assert.DeepEqual(t, []any{web["maxPods"], web["count"], web["nodeImageVersion"]}, []any{40.0, 2.0, "image"})
	assert.Check(t, !strings.Contains(resource.JSON(w.Tracked[RefTo(w.ControlPlane)][resource.Canonical(w.ClusterID())].Spec), "nodeImageVersion"), "that would ask for a rollback")

	w.ControlPlane.Spec.AdditionalTags = map[string]string{"team": "shop"}
	w.settle()
	assert.Assert(t, w.Tracked[RefTo(w.ControlPlane)][resource.Canonical(w.ClusterID())].Spec["/agentPoolProfiles"] == nil, "a later write lists the pools")
}

func TestAJumpDoesNotWaitForATopologysPools(t *testing.T) {
	w := worldAt(t, "v1.33.1", nil)
	for _, pool := range w.Pools {
		pool.MachinePool.Labels = map[string]string{clusterv1.ClusterTopologyOwnedLabel: ""}
	}
	w.raise("v1.35.1")
	assert.DeepEqual(t, w.versions(), []any{"1.35.1", "1.35.1", "1.35.1"})
}

func TestAnUpgradeUnderAChannelTakesEveryPoolAlong(t *testing.T) {
	for _, preview := range []bool{false, true} {
		w := worldAt(t, "v1.35.1", func(w *world) {
			underChannel(w)
			w.ControlPlane.Spec.EnablePreviewFeatures = &preview
		})
		w.raise("v1.36.1")
		assert.DeepEqual(t, w.sent, []string{putCluster})
		assert.DeepEqual(t, w.versions(), []any{"1.36.1", "1.36.1", "1.36.1"})
	}
}

func TestAFailedUpgradeIsRepeatedWithItsPools(t *testing.T) {
	w := worldAt(t, "v1.35.1", underChannel)
	key := resource.Canonical(w.ClusterID())
	w.refusals[key] = &lifecycle.Error{Code: "UpgradeFailed"}
	w.raise("v1.36.1")
	cluster := w.properties(w.ClusterID())
	cluster["kubernetesVersion"], cluster["currentKubernetesVersion"], cluster["provisioningState"] = "1.36.1", "1.36.1", kinds.Failed

	delete(w.refusals, key)
	w.wait()
	w.settle()
	assert.DeepEqual(t, w.versions(), []any{"1.36.1", "1.36.1", "1.36.1"})
}

func TestAnUpgradeWaitsForAPoolThatCouldNotFollow(t *testing.T) {
	stuck := func() *world {
		w := worldAt(t, "v1.36.1", func(w *world) { w.Pools[1].Infra.Spec.OSSKU = "Ubuntu2204" })
		w.raise("v1.37.1")
		w.expectWait("agent pool web to leave Ubuntu2204, which ends with Kubernetes 1.36")
		return w
	}
	w := stuck()
	w.Pools[1].Infra.Spec.OSSKU = "Ubuntu2404"
	w.raisePools("v1.37.1")
	w.settle()
	assert.DeepEqual(t, w.sent[:2], []string{"PUT agent pool web", putCluster})
	assert.DeepEqual(t, w.versions(), []any{"1.37.1", "1.37.1", "1.37.1"})

	w = stuck()
	w.ControlPlane.Spec.UpgradeSettings = &infrav1.ClusterUpgradeSettings{
		OverrideSettings: &infrav1.UpgradeOverrideSettings{ForceUpgrade: new(true), Until: "2027-01-02T00:00:00Z"},
	}
	w.settle()
	assert.DeepEqual(t, w.versions(), []any{"1.37.1", "1.36.1", "1.36.1"})
}

func TestAnUpgradeIsForcedOnlyUntilTheGivenTime(t *testing.T) {
	for until, want := range map[string]string{
		"2030-01-01T11:00:00Z":      "1.36.1",
		"2030-01-01T13:00:00+02:00": "1.36.1",
		"2030-01-01T20:00:00Z":      "1.37.1",
	} {
		t.Run(until, func(t *testing.T) {
			w := worldAt(t, "v1.36.1", func(w *world) { w.Pools[1].Infra.Spec.OSSKU = "Ubuntu2204" })
			w.FixedDay = ""
			w.setClock(12)
			w.raise("v1.37.1")
			w.ControlPlane.Spec.UpgradeSettings = &infrav1.ClusterUpgradeSettings{
				OverrideSettings: &infrav1.UpgradeOverrideSettings{ForceUpgrade: new(true), Until: until},
			}
			w.settle()
			assert.Equal(t, w.versions()[0], want)
		})
	}
}

func TestSupportInStatus(t *testing.T) {
	w := worldAt(t, "v1.32.1", underLongTermSupport)
	w.properties(w.AgentPoolID("web"))["osSKU"] = "Ubuntu"
	w.raise("v1.35.1")
	on := func(day support.Day) (state infrav1.SupportState, end, message string, retiring []string) {
		w.FixedDay, w.sent = day, nil
		w.wait()
		w.settle()
		assert.Assert(t, len(w.sent) == 0 && readyOf(w.ControlPlane).Reason == infrav1.ReadyReason, "an end of support changes nothing")
		status := w.ControlPlane.Status.Support
		for _, r := range status.Retirements {
			retiring = append(retiring, r.Feature+": "+strings.Join(r.AgentPools, " "))
		}
		return status.State, status.EndDate, status.Message, retiring
	}

	state, end, message, retiring := on("2026-12-30")
	assert.DeepEqual(t, []any{state, end, message, retiring}, []any{infrav1.SupportStateSupported, "2028-03-31", "", []string{"Ubuntu 22.04: web"}})
	state, _, _, retiring = on("2027-04-01")
	assert.DeepEqual(t, []any{state, retiring}, []any{infrav1.SupportStateLongTerm, []string{"Kubernetes 1.32: system web", "Ubuntu 22.04: web"}})
	state, _, message, _ = on("2028-04-01")
	assert.Equal(t, state, infrav1.SupportStateUnsupported)
	assert.Assert(t, strings.Contains(message, "ended on 2028-03-31") && strings.Contains(message, "upgrade the provider"), message)
}

func TestAPoolCatchesUpUnderAPlanThatNoFieldDeclares(t *testing.T) {
	w := worldAt(t, "v1.30.1", func(w *world) {
		w.ControlPlane.Spec.ASOManagedClusterPatches = []string{"spec: {supportPlan: AKSLongTermSupport, sku: {tier: Premium}}"}
	})
	w.raise("v1.32.1")
	w.raisePools("v1.34.1")
	w.raise("v1.34.1")
	assert.DeepEqual(t, w.versions(), []any{"1.34.1", "1.34.1", "1.34.1"})
}
