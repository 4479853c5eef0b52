package plan

import (
	"fmt"
	"slices"
	"time"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// answerRecheck is the time between looks at a write that a deletion waits for.
const answerRecheck = 5 * time.Second

// remove takes the next step toward deleting a tracked resource, and is the one place that decides on that. A resource
// that others depend on is not deleted, and their names are returned.
func (s *set) remove(key, reason string) (_ lifecycle.State, dependents []string, _ error) {
	t, r := s.tracked[key], s.resource(key)
	done := lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}
	if !t.Record.Manages() {
		s.forget(t, "it is not ours", nil)
		return done, nil, nil
	}
	if last := s.Deletions[key]; last.Running || last.Error != nil {
		if state, awaited := last.Awaited(t.ID, s.Now, s.RetryInterval); awaited {
			return state, nil, nil
		}
	}
	if t.Record.Armed() && t.Result == lifecycle.Running {
		step, _ := lifecycle.Disarm(t, nil, true, s.Now)
		s.take(step, nil)
	}
	if s.tracked[key].MayStillWrite() {
		s.recheck(answerRecheck) // Not every answer of ASO's starts a pass.
		return lifecycle.NewState(t.ID, lifecycle.Deleting, " is deleted once ASO has ended its write"), nil, nil
	}
	live, err := s.live(key, true)
	switch {
	case err != nil:
		return done, nil, err
	case live == nil:
		s.forget(t, "it does not exist", nil)
		return done, nil, nil
	case live.State() == kinds.Deleting:
		return lifecycle.NewState(t.ID, lifecycle.Deleting, " is being deleted"), nil, nil
	}
	evidence, err := s.evidence(r, live, true)
	if err != nil {
		return done, nil, err
	}
	if !lifecycle.StillOurs(kinds.Of(t.Object), t.Record, live, evidence) {
		s.leave(key, "it "+whose(live))
		return done, nil, nil
	}
	if dependents, err = s.dependents(r, live); err != nil || len(dependents) > 0 {
		return done, dependents, err
	}
	state, err := s.delete(lifecycle.Step{Action: lifecycle.Delete, Reason: reason, Resource: r, Current: t})
	return state, nil, err
}

// delete takes a Delete step, unless it has to wait. An earlier failure stays in view while it is tried again.
func (s *set) delete(step lifecycle.Step) (lifecycle.State, error) {
	state, awaited := s.Deletions[resource.Canonical(step.Resource.ID)].Awaited(step.Resource.ID, s.Now, s.RetryInterval)
	if awaited {
		return state, nil
	}
	if waiting, held, err := s.heldBack(step); held {
		return waiting, err
	}
	s.take(step, nil)
	return state, nil
}

// leave lets go of a resource that cannot be deleted, and says so. If that is an AKS cluster, its network and
// the rest of what it runs on stay too.
func (s *set) leave(key, why string) {
	t := s.tracked[key]
	for _, other := range s.trackedKeys() {
		if t.Record.Permanent && !s.tracked[other].Record.Permanent {
			s.forget(s.tracked[other], kinds.Describe(t.ID)+" stays", nil)
		}
	}
	s.forget(t, why, &Event{Warning: true, Reason: infrav1.LeftStandingReason, Message: fmt.Sprintf("%s is left standing, as %s", kinds.Describe(t.ID), why)})
}

// tearDown takes the next steps toward removing from Azure all that is the owner's, dependents first. Only what has a
// record is ever deleted.
func (s *set) tearDown() (Result, error) {
	for _, key := range s.keys {
		if t := s.tracked[key]; t != nil && t.Record.LostTo != "" && kinds.Of(t.Object) == kinds.Cluster {
			t := *t
			t.Record.Permanent = true
			s.tracked[key] = &t
			s.leave(key, "it belongs to Cluster "+t.Record.LostTo)
		}
	}
	for remaining := len(s.tracked) + 1; len(s.tracked) < remaining && !s.unanswered; {
		remaining = len(s.tracked)
		for _, key := range s.keys {
			if state := s.states[key]; s.tracked[key] == nil || state.Phase > lifecycle.Queued {
				continue
			}
			if err := s.settle(key, s.tearDownOne); err != nil {
				return Result{}, err
			}
		}
	}
	for key := range s.states {
		if s.tracked[key] == nil {
			delete(s.states, key)
		} else if state := s.states[key]; state.Warning != nil {
			s.states[key] = lifecycle.NewState(state.ID, lifecycle.Failed, ": %s", state.Warning)
		}
	}
	return s.result()
}

