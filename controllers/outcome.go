package controllers

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
)

// outcome is how a reconcile ended. This file alone turns it into conditions and Events.
type outcome struct {
	// reason is the Ready condition's. It is empty when paused or gone.
	reason  string
	message string

	paused bool
	// gone is set when a deletion is complete.
	gone bool
	// transient is set if a read of Azure failed for a reason that passes by itself.
	transient bool
	// left has a sentence for each resource that a deletion leaves standing.
	left         []string
	recheckAfter time.Duration
}

var (
	ready  = outcome{reason: infrav1.ReadyReason}
	paused = outcome{paused: true}
	gone   = outcome{gone: true}
)

func waiting(reason, format string, args ...any) outcome {
	return outcome{reason: reason, message: fmt.Sprintf(format, args...)}
}

func (o outcome) isReady() bool { return o.reason == infrav1.ReadyReason }

// recheckWithin keeps the earlier of two timers. Zero is no timer.
func (o outcome) recheckWithin(wait time.Duration) outcome {
	if wait > 0 && (o.recheckAfter == 0 || wait < o.recheckAfter) {
		o.recheckAfter = wait
	}
	return o
}

var phaseReasons = map[aso.Phase]string{
	aso.Ready:      infrav1.ReadyReason,
	aso.Queued:     infrav1.WaitingReason,
	aso.Waiting:    infrav1.WaitingReason,
	aso.Deleting:   infrav1.DeletingReason,
	aso.Updating:   infrav1.UpdatingReason,
	aso.Creating:   infrav1.CreatingReason,
	aso.Failed:     infrav1.AzureErrorReason,
	aso.Blocked:    infrav1.AdoptionBlockedReason,
	aso.Conflicted: infrav1.OwnershipConflictReason,
}

func outcomeOf(report aso.Report) outcome {
	phase, message := report.Summary()
	return outcome{reason: phaseReasons[phase], message: message, left: report.Left, recheckAfter: report.RecheckAfter, transient: report.Transient}
}

// unusableIdentity turns a failed sign-in into something to wait for. Users' Secrets are not watched, hence the timer.
func (p *provider) unusableIdentity(err error) (outcome, error) {
	const secretRecheck = 10 * time.Second
	if unusable, ok := errors.AsType[*identity.Unusable](err); ok {
		return waiting(unusable.Reason, "%s", unusable.Message).recheckWithin(min(p.PollInterval, secretRecheck)), nil
	}
	return outcome{}, err
}

func setConditions(o object, result outcome) {
	if result.paused {
		setCondition(o, infrav1.PausedCondition, true, clusterv1.PausedReason, "Neither this provider nor ASO writes to Azure for this object")
		return
	}
	setCondition(o, infrav1.PausedCondition, false, clusterv1.NotPausedReason, "")
	setCondition(o, infrav1.ReadyCondition, result.isReady(), result.reason, result.message)
	if o.GetDeletionTimestamp() != nil {
		setCondition(o, infrav1.DeletingCondition, true, result.reason, result.message)
	}
}

// longestMessage is the limit of an Event's note.
const longestMessage = 1024

func setCondition(o object, conditionType string, holds bool, reason, message string) {
	const longestInCondition = 8 * longestMessage
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	conditions := o.GetConditions()
	meta.SetStatusCondition(&conditions, metav1.Condition{
		Type: conditionType, Status: status, Reason: reason, Message: shorten(message, longestInCondition), ObservedGeneration: o.GetGeneration(),
	})
	o.SetConditions(conditions)
}

// readyOf returns an empty condition if there is none yet.
func readyOf(o object) metav1.Condition {
	if condition := meta.FindStatusCondition(o.GetConditions(), infrav1.ReadyCondition); condition != nil {
		return *condition
	}
	return metav1.Condition{}
}

// eventTypes lists the reasons that are worth an Event. Ordinary waiting shows only in the condition.
var eventTypes = map[string]string{
	infrav1.ReadyReason:                  corev1.EventTypeNormal,
	infrav1.CreatingReason:               corev1.EventTypeNormal,
	infrav1.UpdatingReason:               corev1.EventTypeNormal,
	infrav1.DeletingReason:               corev1.EventTypeNormal,
	infrav1.AzureErrorReason:             corev1.EventTypeWarning,
	infrav1.OwnershipConflictReason:      corev1.EventTypeWarning,
	infrav1.InvalidConfigurationReason:   corev1.EventTypeWarning,
	infrav1.WaitingForIdentityReason:     corev1.EventTypeWarning,
	infrav1.IdentityNotAllowedReason:     corev1.EventTypeWarning,
	infrav1.LastSystemPoolReason:         corev1.EventTypeWarning,
	infrav1.AdoptionBlockedReason:        corev1.EventTypeWarning,
	infrav1.RemovalNotAppliedReason:      corev1.EventTypeWarning,
	infrav1.KarpenterNotConfiguredReason: corev1.EventTypeWarning,
	infrav1.KarpenterNodesRemainReason:   corev1.EventTypeWarning,
	infrav1.HeldReason:                   corev1.EventTypeWarning,
}

func (p *provider) announce(before, o object) {
	was, is := readyOf(before), readyOf(o)
	if onlyFollows(o) {
		return
	}
	if eventType, ok := eventTypes[is.Reason]; ok && (was.Reason != is.Reason || eventType == corev1.EventTypeWarning && was.Message != is.Message) {
		p.event(o, eventType, is.Reason, cmp.Or(is.Message, "Ready"))
	}
}

func (p *provider) announceLeft(o object, result outcome) {
	if len(result.left) > 0 {
		p.event(o, corev1.EventTypeWarning, infrav1.LeftStandingReason, strings.Join(result.left, "; "))
	}
}

func (p *provider) event(o object, eventType, reason, message string) {
	p.events.Eventf(o, nil, eventType, reason, "Reconcile", "%s", shorten(message, longestMessage))
}

func shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes-3], "") + "..."
}
