package rollout

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

var (
	resize  = infrav1.Change{ID: "web/replace/large"}
	shrink  = infrav1.Change{ID: "web/replace/small"}
	fips    = infrav1.Change{ID: "batch/roll/fips"}
	upgrade = infrav1.Change{ID: "/upgrade/36", Version: "v1.36.0"}

	healthy = infrav1.ChangesStatus{Health: infrav1.HealthHealthy}
	stopped = infrav1.ChangesStatus{Health: infrav1.HealthInactive, Message: "it is stopped"}
)

// fleet is a rollout with the stages dev, test and prod, and clusters whose names start with their stage's.
type fleet struct {
	t        *testing.T
	rollout  *infrav1.AzureRollout
	others   []*infrav1.AzureRollout
	clusters []render.Manifests
	now      time.Time
	last     *plan.Update
	after    time.Duration
}

func newFleet(t *testing.T, names ...string) *fleet {
	f := &fleet{t: t, rollout: &infrav1.AzureRollout{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}}, now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	for _, name := range []string{"dev", "test", "prod"} {
		f.rollout.Spec.Stages = append(f.rollout.Spec.Stages, infrav1.RolloutStage{Name: name, Selector: metav1.LabelSelector{MatchLabels: map[string]string{"env": name}}})
	}
	for _, name := range names {
		f.clusters = append(f.clusters, render.Manifests{
			Cluster: &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"env": strings.TrimRight(name, "0123456789")}}},
			ControlPlane: &infrav1.AzureManagedControlPlane{Status: infrav1.AzureManagedControlPlaneStatus{
				Version: "v1.35.0", Changes: &infrav1.ChangesStatus{Health: infrav1.HealthHealthy}, Conditions: []metav1.Condition{{Type: infrav1.ReadyCondition}},
			}},
		})
	}
	f.plan()
	return f
}

func (f *fleet) cluster(name string) render.Manifests {
	return f.clusters[slices.IndexFunc(f.clusters, func(m render.Manifests) bool { return m.Cluster.Name == name })]
}

func (f *fleet) report(name string) *infrav1.ChangesStatus {
	return f.cluster(name).ControlPlane.Status.Changes
}

// edit gives some clusters, or all, a change.
func (f *fleet) edit(change infrav1.Change, names ...string) {
	for _, m := range f.clusters {
		if report := m.ControlPlane.Status.Changes; len(names) == 0 || slices.Contains(names, m.Cluster.Name) {
			report.Pending = append(slices.DeleteFunc(slices.Clone(report.Pending), func(c infrav1.Change) bool { return c.Subject() == change.Subject() }), change)
		}
	}
}

// finish has clusters make the changes that they are allowed.
func (f *fleet) finish(names ...string) {
	for _, name := range names {
		report, status := f.report(name), &f.cluster(name).ControlPlane.Status
		report.Health, report.Pending = infrav1.HealthHealthy, slices.DeleteFunc(slices.Clone(report.Pending), func(change infrav1.Change) bool {
			allowed := change.Begun || slices.Contains(f.rollout.StatusOf(name).Allowed, change.ID)
			if allowed {
				status.Version = cmp.Or(change.Version, status.Version)
			}
			return allowed
		})
	}
}

// approve does as capaks rollout approve does.
func (f *fleet) approve(names ...string) {
	for _, name := range names {
		for _, id := range f.rollout.StatusOf(name).Unapproved {
			f.rollout.Annotations[infrav1.ApprovedAnnotation] += " " + name + "/" + id
		}
	}
}

func (f *fleet) plan() {
	var clusters []render.Manifests
	for _, m := range f.clusters {
		if render.StageOf(f.rollout, m.Cluster) != nil {
			clusters = append(clusters, m)
		}
	}
	f.last, f.after = Feature{}.Plan(f.rollout, f.others, clusters, f.now)
	f.last.Conclude()
	f.rollout = f.last.After.(*infrav1.AzureRollout)
}

// expect plans, and checks which clusters have a turn. A second plan must store nothing new.
func (f *fleet) expect(names ...string) {
	f.t.Helper()
	f.plan()
	first, update := f.rollout, f.last
	f.plan()
	assert.DeepEqual(f.t, f.rollout, first)
	f.last = update
	var allowed []string
	for _, stage := range f.rollout.Status.Stages {
		for _, c := range stage.Clusters {
			if len(c.Allowed) > 0 {
				allowed = append(allowed, c.Name)
			}
		}
	}
	assert.DeepEqual(f.t, allowed, names)
}

