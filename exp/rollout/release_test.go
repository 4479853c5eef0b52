package rollout

import (
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func TestADeletedRolloutStaysUntilItsClustersAreDone(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.rollout.DeletionTimestamp = new(metav1.NewTime(f.now))
	f.expect()
	assert.Check(t, !f.last.Gone, "the rest of its commit may be on its way")
	f.edit(resize)
	f.pass(time.Hour)
	for _, name := range []string{"dev1", "prod1"} {
		f.expect(name)
		assert.Check(t, !f.last.Gone)
		f.finish(name)
	}
	f.expect()
	assert.Check(t, f.last.Gone)
}

func TestADeletedRolloutStaysForPausedClustersWithChanges(t *testing.T) {
	f := newFleet(t, "prod1", "prod2")
	f.rollout.Spec.Stages[2].Approval = infrav1.ApprovalManual
	f.edit(resize)
	f.expect()
	for _, m := range f.clusters {
		m.Cluster.Spec.Paused = new(true)
	}
	f.rollout.DeletionTimestamp = new(metav1.NewTime(f.now))
	f.pass(time.Hour)
	f.expect()
	assert.Check(t, !f.last.Gone)
}

func TestADeletedRolloutStaysForStoppedClustersWithChanges(t *testing.T) {
	f := newFleet(t, "prod1")
	f.rollout.Spec.Stages[2].Approval = infrav1.ApprovalManual
	f.edit(resize)
	f.expect()
	*f.report("prod1") = stopped
	f.rollout.DeletionTimestamp = new(metav1.NewTime(f.now))
	f.pass(time.Hour)
	f.expect()
	assert.Check(t, !f.last.Gone)

	f.cluster("prod1").ControlPlane.Spec.Management.Mode = infrav1.ModeObserve
	f.expect()
	assert.Check(t, f.last.Gone, "an observed cluster never makes them")
}

// holds reports whether a cluster's own controller would hold its changes back for the rollout.
func (f *fleet) holds(name string) bool {
	return slices.Contains(render.RolloutsOf(f.cluster(name).Cluster, append(slices.Clone(f.others), f.rollout)), f.rollout)
}

func TestAClusterThatIsNoLongerSelectedMakesItsChangesInTurn(t *testing.T) {
	for name, mistype := range map[string]func(*fleet){
		"its label":    func(f *fleet) { f.cluster("prod1").Cluster.Labels["env"] = "prd" },
		"the selector": func(f *fleet) { f.rollout.Spec.Stages[2].Selector.MatchLabels["env"] = "prd" },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFleet(t, "dev1", "prod1")
			mistype(f)
			assert.Check(t, f.holds("prod1"), "its controller may see the edit before the rollout's does")
			f.expect()
			assert.Check(t, is.Contains(conditions.GetMessage(f.rollout, infrav1.ClustersSelectedCondition), "no stage selects prod1 any more"))
			f.pass(shortestCommitWait - time.Second)
			f.expect()
			f.edit(resize)
			f.pass(time.Hour)
			f.rollout.Status = infrav1.AzureRolloutStatus{} // As after a move.
			for _, name := range []string{"dev1", "prod1"} {
				f.expect(name)
				assert.Check(t, f.holds("prod1"))
				f.finish(name)
			}
			f.expect()
			assert.Check(t, !f.holds("prod1"))
			assert.Equal(t, f.rollout.StatusOf("prod1").Name, "")
		})
	}
}

func TestWhenAClusterThatIsNoLongerSelectedLeaves(t *testing.T) {
	for name, c := range map[string]struct {
		happen func(*fleet)
		stays  bool
	}{
		"at rest":    {func(*fleet) {}, false},
		"edited":     {func(f *fleet) { f.cluster("dev1").ControlPlane.Generation++ }, true},
		"paused":     {func(f *fleet) { f.cluster("dev1").Cluster.Spec.Paused = new(true) }, true},
		"stopped":    {func(f *fleet) { *f.report("dev1") = stopped }, true},
		"relabelled": {func(f *fleet) { f.cluster("dev1").Cluster.Labels["env"] = "test" }, true},
		"observed": {func(f *fleet) {
			*f.report("dev1"), f.cluster("dev1").ControlPlane.Spec.Management.Mode = stopped, infrav1.ModeObserve
		}, false},
		"soaking": {func(f *fleet) {
			f.rollout.Spec.Stages[0].Soak = &metav1.Duration{Duration: time.Hour}
			f.edit(resize)
			f.plan()
			f.finish("dev1")
		}, true},
		"unhealthy after a change": {func(f *fleet) {
			f.edit(resize)
			f.plan()
			f.finish("dev1")
			f.plan()
			f.report("dev1").Health = infrav1.HealthUnhealthy
		}, true},
		"selected by another rollout": {func(f *fleet) {
			f.edit(resize)
			f.others = append(f.others, selectingAll())
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFleet(t, "dev1")
			delete(f.cluster("dev1").Cluster.Labels, "env")
			f.expect()
			assert.Equal(t, f.after, shortestCommitWait)
			c.happen(f)
			f.pass(shortestCommitWait)
			f.expect()
			assert.Equal(t, f.holds("dev1"), c.stays)
		})
	}
}

