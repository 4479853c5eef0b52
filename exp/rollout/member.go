package rollout

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/cluster-api/util/annotations"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// member is one of a rollout's clusters.
type member struct {
	name string
	// report is what its control plane says of its changes and its health.
	report infrav1.ChangesStatus
	// stale is set while one of its objects has an edit that the report does not yet take in.
	stale    bool
	paused   bool
	observed bool
	// pausedPools are paused by an annotation of their own. The report leaves their changes out.
	pausedPools []string
	// unselected is set if no stage selects it any more.
	unselected bool
	// version is what its control plane runs, and poolVersion what the newest of its pools does.
	version, poolVersion string
	// rival names a second rollout that selects it. Its changes then wait until only one does.
	rival string
	// holder names another rollout if that one, and not this one, holds its changes back.
	holder string
	// successor is the rollout, if any, that is to take it over from this deleted one.
	successor *infrav1.AzureRollout

	progress
	// waitingFor and unapproved are the answer to its changes that are not allowed.
	waitingFor string
	unapproved []string
	// commitEnds and revertEnds are when its changes stop waiting for the rest of their commit, or of a revert, if they do.
	commitEnds, revertEnds time.Time
}

// memberOf sums up a cluster of a rollout's.
func memberOf(rollout *infrav1.AzureRollout, others []*infrav1.AzureRollout, m render.Manifests) *member {
	c := &member{name: m.Cluster.Name, unselected: render.SelectingStage(rollout, m.Cluster) < 0}
	holding := render.RolloutsOf(m.Cluster, append(slices.Clip(others), rollout))
	for _, other := range holding {
		switch {
		case other == rollout:
		case slices.Contains(holding, rollout):
			c.rival = other.Name
		default:
			c.holder = other.Name
		}
	}
	if next := render.RolloutsOf(m.Cluster, others); rollout.DeletionTimestamp != nil && len(next) > 0 && next[0].DeletionTimestamp == nil {
		c.successor = next[0]
	}
	cp := m.ControlPlane
	if cp == nil {
		c.paused = annotations.IsPaused(m.Cluster, m.Cluster)
		c.report = infrav1.ChangesStatus{Health: infrav1.HealthInactive, Message: "it has no control plane yet"}
		return c
	}
	c.paused, c.observed, c.version = annotations.IsPaused(m.Cluster, cp), cp.Spec.Management.Mode == infrav1.ModeObserve, cp.Status.Version
	if c.stale = cp.Status.Changes == nil || !isCurrent(cp); cp.Status.Changes == nil {
		c.report = infrav1.ChangesStatus{Health: infrav1.HealthUnknown, Message: "its control plane has not reported yet"}
	} else {
		c.report = *cp.Status.Changes
	}
	for _, pool := range m.Pools {
		if annotations.HasPaused(pool.Infra) {
			c.pausedPools = append(c.pausedPools, pool.Name())
		} else if !isCurrent(pool.Infra) {
			c.stale = true
		}
		if render.Newer(pool.Infra.Status.Version, c.poolVersion) {
			c.poolVersion = pool.Infra.Status.Version
		}
	}
	return c
}

// isCurrent reports whether the manager has planned for an object since its last edit, and since the end of a pause.
func isCurrent(o plan.Object) bool {
	ready := conditions.Get(o, infrav1.ReadyCondition)
	return ready != nil && ready.ObservedGeneration == o.GetGeneration() && !conditions.IsTrue(o, infrav1.PausedCondition)
}

// skipped says why the rollout leaves the cluster out, if it does.
func (c *member) skipped() string {
	switch {
	case c.holder != "":
		return "the deleted AzureRollout " + c.holder + " still holds its changes back"
	case c.paused:
		return "it is paused"
	case c.report.Health == infrav1.HealthInactive:
		return c.report.Message
	}
	return ""
}

// skippedPools names the pools that the rollout leaves out, of a cluster that it does not.
func (c *member) skippedPools() []string {
	if c.skipped() != "" {
		return nil
	}
	return slices.Sorted(slices.Values(c.pausedPools))
}

// isOursAlone is true unless another rollout has a claim on the cluster.
func (c *member) isOursAlone() bool {
	return c.rival == "" && c.holder == ""
}

// hasReported is true if the cluster's report lists all of its changes.
func (c *member) hasReported() bool {
	return c.skipped() == "" && !c.stale && c.report.Health != infrav1.HealthUnknown
}

// hasChanges reports whether a cluster has, or may have, changes that it has not finished.
func (c *member) hasChanges() bool {
	return len(c.report.Pending) > 0 || c.Changing || c.report.Health == infrav1.HealthUnknown
}