func (f *fleet) pass(d time.Duration) { f.now = f.now.Add(d) }

func (f *fleet) reason() string { return f.last.Result.Reason }

func TestStagesGoInOrderAndWithinTheirLimits(t *testing.T) {
	f := newFleet(t, "dev1", "dev2", "test1", "prod1", "prod2", "prod3")
	f.rollout.Spec.Stages[0].MaxConcurrent, f.rollout.Spec.Stages[2].MaxConcurrent = new(intstr.FromInt32(1)), new(intstr.FromString("50%"))
	f.edit(resize)
	f.expect("dev1")
	waiting := f.rollout.StatusOf("prod3")
	f.finish("dev1")
	f.expect("dev2")
	f.finish("dev2")
	f.expect("test1")
	f.finish("test1")
	f.expect("prod1", "prod2")
	assert.DeepEqual(t, f.rollout.StatusOf("prod3"), waiting) // Each new message would cost the cluster a write.
	f.finish("prod2")
	f.expect("prod1", "prod3")
	assert.Equal(t, f.reason(), infrav1.RollingOutReason)
	f.finish("prod1", "prod3")
	f.expect()
	assert.Equal(t, f.reason(), infrav1.ReadyReason)
}

func TestASoakStartsAgainAfterTrouble(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.rollout.Spec.Stages[0].Soak = &metav1.Duration{Duration: time.Hour}
	f.edit(resize)
	f.expect("dev1")
	f.finish("dev1")
	f.expect()
	assert.Equal(t, f.rollout.StatusOf("dev1").State, infrav1.RolloutSoaking)
	f.pass(59 * time.Minute)
	f.report("dev1").Health = infrav1.HealthUnhealthy
	f.expect()
	assert.Equal(t, f.reason(), infrav1.HaltedReason)
	f.report("dev1").Health = infrav1.HealthHealthy
	f.expect()
	f.pass(59 * time.Minute)
	f.expect()
	assert.Equal(t, f.after, time.Minute)
	f.pass(time.Minute)
	f.expect("prod1")
}

func TestAFailureHaltsTheRestUntilItIsMended(t *testing.T) {
	f := newFleet(t, "dev1", "test1", "test2", "prod1")
	f.rollout.Spec.Stages[1].MaxConcurrent = new(intstr.FromInt32(1))
	f.edit(resize)
	f.expect("dev1")
	f.finish("dev1")
	f.expect("test1")
	*f.report("test1") = infrav1.ChangesStatus{Pending: []infrav1.Change{resize}, Health: infrav1.HealthFailed, Message: "no quota"}
	f.rollout.Spec.Stages[1].MaxConcurrent = nil
	f.expect("test1")
	assert.Check(t, is.Contains(f.last.Result.Message, "cluster test1, of stage test, has halted the rollout: no quota"))

	// Neither a retry nor the end of its window ends the halt.
	f.report("test1").Health = infrav1.HealthProgressing
	f.expect("test1")
	f.report("test1").Health, f.report("test1").WindowClosed = infrav1.HealthHealthy, true
	f.expect()
	assert.Equal(t, f.reason(), infrav1.HaltedReason)

	f.report("test1").WindowClosed = false
	f.edit(shrink)
	f.expect("dev1")
	f.finish("dev1")
	f.expect("test1", "test2")
}

func TestAChangeThatReachesALaterStageFirstWaits(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	for _, change := range []infrav1.Change{resize, shrink, resize} {
		f.edit(change, "prod1")
		f.expect()
		f.pass(59 * time.Second)
		f.expect()
		f.edit(change, "dev1")
		f.expect("dev1")
		f.finish("dev1")
		f.expect("prod1")
		f.finish("prod1")
		f.expect()
	}
}

func TestAChangeOfOneStageAloneGoesAhead(t *testing.T) {
	for soak, wait := range map[time.Duration]time.Duration{0: time.Minute, 5 * time.Minute: 5 * time.Minute, 24 * time.Hour: 10 * time.Minute} {
		f := newFleet(t, "dev1", "prod1")
		f.rollout.Spec.Stages[0].Soak = &metav1.Duration{Duration: soak}
		f.edit(resize, "prod1")
		f.expect()
		assert.Equal(t, f.after, wait)
		f.pass(wait)
		f.expect("prod1")
	}
}

