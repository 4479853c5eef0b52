package rules

import (
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func TestWhatIsWrongWithARollout(t *testing.T) {
	for stages, want := range map[string]string{
		`[{name: dev, selector: {matchLabels: {env: dev}}, maxConcurrent: 2}, {name: rest, selector: {}, maxConcurrent: 10%}]`: "",

		`[{name: a, selector: {matchLabels: {env: a}}}, {name: a, selector: {}}]`: "spec.stages[1].name",
		`[{name: a, selector: {}}, {name: b, selector: {}}]`:                      "leaves none for the later ones",
		`[{name: a, selector: {matchExpressions: [{key: env, operator: in}]}}]`:   "spec.stages[0].selector.matchExpressions[0].operator",
		`[{name: a, selector: {}, maxConcurrent: 0}]`:                             "set spec.paused",
		`[{name: a, selector: {}, maxConcurrent: 0%}]`:                            "spec.stages[0].maxConcurrent",
		`[{name: a, selector: {}, maxConcurrent: "2"}]`:                           "without quotes",
	} {
		var rollout infrav1.AzureRollout
		assert.NilError(t, yaml.UnmarshalStrict([]byte(stages), &rollout.Spec.Stages))
		findings := CheckRollout(&rollout)
		assert.Check(t, is.Len(findings, min(len(want), 1)), stages)
		assert.Check(t, is.Contains(findings.String(), want), stages)
	}
}

func TestWhatIsWrongWithAChangeWindow(t *testing.T) {
	for want, spoil := range map[string]func(*infrav1.ChangeWindow){
		"":                           func(*infrav1.ChangeWindow) {},
		"spec.changeWindow.schedule": func(w *infrav1.ChangeWindow) { w.Schedule = "22:00" },
		"spec.changeWindow.timeZone": func(w *infrav1.ChangeWindow) { w.TimeZone = "Berlin" },
		"spec.changeWindow.duration": func(w *infrav1.ChangeWindow) { w.Duration.Duration = 0 },
		"spec.changeWindow.notAllowedDates[0].end": func(w *infrav1.ChangeWindow) {
			w.NotAllowedDates = []infrav1.DateSpan{{Start: "2030-12-20", End: "2030-01-03"}}
		},
	} {
		window := infrav1.ChangeWindow{Schedule: "0 22 * * *", Duration: metav1.Duration{Duration: time.Hour}}
		spoil(&window)
		var findings Findings
		findings.about(infrav1.AzureManagedControlPlaneKind, &infrav1.AzureManagedControlPlane{}).checkChangeWindow(window)
		assert.Check(t, is.Len(findings, min(len(want), 1)), want)
		assert.Check(t, is.Contains(findings.String(), want))
	}
}

func TestAChangeWindowThatTheClusterIsAlwaysStoppedIn(t *testing.T) {
	officeHours := &infrav1.PowerState{Schedule: &infrav1.PowerSchedule{Stop: "0 19 * * 1-5", Start: "0 7 * * 1-5", TimeZone: "Europe/Berlin"}}
	for name, c := range map[string]struct {
		schedule string
		duration time.Duration
		warned   bool
	}{
		"at night":          {"0 22 * * 1-4", 6 * time.Hour, true},
		"until the start":   {"0 22 * * 1-4", 9 * time.Hour, true},
		"past the start":    {"0 22 * * 1-4", 10 * time.Hour, false},
		"at the weekend":    {"0 10 * * 6", 24 * time.Hour, true},
		"before the stop":   {"0 18 * * 3", 4 * time.Hour, false},
		"on some first day": {"0 10 1 * *", time.Hour, false},
		"always":            {"* * * * *", time.Minute, false},
	} {
		cp := &infrav1.AzureManagedControlPlane{}
		cp.Spec.PowerState, cp.Spec.ChangeWindow = officeHours, &infrav1.ChangeWindow{Schedule: c.schedule, Duration: metav1.Duration{Duration: c.duration}, TimeZone: "Europe/Berlin"}
		var findings Findings
		checkOperations(&findings, render.Manifests{ControlPlane: cp})
		assert.Check(t, is.Equal(strings.Contains(findings.String(), "spec.changeWindow"), c.warned), name)
	}
}