// follow brings the cluster's progress up to date with its report. It returns whether the cluster has got a new change, and whether
// one of its changes may have been reverted.
func (c *member) follow(soak time.Duration, now time.Time) (edited, reverted bool) {
	if c.unselected {
		c.UnselectedAt = cmp.Or(c.UnselectedAt, now)
	} else {
		c.UnselectedAt = time.Time{}
	}
	if c.skipped() != "" {
		// Its turn must not outlast a pause or a stop, after which the earlier stages may stand differently.
		c.Allowed = nil
		// A paused cluster runs on, and so does its soak, as during a move.
		if !c.paused && c.isSoaking() && !c.HealthySince.IsZero() {
			c.StoppedAt = cmp.Or(c.StoppedAt, now)
		}
		return false, false
	}
	pending := idsOf(c.report.Pending)
	for _, change := range c.report.Pending {
		// A change can begin without its turn: before the rollout was made, or in an emergency.
		if edited = edited || !slices.Contains(c.Seen, change.ID); change.Begun {
			c.begin(change)
		}
	}
	if !c.hasReported() {
		c.Seen = union(c.Seen, pending)
		return edited, false
	}
	reverted = slices.ContainsFunc(c.Seen, c.mayBeReverted)
	c.Seen, c.Allowed, c.Unwell = pending, intersection(c.Allowed, pending), c.isUnwell()
	healthy := c.report.Health == infrav1.HealthHealthy
	if c.Changing && healthy && !c.hasWork() {
		c.Changing, c.Allowed = false, nil
	}
	c.Failed = c.Changing && c.report.Health == infrav1.HealthFailed || c.Failed && (!healthy || c.isHalfway())
	c.followSoak(soak, now)
	return edited, reverted
}

// mayBeReverted is true of a change that has gone with nothing in its place, either before it began or after a failure. A report
// does not tell a failed change that was taken back from one that succeeded in the end.
func (c *member) mayBeReverted(id string) bool {
	return (c.Failed || !c.Changing || !slices.Contains(c.Made, id)) &&
		!slices.ContainsFunc(c.report.Pending, func(change infrav1.Change) bool { return change.Subject() == infrav1.Change{ID: id}.Subject() })
}

// followSoak counts the time for which the cluster has been healthy after a change. Trouble sets that time back to zero. A stop only
// interrupts the count, as a cluster that is stopped each night could otherwise never soak for a day.
func (c *member) followSoak(soak time.Duration, now time.Time) {
	switch stopped := !c.StoppedAt.IsZero(); {
	case !c.isSoaking(), stopped && c.report.Health != infrav1.HealthHealthy:
		return
	case stopped:
		c.HealthySince, c.StoppedAt = c.HealthySince.Add(now.Sub(c.StoppedAt)), time.Time{}
	case c.Changing, c.isUnwell():
		c.HealthySince = time.Time{}
		return
	}
	c.HealthySince = cmp.Or(c.HealthySince, now)
	c.Soaked = !c.HealthySince.Add(soak).After(now)
}

// hasWork reports whether the cluster has changes that have begun, or that it can begin now.
func (c *member) hasWork() bool {
	return slices.ContainsFunc(c.report.Pending, func(change infrav1.Change) bool { return change.Begun }) ||
		!c.report.WindowClosed && slices.ContainsFunc(c.byObject(), c.allows)
}

// byObject groups the cluster's changes by pool or control plane, as those of one object begin together.
func (c *member) byObject() (groups [][]infrav1.Change) {
	for i, change := range c.report.Pending {
		if i == 0 || change.Pool() != c.report.Pending[i-1].Pool() {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], change)
	}
	return groups
}

func (c *member) allows(changes []infrav1.Change) bool {
	return len(intersection(idsOf(changes), c.Allowed)) == len(changes)
}

// isHalfway is also true of a cluster that has lost its turn, to a pause or to the end of its change window.
func (c *member) isHalfway() bool {
	return c.Changing || len(intersection(c.Made, c.Seen)) > 0
}

// hasNotHad reports whether a change is none that the cluster has made since it became pending.
func (c *member) hasNotHad(change infrav1.Change) bool {
	return !isAmong(change, c.Made)
}

// untried returns those of some changes that the cluster has not begun since they became pending.
func (c *member) untried(changes []infrav1.Change) []infrav1.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change infrav1.Change) bool { return slices.Contains(c.Made, change.ID) })
}

// hasHad reports whether the cluster has lately had one of some changes. That includes those that are no longer pending anywhere.
func (c *member) hasHad(changes []infrav1.Change) bool {
	return slices.ContainsFunc(changes, func(change infrav1.Change) bool { return isAmong(change, c.Made) || isAmong(change, c.LastMade) })
}

// isMaking reports whether the cluster has begun one of some changes, and not finished it. A failed change that it will try again
// counts too. It will not while the same pool or control plane has an untried change, because those begin together.
func (c *member) isMaking(changes []infrav1.Change) bool {
	var begun []string
	for _, together := range c.byObject() {
		triesAgain := c.Failed && len(c.untried(together)) == 0
		for _, change := range together {
			if change.Begun || triesAgain {
				begun = append(begun, change.ID)
			}
		}
	}
	return slices.ContainsFunc(changes, func(change infrav1.Change) bool { return isAmong(change, begun) })
}

// isAmong lets any upgrade to a version stand for all, as clusters have different pools, and none may get ahead of an earlier
// stage's version anyway.
func isAmong(change infrav1.Change, ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool {
		return id == change.ID || change.Version != "" && strings.HasSuffix(id, strings.TrimPrefix(change.ID, change.Pool()))
	})
}

func (c *member) isUnwell() bool {
	return c.report.Health == infrav1.HealthFailed || c.report.Health == infrav1.HealthUnhealthy
}

// halts reports whether the cluster's change has failed, or the cluster is unhealthy after one. A stop does not end that.
func (c *member) halts() bool {
	if c.paused || c.observed || c.holder != "" {
		return false
	}
	return c.Failed || c.Changed && (c.Unwell || c.isUnwell())
}

func (c *member) isSoaking() bool {
	return c.Changed && !c.Soaked
}
