package rollout

import (
	"fmt"
	"testing"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	"k8s.io/apimachinery/pkg/util/intstr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// fleetAfter returns clusters of one stage that have all made a change, as only those halt a rollout by being unhealthy.
func fleetAfter(t *testing.T, change infrav1.Change, names ...string) *fleet {
	t.Helper()
	f := newFleet(t, names...)
	f.edit(change)
	f.expect(names...)
	f.finish(names...)
	f.expect()
	return f
}

func TestAStopDoesNotEndAHalt(t *testing.T) {
	for name, before := range map[string]func(*fleet){"at once": func(*fleet) {}, "after its soak": (*fleet).plan} {
		t.Run("unhealthy "+name, func(t *testing.T) {
			f := newFleet(t, "dev1", "prod1")
			f.edit(resize)
			f.report("prod1").WindowClosed = true
			f.expect("dev1")
			f.finish("dev1")
			before(f)
			f.report("dev1").Health, f.report("prod1").WindowClosed = infrav1.HealthUnhealthy, false
			f.expect()
			*f.report("dev1") = stopped
			f.expect()
			assert.Equal(t, f.reason(), infrav1.HaltedReason)
			f.cluster("dev1").Cluster.Spec.Paused = new(true)
			f.expect()
			f.pass(pauseWait)
			f.expect("prod1")
		})
	}
}

func TestAStopDoesNotHideTheLastClustersFailure(t *testing.T) {
	f := newFleet(t, "prod1")
	f.edit(resize)
	f.expect("prod1")
	f.report("prod1").Health = infrav1.HealthFailed
	f.expect("prod1")
	*f.report("prod1") = stopped
	f.expect()
	assert.Equal(t, f.reason(), infrav1.HaltedReason)
}

func TestAClusterThatStartsDoesNotFollowOneThatIsUnhealthy(t *testing.T) {
	f := fleetAfter(t, fips, "prod1", "prod2")
	*f.report("prod2") = stopped
	f.edit(resize, "prod1")
	f.expect("prod1")
	f.finish("prod1")
	f.expect()
	f.report("prod1").Health = infrav1.HealthUnhealthy
	f.expect()
	// Its Nodes are not yet Ready.
	*f.report("prod2") = infrav1.ChangesStatus{Pending: []infrav1.Change{resize}, Health: infrav1.HealthUnhealthy}
	f.expect()

	// A correction reaches both.
	f.edit(shrink)
	f.expect("prod1")
	f.finish("prod1")
	f.expect("prod2")
}

func TestAChangeIsRememberedWhileTheNextIsPending(t *testing.T) {
	for name, begun := range map[string]bool{"of the same commit": true, "of a later commit": false} {
		t.Run(name, func(t *testing.T) {
			f := fleetAfter(t, upgrade, "prod1", "prod2")
			*f.report("prod2") = stopped
			f.edit(resize, "prod1")
			f.expect("prod1")
			*f.report("prod1") = infrav1.ChangesStatus{Pending: []infrav1.Change{{ID: fips.ID, Begun: begun}}, Health: infrav1.HealthHealthy, WindowClosed: true}
			f.expect()
			f.report("prod1").Health = infrav1.HealthUnhealthy
			*f.report("prod2") = infrav1.ChangesStatus{Pending: []infrav1.Change{resize}, Health: infrav1.HealthUnhealthy}
			f.expect()
		})
	}
}

func TestTwoClustersThatOneVersionHasHarmedDoNotWaitForEachOther(t *testing.T) {
	f := fleetAfter(t, upgrade, "prod1", "prod2")
	f.report("prod1").Health, f.report("prod2").Health = infrav1.HealthUnhealthy, infrav1.HealthUnhealthy
	f.edit(infrav1.Change{ID: "web" + upgrade.ID, Version: upgrade.Version})
	f.expect("prod1")
	f.finish("prod1")
	f.expect("prod2")
}

func TestHarmedClustersThatGetACorrectionInDifferentOrdersDoNotWaitForEachOther(t *testing.T) {
	for _, names := range [][]string{{"prod1", "prod2"}, {"prod1", "prod2", "prod3"}} {
		f := fleetAfter(t, upgrade, names...)
		correction := func(i int) infrav1.Change {
			return infrav1.Change{ID: fmt.Sprint("pool", i%len(names), "/roll/mended")}
		}
		for i, name := range names {
			f.report(name).Health = infrav1.HealthUnhealthy
			f.edit(correction(i), name)
		}
		f.expect(names...)
		f.finish(names...)
		// Each then gets the part that the next has had first.
		for i, name := range names {
			f.report(name).Health = infrav1.HealthUnhealthy
			f.edit(correction(i+1), name)
		}
		f.expect("prod1")
		f.finish("prod1")
		f.expect(names[len(names)-1])
	}
}

func TestOnlyOneOfTwoClustersThatWaitForEachOtherGoesOn(t *testing.T) {
	for name, c := range map[string]struct {
		prod2 infrav1.ChangesStatus
		want  []string
	}{
		"both have finished":                    {infrav1.ChangesStatus{Pending: []infrav1.Change{resize}, Health: infrav1.HealthUnhealthy}, []string{"prod1"}},
		"one still fails with the first's part": {infrav1.ChangesStatus{Pending: []infrav1.Change{{ID: fips.ID, Begun: true}, resize}, Health: infrav1.HealthFailed, WindowClosed: true}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFleet(t, "prod1", "prod2")
			f.edit(resize, "prod1")
			f.edit(fips, "prod2")
			f.expect("prod1", "prod2")
			f.finish("prod1", "prod2")
			f.expect()
			*f.report("prod1"), *f.report("prod2") = infrav1.ChangesStatus{Pending: []infrav1.Change{fips}, Health: infrav1.HealthUnhealthy}, c.prod2
			f.expect(c.want...)
		})
	}
}

