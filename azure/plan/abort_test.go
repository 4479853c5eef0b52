package plan

import (
	"testing"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func askForAbort(o metav1.Object) { o.SetAnnotations(map[string]string{infrav1.AbortAnnotation: "1"}) }

// upgradingWorld is in the middle of its control plane's upgrade, with a pool still to follow.
func upgradingWorld(t *testing.T) *world {
	w := readyWorld(t)
	w.operations.busy, w.ControlPlane.Spec.Version, w.PoolNamed("web").MachinePool.Spec.Template.Spec.Version = "Upgrading", "v1.36.0", "v1.36.0"
	w.live()
	assert.DeepEqual(t, w.takeSent(), []string{"PUT AKS cluster shop"})
	return w
}

func TestAnAbortedUpgradeStaysSoUntilTheNextEdit(t *testing.T) {
	aborts := map[string]struct {
		abort func(*world)
		sent  []string
	}{
		"on the control plane":     {func(w *world) { askForAbort(w.ControlPlane) }, []string{"abort shop"}},
		"on the Cluster":           {func(w *world) { askForAbort(w.Cluster) }, []string{"abort shop"}},
		"with a crash before that": {func(w *world) { askForAbort(w.Cluster); w.operations.mishap = crashBeforeSending }, []string{"abort shop"}},
		"with a crash after that":  {func(w *world) { askForAbort(w.Cluster); w.operations.mishap = crashAfterSending }, []string{"abort shop"}},
		"in the portal, and ASO has tried again": {func(w *world) {
			w.finish(w.ClusterID(), kinds.Canceled)
			w.properties(w.ClusterID())["provisioningState"] = "Upgrading"
		}, []string{"abort shop"}},
		"in the portal": {func(w *world) { w.finish(w.ClusterID(), kinds.Canceled) }, nil},
	}
	for name, c := range aborts {
		t.Run(name, func(t *testing.T) {
			w := upgradingWorld(t)
			c.abort(w)
			w.live()
			assert.DeepEqual(t, w.takeSent(), c.sent)
			assert.Equal(t, readyOf(w.ControlPlane).Reason, infrav1.AbortedReason)
			assert.Equal(t, w.ControlPlane.Status.Version, "v1.35.1")
			assert.DeepEqual(t, w.ControlPlane.Status.AvailableUpgrades, &[]string{"v1.36.0"})

			w.ControlPlane.Spec.Version = "v1.35.1"
			w.live()
			assert.Check(t, is.Len(w.sent, 0), "taking the version back must not finish the upgrade")
			assert.Check(t, is.Contains(readyOf(w.ControlPlane).Message, "ask for v1.36.0 again"))

			w.ControlPlane.Spec.Version = "v1.36.0"
			w.live()
			assert.Equal(t, w.sent[0], "PUT AKS cluster shop")
			assert.Equal(t, readyOf(w.ControlPlane).Reason, infrav1.ReadyReason)
			assert.Equal(t, w.ControlPlane.Status.Version, "v1.36.0")
		})
	}
}

func TestAPlanSaysWhatAnAbortHoldsBack(t *testing.T) {
	w := upgradingWorld(t)
	askForAbort(w.ControlPlane)
	w.live()
	forecast := Forecast{Before: w.Manifests, Now: w.Now}
	for version, stays := range map[string]bool{"v1.35.1": true, "v1.36.1": false} {
		after := w.Manifests
		after.ControlPlane = w.ControlPlane.DeepCopy()
		after.ControlPlane.Spec.Version, after.ControlPlane.Annotations = version, nil
		cluster := forecast.Operations(&Declared{Key: resource.Canonical(w.ClusterID())}, after, true)
		pool := forecast.Operations(&Declared{Pool: after.PoolNamed("web")}, after, true)
		assert.DeepEqual(t, []bool{cluster.StaysAborted, pool.StaysAborted, !cluster.Rolls}, []bool{stays, stays, stays})
	}
}

func TestAnAbortHoldsThePoolsThatWereToFollow(t *testing.T) {
	w := upgradingWorld(t)
	askForAbort(w.ControlPlane)
	w.live()
	w.ControlPlane.Spec.SKU = &infrav1.AKSSku{Tier: "Standard"}
	w.live()
	assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Aborted"})
	w.ControlPlane.Annotations, w.sent = nil, nil
	w.live()
	assert.DeepEqual(t, w.sent, []string{"PUT agent pool web"})
	assert.DeepEqual(t, w.reasons(), allReady)
}

func TestAnAbortThatFindsNoUpgradeIsSpent(t *testing.T) {
	w := readyWorld(t)
	askForAbort(w.ControlPlane)
	w.live()
	assert.DeepEqual(t, w.reasons(), allReady)
	w.operations.busy, w.ControlPlane.Spec.Version = "Upgrading", "v1.36.0"
	w.live()
	assert.DeepEqual(t, w.takeSent(), []string{"PUT AKS cluster shop"})

	w.ControlPlane.Annotations = nil
	w.settle()
	askForAbort(w.ControlPlane)
	w.live()
	assert.DeepEqual(t, w.sent, []string{"abort shop"})
}

func TestAnAbortThatComesTooLateHoldsNothing(t *testing.T) {
	w := upgradingWorld(t)
	w.refusals[PostKey(w.ClusterID(), abortOperation)] = noRole
	askForAbort(w.ControlPlane)
	w.live()
	assert.Check(t, is.Contains(readyOf(w.ControlPlane).Message, "cannot be aborted: "+noRole.Error()))
	w.finish(w.ClusterID(), kinds.Succeeded)
	w.live()
	assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Aborted"})
}

func TestAnImageUpgradeCanBeAborted(t *testing.T) {
	w := readyWorld(t)
	w.operations.busy = "UpgradingNodeImageVersion"
	askForImage(w)
	w.settle()
	askForAbort(w.web())
	w.live()
	assert.DeepEqual(t, w.takeSent(), []string{"upgradeNodeImageVersion web", "abort web"})
	assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Aborted"})
	askForImage(w)
	w.live()
	assert.DeepEqual(t, w.sent, []string{"upgradeNodeImageVersion web"})
	assert.DeepEqual(t, w.reasons(), allReady)
}

func TestSomeoneElsesAbortedOperationHoldsNoEdit(t *testing.T) {
	w := readyWorld(t)
	w.finish(w.AgentPoolID("web"), kinds.Canceled)
	w.refusals[PostKey(w.ClusterID(), "agentpools/web")], w.web().Spec.NodeLabels = noRole, map[string]string{"a": "b"}
	w.live()
	assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "AzureError"})
}

func TestAScheduleDoesNotEndAnAbort(t *testing.T) {
	for name, c := range map[string]struct {
		upgrade func(*world)
		object  func(*world) metav1.Object
	}{
		"of the control plane": {func(w *world) { w.ControlPlane.Spec.Version = "v1.36.0" }, func(w *world) metav1.Object { return w.ControlPlane }},
		"of a pool":            {askForImage, func(w *world) metav1.Object { return w.web() }},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.ControlPlane.Spec.PowerState = &infrav1.PowerState{Schedule: officeHours}
			w.at(1, 12, 0)
			w.operations.busy = "Upgrading"
			c.upgrade(w)
			w.live()
			askForAbort(c.object(w))
			w.live()
			w.takeSent()
			w.at(1, 20, 0)
			assert.Check(t, is.Len(w.sent, 0))
			assert.Check(t, is.Contains(w.reasons(), infrav1.AbortedReason))

			c.object(w).SetAnnotations(nil)
			w.live()
			assert.Check(t, is.Contains(w.sent, "stop shop"))
		})
	}
}
