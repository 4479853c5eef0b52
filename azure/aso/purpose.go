package aso

import (
	"context"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// pointless returns true, and a state, for a resource that is not to be created now: all that it is For is someone
// else's, or that cannot be told yet.
func (p *pass) pointless(ctx context.Context, r resource.Resource) (State, bool, error) {
	for _, id := range r.For {
		target := p.declared[resource.Canonical(id)]
		origin, awaited, err := p.foreseenOrigin(ctx, target)
		if err != nil || awaited != "" {
			return newState(r.ID, nil, Queued, " waits for %s", Describe(awaited)), true, err
		}
		if Warranted(r, target, origin) {
			return State{}, false, nil
		}
	}
	return State{ID: r.ID}, len(r.For) > 0, nil
}

// Warranted reports whether r is to be created for the sake of a target with that origin.
func Warranted(r, target resource.Resource, origin Origin) bool {
	// What is adopted may carry our proof already: in the ledger, or from an earlier management cluster.
	return origin == Created || origin == Recovered && target.IfForeign != resource.Adopt || origin != Foreign && !r.Implied
}

// foreseenOrigin returns the origin that a resource has or will get, or else the ID of what must be Ready first.
func (p *pass) foreseenOrigin(ctx context.Context, r resource.Resource) (Origin, string, error) {
	held := p.held[resource.Canonical(r.ID)]
	switch {
	case r.ReadOnly:
		return Foreign, "", nil
	case held != nil && (OriginOf(held) != Foreign || !mayHaveChangedHands(r, held)):
		return OriginOf(held), "", nil
	}
	if state, pointless, err := p.pointless(ctx, r); pointless && state.Phase == Ready {
		return Foreign, "", err
	} else if pointless {
		return Foreign, r.ID, err
	}
	// Whose a resource is can depend on its parent.
	if _, declared := p.declared[parentOf(r.Object)]; declared {
		if parent, err := p.visit(ctx, parentOf(r.Object), p.sync); err != nil || parent.Phase != Ready {
			return Foreign, parent.ID, err
		}
	}
	live, err := p.read(ctx, r)
	if err != nil || live == nil && r.CannotCreate != "" {
		return Foreign, "", err
	}
	origin, err := p.originOf(ctx, r, live)
	return origin, "", err
}
