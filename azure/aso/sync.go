package aso

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Sync takes the next steps toward Azure holding the declared resources, and none of the owner's others.
func (m *Manager) Sync(ctx context.Context, owner Owner, declared []resource.Resource) (Report, error) {
	p, err := m.newPass(ctx, owner, declared)
	if err != nil {
		return Report{}, err
	}
	p.breakCycles()
	p.patrol(ctx)
	var dropped, kept []string
	for _, key := range p.keys() {
		if r, ok := p.declared[key]; ok {
			if !r.Retired {
				kept = append(kept, key)
			} else if p.held[key] != nil {
				dropped = append(dropped, key)
			}
			continue
		}
		if object := p.held[key]; recordOf(object).Permanent && !recordOf(object).Creating {
			return Report{States: []State{newState(IDOf(object), object, Conflicted,
				" (%s) is no longer the one declared, and cannot be moved or renamed: restore its subscription, group and name",
				IDOf(object))}}, nil
		}
		dropped = append(dropped, key)
	}
	// Removals go first, as they may free a range or a priority that something new takes.
	for _, key := range dropped {
		if _, err := p.visit(ctx, key, p.prune); err != nil {
			return p.report(), err
		}
	}
	for _, key := range kept {
		if _, err := p.visit(ctx, key, p.sync); err != nil {
			return p.report(), err
		}
	}
	return p.report(), nil
}

func (p *pass) sync(ctx context.Context, key string) (State, error) {
	r, held := p.declared[key], p.held[key]
	switch {
	case held == nil:
		if state, pointless, err := p.pointless(ctx, r); pointless {
			return state, err
		}
		return p.claim(ctx, r)
	case held.GetDeletionTimestamp() != nil:
		return newState(r.ID, held, Waiting, " waits for its ASO object, which was deleted, to go"), nil
	}
	record := recordOf(held)
	// What has only been observed for a while may have changed since its baseline was taken.
	if !r.ReadOnly && (record.Observed || record.Origin == Foreign && mayHaveChangedHands(r, held)) {
		return p.claim(ctx, r)
	}
	if record.Origin == Foreign || r.ReadOnly {
		return p.observe(ctx, r, record)
	}
	return p.apply(ctx, r, record)
}

// mayHaveChangedHands reports whether a resource that is held as foreign deserves another look.
func mayHaveChangedHands(r resource.Resource, held resource.Object) bool {
	return r.IfForeign != resource.Use || held.GetAnnotations()[recordAnnotation] == "" || foundMissing(held)
}

// observe keeps an ASO object that only reads.
func (p *pass) observe(ctx context.Context, r resource.Resource, record record) (State, error) {
	held := p.held[resource.Canonical(r.ID)]
	if held != nil && p.retryIsDue(held, record) {
		record = record.retried()
	}
	object, err := p.build(r, withRetryMark(resource.SettingsOf(r.Object), record), record)
	if err == nil {
		clearSetback(object)
		object, err = p.write(ctx, object)
	}
	if err != nil {
		return State{}, err
	}
	return StateOf(object), nil
}

// apply brings the ASO object of a resource that is ours up to date.
func (p *pass) apply(ctx context.Context, r resource.Resource, record record) (State, error) {
	key := resource.Canonical(r.ID)
	held := p.held[key]
	if s, resting := setbackOf(held); resting {
		return p.whileResting(ctx, r, record, s)
	}
	if skipped(held) {
		return p.resume(ctx, r, record)
	}
	state := StateOf(held)
	if state.Phase == Failed && p.mustRest(ctx, held, record) {
		return state, p.rest(ctx, held, setback{Message: state.Message, At: metav1.Now()})
	}
	if record.Creating && state.Phase == Creating {
		// An edit now would be sent with the AtCreation layer, after the resource has come to exist.
		return state, nil
	}
	if state.Phase == Ready {
		record.TakenFrom, record.Creating, record.Missing = "", false, false
	}
	if drift := p.drift(held); drift != "" {
		state = newState(r.ID, held, Failed, "%s", drift)
	}

	object, err := p.compose(ctx, r, record)
	if err != nil {
		return State{}, err
	}
	retry := p.retryIsDue(held, record)
	if state.Phase == Failed && (retry || !sameSpec(held, object)) {
		return p.retry(ctx, r, record, state)
	}
	if retry {
		if object, err = p.compose(ctx, r, record.retried()); err != nil {
			return State{}, err
		}
	}
	return p.send(ctx, r, object, state)
}

// send writes an object once the resource's turn has come. current is its state if nothing is to be sent to Azure.
func (p *pass) send(ctx context.Context, r resource.Resource, object resource.Object, current State) (State, error) {
	key := resource.Canonical(r.ID)
	held := p.held[key]
	if held != nil && sameSpec(held, object) && !skipped(held) {
		written, err := p.write(ctx, object)
		current.Object = written
		return current, err
	}
	if awaited, err := p.awaited(ctx, key); err != nil || awaited != "" {
		return newState(r.ID, held, Queued, " waits for %s", Describe(awaited)), err
	}
	if state, ok, err := p.turn(ctx, Change{ID: r.ID, From: held, To: object}); !ok {
		return state, err
	}
	written, err := p.write(ctx, object)
	if err != nil {
		return State{}, err
	}
	return StateOf(written), nil
}