func TestAnUpgradeThatBothHaveBegunDoesNotMakeTwoClustersWaitForEachOther(t *testing.T) {
	f := newFleet(t, "prod1", "prod2")
	f.edit(resize, "prod1")
	f.edit(fips, "prod2")
	f.expect("prod1", "prod2")
	f.finish("prod1", "prod2")
	f.expect()
	f.report("prod1").Health, f.report("prod2").Health = infrav1.HealthUnhealthy, infrav1.HealthUnhealthy
	f.expect()
	for name, change := range map[string]infrav1.Change{"prod1": fips, "prod2": resize} {
		begun := infrav1.Change{ID: change.Pool() + upgrade.ID, Version: upgrade.Version, Begun: true}
		*f.report(name) = infrav1.ChangesStatus{Pending: []infrav1.Change{begun, change}, Health: infrav1.HealthUnhealthy}
	}
	f.expect("prod1")
}

func TestAFailedChangeThatHasToBeginAgainHoldsBackAnotherHarmedCluster(t *testing.T) {
	f := newFleet(t, "prod1", "prod2")
	f.edit(resize, "prod1")
	f.edit(fips, "prod2")
	f.expect("prod1", "prod2")
	f.finish("prod1")
	f.report("prod2").Health = infrav1.HealthFailed
	f.expect("prod2")
	*f.report("prod1") = infrav1.ChangesStatus{Pending: []infrav1.Change{fips}, Health: infrav1.HealthUnhealthy}
	*f.report("prod2") = infrav1.ChangesStatus{Pending: []infrav1.Change{fips, resize}, Health: infrav1.HealthFailed, WindowClosed: true}
	f.expect("prod2")
}

