package plan

import (
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// arrivalTime is how long a POST whose answer was lost may still take to show in Azure.
const arrivalTime = 30 * time.Second

// The names of operations. A rollback is a write, and is recorded like the others so that it too happens once.
const (
	abortOperation        = "abort"
	upgradeImageOperation = "upgradeNodeImageVersion"
	rollbackOperation     = "rollbackNodeImageVersion"
)

// awaitedEdit is what an operation waits for after an abort.
const awaitedEdit = "the next edit, as an upgrade has been aborted"

// operation is one kind of POST on a cluster or an agent pool, and whether it is asked for now.
type operation struct {
	// name is the last part of the POST's path.
	name string
	// request is the value that asks for it, or "" if nothing does. It is sent once for each value, unless repeats is set.
	request string
	repeats bool
	// what is a noun for it, such as "the rotation of its certificates".
	what string
	// body, if set, is sent as JSON.
	body any
	// shows returns, from a fresh read, the value that the operation changes.
	shows func(live *kinds.Live) (string, error)
	// awaited says what it has to wait for, besides the resource's own write. unneeded, if set, says why it can be skipped.
	awaited  func() string
	unneeded func(live *kinds.Live) (string, error)
	// awaitsWindowOrRollout is set while one of those keeps it from beginning, which its object reports.
	awaitsWindowOrRollout bool
	// mayBegin, if set, makes the preflight checks, once nothing else is awaited.
	mayBegin func() (bool, error)
}

// operate takes the next step of an operation on a resource that we manage, and returns how it stands.
func (s *set) operate(key string, op operation) (lifecycle.State, error) {
	id := s.tracked[key].ID
	if running, err := s.followOperation(key, op); running || err != nil {
		return lifecycle.NewState(id, lifecycle.Updating, ": %s is under way", op.what), err
	}
	t := s.tracked[key]
	last := t.Record.Operations[op.name]
	if op.request == "" && last.State == lifecycle.OperationPending {
		// The request may be the previous one again, which must stay dealt with.
		s.store(key, t.Record.With(op.name, orEmpty(last.Previous)), op.what+" is no longer asked for", nil)
	}
	if op.request == "" || op.awaitsWindowOrRollout || !op.repeats && last.Settles(op.request) {
		return lifecycle.State{ID: id, Phase: lifecycle.Ready}, nil
	}
	if last.Request != op.request {
		last = lifecycle.Operation{}
	}
	// An error stays in view while the operation is tried again.
	unlessFailed := func(state lifecycle.State) lifecycle.State {
		if last.Message != "" {
			return lifecycle.FailedState(id, last.FailedTransiently(), ": %s: %s", op.what, last.Message)
		}
		return state
	}
	if wait := last.At.Add(lifecycle.Backoff(last.Count, s.RetryInterval)).Sub(s.Now); wait > 0 {
		s.recheck(wait)
		return unlessFailed(lifecycle.NewState(id, lifecycle.Waiting, ": %s is about to be tried again", op.what)), nil
	}
	awaited, err := s.awaitedByOperation(key, op)
	if awaited != "" || err != nil {
		return unlessFailed(lifecycle.NewState(id, lifecycle.Waiting, ": %s waits for %s", op.what, awaited)), err
	}
	state, err := s.beginOperation(key, op, last.Count+1)
	return unlessFailed(state), err
}

func (s *set) awaitedByOperation(key string, op operation) (string, error) {
	live, err := s.live(key, false)
	switch t := s.tracked[key]; {
	case err != nil:
		return "", err
	case s.namespaceIsGoing():
		return "nothing, as its namespace is being deleted", nil
	case t.MayStillWrite():
		s.recheck(answerRecheck)
		return "its update", nil
	case op.awaited() != "":
		return op.awaited(), nil
	case live.Busy() || s.isChanging(key, t):
		return "the operation that is running on it", nil
	case op.mayBegin != nil:
		if passes, err := op.mayBegin(); !passes {
			return awaitedPreflight, err
		}
	}
	return "", nil
}

// beginOperation records an operation and sends it, on a fresh read.
func (s *set) beginOperation(key string, op operation, count int) (lifecycle.State, error) {
	t := s.tracked[key]
	live, err := s.live(key, true)
	if err != nil {
		return lifecycle.State{}, err
	}
	next := lifecycle.Operation{Request: op.request, State: lifecycle.OperationRunning, StateBefore: live.State(), Count: count, At: s.Now}
	if op.unneeded != nil {
		if next.Message, err = op.unneeded(live); err != nil {
			return lifecycle.State{}, err
		}
	}
	if next.Message != "" {
		next.State = lifecycle.OperationSkipped
		s.storeOperation(key, op, next)
		return lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}, nil
	}
	if next.Before, err = op.shows(live); err != nil {
		return lifecycle.State{}, err
	}
	next.Previous = t.Record.Operations[op.name].LastEnded()
	s.post(key, op, next)
	return lifecycle.NewState(t.ID, lifecycle.Updating, ": %s is under way", op.what), nil
}

