package plan

import (
	"testing"

	"gotest.tools/v3/assert"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func TestAForecastHasTheCorrectionsThatEndingReportBrings(t *testing.T) {
	w := readyWorld(t)
	w.ControlPlane.Spec.Management.Drift, w.properties(w.AgentPoolID("web"))["count"] = infrav1.DriftReport, 5.0
	w.wait()
	w.settle()
	for policy, want := range map[infrav1.DriftPolicy][]infrav1.Drift{
		infrav1.DriftReport:  nil,
		infrav1.DriftCorrect: {{Resource: w.AgentPoolID("web"), Path: "count", Declared: "2", Live: "5"}},
	} {
		after, forecast := w.Manifests, Forecast{Before: w.Manifests}
		after.ControlPlane = w.ControlPlane.DeepCopy()
		after.ControlPlane.Spec.Management.Drift = policy
		declared, err := forecast.Declare(after)
		assert.NilError(t, err)
		assert.DeepEqual(t, forecast.Corrections(declared.Find(resource.Canonical(w.AgentPoolID("web"))), after), want)
	}
}

func TestAForecastHasAnUpgradeWaitUntilTheManagerLetsItBegin(t *testing.T) {
	for reason, wait := range waits {
		t.Run(reason, func(t *testing.T) {
			w := readyWorld(t)
			wait.begin(w)
			clusterDisruptions["an upgrade"](w)
			stillWaits := func() bool {
				forecast := Forecast{Before: w.Manifests, Records: Records{}, Now: w.Now}
				declared, err := forecast.Declare(w.Manifests)
				assert.NilError(t, err)
				cluster := declared.Find(resource.Canonical(w.ClusterID()))
				intent := &Intent{Before: cluster, After: cluster}
				forecast.Defer([]*Intent{intent}, w.Manifests)
				return intent.IsHeld
			}
			w.live()
			assert.Check(t, stillWaits())
			w.changes().Pending[0].Begun = true
			assert.Check(t, !stillWaits(), "what has begun finishes")
			w.changes().Pending[0].Begun = false
			wait.end(w)
			assert.Check(t, !stillWaits())
		})
	}
}
