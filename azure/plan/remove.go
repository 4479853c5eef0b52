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

// remove takes the next step toward deleting a tracked resource, and is the one place that decides on that. The resource
// must be ours by a fresh read, not be spared, hold nothing of anyone else's, and have no dependents, whose names are
// returned.
func (s *set) remove(key, reason string) (_ lifecycle.State, dependents []string, _ error) {
	if s.tracked[key].Record.Manages() {
		if _, err := s.confirmProof(key); err != nil {
			return lifecycle.State{}, nil, err
		}
	}
	t, r := s.tracked[key], s.resource(key)
	done := lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}
	switch why := spared(r, t.Record.Origin, s.management.OnDelete); {
	case t.Record.LostTo != "":
		s.leave(key, "it "+s.whose(t.Record.LostTo))
		return done, nil, nil
	case !t.Record.Manages():
		s.forget(t, "it is not ours", nil)
		return done, nil, nil
	case why != "":
		s.leave(key, why)
		return done, nil, nil
	}
	if last := s.Deletions[key]; last.Error != nil && last.Error.Code == kinds.ScopeLocked && kinds.GrantOf(t.Object) != "" {
		s.leave(key, "its scope is locked")
		return done, nil, nil
	} else if last.Running || last.Error != nil {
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
	case isForbidden(err) && wasNeverCreated(t.Record):
		s.forget(t, "Azure refused to create it", nil)
		return done, nil, nil
	case isForbidden(err) && kinds.GrantOf(t.Object) != "" && s.After.GetDeletionTimestamp() != nil:
		// The cluster has gone before it, so the identity works. Nobody can give us a right on a scope that has gone.
		s.leave(key, "we may no longer read it; if its scope has been deleted, it has gone too")
		return done, nil, nil
	case err != nil:
		return done, nil, err
	case live == nil:
		s.forgetWithContent(key, "it does not exist", nil)
		return done, nil, nil
	case live.State() == kinds.Deleting:
		return lifecycle.NewState(t.ID, lifecycle.Deleting, " is being deleted"), nil, nil
	}
	evidence, err := s.evidence(r, live, true)
	if err != nil {
		return done, nil, err
	}
	if why, err := s.reasonToLeave(t, live, evidence); err != nil {
		return done, nil, err
	} else if why != "" {
		s.leave(key, why)
		return done, nil, nil
	}
	if dependents, err = s.dependents(r, live); err != nil || len(dependents) > 0 {
		return done, dependents, err
	}
	state, err := s.delete(lifecycle.Step{Action: lifecycle.Delete, Reason: reason, Resource: r, Current: t})
	return state, nil, err
}

// wasNeverCreated reports whether Azure has refused a resource's first creation.
func wasNeverCreated(record lifecycle.Record) bool {
	return record.Applied == nil && record.Creating() && record.Attempt.Error != nil
}

// reasonToLeave says what rules out a resource's deletion for good, or "".
func (s *set) reasonToLeave(t *lifecycle.Tracked, live *kinds.Live, evidence lifecycle.Evidence) (string, error) {
	kind := kinds.Of(t.Object)
	if !lifecycle.StillOurs(kind, t.Record, live, evidence) {
		return "it " + s.whose(lifecycle.MarkOn(kind, live)), nil
	}
	if content := s.foreignContent(live); len(content) > 0 {
		return "it holds what is not ours to delete: " + lifecycle.Some(content, ", "), nil
	}
	users, err := s.roleUsers(t)
	if len(users) > 0 {
		return "its role is also needed by " + lifecycle.Some(users, ", "), nil
	}
	return "", err
}

// delete takes a Delete step, unless it has to wait. An earlier failure stays in view while it is tried again.
func (s *set) delete(step lifecycle.Step) (lifecycle.State, error) {
	state, awaited := s.Deletions[resource.Canonical(step.Resource.ID)].Awaited(step.Resource.ID, s.Now, s.RetryInterval)
	if awaited {
		return state, nil
	}
	if state, waits, err := s.mustWait(step); waits {
		return state, err
	}
	s.take(step, nil)
	return state, nil
}

// leave lets go of a resource that is not to be deleted, and says so. If that is an AKS cluster, its network and the rest
// of what it runs on stay too.
func (s *set) leave(key, why string) {
	t := s.tracked[key]
	s.leavesCluster = s.leavesCluster || kinds.Of(t.Object) == kinds.Cluster
	for _, other := range s.trackedKeys() {
		if kinds.Of(t.Object) == kinds.Cluster && other != key {
			s.forget(s.tracked[other], kinds.Describe(t.ID)+" stays", nil)
		}
	}
	s.forgetWithContent(key, why, leftStanding(why, t.ID))
}