func TestAnEditThatHasNotBeenReportedHoldsUpLaterStages(t *testing.T) {
	for name, hide := range map[string]func(*fleet){
		"an edit":          func(f *fleet) { f.cluster("dev1").ControlPlane.Generation++ },
		"a pool's edit":    func(f *fleet) { f.clusters[0].Pools = []render.Pool{{Infra: &infrav1.AzureManagedMachinePool{}}} },
		"no status":        func(f *fleet) { f.cluster("dev1").ControlPlane.Status.Changes = nil },
		"Azure unreadable": func(f *fleet) { f.report("dev1").Health = infrav1.HealthUnknown },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFleet(t, "dev1", "prod1")
			f.edit(resize, "prod1")
			f.expect()
			hide(f)
			f.pass(time.Hour)
			f.expect()
		})
	}
}

func TestNoStageGetsAheadOfAnEarlierOnesVersion(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.edit(upgrade, "prod1")
	f.expect()
	f.pass(time.Hour)
	f.expect()
	assert.Equal(t, f.rollout.StatusOf("prod1").WaitingFor, "cluster dev1, of an earlier stage, to run v1.36.0")
	f.cluster("dev1").ControlPlane.Status.Version = "v1.36.1"
	f.expect("prod1")
}

func TestAnUpgradeGoesOnToAPoolThatEarlierStagesLack(t *testing.T) {
	f, ofPool := newFleet(t, "dev1", "prod1"), infrav1.Change{ID: "batch" + upgrade.ID, Version: upgrade.Version}
	f.edit(upgrade)
	f.edit(ofPool, "prod1")
	f.expect("dev1")
	f.finish("dev1")
	f.expect("prod1")
	assert.DeepEqual(t, f.rollout.StatusOf("prod1").Allowed, []string{upgrade.ID, ofPool.ID})
}

func TestAnApprovalCoversOnlyWhatWasPending(t *testing.T) {
	f := newFleet(t, "prod1", "prod2")
	f.rollout.Spec.Stages[2].Approval = infrav1.ApprovalManual
	f.edit(resize)
	f.expect()
	assert.Equal(t, f.reason(), infrav1.ApprovalNeededReason)
	f.approve("prod1", "prod2")
	f.edit(fips, "prod1")
	f.edit(shrink, "prod2")
	f.expect("prod1")
	assert.DeepEqual(t, f.rollout.StatusOf("prod1").Allowed, []string{resize.ID})
	f.finish("prod1")
	f.expect()
	assert.Check(t, !metav1.HasAnnotation(f.rollout.ObjectMeta, infrav1.ApprovedAnnotation))

	// The same edit, made again, needs its own.
	f.edit(resize, "prod2")
	f.expect()
}

func TestPausedAndStoppedClustersAreSkippedAndNamed(t *testing.T) {
	f := newFleet(t, "dev1", "dev2", "prod1")
	f.edit(upgrade)
	f.cluster("dev1").Cluster.Spec.Paused = new(true)
	*f.report("dev2") = stopped
	f.expect()
	f.pass(pauseWait)
	f.expect("prod1")
	assert.Check(t, is.Contains(f.last.Result.Message, "skipped: dev1 (it is paused), dev2 (it is stopped)"))
}

func TestAPausedPoolIsSkippedAndNamed(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	web := &infrav1.AzureManagedMachinePool{ObjectMeta: metav1.ObjectMeta{Name: "web", Annotations: map[string]string{clusterv1.PausedAnnotation: ""}}}
	f.clusters[0].Pools = []render.Pool{{Infra: web}}
	f.edit(resize, "prod1") // A cluster reports no change of a paused pool.
	f.expect()
	f.pass(shortestCommitWait)
	f.expect("prod1")
	assert.Check(t, is.Contains(f.last.Result.Message, "skipped: pool web of dev1 (it is paused)"))
	assert.Check(t, is.Equal(f.rollout.StatusOf("dev1").Message, "paused pools are skipped: web"))

	// A cluster that is skipped as a whole is named once.
	f.cluster("dev1").Cluster.Spec.Paused = new(true)
	f.finish("prod1")
	f.expect()
	assert.Check(t, is.Contains(f.last.Result.Message, "skipped: dev1 (it is paused)"))
	assert.Check(t, !strings.Contains(f.last.Result.Message, "pool web"))
	assert.Check(t, is.Equal(f.rollout.StatusOf("dev1").Message, "it is paused"))
}