func (s *set) post(key string, op operation, next lifecycle.Operation) {
	t := s.tracked[key]
	s.take(lifecycle.Step{
		Action: lifecycle.Post, Reason: "the manifests ask for " + op.what, Resource: resource.Resource{ID: t.ID, Object: t.Object},
		Current: t, Record: t.Record.With(op.name, next), Operation: op.name, Body: op.body,
	}, nil)
}

// followOperation reports whether an operation that was sent may still be running, and otherwise stores how it has ended.
func (s *set) followOperation(key string, op operation) (running bool, _ error) {
	last, sent := s.tracked[key].Record.Operations[op.name], s.Posts[PostKey(key, op.name)]
	if last.State != lifecycle.OperationRunning || sent.Running {
		return sent.Running, nil
	}
	live, err := s.live(key, false)
	if err == nil && (!live.Busy() || sent.Count > 0) {
		live, err = s.live(key, true)
	}
	if err != nil || live.Busy() && !sent.Refused {
		return true, err
	}
	shows := last.Before
	if !sent.Refused {
		if shows, err = op.shows(live); err != nil {
			return true, err
		}
	}
	next := last.Ended(sent, live, shows, s.Now)
	if wait := last.At.Add(min(arrivalTime, s.PollInterval)).Sub(s.Now); wait > 0 && next.State == lifecycle.OperationPending && !sent.Refused {
		s.recheck(wait)
		return true, nil
	}
	s.storeOperation(key, op, next)
	s.recheck(soon) // Whatever waited for it can go on.
	return false, nil
}

func (s *set) storeOperation(key string, op operation, next lifecycle.Operation) {
	t := s.tracked[key]
	message := fmt.Sprintf("%s: %s has %s", kinds.Describe(t.ID), op.what, pastTense[next.State])
	if next.Message != "" {
		message += ": " + next.Message
	}
	event := &Event{Reason: infrav1.OperationEndedReason, Message: message}
	switch next.State {
	case lifecycle.OperationFailed:
		event.Warning, event.Reason = true, infrav1.OperationFailedReason
	case lifecycle.OperationPending:
		event = nil // Ready tells of the error.
	default:
	}
	s.store(key, t.Record.With(op.name, next), message, event)
}

var pastTense = map[lifecycle.OperationState]string{
	lifecycle.OperationPending: "not begun", lifecycle.OperationSucceeded: "succeeded", lifecycle.OperationFailed: "failed",
	lifecycle.OperationCanceled: "been aborted", lifecycle.OperationSkipped: "been skipped",
}

// store saves a tracked resource's record, and nothing else.
func (o *owner) store(key string, record lifecycle.Record, reason string, event *Event) {
	t := o.tracked[key]
	o.take(lifecycle.Step{Action: lifecycle.Store, Reason: reason, Resource: resource.Resource{ID: t.ID, Object: t.Object}, Current: t, Record: record}, event)
}

// requestAt returns the request that a time of the spec makes. Only a later time than the last one asks again, so that
// reverting a commit repeats nothing. t may be nil.
func (p *pass) requestAt(at *metav1.Time, t *lifecycle.Tracked, name string) string {
	if at != nil {
		p.recheck(at.Sub(p.Now))
	}
	if request := render.Passed(at, p.Now); request >= orEmpty(t).Record.Operations[name].Request {
		return request
	}
	return ""
}

// reportOperations returns a resource's operations for the status, and says if one that is still asked for has failed.
// t may be nil.
func (o *owner) reportOperations(t *lifecycle.Tracked, name string, at *metav1.Time, field string) (listed []infrav1.LastOperation) {
	operations := orEmpty(t).Record.Operations
	for _, name := range slices.Sorted(maps.Keys(operations)) {
		last := operations[name]
		request := last.Request
		if name == abortOperation {
			request = "" // It holds only hashes.
		}
		listed = append(listed, infrav1.LastOperation{Name: name, Request: request, State: string(last.State), Time: metav1.NewTime(last.At).Rfc3339Copy(), Message: last.Message})
	}
	if last := operations[name]; last.State == lifecycle.OperationFailed && last.Request == render.Passed(at, o.Now) {
		o.setCondition(infrav1.OperationFailedCondition, true, infrav1.OperationFailedReason,
			fmt.Sprintf("%s has failed, and is not repeated until %s is later: %s", name, field, last.Message))
	} else {
		conditions.Delete(o.After, infrav1.OperationFailedCondition)
	}
	return listed
}

// worse returns the state that is more worth telling about, with the drift of both.
func worse(a, b lifecycle.State) lifecycle.State {
	a.Drift, a.Recurring = append(slices.Clip(a.Drift), b.Drift...), a.Recurring || b.Recurring
	if b.Phase > a.Phase {
		a.Phase, a.Message, a.Transient = b.Phase, b.Message, b.Transient
	}
	return a
}
