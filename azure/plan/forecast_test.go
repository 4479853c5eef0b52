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