func TestAClosedWindowTakesNoPlace(t *testing.T) {
	f := newFleet(t, "dev1", "dev2", "prod1")
	f.rollout.Spec.Stages[0].MaxConcurrent = new(intstr.FromInt32(1))
	f.edit(resize)
	f.report("dev1").WindowClosed = true
	f.expect("dev2")
	f.finish("dev2")
	f.expect()
	assert.Equal(t, f.rollout.StatusOf("dev1").WaitingFor, "")
	f.report("dev1").WindowClosed = false
	f.expect("dev1")
}

func TestAPausedRolloutLetsWhatHasBegunFinish(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.edit(resize)
	f.expect("dev1")
	f.rollout.Spec.Paused = true
	f.expect("dev1")
	f.finish("dev1")
	f.expect()
	assert.Equal(t, f.reason(), infrav1.RolloutPausedReason)
	f.rollout.Spec.Paused = false
	f.expect("prod1")
}

func TestAChangeOutOfTurnIsSoakedToo(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.rollout.Spec.Stages[0].Soak, f.rollout.Spec.Stages[0].Approval = &metav1.Duration{Duration: time.Hour}, infrav1.ApprovalManual
	f.edit(resize)
	f.report("dev1").Pending[0].Begun = true
	f.expect()
	f.finish("dev1")
	f.expect()
	f.pass(time.Hour - time.Second)
	f.expect()
	f.pass(time.Second)
	f.expect("prod1")
}

func TestProgressSurvivesAMove(t *testing.T) {
	f := newFleet(t, "dev1", "test1", "test2", "prod1")
	f.rollout.Spec.Stages[1].Approval, f.rollout.Spec.Stages[1].MaxConcurrent = infrav1.ApprovalManual, new(intstr.FromInt32(1))
	f.edit(resize)
	f.expect("dev1")
	f.finish("dev1")
	f.expect()
	f.approve("test2")
	f.expect("test2")
	f.approve("test1")

	// No cluster begins because those before it have been paused first.
	f.pass(time.Hour)
	for _, m := range f.clusters {
		m.Cluster.Spec.Paused = new(true)
		f.plan()
		assert.Check(t, is.Len(slices.Concat(f.rollout.StatusOf("test1").Allowed, f.rollout.StatusOf("prod1").Allowed), 0))
	}
	// The rollout arrives first, and the last cluster is unpaused first.
	moved := f.clusters
	f.clusters, f.rollout.Status = nil, infrav1.AzureRolloutStatus{}
	f.expect()
	f.clusters = moved
	f.pass(time.Hour)
	for _, m := range slices.Backward(moved) {
		m.Cluster.Spec.Paused = nil
		f.expect()
	}
	f.pass(pauseWait)
	f.expect("test2")
	f.finish("test2")
	f.expect("test1")
}

func TestAnEmptyStageIsReported(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	assert.Equal(t, conditions.GetReason(f.rollout, infrav1.ClustersSelectedCondition), infrav1.EmptyStageReason)
	assert.Check(t, f.last.Events[0].Warning && strings.Contains(f.last.Events[0].Message, "stage test selects no Cluster"))
	assert.Check(t, is.Contains(f.last.Result.Message, "stage test selects no Cluster"), "kubectl get shows only Ready")
}

func TestTheGateRefusesOnlyWhileItIsOff(t *testing.T) {
	assert.Check(t, is.Contains(Feature{}.Admit(&infrav1.AzureRollout{}).String(), "EXP_ROLLOUT=true"))
	assert.Check(t, is.Len(Feature{Enabled: true}.Admit(&infrav1.AzureRollout{}), 0))
}

func TestAChangeThatWasTakenBackCountsAsNew(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.edit(resize)
	f.expect("dev1")
	f.report("dev1").Health = infrav1.HealthFailed
	f.expect("dev1")
	*f.report("dev1"), *f.report("prod1") = infrav1.ChangesStatus{Health: infrav1.HealthHealthy}, infrav1.ChangesStatus{Health: infrav1.HealthHealthy}
	f.expect()
	f.pass(time.Hour)
	f.edit(resize, "prod1")
	f.expect()
}

