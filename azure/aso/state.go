package aso

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Phase is where a resource stands. A later phase is more worth telling the user about.
type Phase int

// The phases.
const (
	// Ready resources are as declared or, in a deletion, have been dealt with.
	Ready Phase = iota
	// Queued resources wait for another resource of the same owner, whose own state says more.
	Queued
	// Waiting resources wait for something else.
	Waiting
	Deleting
	Updating
	Creating
	// Failed resources met an error, and are retried.
	Failed
	// Blocked resources cannot be taken over as they are declared.
	Blocked
	// Conflicted resources exist and are not ours.
	Conflicted
)

// State is where one resource stands.
type State struct {
	ID    string
	Phase Phase
	// Message is a sentence about the resource, unless it is Ready.
	Message string
	// Caveat is what ASO or Azure says against a resource that counts as Ready, because its kind excuses that.
	Caveat string
	// Object is the ASO object, if there is one.
	Object resource.Object
}

// Report is the result of one pass.
type Report struct {
	States []State
	// Left has a sentence for each resource that this pass decided not to delete.
	Left []string
	// RecheckAfter is set when progress depends on something that no watch reports.
	RecheckAfter time.Duration
	// Transient is set if a read failed for a reason that passes by itself.
	Transient bool
}

// State returns the state of one resource.
func (r Report) State(id string) State {
	for _, state := range r.States {
		if strings.EqualFold(state.ID, id) {
			return state
		}
	}
	return State{ID: id}
}

// Summary returns the most pressing phase, and the messages of the resources that are in it.
func (r Report) Summary() (Phase, string) {
	const mostMessages = 3
	phase := Ready
	for _, state := range r.States {
		phase = max(phase, state.Phase)
	}
	var messages []string
	for _, state := range r.States {
		if state.Phase == phase && phase != Ready {
			messages = append(messages, state.Message)
		}
	}
	slices.Sort(messages)
	messages = slices.Compact(messages)
	if more := len(messages) - mostMessages; more > 0 {
		messages = append(messages[:mostMessages], fmt.Sprintf("and %d more", more))
	}
	return phase, strings.Join(messages, "; ")
}

func newState(id string, object resource.Object, phase Phase, format string, args ...any) State {
	return State{ID: id, Object: object, Phase: phase, Message: Describe(id) + fmt.Sprintf(format, args...)}
}

// pollerAnnotation is on an ASO object while ASO follows an operation in Azure.
const pollerAnnotation = "serviceoperator.azure.com/poller-resume-token"

// verdict returns ASO's Ready condition, unless it is about an older spec.
func verdict(object resource.Object) *conditions.Condition {
	if ready := genruntime.GetReadyCondition(object); ready != nil && ready.ObservedGeneration == object.GetGeneration() {
		return ready
	}
	return nil
}

// StateOf reads ASO's account of a resource.
func StateOf(object resource.Object) State {
	id, ready := IDOf(object), verdict(object)
	if s, resting := setbackOf(object); resting && object.GetDeletionTimestamp() == nil {
		return State{ID: id, Object: object, Phase: Failed, Message: s.Message}
	}
	switch {
	case excused(object):
		return State{ID: id, Object: object, Caveat: ready.Reason + ": " + ready.Message}
	case ready != nil && ready.Reason == conditions.ReasonReconcileBlocked.Name,
		ready != nil && ready.Reason == conditions.ReasonPostReconcileFailure.Name:
		return newState(id, object, Waiting, " waits: %s", ready.Message)
	case ready != nil && ready.Reason == conditions.ReasonAzureResourceNotFound.Name:
		return newState(id, object, Waiting, " does not exist in Azure")
	case object.GetDeletionTimestamp() == nil && stumbledOnCreation(ready):
		return newState(id, object, Creating, " is being created")
	case ready != nil && (ready.Severity == conditions.ConditionSeverityWarning || ready.Severity == conditions.ConditionSeverityError):
		return newState(id, object, Failed, ": %s: %s", ready.Reason, ready.Message)
	case object.GetDeletionTimestamp() != nil:
		return newState(id, object, Deleting, " is being deleted")
	case ready != nil && ready.Reason == conditions.ReasonSucceeded:
		return State{ID: id, Object: object}
	}
	switch record := recordOf(object); {
	case record.Origin == Foreign, record.Observed:
		return newState(id, object, Waiting, " is being read")
	case record.Creating, record.Origin == Created && object.GetGeneration() <= 1:
		return newState(id, object, Creating, " is being created")
	}
	return newState(id, object, Updating, " is being updated")
}

func excused(object resource.Object) bool {
	ready := verdict(object)
	return ready != nil && object.GetDeletionTimestamp() == nil && slices.Contains(kindOf(object).excused, ready.Reason)
}

// Busy reports whether ASO is writing the resource, or is about to.
func Busy(object resource.Object) bool {
	state := StateOf(object)
	if state.Phase == Waiting || state.Caveat != "" {
		return false
	}
	return following(object) || state.Phase == Creating || state.Phase == Updating || state.Phase == Deleting
}

// InAzure reports whether ASO has seen the resource. Its status types share no interface for that.
func InAzure(held resource.Object) bool {
	return !reflect.ValueOf(held.GetStatus()).Elem().FieldByName("Id").IsNil()
}

// InCreation reports whether the object still has its AtCreation layer.
func InCreation(object resource.Object) bool {
	return recordOf(object).Creating
}

// following is false for a skipped object, whose annotation ASO no longer tends.
func following(object resource.Object) bool {
	return object.GetAnnotations()[pollerAnnotation] != "" && !skipped(object)
}
