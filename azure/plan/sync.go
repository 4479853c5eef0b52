package plan

import (
	"cmp"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// refusedRetries stretches the retry interval for a write that only someone else can make possible, which may be never.
const refusedRetries = 30

// sync takes the next steps toward Azure holding the declared resources, and none of the owner's others.
func (s *set) sync() (Result, error) {
	s.breakCycles()
	var kept, dropped, droppedLast []string
	for _, key := range s.keys {
		t := s.tracked[key]
		switch r, declared := s.declared[key]; {
		case declared && !r.Retired:
			kept = append(kept, key)
		case t == nil:
		case !declared && mayExist(t.Record) && t.Record.Permanent && !t.Record.Restored:
			return Waiting(infrav1.OwnershipConflictReason, "%s (%s) is no longer the one declared, and cannot be moved or renamed: restore its subscription, group and name",
				kinds.Describe(t.ID), t.ID), nil
		case s.isRemovedLast(t):
			droppedLast = append(droppedLast, key)
		default:
			dropped = append(dropped, key)
		}
	}
	// Removals go first, as they may free a range or a priority that something new takes.
	if err := s.pruneAll(dropped); err != nil {
		return Result{}, err
	}
	l := s.planOwnsTags()
	for _, key := range l.entries {
		// A new resource waits until the owns tags list it, unless their carrier cannot be written without it.
		if t := s.tracked[key]; (t == nil || !t.Record.Manages()) && !s.needsIndirectly(l.carrier, key) {
			s.needed[key] = append(s.needs(key), l.carrier)
		}
	}
	for _, key := range s.inOrder(kept) {
		if err := s.settle(key, func(key string) (lifecycle.State, error) { return s.syncOne(key, l) }); err != nil {
			return Result{}, err
		}
	}
	if err := s.pruneAll(droppedLast); err != nil {
		return Result{}, err
	}
	return s.result()
}

// mayExist is false of a resource whose creation Azure has refused or failed, so that its name can still be corrected.
func mayExist(record lifecycle.Record) bool {
	return record.Origin != lifecycle.Created || record.Applied != nil || record.Attempt == nil || record.Attempt.Error == nil || record.Armed()
}

func (s *set) pruneAll(keys []string) error {
	for _, key := range keys {
		if s.tracked[key] == nil {
			continue
		}
		if err := s.settle(key, s.prune); err != nil {
			return err
		}
	}
	return nil
}

func (s *set) syncOne(key string, l ownsTags) (lifecycle.State, error) {
	r, t := s.declared[key], s.tracked[key]
	switch missing := s.missingKindOf(key); {
	case missing != nil:
		return lifecycle.NewState(r.ID, lifecycle.Waiting, " is not written, as %s", s.lack(missing)), nil
	case t != nil && t.Terminating:
		return s.replace(t), nil
	case r.ReadOnly:
		return s.onlyRead(key, t)
	case t == nil || !t.Record.Manages():
		if state, waits, err := s.awaitClaim(key); waits {
			return state, err
		}
	}
	if granted, err := s.grantedByOthers(r, t); granted || err != nil {
		return lifecycle.State{ID: r.ID, Phase: lifecycle.Ready}, err
	}
	c, err := s.claimOf(key)
	switch {
	case err != nil:
		return lifecycle.State{}, err
	case c.disowned:
		return s.disown(key, c)
	case c.origin == lifecycle.Foreign:
		return s.onlyRead(key, t)
	case l.err != nil && (key == l.carrier || t == nil && kinds.Of(r.Object).Marker == kinds.ByOwnsTag):
		return lifecycle.State{}, l.err
	}
	in := lifecycle.Input{
		Resource: r, Current: t, Origin: c.origin, Cluster: s.Key, Claims: s.ownClaims, Inline: s.inline[key],
		ReportOnly: s.drift == infrav1.DriftReport, Now: s.Now, RetryInterval: s.RetryInterval,
	}
	if isRefused(t) || s.isEndpointDNS(key) {
		in.RetryInterval *= refusedRetries
	}
	if key == l.carrier {
		in.OwnsTags = l.tags()
	}
	if s.operated != nil {
		return s.operated(key, in)
	}
	return s.apply(key, in)
}

// awaitClaim returns the state of a resource that we do not manage and cannot take on now, and false if there is more
// to decide. Nothing is built for a cluster that turns out to be someone else's, or cannot be adopted.
func (s *set) awaitClaim(key string) (lifecycle.State, bool, error) {
	r := s.declared[key]
	for _, other := range s.keys {
		if sibling, t := s.declared[other], s.tracked[other]; !sibling.Permanent || sibling.ReadOnly || t != nil && t.Record.Manages() {
			continue
		}
		if state, waits, err := s.unclaimable(other); waits && other == key {
			return state, true, err
		} else if waits {
			return s.queued(r.ID, other), true, nil
		}
	}
	if len(r.For) > 0 {
		if c, err := s.claimOf(key); err != nil || c.unneeded {
			return lifecycle.State{ID: r.ID, Phase: lifecycle.Ready}, true, err
		}
	}
	if need := s.awaited(key); need != "" && s.tracked[key] == nil {
		s.noteAbsence(key)
		return s.queued(r.ID, need), true, nil
	}
	if parent := s.trackedParent(r); parent != nil && parent.Record.Observed && kinds.Of(r.Object).Content && !r.Alone {
		return lifecycle.NewState(r.ID, lifecycle.Waiting, " waits for %s to be taken over", kinds.Describe(parent.ID)), true, nil
	}
	if c, err := s.claimOf(key); err == nil && c.origin == lifecycle.Foreign && r.IfForeign == resource.Use && c.remedy == "" {
		return lifecycle.State{}, false, nil
	}
	return s.unclaimable(key)
}

// noteAbsence stores that a resource in the owns tags is missing while an error holds up its creation. If someone then
// makes it by hand, it is theirs.
func (s *set) noteAbsence(key string) {
	r := s.declared[key]
	needHasFailed := slices.ContainsFunc(s.keys, func(other string) bool {
		return s.states[other].Phase == lifecycle.Failed && s.needsIndirectly(key, other)
	})
	if !needHasFailed || kinds.Of(r.Object).Marker != kinds.ByOwnsTag || r.CannotCreate != "" {
		return
	}
	if c, err := s.claimOf(key); err == nil && c.origin == lifecycle.Created {
		s.take(lifecycle.Observe(r, nil, lifecycle.Record{Ceded: true}, nil).Step, nil)
	}
}

func (s *set) trackedParent(r resource.Resource) *lifecycle.Tracked {
	for _, tracked := range s.Tracked {
		if parent := tracked[resource.ParentOf(r.Object)]; parent != nil {
			return parent
		}
	}
	return nil
}

// replace deals with a declared resource whose ASO object someone has deleted.
func (s *set) replace(t *lifecycle.Tracked) lifecycle.State {
	if s.namespaceIsGoing() {
		return lifecycle.NewState(t.ID, lifecycle.Waiting, " is not written, as its namespace is being deleted")
	}
	if t.Abandoned && len(s.Steps) == 0 {
		s.take(lifecycle.Step{Action: lifecycle.Replace, Reason: "someone has deleted it", Resource: resource.Resource{ID: t.ID, Object: t.Object}, Current: t}, nil)
	}
	if t.Abandoned {
		s.recheck(soon)
	}
	return lifecycle.NewState(t.ID, lifecycle.Waiting, " waits for its ASO object, which was deleted, to be made again")
}

// onlyRead tracks a resource that is observed, or is someone else's and is used as it is.
func (s *set) onlyRead(key string, t *lifecycle.Tracked) (lifecycle.State, error) {
	live, err := s.live(key, false)
	if err != nil {
		return lifecycle.State{}, err
	}
	var record lifecycle.Record
	if t != nil {
		if step, _ := lifecycle.Disarm(t, nil, true, s.Now); t.Record.Armed() {
			s.take(step, nil)
			t = s.tracked[key]
		}
		record = t.Record
	}
	if !s.declared[key].ReadOnly {
		record = lifecycle.Record{Ceded: record.Ceded, LostTo: record.LostTo, MayRetake: record.MayRetake}
	}
	d := lifecycle.Observe(s.declared[key], t, record, live)
	s.take(d.Step, nil)
	return d.State, nil
}

// disown stands down from a resource that has turned out to be someone else's.
func (s *set) disown(key string, c claim) (lifecycle.State, error) {
	r := s.declared[key]
	live, err := s.live(key, true)
	if err != nil {
		return lifecycle.State{}, err
	}
	s.standDown(s.tracked[key], live)
	clear(s.claims) // Others have gone with it.
	if r.IfForeign == resource.Use {
		return lifecycle.NewState(r.ID, lifecycle.Waiting, " %s, and is used as it is from now on", c.whose), nil
	}
	return conflict(r, c), nil
}

// apply takes the next step of a resource of ours, once nothing is in its way and Azure has been read for it.
func (s *set) apply(key string, in lifecycle.Input) (_ lifecycle.State, err error) {
	if in.Live, err = s.live(key, false); err != nil {
		if in.Current != nil && in.Current.Record.Armed() {
			return lifecycle.StateOf(in.Resource.ID, kinds.Of(in.Resource.Object), in.Current.Record), nil
		}
		return lifecycle.State{}, err
	}
	if in.Secrets, err = s.secretVersions(in.Resource, false); err != nil {
		return lifecycle.State{}, err
	}
	d := lifecycle.Decide(in)
	switch d.Action {
	case lifecycle.None:
		return d.State, nil
	case lifecycle.Write:
		if state, waits, err := s.awaitSecrets(d); waits {
			return state, cmp.Or(err, s.endObservation(key, d))
		}
		if state, waits, err := s.awaitWrite(key, d); waits {
			return state, cmp.Or(err, s.endObservation(key, d))
		}
	}
	if _, err := s.live(key, true); err != nil {
		return lifecycle.State{}, err
	}
	if d.Action != lifecycle.Store {
		if stands, err := s.confirmProof(key); !stands {
			return lifecycle.NewState(in.Resource.ID, lifecycle.Waiting, " is no longer ours"), err
		}
	}
	if _, err := s.secretVersions(in.Resource, true); err != nil {
		return lifecycle.State{}, err
	}
	if d.Action == lifecycle.Delete {
		return s.delete(d.Step)
	}
	var event *Event
	if d.Lost && s.Deletions[key].Count == 0 {
		event = &Event{Warning: true, Reason: infrav1.LostReason, Message: kinds.Describe(in.Resource.ID) + " has gone from Azure, and is being made again. What it held is lost"}
	}
	s.take(d.Step, event)
	return d.State, nil
}

// endObservation stores that a resource of ours is no longer only observed, while the write that would say so waits. Without
// that it would be neither started nor deleted.
func (s *set) endObservation(key string, d lifecycle.Decision) error {
	t := s.tracked[key]
	if t == nil || !t.Record.Ours() || !t.Record.Observed || d.Record.Applied == nil || d.Record.Claim != t.Record.Claim {
		return nil
	}
	if _, err := s.live(key, true); err != nil {
		return err
	}
	record := t.Record
	record.Observed, record.Permanent = false, d.Record.Permanent
	s.store(key, record, "it is no longer only observed", nil)
	return nil
}

// awaitWrite returns the state of a resource whose write has to wait, and false if it need not.
func (s *set) awaitWrite(key string, d lifecycle.Decision) (state lifecycle.State, waits bool, err error) {
	if need := s.awaited(key); need != "" {
		state, waits = s.queued(d.Resource.ID, need), true
	} else if state, waits, err = s.mustWait(d.Step); !waits && d.Lost {
		// Its parent may have been deleted with it, and the last read of that may be old.
		for _, need := range s.needs(key) {
			if _, err := s.live(need, true); err != nil {
				return state, true, err
			}
		}
	}
	if d.State.Phase == lifecycle.Failed || d.State.Warning != nil {
		state = d.State
	}
	state.Drift = d.State.Drift
	return state, waits, err
}
