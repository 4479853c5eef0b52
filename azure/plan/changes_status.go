package plan

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
)

// healthOrder has the values of Health that an object can have, from the one that says the least about its cluster to the one that
// says the most.
var healthOrder = []infrav1.Health{infrav1.HealthHealthy, infrav1.HealthProgressing, infrav1.HealthUnhealthy, infrav1.HealthUnknown, infrav1.HealthFailed}

// reportChanges sets the control plane's status.changes, once all of the cluster's objects have been planned.
func (p *pass) reportChanges() {
	if p.ControlPlane == nil || p.plan.Needs.Any() {
		return
	}
	u, status := p.updateOf(p.ControlPlane), &p.ControlPlane.Status
	if u == nil || u.Paused || u.Result.Reason == "" {
		return
	}
	if !hasWindowOrRollout(p.Manifests) {
		status.Changes = nil
		return
	}
	last := orEmpty(status.Changes)
	if cause := p.inactivity(); cause != "" {
		status.Changes = &infrav1.ChangesStatus{Health: infrav1.HealthInactive, Message: cause}
		return
	}
	report := &infrav1.ChangesStatus{}
	report.Health, report.Message = p.healthOfNodes(last)
	addObject(report, last, u, "")
	for _, pool := range p.Pools {
		if u := p.updateOf(pool.Infra); u != nil && p.takesChanges(u, pool.Infra) {
			addObject(report, last, u, pool.Name())
			if hasNewVersion(u) {
				p.recheck(soon)
			}
		}
	}
	// A stop in the portal also takes the Nodes away. So Azure is read once more before the cluster counts as unhealthy.
	if report.Health == infrav1.HealthUnhealthy && last.Health != infrav1.HealthUnhealthy {
		if _, err := p.getCluster(true); errors.Is(err, errUnanswered) {
			return
		}
	}
	report.WindowClosed = len(report.Pending) > 0 && !p.ChangeWindow(p.Now).Open && !p.BypassUntil().After(p.Now)
	status.Changes = report
	for _, change := range p.bypassed {
		if change.Begun = true; !slices.Contains(last.Pending, change) && slices.Contains(report.Pending, change) {
			u.Events = append(u.Events, Event{Warning: true, Reason: infrav1.BypassedReason,
				Message: change.Description + " begins out of turn, because of the annotation " + infrav1.BypassUntilAnnotation})
			last.Pending = append(slices.Clip(last.Pending), change)
		}
	}
}

// inactivity says why the cluster takes no changes at all, if so.
func (p *pass) inactivity() string {
	switch t := p.trackedCluster(); {
	case !p.clusterStays() || p.ControlPlane.DeletionTimestamp != nil:
		return "it is being deleted"
	case p.ControlPlane.Spec.Management.Mode == infrav1.ModeObserve:
		return "it is only observed"
	case p.stopped:
		return "it is stopped"
	case !p.updateOf(p.ControlPlane).changes.compared && (t == nil || !t.Record.Manages() || t.Record.Applied == nil):
		return "it has not been created or taken over yet"
	}
	return ""
}

// takesChanges is false of a pool that is paused or observed, or is being created or deleted.
func (p *pass) takesChanges(u *Update, infra *infrav1.AzureManagedMachinePool) bool {
	if p.Pauses(infra) || infra.DeletionTimestamp != nil {
		return false
	}
	for _, t := range p.Tracked[RefTo(infra)] {
		if t.Record.Manages() && t.Record.Applied != nil {
			return true
		}
	}
	return isReplacing(infra) || len(u.changes.list) > 0
}