func TestTwoFailedClustersThatCannotTryAgainDoNotWaitForEachOther(t *testing.T) {
	f, roll := newFleet(t, "prod1", "prod2"), infrav1.Change{ID: "web/roll/fips"}
	f.edit(resize, "prod1")
	f.edit(roll, "prod2")
	f.expect("prod1", "prod2")
	f.report("prod1").Health, f.report("prod2").Health = infrav1.HealthFailed, infrav1.HealthFailed
	f.expect("prod1", "prod2")
	// A pool's changes begin together, so each now needs a turn for the other's change to try its own again.
	f.edit(resize)
	f.edit(roll)
	f.plan()
	assert.Check(t, is.Len(f.rollout.StatusOf("prod1").Allowed, 2))
	assert.Check(t, is.DeepEqual(f.rollout.StatusOf("prod2").Allowed, []string{roll.ID}))
}

func TestALaterRollOfAPoolDoesNotClearTheOneThatHarmedIt(t *testing.T) {
	f := fleetAfter(t, upgrade, "prod1", "prod2")
	*f.report("prod2") = stopped
	for _, change := range []infrav1.Change{fips, {ID: "batch/roll/proxy"}} {
		f.edit(change, "prod1")
		f.expect("prod1")
		f.finish("prod1")
		f.expect()
		f.report("prod1").Health = infrav1.HealthUnhealthy
		f.expect()
	}
	*f.report("prod2") = infrav1.ChangesStatus{Pending: []infrav1.Change{fips}, Health: infrav1.HealthUnhealthy}
	f.expect()
}

func TestAChangeThatWasTakenBackIsNewWhenItComesAgain(t *testing.T) {
	f := newFleet(t, "prod1", "prod2")
	for _, change := range []infrav1.Change{resize, shrink} {
		f.edit(change, "prod2")
		f.expect("prod2")
		f.finish("prod2")
		f.expect()
		f.report("prod2").Health = infrav1.HealthUnhealthy
		f.expect()
	}
	f.report("prod1").Pending = []infrav1.Change{{ID: resize.ID, Begun: true}}
	f.report("prod1").Health = infrav1.HealthFailed
	f.edit(resize, "prod2")
	f.expect()
}

func TestAControlPlanesUpgradeDoesNotLetItsPoolsThroughAHalt(t *testing.T) {
	f := fleetAfter(t, upgrade, "prod1", "prod2")
	f.rollout.Spec.Stages[2].MaxConcurrent = new(intstr.FromInt32(1))
	f.edit(infrav1.Change{ID: "web" + upgrade.ID, Version: upgrade.Version})
	f.report("prod2").WindowClosed = true
	f.expect("prod1")
	f.finish("prod1")
	f.expect()
	f.report("prod1").Health, f.report("prod2").Health, f.report("prod2").WindowClosed = infrav1.HealthUnhealthy, infrav1.HealthUnhealthy, false
	f.expect()
}

func TestAnUnhealthyClusterDoesNotFollowOneThatHasFailed(t *testing.T) {
	f := fleetAfter(t, fips, "prod1", "prod2")
	f.edit(resize)
	f.report("prod2").WindowClosed = true
	f.expect("prod1")
	f.report("prod1").Health = infrav1.HealthFailed
	f.report("prod2").Health, f.report("prod2").WindowClosed = infrav1.HealthUnhealthy, false
	f.expect("prod1")
}

func TestTwoClustersThatHaveFailedGetTheCorrectionInTurn(t *testing.T) {
	f := newFleet(t, "dev1", "dev2")
	f.rollout.Spec.Stages[0].MaxConcurrent = new(intstr.FromInt32(1))
	f.edit(resize)
	f.expect("dev1")
	f.report("dev1").Health, f.cluster("dev1").Cluster.Spec.Paused = infrav1.HealthFailed, new(true)
	f.expect()
	f.pass(pauseWait)
	f.expect("dev2")
	f.report("dev2").Health, f.cluster("dev1").Cluster.Spec.Paused = infrav1.HealthFailed, nil
	f.edit(shrink)
	f.expect()
	f.pass(pauseWait)
	f.expect("dev1")
	f.finish("dev1")
	f.expect()
	f.pass(shortestCommitWait)
	f.expect("dev2")
}
