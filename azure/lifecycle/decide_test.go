package lifecycle

import (
	"testing"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

var now = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// resting returns the record of a cluster that Azure was last seen to hold as a spec declared it.
func resting(t *testing.T, spec string) *Tracked {
	r := declaredCluster(t, spec)
	return &Tracked{ID: r.ID, Object: r.Object, Spec: r.Declared(), Result: Done, Record: Record{Origin: Adopted, Applied: new(DesiredOf(r, Record{}))}}
}

func TestDecide(t *testing.T) {
	const (
		ranges = "/apiServerAccessProfile/authorizedIPRanges"
		keda   = "/workloadAutoScalerProfile/keda/enabled"
		office = "{apiServerAccessProfile: {authorizedIPRanges: [10.0.0.0/8]}}"
	)
	failure := &Error{Code: "QuotaExceeded"}
	for name, c := range map[string]struct {
		// was and is are the declared specs, and live is Azure's answer, or "" if the cluster is missing.
		was, is, live string
		change        func(*Input)
		action        Action
		phase         Phase
		// body holds settings that are sent, and nil for those that are not.
		body  resource.Settings
		drift int
	}{
		"as declared":         {was: office, is: office, live: "properties: " + office, phase: Ready},
		"in another spelling": {was: "{tags: {team: a}}", is: "{tags: {team: a}}", live: "tags: {Team: a}", phase: Ready},
		"an edit that Azure already holds": {
			was: "{}", is: office, live: "properties: " + office, action: Store, phase: Ready,
		},
		"an edit keeps what no manifest mentions": {
			was: "{}", is: "{tags: {team: a}}", live: "{tags: {theirs: b}, sku: {tier: Standard}, properties: {kubernetesVersion: 1.35.1}}", action: Write, phase: Updating,
			body: resource.Settings{"/tags/team": "a", "/tags/theirs": "b", "/sku/tier": "Standard", "/kubernetesVersion": nil},
		},
		"a removed tag goes": {
			was: "{tags: {team: a}}", is: "{}", live: "tags: {team: a, theirs: b}", action: Write, phase: Updating,
			body: resource.Settings{"/tags/team": nil, "/tags/theirs": "b"},
		},
		"a removed switch is turned off": {
			was: "{workloadAutoScalerProfile: {keda: {enabled: true}}}", is: "{}", live: "properties: {workloadAutoScalerProfile: {keda: {enabled: true}}}",
			action: Write, phase: Updating, body: resource.Settings{keda: false},
		},
		"a removed list is emptied": {
			was: office, is: "{}", live: "properties: " + office, change: func(in *Input) { in.Resource.Emptied = []string{ranges} },
			action: Write, phase: Updating, body: resource.Settings{ranges: []any{}},
		},
		"drift is put back": {
			was: office, is: office, live: "{}", action: Write, phase: Updating, drift: 1, body: resource.Settings{ranges: []any{"10.0.0.0/8"}},
		},
		"drift is only reported": {was: office, is: office, live: "{}", change: func(in *Input) { in.ReportOnly = true }, phase: Ready, drift: 1},
		"reported drift outlasts an edit": {
			was: "{tags: {a: x}}", is: "{tags: {a: x, b: z}}", live: "tags: {a: moved}", change: func(in *Input) { in.ReportOnly = true },
			action: Write, phase: Updating, drift: 1, body: resource.Settings{"/tags/a": "moved", "/tags/b": "z"},
		},
		"drift that keeps coming back is left": {
			was: office, is: office, live: "{}", phase: Ready, drift: 1,
			change: func(in *Input) { in.Current.Record.Corrections, in.Current.Record.CorrectedAt = mostCorrections, now },
		},
		"also through another edit": {
			was: "{tags: {a: x}}", is: "{tags: {a: x, b: z}}", live: "tags: {a: moved}", action: Write, phase: Updating, drift: 1, body: resource.Settings{"/tags/a": "moved"},
			change: func(in *Input) { in.Current.Record.Corrections, in.Current.Record.CorrectedAt = mostCorrections, now },
		},
		"and is put back again after an hour": {
			was: office, is: office, live: "{}", action: Write, phase: Updating, drift: 1,
			change: func(in *Input) {
				in.Current.Record.Corrections, in.Current.Record.CorrectedAt = mostCorrections, now.Add(-2*time.Hour)
			},
		},
		"a version that Azure has raised is no drift": {
			was: "{kubernetesVersion: 1.35.1}", is: "{kubernetesVersion: 1.35.1}", live: "properties: {kubernetesVersion: 1.35.9}", phase: Ready,
		},
		"a rotated password is sent": {
			was: "{}", is: "{}", live: "{}", action: Write, phase: Updating,
			change: func(in *Input) { in.Current.Record.Applied.Secrets, in.Secrets = "old", "new" },
		},
		"a missing Secret does not make us forget which password was sent": {
			was: "{}", is: "{}", live: "{}", change: func(in *Input) { in.Current.Record.Applied.Secrets = "old" }, phase: Ready,
		},
		"an edit waits for someone's operation": {was: "{}", is: office, live: "properties: {provisioningState: Upgrading}", phase: Waiting},
		"a failed resource is written":          {was: "{}", is: "{}", live: "properties: {provisioningState: Failed}", action: Write, phase: Failed},
		"a write that would lose a password":    {was: "{}", is: office, live: "properties: {servicePrincipalProfile: {clientId: app}}", phase: Blocked},
		"one write at a time": {
			was: "{}", is: office, live: "{}", change: func(in *Input) { in.Current.Record.Attempt = &Attempt{Armed: true} }, phase: Updating,
		},
		"a failed write waits": {
			was: "{}", is: office, live: "{}", phase: Failed,
			change: func(in *Input) {
				in.Current.Record.Attempt = &Attempt{Desired: DesiredOf(in.Resource, Record{}), Count: 1, At: now, Error: failure}
			},
		},
		"a refused edit that is taken back sends nothing": {
			was: "{}", is: "{}", live: "{}", action: Store, phase: Ready,
			change: func(in *Input) {
				in.Current.Record.Attempt = &Attempt{Desired: Desired{Declared: resource.Settings{keda: true}}, Count: 1, At: now, Error: failure}
			},
		},
		"a lost resource comes back with what it had": {
			was: "{}", is: "{}", change: func(in *Input) { in.Current.Spec["/tags/theirs"] = "b" },
			action: Write, phase: Creating, body: resource.Settings{"/tags/theirs": "b"},
		},
		"our defaults stay off what we took over": {
			was: "{}", is: office, live: "{}", action: Write, phase: Updating, body: resource.Settings{"/enableRBAC": nil},
			change: func(in *Input) {
				in.Resource.Defaults = &containerservice.ManagedCluster{Spec: containerservice.ManagedCluster_Spec{EnableRBAC: new(true)}}
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := Input{Resource: declaredCluster(t, c.is), Current: resting(t, c.was), Origin: Adopted, Now: now, RetryInterval: time.Minute}
			if c.live != "" {
				in.Live = liveCluster(t, c.live)
			}
			if c.change != nil {
				c.change(&in)
			}
			d := Decide(in)
			assert.Check(t, cmp.Equal(d.Action, c.action))
			assert.Check(t, cmp.Equal(d.State.Phase, c.phase), d.State.Message)
			assert.Check(t, cmp.Len(d.State.Drift, c.drift))
			assert.Check(t, cmp.Equal(d.Record.Armed(), c.action == Write))
			for path, want := range c.body {
				assert.Check(t, cmp.DeepEqual(d.Spec[path], want), path)
			}
		})
	}
}

func TestDisarm(t *testing.T) {
	refusal := &Error{Code: "QuotaExceeded"}
	for name, c := range map[string]struct {
		result           Result
		waited           time.Duration
		read, stop       bool
		armed, confirmed bool
		failure          string
	}{
		"ASO has not answered":    {result: Pending, armed: true},
		"ASO never answers":       {result: Pending, waited: pickUpTimeout, failure: "has not taken up the write"},
		"the operation runs":      {result: Running, waited: time.Hour, armed: true},
		"a pause":                 {result: Running, stop: true},
		"success, seen in a read": {result: Done, read: true, confirmed: true},
		"success, not yet seen":   {result: Done},
		"a refusal":               {result: Refused, failure: "QuotaExceeded"},
	} {
		t.Run(name, func(t *testing.T) {
			tracked := resting(t, "{}")
			tracked.Result, tracked.Error, tracked.Record.Attempt = c.result, refusal, &Attempt{Armed: true, Count: 1, At: now}
			var live *kinds.Live
			if c.read {
				live = liveCluster(t, "{}")
			}
			step, _ := Disarm(tracked, live, c.stop, now.Add(c.waited))
			assert.Equal(t, step.Action == None, c.armed)
			assert.Check(t, !step.Record.Armed())
			assert.Equal(t, !c.armed && step.Record.Attempt == nil, c.confirmed)
			if c.failure != "" {
				assert.ErrorContains(t, step.Record.Attempt.Error, c.failure)
			}
		})
	}
}

func TestAChangeBetweenAWriteAndItsReadIsDrift(t *testing.T) {
	const office = "{apiServerAccessProfile: {authorizedIPRanges: [10.0.0.0/8]}}"
	for name, c := range map[string]struct {
		seenByASO string
		drift     int
	}{
		"Azure held the setting after the write": {seenByASO: office, drift: 1},
		"Azure has never shown it":               {seenByASO: "{}"},
	} {
		t.Run(name, func(t *testing.T) {
			tracked, cleared := resting(t, office), liveCluster(t, "{}")
			tracked.Record.Applied, tracked.Record.Attempt = nil, &Attempt{Desired: *tracked.Record.Applied, Armed: true}
			assert.NilError(t, tracked.Object.SetStatus(liveCluster(t, "{id: x, properties: "+c.seenByASO+"}").Status))
			step, _ := Disarm(tracked, cleared, false, now)
			tracked.Record = step.Record
			assert.Check(t, cmp.Len(Decide(Input{Resource: declaredCluster(t, office), Current: tracked, Origin: Adopted, Live: cleared}).State.Drift, c.drift))
		})
	}
}

func TestASuccessThatLeavesAResourceFailedCountsAsAFailure(t *testing.T) {
	tracked := resting(t, "{}")
	tracked.Record.Attempt = &Attempt{Armed: true, Count: 1}
	step, _ := Disarm(tracked, liveCluster(t, "properties: {provisioningState: Failed}"), false, now)
	assert.Assert(t, step.Record.Attempt != nil && step.Record.Attempt.Error != nil)
}
