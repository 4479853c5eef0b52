// Package rollout decides when each cluster of an AzureRollout may make its upgrades, rolls, replacements and node image upgrades.
//
// It only opens a gate. Each cluster lists those changes in its control plane's status, and holds them back until the rollout's
// status allows them. The package is pure: controllers/rollout does its input and output.
package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const (
	// The objects of one commit arrive one by one. So a change that an earlier stage has not had waits, in case it is still on its
	// way there, until no cluster has got a new change for that stage's soak, within these bounds.
	shortestCommitWait = time.Minute
	longestCommitWait  = 10 * time.Minute

	// pauseWait is how long no cluster begins after one has been paused or unpaused. clusterctl move does that to all of them, one
	// by one, and the first stage must not count as skipped meanwhile.
	pauseWait = 10 * time.Second
)

const awaitedApproval = "approval"

// stage is a stage with its clusters.
type stage struct {
	infrav1.RolloutStage
	members []*member
}

func (s stage) soak() time.Duration {
	return ptr.Deref(s.Soak, metav1.Duration{}).Duration
}

// limit is at least 1, also for a value that admission refuses.
func (s stage) limit() int {
	if s.MaxConcurrent == nil {
		return len(s.members)
	}
	limit, _ := intstr.GetScaledValueFromIntOrPercent(s.MaxConcurrent, len(s.members), true)
	return max(limit, 1)
}

// pass is one decision in the making.
type pass struct {
	rollout *infrav1.AzureRollout
	record
	// approvals and listed are the entries of the annotations approved and members.
	approvals, listed []string
	stages            []stage
	now               time.Time
	// after is the time until the decision changes by itself. Zero means never.
	after time.Duration
}

func newPass(rollout *infrav1.AzureRollout, clusters []render.Manifests, now time.Time) *pass {
	p := &pass{rollout: rollout, record: recordOf(rollout), now: now}
	p.approvals, p.listed = strings.Fields(rollout.Annotations[infrav1.ApprovedAnnotation]), strings.Fields(rollout.Annotations[infrav1.MembersAnnotation])
	for _, declared := range rollout.Spec.Stages {
		p.stages = append(p.stages, stage{RolloutStage: declared})
	}
	for _, m := range slices.SortedFunc(slices.Values(clusters), func(a, b render.Manifests) int { return cmp.Compare(a.Cluster.Name, b.Cluster.Name) }) {
		if i := render.StageOf(rollout, m.Cluster); i >= 0 {
			p.stages[i].members = append(p.stages[i].members, memberOf(rollout, m))
		}
	}
	return p
}

func (p *pass) members() (all []*member) {
	for _, s := range p.stages {
		all = append(all, s.members...)
	}
	return all
}

// isBefore reports whether a time is still to come, and then has the next pass come at that time.
func (p *pass) isBefore(at time.Time) bool {
	wait := at.Sub(p.now)
	if wait > 0 && (p.after == 0 || wait < p.after) {
		p.after = wait
	}
	return wait > 0
}

// decide follows each cluster's progress, and then gives out turns.
func (p *pass) decide() {
	for _, s := range p.stages {
		for _, c := range s.members {
			if c.progress = p.Clusters[c.name]; c.Paused != c.paused {
				c.Paused, p.PausedAt = c.paused, p.now
			}
			if c.follow(s.soak(), p.now) {
				p.EditedAt = p.now
			}
			if c.isSoaking() {
				p.isBefore(c.HealthySince.Add(s.soak()))
			}
		}
	}
	left := p.release()
	for i, s := range p.stages {
		// A cluster that has begun goes on before another begins.
		for _, halfway := range []bool{true, false} {
			for _, c := range slices.DeleteFunc(slices.Clone(s.members), func(c *member) bool { return c.isHalfway() != halfway }) {
				p.giveTurn(i, c)
			}
		}
	}
	p.remember(left)
}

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
		switch {
		case briefly:
			// Each new message costs the cluster a write, so a wait of a moment keeps the last one.
			c.waitingFor = cmp.Or(c.waitingFor, p.rollout.StatusOf(c.name).WaitingFor, awaited)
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
		if s.Approval == infrav1.ApprovalManual && !slices.Contains(c.Allowed, change.ID) && !slices.Contains(p.approvals, c.name+"/"+change.ID) {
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
	if p.rollout.Spec.Paused {
		return fmt.Sprintf("the rollout to be resumed: run `capaks rollout resume %s -n %s`", p.rollout.Name, p.rollout.Namespace), false
	}
	// Earlier stages go on, as the edit that mends a failure has to pass through them. So does a cluster that has failed itself.
	halting := earlier
	if !c.halts() {
		halting = p.stages[:index+1]
	}
	if failed, _ := find(halting, (*member).halts); failed != nil {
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
	others := slices.DeleteFunc(slices.Clone(s.members), func(other *member) bool { return other == c || !other.Changing || other.skipped() != "" })
	if len(others) >= s.limit() {
		return plan.AwaitedTurn, false
	}
	if c.stale || p.isBefore(p.PausedAt.Add(pauseWait)) {
		return plan.AwaitedTurn, true
	}
	return "", false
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
			wait = max(wait, min(max(s.soak(), shortestCommitWait), longestCommitWait))
		}
	}
	return wait
}

// find returns the first cluster of some stages that is not skipped and meets a condition, and its stage.
func find(stages []stage, meets func(*member) bool) (*member, string) {
	for _, s := range stages {
		for _, c := range s.members {
			if c.skipped() == "" && meets(c) {
				return c, s.Name
			}
		}
	}
	return nil, ""
}

// remember updates the record, and forgets the changes and the approvals that are no longer pending, and the clusters that have left.
func (p *pass) remember(released []string) {
	var pending []string
	for _, c := range p.members() {
		if c.skipped() == "" {
			pending = append(pending, c.Seen...)
		}
	}
	byName := map[string]*member{}
	for _, c := range p.members() {
		c.Made = slices.DeleteFunc(slices.Clone(c.Made), func(id string) bool { return !slices.Contains(c.Seen, id) && !slices.Contains(pending, id) })
		byName[c.name], p.Clusters[c.name] = c, c.progress
	}
	// During a move the rollout can be there before its clusters are. None of them reports until all have arrived.
	reporting, _ := find(p.stages, (*member).hasReported)
	hasLeft := func(name string) bool {
		return byName[name] == nil && (reporting != nil || slices.Contains(released, name))
	}
	for name := range p.Clusters {
		if hasLeft(name) {
			delete(p.Clusters, name)
		}
	}
	p.listed = slices.DeleteFunc(p.listed, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "/")
		return hasLeft(name) || byName[name] != nil
	})
	for _, s := range p.stages {
		for _, c := range s.members {
			p.listed = append(p.listed, c.name+"/"+s.Name)
		}
	}
	slices.Sort(p.listed)
	p.approvals = slices.DeleteFunc(p.approvals, func(approval string) bool {
		name, id, _ := strings.Cut(approval, "/")
		c := byName[name]
		return hasLeft(name) || c != nil && c.hasReported() && !slices.Contains(c.Seen, id)
	})
}
