package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// Plan returns what a rollout is to store and report, and the time until that changes by itself, where zero means never. others are
// the other rollouts of its namespace, and clusters those that have a stage in it.
func (Feature) Plan(rollout *infrav1.AzureRollout, others []*infrav1.AzureRollout, clusters []render.Manifests, now time.Time) (*plan.Update, time.Duration) {
	p := newPass(rollout, others, clusters, now)
	p.decide()
	after := rollout.DeepCopy()
	after.Annotations, after.Status.Stages = annotationsWith(rollout, p.record, p.approvals, p.listed), nil
	for _, s := range p.stages {
		status := infrav1.RolloutStageStatus{Name: s.Name}
		for _, c := range s.members {
			status.Clusters = append(status.Clusters, withSkippedPools(c.status(s.soak()), c.skippedPools()))
		}
		after.Status.Stages = append(after.Status.Stages, status)
	}
	u := &plan.Update{Before: rollout, After: after, Result: p.result(), Now: now}
	if rollout.DeletionTimestamp == nil {
		controllerutil.AddFinalizer(after, infrav1.Finalizer)
	} else {
		u.Gone, u.Result = p.mayGo(), p.whileDeleted(u.Result)
	}
	p.reportSelection(u)
	p.reportTurns(u)
	return u, p.after
}

// whileDeleted adds to the Ready condition what comes of the rollout's deletion.
func (p *pass) whileDeleted(result plan.Result) plan.Result {
	if result.IsReady() {
		result = plan.Waiting(infrav1.DeletingReason, "kept for a minute, in case its commit has changed the clusters too, and for as long as a paused or stopped cluster may have changes to make")
	} else {
		result.Message += ". The rollout has been deleted, and stays until its clusters have made their changes"
	}
	if unguarded, _ := findAmongAll(p.stages, func(c *member) bool { return c.successor == nil }); unguarded != nil {
		result.Message += ". Applying it again does not keep it: to have later changes wait, create it under another name"
	}
	return result
}

func (c *member) status(soak time.Duration) infrav1.RolloutCluster {
	status := infrav1.RolloutCluster{
		Name: c.name, State: infrav1.RolloutUpToDate, Changes: c.report.Pending, Allowed: c.Allowed, Unapproved: c.unapproved, WaitingFor: c.waitingFor,
	}
	switch {
	case c.halts() && c.skipped() != "":
		status.State, status.Message = infrav1.RolloutFailed, "it was failing or unhealthy after a change, and now "+c.skipped()
	case c.skipped() != "":
		status.State, status.Message = infrav1.RolloutSkipped, c.skipped()
	case c.halts():
		status.State, status.Message = infrav1.RolloutFailed, cmp.Or(c.report.Message, "its change has failed, and is to be tried again")
	case c.report.Health == infrav1.HealthUnknown:
		status.State, status.Message = infrav1.RolloutUnknown, c.report.Message
	case c.Changing:
		status.State = infrav1.RolloutChanging
	case len(c.report.Pending) > 0:
		if status.State = infrav1.RolloutWaiting; c.report.WindowClosed {
			status.Message = "its change window is closed"
		}
	case c.isSoaking():
		if status.State = infrav1.RolloutSoaking; !c.HealthySince.IsZero() && c.StoppedAt.IsZero() {
			status.Message = "until " + c.HealthySince.Add(soak).UTC().Format(time.RFC3339)
		}
	}
	return status
}

// withSkippedPools names them in their cluster's message, as the Ready condition has room for only a few of a fleet's.
func withSkippedPools(status infrav1.RolloutCluster, pools []string) infrav1.RolloutCluster {
	if len(pools) > 0 {
		status.Message = strings.TrimPrefix(status.Message+"; paused pools are skipped: "+strings.Join(pools, ", "), "; ")
	}
	return status
}

// result is the rollout's Ready condition.
func (p *pass) result() plan.Result {
	result := p.progress()
	var skipped []string
	for _, c := range p.members() {
		if c.skipped() != "" && !c.halts() {
			skipped = append(skipped, fmt.Sprintf("%s (%s)", c.name, c.skipped()))
		}
		for _, pool := range c.skippedPools() {
			skipped = append(skipped, fmt.Sprintf("pool %s of %s (it is paused)", pool, c.name))
		}
	}
	if len(skipped) > 0 {
		result.Message += "; skipped: " + lifecycle.Some(skipped, ", ")
	}
	if selection := p.selection(); selection.Message != "" && selection.Reason != result.Reason {
		result.Message += "; " + selection.Message
	}
	result.Message = strings.TrimPrefix(result.Message, "; ")
	return result
}