// leftStanding returns the Event about resources that stay. It has their IDs, as it may be all that is left to find them by.
func leftStanding(why string, ids ...string) *Event {
	names, verb := make([]string, len(ids)), "is"
	if len(ids) > 1 {
		verb = "are"
	}
	for i, id := range ids {
		names[i] = kinds.Describe(id)
	}
	return &Event{Warning: true, Reason: infrav1.LeftStandingReason, Message: fmt.Sprintf("%s %s left standing, as %s (%s)", lifecycle.Some(names, ", "), verb, why, lifecycle.Some(ids, ", "))}
}

// forgetWithContent lets go of a resource, and of the parts that share its fate.
func (s *set) forgetWithContent(key, reason string, event *Event) {
	t := s.tracked[key]
	for _, other := range s.trackedKeys() {
		if s.goesWith(other) == key {
			s.forget(s.tracked[other], "it goes or stays with "+kinds.Describe(t.ID), nil)
		}
	}
	s.forget(t, reason, event)
}

// goesWith returns the key of the resource of ours that is no longer declared, and that Azure deletes another with, or "".
func (s *set) goesWith(key string) string {
	t := s.tracked[key]
	for other, parent := range s.tracked {
		if _, declared := s.declared[other]; declared || !parent.Record.Manages() {
			continue
		}
		// A credential of ours on an identity that stays would go on letting its service account in.
		if kinds.Of(t.Object) == kinds.FederatedCredential && t.Record.Origin == lifecycle.Created && spared(s.resource(other), parent.Record.Origin, s.management.OnDelete) != "" {
			continue
		}
		if kinds.Of(t.Object).Content && resource.ParentOf(t.Object) == other || kinds.Of(parent.Object) == kinds.Cluster && inNodeResourceGroup(t, parent) {
			return other
		}
	}
	return ""
}

// tearDown takes the next steps toward removing from Azure all that is the owner's, dependents first. Only what has a
// record is ever deleted.
func (s *set) tearDown() (Result, error) {
	for _, key := range s.keys {
		if t := s.tracked[key]; t != nil && t.Record.LostTo != "" && kinds.Of(t.Object) == kinds.Cluster {
			s.leave(key, "it "+s.whose(t.Record.LostTo))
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
			s.states[key] = lifecycle.FailedState(state.ID, state.Warning.IsTransient(), ": %s", state.Warning)
		}
	}
	return s.result()
}

func (s *set) tearDownOne(key string) (lifecycle.State, error) {
	t := s.tracked[key]
	if parent := s.goesWith(key); parent != "" {
		step, _ := lifecycle.Disarm(t, nil, true, s.Now)
		s.take(step, nil)
		return s.queued(t.ID, parent), nil
	}
	for _, other := range s.keys {
		if s.tracked[other] != nil && s.goesWith(other) == "" && s.outlasts(key, other) {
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
	serves := kinds.Of(first.Object) == kinds.Cluster
	return key != other && (marks || serves || slices.Contains(s.needs(other), key)) && !s.needsIndirectly(key, other)
}

// prune removes a resource that is no longer declared. Unlike a teardown, it waits for others to stop using it.
func (s *set) prune(key string) (lifecycle.State, error) {
	t := s.tracked[key]
	if s.isRemovedLast(t) {
		for other, r := range s.declared {
			if r.Permanent && s.states[other].Phase != lifecycle.Ready {
				return s.queued(t.ID, other), nil
			}
		}
	}
	if s.keeps(key) {
		return lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}, nil
	}
	if s.management.Mode == infrav1.ModeObserve {
		s.forget(t, "its object only observes", nil)
		return lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}, nil
	}
	for other, inner := range s.tracked {
		if inner.Record.Manages() && holdsData(key, other, inner.Object) {
			return lifecycle.State{ID: t.ID, Phase: lifecycle.Ready}, nil
		}
	}
	if parent := s.goesWith(key); parent != "" {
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

// userOf returns the key of a resource of ours that still refers to one, or is being written and may.
func (s *set) userOf(key string) (string, error) {
	for _, other := range s.keys {
		user := s.tracked[other]
		if user == nil || other == key || !user.Record.Manages() || !s.tracked[key].Record.Manages() || s.goesWith(other) == key {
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