// selectingAll returns a rollout that would let every cluster change at once.
func selectingAll() *infrav1.AzureRollout {
	return &infrav1.AzureRollout{ObjectMeta: metav1.ObjectMeta{Name: "other"}, Spec: infrav1.AzureRolloutSpec{Stages: []infrav1.RolloutStage{{Name: "all"}}}}
}

// turnToOther has the fleet plan the other rollout from now on.
func (f *fleet) turnToOther() { f.rollout, f.others[0] = f.others[0], f.rollout }

func TestADeletedRolloutSaysHowToKeepItsClustersGuarded(t *testing.T) {
	const remedy = "under another name"
	f := newFleet(t, "dev1")
	f.rollout.DeletionTimestamp = new(metav1.NewTime(f.now))
	f.expect()
	assert.Check(t, is.Contains(f.last.Result.Message, remedy))
	f.others = append(f.others, selectingAll())
	f.expect()
	assert.Check(t, !strings.Contains(f.last.Result.Message, remedy))
}

func TestADeletedRolloutObeysThePauseOfTheOneThatTakesOver(t *testing.T) {
	f := newFleet(t, "dev1")
	f.others, f.rollout.DeletionTimestamp = append(f.others, selectingAll()), new(metav1.NewTime(f.now))
	f.others[0].Spec.Paused = true
	f.edit(resize)
	f.expect()
	assert.Equal(t, f.reason(), infrav1.RolloutPausedReason)
	assert.Check(t, is.Contains(f.rollout.StatusOf("dev1").WaitingFor, "capaks rollout resume other"))
	f.others[0].Spec.Paused = false
	f.expect("dev1")
}

func TestAPausedClusterOfAnotherRolloutHoldsUpNoDeletedOne(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	other := selectingAll()
	other.Spec.Stages[0].Selector = f.rollout.Spec.Stages[0].Selector
	other.Annotations = map[string]string{infrav1.MembersAnnotation: "dev1/all"}
	delete(f.rollout.Annotations, infrav1.MembersAnnotation)
	f.others, f.rollout.DeletionTimestamp = append(f.others, other), new(metav1.NewTime(f.now))
	f.cluster("dev1").Cluster.Spec.Paused = new(true)
	f.edit(resize, "prod1")
	f.plan()
	f.pass(time.Hour)
	f.expect("prod1")
}

func TestASecondRolloutOfTheSameClustersHoldsThemUpUntilItIsDeleted(t *testing.T) {
	f := newFleet(t, "dev1", "test1", "prod1")
	f.others = append(f.others, selectingAll())
	f.edit(resize)
	f.expect()
	assert.Equal(t, f.reason(), infrav1.RolloutConflictReason)
	assert.Check(t, is.Contains(conditions.GetMessage(f.rollout, infrav1.ClustersSelectedCondition), "cluster dev1 by AzureRollout other"))

	f.turnToOther()
	f.expect()
	f.rollout.DeletionTimestamp = new(metav1.NewTime(f.now))
	f.expect()
	assert.Check(t, f.last.Gone)
	f.turnToOther()
	f.expect("dev1")
}

func TestARolloutTakesOverFromADeletedOneOnceThatHasGone(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	f.edit(resize)
	f.expect("dev1")
	f.report("dev1").Health = infrav1.HealthFailed
	f.rollout.DeletionTimestamp, f.others = new(metav1.NewTime(f.now)), append(f.others, selectingAll())
	f.pass(time.Hour)
	f.expect("dev1")
	assert.Check(t, !f.last.Gone && f.reason() == infrav1.HaltedReason)

	f.turnToOther()
	f.expect()
	assert.Check(t, is.Contains(f.last.Result.Message, "prod1 (the deleted AzureRollout fleet still holds its changes back)"))
	f.others, f.report("dev1").Health = nil, infrav1.HealthHealthy
	f.expect("dev1", "prod1")
}

func TestADeletedRolloutStaysUntilOneOfItsClustersRuns(t *testing.T) {
	f := newFleet(t, "dev1", "prod1")
	*f.report("dev1"), *f.report("prod1"), f.rollout.DeletionTimestamp = stopped, stopped, new(metav1.NewTime(f.now))
	f.pass(time.Hour)
	f.expect()
	assert.Check(t, !f.last.Gone, "its commit may have changed them all")
	*f.report("dev1") = healthy
	f.expect()
	assert.Check(t, f.last.Gone)
}

func TestTheClustersOfARemovedStageGoLastOneAtATimeAndWithApproval(t *testing.T) {
	f := newFleet(t, "dev1", "dev2", "prod1")
	f.rollout.Spec.Stages = f.rollout.Spec.Stages[1:]
	f.edit(resize)
	f.expect("prod1")
	f.finish("prod1")
	f.expect()
	assert.Equal(t, f.reason(), infrav1.ApprovalNeededReason)
	f.approve("dev1", "dev2")
	f.expect("dev1")
	f.finish("dev1")
	f.expect("dev2")
	f.finish("dev2")
	f.pass(shortestCommitWait)
	f.expect()
	assert.Check(t, is.Len(f.rollout.Status.Stages, 2))
}

func TestARolloutForgetsAClusterThatAnotherHasTaken(t *testing.T) {
	f := newFleet(t, "dev1")
	f.cluster("dev1").Cluster.Labels, f.others = nil, append(f.others, selectingAll())
	f.expect()
	f.others = nil
	assert.Check(t, !f.holds("dev1"))
}
