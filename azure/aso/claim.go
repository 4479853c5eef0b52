package aso

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/keymutex"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// deletionRecheck is the time between looks at a resource that someone else is deleting.
const deletionRecheck = 15 * time.Second

// claiming keeps two owners from claiming one missing resource at the same moment. It has many locks, as one is held
// for the length of a write.
var claiming = keymutex.NewHashed(256)

// claim looks at Azure, and then takes a resource on, observes it, or reports a clash.
func (p *pass) claim(ctx context.Context, r resource.Resource) (State, error) {
	key := resource.Canonical(r.ID)
	if r.ReadOnly {
		return p.observe(ctx, r, record{})
	}
	if awaited, err := p.awaited(ctx, key); err != nil || awaited != "" {
		return newState(r.ID, p.held[key], Queued, " waits for %s", Describe(awaited)), err
	}
	live, err := p.read(ctx, r)
	if err != nil {
		return State{}, err
	}
	if live != nil && string(live.Properties["provisioningState"]) == `"Deleting"` {
		p.recheckAfter(min(p.RetryInterval, deletionRecheck))
		return newState(r.ID, p.held[key], Waiting, " waits for a deletion that is under way in Azure"), nil
	}
	origin, err := p.originOf(ctx, r, live)
	switch {
	case err != nil:
		return State{}, err
	case origin == Foreign:
		return p.yield(ctx, r, p.otherOwner(live))
	case live == nil && r.CannotCreate != "":
		if r.IfForeign == resource.Adopt {
			p.recheckAfter(p.RetryInterval)
		}
		return newState(r.ID, nil, Waiting, " waits for %s", r.CannotCreate), nil
	}
	if state, err := p.unobstructed(ctx, r, live, origin); err != nil || state.Phase != Ready {
		return state, err
	}
	if purpose, err := p.contestedPurpose(ctx, key); err != nil || purpose.Phase != Ready {
		return purpose, err
	}
	if holder, err := p.awaitedLedger(ctx, key); err != nil || holder != "" {
		return newState(r.ID, p.held[key], Queued, " waits for %s", Describe(holder)), err
	}

	taken := record{Origin: origin, Creating: live == nil && r.AtCreation != nil}
	if held := p.held[key]; held != nil {
		taken.Declared = recordOf(held).Declared
	}
	if origin != Created {
		taken.TakenFrom = live.Tag(resource.OwnerTag)
		if taken.Baseline, err = Baseline(r.Object, live); err != nil {
			return State{}, err
		}
	}
	object, err := p.compose(ctx, r, taken)
	if err != nil {
		return State{}, err
	}
	if state, ok, err := p.turn(ctx, Change{ID: r.ID, From: p.held[key], To: object}); !ok {
		return state, err
	}
	return p.writeClaim(ctx, r, object)
}

// unobstructed returns a state that is not Ready if taking a resource on now would do harm.
func (p *pass) unobstructed(ctx context.Context, r resource.Resource, live *arm.Resource, origin Origin) (State, error) {
	held := p.held[resource.Canonical(r.ID)]
	if kindOf(r.Object).content && !r.Alone {
		parents, err := p.holders(ctx, parentOf(r.Object))
		if err != nil || slices.ContainsFunc(parents, func(o resource.Object) bool { return p.inThisCluster(o) && recordOf(o).Observed }) {
			return newState(r.ID, held, Waiting, " waits for %s to be taken over", Describe(parentOf(r.Object))), err
		}
	}
	found, err := obstacles(r, live, origin)
	if err != nil || len(found) == 0 {
		return State{}, err
	}
	p.recheckAfter(p.RetryInterval)
	return newState(r.ID, held, Blocked, " is not taken over, and nothing is written, until the manifest agrees with it: %s", strings.Join(found, "; ")), nil
}

// writeClaim writes the first object that may change a resource, unless another owner got there first.
func (p *pass) writeClaim(ctx context.Context, r resource.Resource, object resource.Object) (State, error) {
	claiming.LockKey(resource.Canonical(r.ID))
	defer claiming.UnlockKey(resource.Canonical(r.ID)) //nolint:errcheck // It never fails.
	rival, err := p.rival(ctx, r.ID)
	if err != nil {
		return State{}, err
	}
	if rival != "" {
		return p.yield(ctx, r, rival)
	}
	if object, err = p.write(ctx, object); err != nil {
		return State{}, err
	}
	return StateOf(object), nil
}

// contestedPurpose returns what keeps a permanent resource from being claimed. The others are there for its sake,
// so nothing is built for a cluster that turns out to be someone else's, or cannot be adopted.
func (p *pass) contestedPurpose(ctx context.Context, except string) (State, error) {
	for key, r := range p.declared {
		if !r.Permanent || r.ReadOnly || key == except || p.held[key] != nil && Manages(p.held[key]) {
			continue
		}
		live, err := p.read(ctx, r)
		if err != nil {
			return State{}, err
		}
		origin, err := p.originOf(ctx, r, live)
		if err != nil {
			return State{}, err
		}
		if origin == Foreign {
			return p.conflict(r, p.otherOwner(live)), nil
		}
		if rival, err := p.rival(ctx, r.ID); err != nil || rival != "" {
			return p.conflict(r, rival), err
		}
		if live == nil && r.IfForeign == resource.Adopt && r.CannotCreate != "" {
			p.recheckAfter(p.RetryInterval)
			return newState(r.ID, nil, Waiting, " waits for %s", r.CannotCreate), nil
		}
		if state, err := p.unobstructed(ctx, r, live, origin); err != nil || state.Phase != Ready {
			return state, err
		}
	}
	return State{}, nil
}

// rival says which other owner in this management cluster holds a resource as its own, if any does.
func (p *pass) rival(ctx context.Context, id string) (string, error) {
	others, err := p.otherHolders(ctx, id)
	for _, other := range others {
		if OriginOf(other) != Foreign && !recordOf(other).Observed {
			return "is claimed by " + describeHolder(other), nil
		}
	}
	return "", err
}

// yield deals with a resource that is someone else's.
func (p *pass) yield(ctx context.Context, r resource.Resource, whose string) (State, error) {
	if r.IfForeign == resource.Use {
		return p.observe(ctx, r, record{Ceded: p.ceded(r)})
	}
	return p.conflict(r, whose), nil
}

func (p *pass) conflict(r resource.Resource, whose string) State {
	p.recheckAfter(p.RetryInterval)
	remedy := "choose another name or, once nothing else manages it, set spec.management.mode to Adopt"
	if r.IfForeign == resource.Adopt {
		remedy = "release it there first, with spec.management.onDelete set to Orphan"
	}
	return newState(r.ID, nil, Conflicted, " %s, so nothing is written to it: %s (%s)", whose, remedy, r.ID)
}
