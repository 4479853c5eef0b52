package plan

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// retiredCondition is one that v0.1.0 set. It is removed, as nothing would ever bring it up to date.
const retiredCondition = "SafeToMove"

// isWarning lists the reasons that are worth an Event. Ordinary waiting shows only in the condition.
var isWarning = map[string]bool{
	infrav1.ReadyReason:                  false,
	infrav1.CreatingReason:               false,
	infrav1.UpdatingReason:               false,
	infrav1.DeletingReason:               false,
	infrav1.StoppingReason:               false,
	infrav1.StartingReason:               false,
	infrav1.AbortedReason:                true,
	infrav1.AzureErrorReason:             true,
	infrav1.OwnershipConflictReason:      true,
	infrav1.InvalidConfigurationReason:   true,
	infrav1.WaitingForIdentityReason:     true,
	infrav1.IdentityNotAllowedReason:     true,
	infrav1.SignInFailedReason:           true,
	infrav1.LastSystemPoolReason:         true,
	infrav1.AdoptionBlockedReason:        true,
	infrav1.RemovalNotAppliedReason:      true,
	infrav1.KarpenterNotConfiguredReason: true,
	infrav1.KarpenterNodesRemainReason:   true,
	infrav1.HeldReason:                   true,
	infrav1.StoppedReason:                true,
	infrav1.PreflightFailedReason:        true,
	infrav1.DrainBlockedReason:           true,
	infrav1.HaltedReason:                 true,
	infrav1.RolloutConflictReason:        true,
	infrav1.ApprovalNeededReason:         false,
}

// isInTrouble reports whether an object has met an error or a refusal, even one that may pass. A stopped cluster has not.
func (r Result) isInTrouble() bool {
	return isWarning[r.Reason] && r.Reason != infrav1.StoppedReason && !r.tolerated
}

// Conclude turns the Result into conditions and Events. It is called once the steps have been taken, as their failure
// becomes the Result.
func (u *Update) Conclude() {
	if u.Paused || u.Result.Reason != "" {
		defer observeGeneration(u.After)
	}
	if u.Paused {
		u.setCondition(infrav1.PausedCondition, true, clusterv1.PausedReason, "Neither this provider nor ASO writes to Azure for this object")
		return
	}
	was, is := readyOf(u.Before), u.Result
	if is.Reason == "" || is.tolerated && was.Status == metav1.ConditionTrue && was.ObservedGeneration == u.Before.GetGeneration() {
		return
	}
	conditions.Delete(u.After, retiredCondition)
	if (Result{Reason: was.Reason}).awaitsWindowOrRollout() && !is.awaitsWindowOrRollout() {
		// The time that a change has waited must not count as time that it has taken, which alerts go by.
		conditions.Delete(u.After, infrav1.ReadyCondition)
	}
	u.setCondition(infrav1.PausedCondition, false, clusterv1.NotPausedReason, "")
	u.setCondition(infrav1.ReadyCondition, is.IsReady(), is.Reason, is.Message)
	u.reportProgress()
	if u.After.GetDeletionTimestamp() != nil {
		u.setCondition(infrav1.DeletingCondition, true, is.Reason, is.Message)
	}
	_, repeatsControlPlane := u.After.(*infrav1.AzureManagedCluster)
	if warning, ok := isWarning[is.Reason]; ok && !repeatsControlPlane && (was.Reason != is.Reason || warning && was.Message != readyOf(u.After).Message) {
		u.Events = append(u.Events, Event{Warning: warning && !is.expected, Reason: is.Reason, Message: cmp.Or(is.Message, "Ready")})
	}
}

// observeGeneration repeats the Ready condition's generation where tools look for it. So an edit that is made during a pause
// counts as not yet seen.
func observeGeneration(o Object) {
	if generation := readyOf(o).ObservedGeneration; generation > 0 {
		o.SetObservedGeneration(generation)
	}
}

// reportProgress sets the conditions Stalled and Reconciling. At most one is true, as tools go by the first that they find.
func (u *Update) reportProgress() {
	cause := u.awaited()
	reportStall(u.Before, u.After, cause, u.Now)
	if u.Result.IsReady() && !cause.IsReady() && !conditions.IsTrue(u.After, infrav1.StalledCondition) {
		u.setCondition(infrav1.ReconcilingCondition, true, cause.Reason, cause.Message)
	} else {
		conditions.Delete(u.After, infrav1.ReconcilingCondition)
	}
}

// awaited returns what keeps the object from being as declared, or else Ready.
func (u *Update) awaited() Result {
	if u.Result.IsReady() {
		return cmp.Or(u.ongoing, u.Result)
	}
	return u.Result
}

func (u *Update) setCondition(conditionType string, holds bool, reason, message string) {
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	conditions.Set(u.After, metav1.Condition{Type: conditionType, Status: status, Reason: reason, Message: Shorten(message, longestMessage)})
}

// announce sets a condition that deserves attention, with an Event for each new reason.
func (u *Update) announce(conditionType string, holds, warning bool, cause Result) {
	if conditions.GetReason(u.Before, conditionType) != cause.Reason {
		u.Events = append(u.Events, Event{Warning: warning, Reason: cause.Reason, Message: cause.Message})
	}
	u.setCondition(conditionType, holds, cause.Reason, cause.Message)
}

// clear makes a condition false, if the object has ever had it.
func (u *Update) clear(conditionType, reason string) {
	if conditions.Has(u.After, conditionType) {
		u.setCondition(conditionType, false, reason, "")
	}
}

// readyOf returns an object's Ready condition, which is empty if there is none yet.
func readyOf(o Object) metav1.Condition {
	return *cmp.Or(meta.FindStatusCondition(o.GetConditions(), infrav1.ReadyCondition), &metav1.Condition{})
}