func (p *pass) progress() plan.Result {
	next, _ := find(p.stages, (*member).hasChanges)
	failed, failedIn := findAmongAll(p.stages, (*member).halts)
	contested, _ := find(p.stages, func(c *member) bool { return c.rival != "" })
	unapproved, unapprovedIn := find(p.stages, func(c *member) bool { return strings.HasPrefix(c.waitingFor, awaitedApproval) })
	switch {
	case failed != nil && (next != nil || failed.Failed):
		return plan.Waiting(infrav1.HaltedReason, "cluster %s, of stage %s, has halted the rollout: %s", failed.name, failedIn, failed.status(0).Message)
	case contested != nil:
		return p.selection()
	case next == nil:
		return plan.Ready
	case p.pausedBy(next) != nil:
		return plan.Waiting(infrav1.RolloutPausedReason, "no further cluster begins while AzureRollout %s has spec.paused set", p.pausedBy(next).Name)
	case unapproved != nil:
		return plan.Waiting(infrav1.ApprovalNeededReason, "stage %s waits for %s", unapprovedIn, unapproved.waitingFor)
	}
	return plan.Waiting(infrav1.RollingOutReason, "%s", p.describeNext())
}

// describeNext names the cluster that the others wait for, and says what it is doing.
func (p *pass) describeNext() string {
	for _, s := range p.stages {
		for _, picks := range []func(*member) bool{func(c *member) bool { return c.Changing }, (*member).hasChanges, (*member).isSoaking} {
			if c, _ := find([]stage{s}, picks); c != nil {
				return fmt.Sprintf("cluster %s, of stage %s, %s", c.name, s.Name, c.describe(s.soak()))
			}
		}
	}
	return ""
}

func (c *member) describe(soak time.Duration) string {
	switch status := c.status(soak); {
	case status.State == infrav1.RolloutUnknown:
		return "cannot tell its changes: " + status.Message
	case status.State == infrav1.RolloutChanging:
		return "is changing"
	case status.State == infrav1.RolloutSoaking:
		return strings.TrimSpace("soaks " + status.Message)
	case !c.commitEnds.IsZero():
		return "waits until " + c.commitEnds.UTC().Format(time.RFC3339) + ", in case its change is still on its way to the earlier stages"
	case !c.revertEnds.IsZero():
		return "waits until " + c.revertEnds.UTC().Format(time.RFC3339) + ", in case a revert is on its way to it"
	}
	return "waits for " + cmp.Or(c.waitingFor, "its change window")
}

// selection says what is wrong with what the stages select.
func (p *pass) selection() plan.Result {
	var contested, unselected, empty []string
	for _, s := range p.stages {
		if len(s.members) == 0 {
			empty = append(empty, s.Name)
		}
		for _, c := range s.members {
			if c.rival != "" {
				contested = append(contested, fmt.Sprintf("cluster %s by AzureRollout %s", c.name, c.rival))
			}
			if c.unselected {
				unselected = append(unselected, c.name)
			}
		}
	}
	switch {
	case len(contested) > 0:
		return plan.Waiting(infrav1.RolloutConflictReason, "selected twice: %s. Its changes wait until one rollout's selector leaves it out", lifecycle.Some(contested, ", "))
	case len(unselected) > 0:
		return plan.Waiting(infrav1.NoLongerSelectedReason, "no stage selects %s any more. Such a cluster makes the changes that it has in its turn, and then "+
			"leaves the rollout: if that is not meant, check its labels against the selectors", lifecycle.Some(unselected, ", "))
	case len(empty) > 0:
		return plan.Waiting(infrav1.EmptyStageReason, "stage %s selects no Cluster, and so holds up nothing: check its selector against the Clusters' labels", strings.Join(empty, ", "))
	}
	return plan.Result{Reason: infrav1.SelectedReason}
}

func (p *pass) reportSelection(u *plan.Update) {
	selection, status := p.selection(), metav1.ConditionFalse
	if selection.Reason == infrav1.SelectedReason {
		status = metav1.ConditionTrue
	} else if selection.Reason != u.Result.Reason && conditions.GetMessage(u.Before, infrav1.ClustersSelectedCondition) != selection.Message {
		u.Events = append(u.Events, plan.Event{Warning: true, Reason: selection.Reason, Message: selection.Message})
	}
	conditions.Set(u.After, metav1.Condition{Type: infrav1.ClustersSelectedCondition, Status: status, Reason: selection.Reason, Message: selection.Message})
}

// reportTurns leaves an Event when the first cluster of a stage begins.
func (p *pass) reportTurns(u *plan.Update) {
	before := recordOf(p.rollout)
	for _, s := range p.stages {
		begins := slices.ContainsFunc(s.members, func(c *member) bool { return len(c.Allowed) > 0 })
		if begins && !slices.ContainsFunc(s.members, func(c *member) bool { return before.Clusters[c.name].Changing }) {
			u.Events = append(u.Events, plan.Event{Reason: infrav1.RollingOutReason, Message: "stage " + s.Name + " has its turn"})
		}
	}
}