func TestAnUnhealthyClusterGoesOnHaltingWhileItCannotBeRead(t *testing.T) {
	f := newFleet(t, "dev1", "dev2")
	f.rollout.Spec.Stages[0].MaxConcurrent = new(intstr.FromInt32(1))
	f.edit(resize, "dev1")
	f.expect("dev1")
	f.finish("dev1")
	f.expect()
	f.edit(resize, "dev2")
	for _, health := range []infrav1.Health{infrav1.HealthUnhealthy, infrav1.HealthUnknown} {
		f.report("dev1").Health = health
		f.expect()
	}
	f.report("dev1").Health = infrav1.HealthHealthy
	f.expect("dev2")
}

func TestARolloutSaysWhatItWaitsFor(t *testing.T) {
	for want, happen := range map[string]func(*fleet){
		"cluster dev1, of stage dev, is changing": func(f *fleet) { f.edit(resize) },
		"cluster dev1, of stage dev, soaks until 2030-01-01T01:00:00Z": func(f *fleet) {
			f.edit(resize)
			f.plan()
			f.finish("dev1")
		},
		"cluster dev1, of stage dev, waits for its change window": func(f *fleet) {
			f.edit(resize)
			f.report("dev1").WindowClosed = true
		},
		"cluster dev1, of stage dev, cannot tell its changes: no sign-in": func(f *fleet) {
			*f.report("dev1") = infrav1.ChangesStatus{Health: infrav1.HealthUnknown, Message: "no sign-in"}
		},
		"cluster prod1, of stage prod, waits for cluster dev1, of an earlier stage, to run v1.36.0": func(f *fleet) { f.edit(upgrade, "prod1") },
		"cluster prod1, of stage prod, waits until 2030-01-01T00:10:00Z":                            func(f *fleet) { f.edit(resize, "prod1") },
	} {
		f := newFleet(t, "dev1", "prod1")
		f.rollout.Spec.Stages[0].Soak = &metav1.Duration{Duration: time.Hour}
		happen(f)
		f.plan()
		assert.Check(t, is.Contains(f.last.Result.Message, want))
	}
}

func TestASoakGoesOnThroughAPauseAndRestsDuringAStop(t *testing.T) {
	for name, c := range map[string]struct {
		skip func(*fleet)
		left time.Duration
	}{
		"a pause": {func(f *fleet) { f.cluster("dev1").Cluster.Spec.Paused = new(true) }, 10 * time.Minute},
		"a stop":  {func(f *fleet) { *f.report("dev1") = stopped }, 30 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFleet(t, "dev1", "prod1")
			f.rollout.Spec.Stages[0].Soak = &metav1.Duration{Duration: time.Hour}
			f.edit(resize)
			f.expect("dev1")
			f.finish("dev1")
			f.expect()
			f.pass(30 * time.Minute)
			f.rollout.Spec.Paused = true
			c.skip(f)
			f.expect()
			f.pass(20 * time.Minute)
			f.rollout.Spec.Paused, f.cluster("dev1").Cluster.Spec.Paused, *f.report("dev1") = false, nil, healthy
			f.expect()
			f.pass(c.left - time.Second)
			f.expect()
			f.pass(time.Second)
			f.expect("prod1")
		})
	}
}

func TestARevertThatReachesOneClusterFirstLetsNoOtherBegin(t *testing.T) {
	for name, hold := range map[string]func(*fleet){
		"of a change that waited": func(f *fleet) { f.report("dev1").WindowClosed = true },
		"of a change whose turn ended with the window": func(f *fleet) {
			f.expect("dev1")
			f.report("dev1").WindowClosed = true
		},
		"of a change that failed": func(f *fleet) {
			f.expect("dev1")
			f.report("dev1").Health = infrav1.HealthFailed
		},
	} {
		for _, next := range []string{"dev2", "prod1"} {
			t.Run(name+", before "+next, func(t *testing.T) {
				f := newFleet(t, "dev1", next)
				f.rollout.Spec.Stages[0].MaxConcurrent = new(intstr.FromInt32(1))
				f.edit(resize)
				f.report(next).WindowClosed = true
				hold(f)
				f.plan()
				f.pass(time.Hour)
				*f.report("dev1"), f.report(next).WindowClosed = healthy, false
				f.expect()
				f.pass(shortestCommitWait)
				f.expect(next)
			})
		}
	}
}

func TestAWaitThatHasEndedIsNotReported(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.rollout.Spec.Paused = true
	f.edit(resize, "prod1")
	f.expect()
	f.rollout.Spec.Paused = false
	f.cluster("dev1").ControlPlane.Generation++
	f.expect()
	assert.Equal(t, f.rollout.StatusOf("prod1").WaitingFor, "cluster dev1 to report its changes")
}