// healthOfNodes goes by the last report while the Nodes have yet to be listed, as a restart of the manager is no news.
func (p *pass) healthOfNodes(last infrav1.ChangesStatus) (infrav1.Health, string) {
	switch {
	case p.Nodes.Connecting && (last.Health == infrav1.HealthHealthy || last.Health == infrav1.HealthUnhealthy):
		return last.Health, last.Message
	case p.Nodes.Connecting:
		return infrav1.HealthProgressing, ""
	case p.Nodes.Problem != "":
		return infrav1.HealthUnhealthy, p.Nodes.Problem
	}
	if troubles := p.availability(p.ControlPlane).Message; troubles != "" {
		return infrav1.HealthUnhealthy, troubles
	}
	return infrav1.HealthHealthy, ""
}

// addObject adds the control plane or a pool to a report. Azure shows the new values from the moment that a change begins, so one
// that has begun is taken over from the last report until its object is at rest.
func addObject(report *infrav1.ChangesStatus, last infrav1.ChangesStatus, u *Update, pool string) {
	health, message := healthOfObject(u)
	if u.Result.tolerated && u.changes.compared && last.Health != "" {
		health, message = last.Health, last.Message
	}
	if slices.Index(healthOrder, health) > slices.Index(healthOrder, report.Health) {
		report.Health, report.Message = health, Shorten(message, longestCause)
	}
	pending := slices.Clone(u.changes.list)
	for _, change := range last.Pending {
		unfinished := change.Begun && (health != infrav1.HealthHealthy || u.Result.tolerated) || !u.changes.compared
		superseded := slices.ContainsFunc(pending, func(other infrav1.Change) bool { return other.Subject() == change.Subject() })
		if change.Pool() == pool && unfinished && !superseded {
			pending = append(pending, change)
		}
	}
	slices.SortFunc(pending, func(a, b infrav1.Change) int { return strings.Compare(a.ID, b.ID) })
	report.Pending = append(report.Pending, pending...)
}

// longestCause bounds a message that a rollout's status repeats for each cluster.
const longestCause = 300

// healthOfObject judges the control plane or a pool by what it is about to report.
func healthOfObject(u *Update) (infrav1.Health, string) {
	subject := RefTo(u.After).Kind + " " + u.After.GetName() + ": "
	if !u.changes.compared {
		return infrav1.HealthUnknown, subject + cmp.Or(u.Result.Message, u.Result.Reason)
	}
	if u.hasFailed() {
		return infrav1.HealthFailed, subject + u.awaited().Message
	}
	if conditions.IsTrue(u.After, infrav1.OverdueCondition) {
		return infrav1.HealthFailed, subject + conditions.GetMessage(u.After, infrav1.OverdueCondition)
	}
	if pool, ok := u.After.(*infrav1.AzureManagedMachinePool); ok && conditions.IsTrue(pool, infrav1.OperationFailedCondition) {
		return infrav1.HealthFailed, subject + conditions.GetMessage(pool, infrav1.OperationFailedCondition)
	}
	atRest := u.Result.IsReady() || u.Result.awaitsWindowOrRollout() || u.Result.Reason == infrav1.StoppedReason
	writes := slices.ContainsFunc(u.Steps, func(s Step) bool { return s.Action == lifecycle.Write })
	if !atRest || writes || conditions.IsTrue(u.After, infrav1.ReplacingCondition) || hasNewVersion(u) {
		return infrav1.HealthProgressing, ""
	}
	return infrav1.HealthHealthy, ""
}

// hasFailed reports whether an object needs a person, as its Stalled condition is about to say. A stopped pool has not failed.
func (u *Update) hasFailed() bool {
	at, stalls := stallTime(u.Before, u.awaited(), u.Now)
	return stalls && !at.After(u.Now) && u.Result.Reason != infrav1.StoppedReason
}

// hasNewVersion is true of a pool whose status has yet to show the version that it has reached. A rollout goes by that status,
// which is stored after the control plane's.
func hasNewVersion(u *Update) bool {
	before, isPool := u.Before.(*infrav1.AzureManagedMachinePool)
	return isPool && before.Status.Version != u.After.(*infrav1.AzureManagedMachinePool).Status.Version
}
