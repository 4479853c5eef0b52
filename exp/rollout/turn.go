package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const awaitedApproval = "approval"

// giveTurn allows those of a cluster's changes that have nothing to wait for.
func (p *pass) giveTurn(index int, c *member) {
	if c.skipped() != "" {
		return
	}
	for _, changes := range c.byObject() {
		if c.allows(changes) || !slices.ContainsFunc(changes, func(change infrav1.Change) bool { return !change.Begun }) {
			continue
		}
		unapproved := p.unapproved(p.stages[index], c, changes)
		c.unapproved = append(c.unapproved, unapproved...)
		awaited, briefly := p.awaited(index, c, changes, len(unapproved) > 0)
		last := p.rollout.StatusOf(c.name).WaitingFor
		switch {
		case briefly && (last == plan.AwaitedTurn || len(unapproved) > 0 && strings.HasPrefix(last, awaitedApproval)):
			// Each new message costs the cluster a write, so a wait of a moment keeps the last one if that is still true.
			c.waitingFor = cmp.Or(c.waitingFor, last)
		case awaited != "":
			c.waitingFor = cmp.Or(c.waitingFor, awaited)
		case !c.report.WindowClosed:
			c.Allowed = union(c.Allowed, idsOf(changes))
			for _, change := range changes {
				c.begin(change)
			}
		}
	}
}

func (p *pass) unapproved(s stage, c *member, changes []infrav1.Change) (ids []string) {
	for _, change := range changes {
		if s.Approval == infrav1.ApprovalManual && !slices.Contains(c.Allowed, change.ID) && !slices.Contains(p.approvals, render.NewRolloutEntry(c.name, change.ID)) {
			ids = append(ids, change.ID)
		}
	}
	return ids
}

// awaited says what the changes of one of a cluster's objects wait for. briefly is set if that is only news that is on its way.
func (p *pass) awaited(index int, c *member, changes []infrav1.Change, needsApproval bool) (awaited string, briefly bool) {
	s, earlier := p.stages[index], p.stages[:index]
	if c.rival != "" {
		return "AzureRollout " + c.rival + " to stop selecting this Cluster", false
	}
	if paused := p.pausedBy(c); paused != nil {
		return fmt.Sprintf("the rollout to be resumed: run `capaks rollout resume %s -n %s`", paused.Name, paused.Namespace), false
	}
	if failed := p.haltedBy(index, c, changes); failed != nil {
		return "cluster " + failed.name + " to recover, as its failure has halted the rollout", false
	}
	if busy, _ := find(earlier, func(e *member) bool { return len(e.report.Pending) > 0 || e.Changing || e.isSoaking() }); busy != nil {
		return plan.AwaitedTurn, false
	}
	if unknown, _ := find(earlier, func(e *member) bool { return !e.hasReported() }); unknown != nil {
		return "cluster " + unknown.name + " to report its changes", unknown.stale
	}
	if awaited := awaitedVersion(earlier, changes); awaited != "" {
		return awaited, false
	}
	if end := p.EditedAt.Add(commitWait(earlier, changes)); p.isBefore(end) {
		c.commitEnds = end
		return plan.AwaitedTurn, false
	}
	if needsApproval {
		return fmt.Sprintf("%s: run `capaks rollout approve %s -n %s --stage %s`", awaitedApproval, p.rollout.Name, p.rollout.Namespace, s.Name), false
	}
	if c.report.WindowClosed {
		return "", false
	}
	if p.isBefore(p.RevertWaitEnds) {
		c.revertEnds = p.RevertWaitEnds
		return plan.AwaitedTurn, false
	}
	// After a pause, more clusters can have a turn than the limit allows. Those that can do nothing with it must not block each other.
	others := slices.DeleteFunc(slices.Clone(s.members), func(other *member) bool {
		return other == c || !other.Changing || other.skipped() != "" || c.Changing && !other.hasWork()
	})
	if limit := render.MaxConcurrent(s.RolloutStage, len(s.members)); limit > 0 && len(others) >= limit {
		return plan.AwaitedTurn, false
	}
	if c.stale || p.isBefore(p.PausedAt.Add(pauseWait)) {
		return plan.AwaitedTurn, true
	}
	return "", false
}

// pausedBy returns the rollout, if any, whose pause keeps a cluster from beginning. People who have replaced a deleted rollout pause
// the new one.
func (p *pass) pausedBy(c *member) *infrav1.AzureRollout {
	for _, rollout := range []*infrav1.AzureRollout{p.rollout, c.successor} {
		if rollout != nil && rollout.Spec.Paused {
			return rollout
		}
	}
	return nil
}

// haltedBy returns the cluster, if any, whose failure keeps some changes from beginning. Earlier stages go on, as the edit that mends
// a failure has to pass through them. So does a cluster that is in trouble itself, unless another is failing with these very changes.
// Clusters that have each finished another part of a correction first would wait for each other for ever, so one of them goes on.
// No cluster follows one that is in trouble in the middle of a change.
func (p *pass) haltedBy(index int, c *member, changes []infrav1.Change) *member {
	untried := c.untried(changes)
	for i, s := range p.stages[:index+1] {
		for _, other := range s.members {
			if other == c || !other.halts() {
				continue
			}
			if i < index || !c.halts() || other.hasHad(untried) && (other.isMaking(untried) || !s.waitsFor(other, c)) {
				return other
			}
		}
	}
	return nil
}

// waitsFor reports whether one cluster in trouble waits for another to recover, directly or through others of the stage.
func (s stage) waitsFor(c, awaited *member) bool {
	reached := []*member{c}
	for i := 0; i < len(reached) && !slices.Contains(reached, awaited); i++ {
		untried := reached[i].untried(reached[i].report.Pending)
		for _, other := range s.members {
			if other.halts() && !slices.Contains(reached, other) && other.hasHad(untried) {
				reached = append(reached, other)
			}
		}
	}
	return slices.Contains(reached, awaited)
}

// awaitedVersion keeps an upgrade from going past what an earlier stage runs.
func awaitedVersion(earlier []stage, changes []infrav1.Change) string {
	for _, change := range changes {
		behind, _ := find(earlier, func(e *member) bool {
			running := e.version
			if change.Pool() != "" {
				running = cmp.Or(e.poolVersion, e.version)
			}
			return render.Newer(change.Version, running)
		})
		if behind != nil {
			return fmt.Sprintf("cluster %s, of an earlier stage, to run %s", behind.name, change.Version)
		}
	}
	return ""
}

// commitWait is the time that a change gets to arrive in the earlier stages that have not had it.
func commitWait(earlier []stage, changes []infrav1.Change) (wait time.Duration) {
	for _, s := range earlier {
		if without, _ := find([]stage{s}, func(e *member) bool { return slices.ContainsFunc(changes, e.hasNotHad) }); without != nil {
			wait = max(wait, s.commitWait())
		}
	}
	return wait
}