func (s *set) tearDownOne(key string) (lifecycle.State, error) {
	t := s.tracked[key]
	if parent := s.tracked[resource.ParentOf(t.Object)]; kinds.Of(t.Object).Content && parent != nil && parent.Record.Manages() {
		s.forget(t, "it goes or stays with "+kinds.Describe(parent.ID), nil)
		return lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}, nil
	}
	for _, other := range s.keys {
		if s.tracked[other] != nil && s.outlasts(key, other) {
			return lifecycle.NewState(t.ID, lifecycle.Queued, " waits for %s to go", kinds.Describe(s.tracked[other].ID)), nil
		}
	}
	state, dependents, err := s.remove(key, "its object has been deleted")
	if err == nil && len(dependents) > 0 {
		s.leave(key, "it is still used by "+lifecycle.Some(dependents, ", "))
	}
	return state, err
}

// outlasts reports whether other must go before a resource.
func (s *set) outlasts(key, other string) bool {
	t, first := s.tracked[key], s.tracked[other]
	// A group or virtual network may carry the only marker of a resource that lies elsewhere.
	marks := kinds.Of(t.Object).Container && kinds.Of(first.Object).Marker == kinds.ByOwnsTag
	serves := first.Record.Permanent && !t.Record.Permanent
	return key != other && (marks || serves || slices.Contains(s.needs(other), key)) && !s.needsIndirectly(key, other)
}

// prune removes a resource that is no longer declared. Unlike a teardown, it waits for others to stop using it.
func (s *set) prune(key string) (lifecycle.State, error) {
	t := s.tracked[key]
	if kinds.Of(t.Object).RemovedLast {
		for other, r := range s.declared {
			if r.Permanent && s.states[other].Phase != lifecycle.Ready {
				return s.queued(t.ID, other), nil
			}
		}
	}
	if s.retains != nil && s.retains(t) {
		s.forget(t, "it is no longer declared, and the cluster may still need it", nil)
		return lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}, nil
	}
	for other, inner := range s.tracked {
		if inner.Record.Manages() && holdsData(key, other, inner.Object) {
			return lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}, nil
		}
	}
	if parent := s.droppedParent(t); parent != "" {
		return s.queued(t.ID, parent), nil // A security group keeps its rules for as long as it may be attached.
	}
	if user, err := s.userOf(key); err != nil || user != "" {
		if err != nil {
			return lifecycle.State{}, err
		}
		return s.queued(t.ID, user), nil
	}
	reason := "it is no longer declared"
	if s.declared[key].Retired {
		reason = "it is being replaced"
	}
	state, dependents, err := s.remove(key, reason)
	if len(dependents) > 0 {
		s.recheck(s.RetryInterval)
		state = lifecycle.NewState(t.ID, lifecycle.Waiting, " is no longer declared, but is still used by %s", lifecycle.Some(dependents, ", "))
	}
	if s.tracked[key] == nil {
		s.recheck(soon) // Whatever waited for it can go on.
	}
	return state, err
}

// droppedParent returns the key of the parent that content will go with, if that is ours and no longer declared.
func (s *set) droppedParent(t *lifecycle.Tracked) string {
	key := resource.ParentOf(t.Object)
	if _, declared := s.declared[key]; declared || !kinds.Of(t.Object).Content || s.tracked[key] == nil || !s.tracked[key].Record.Manages() {
		return ""
	}
	return key
}

// userOf returns the key of a resource of ours that still refers to one, or is being written and may.
func (s *set) userOf(key string) (string, error) {
	for _, other := range s.keys {
		user := s.tracked[other]
		if user == nil || other == key || !user.Record.Manages() || !s.tracked[key].Record.Manages() || s.droppedParent(user) == key {
			continue
		}
		if kinds.Of(user.Object).Exclusive && user.Record.Armed() {
			return other, nil
		}
		if !slices.Contains(s.among(user.Spec.References(), other), key) {
			continue
		}
		// A spec also holds what others had attached when it was built, and they may have detached that since.
		live, err := s.live(other, false)
		if err != nil || live == nil || resource.Within(other, key) || slices.Contains(s.among(live.Settings.References(), other), key) {
			return other, err
		}
	}
	return "", nil
}
