package aso

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// references returns the canonical IDs in an object's spec, its owner's among them.
func references(object resource.Object) []string {
	var ids []string
	var collect func(value any)
	collect = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				collect(item)
			}
		case map[string]any:
			for key, inner := range value {
				if id, ok := inner.(string); ok && (key == "armId" || strings.HasSuffix(key, "/armId")) {
					ids = append(ids, resource.Canonical(id))
				}
				collect(inner)
			}
		}
	}
	collect(map[string]any(resource.SettingsOf(object)))
	return ids
}

// among returns the resources of this pass, other than self, that are or hold one of ids.
func (p *pass) among(ids []string, self string) []string {
	var keys []string
	for _, id := range ids {
		for ; len(id) > 1; id = path.Dir(id) {
			if _, declared := p.declared[id]; (declared || p.held[id] != nil) && id != self {
				keys = append(keys, id)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// needs returns what must be there before a resource, and must outlast it.
func (p *pass) needs(key string) []string {
	if needs, ok := p.refers[key]; ok {
		return needs
	}
	r := p.resource(key)
	ids := slices.Concat(references(r.Object), references(r.AtCreation), references(p.held[key]))
	for _, id := range r.After {
		ids = append(ids, resource.Canonical(id))
	}
	p.refers[key] = p.among(ids, key)
	return p.refers[key]
}

func (p *pass) needsIndirectly(key, other string, seen map[string]bool) bool {
	if seen[key] {
		return false
	}
	seen[key] = true
	return slices.ContainsFunc(p.needs(key), func(need string) bool {
		return need == other || p.needsIndirectly(need, other, seen)
	})
}

// awaited returns the ID of the first thing that a resource needs and that is not Ready.
func (p *pass) awaited(ctx context.Context, key string) (string, error) {
	for _, need := range p.needs(key) {
		if _, declared := p.declared[need]; !declared {
			continue
		}
		if state, err := p.visit(ctx, need, p.sync); err != nil || state.Phase != Ready {
			return state.ID, err
		}
	}
	return "", nil
}

// turn returns a state, and false, if a write has to wait for other writes.
func (p *pass) turn(ctx context.Context, change Change) (State, bool, error) {
	key := resource.Canonical(change.ID)
	if relative := p.busyRelative(key); relative != nil {
		return newState(change.ID, change.From, Queued, " waits for %s", Describe(IDOf(relative))), false, nil
	}
	if other := p.inTheWay(key, change.To); other != "" {
		return newState(change.ID, change.From, Queued, " waits for %s to make room", Describe(IDOf(p.held[other]))), false, nil
	}
	if p.owner.Gate == nil {
		return State{}, true, nil
	}
	waitsFor, err := p.owner.Gate(ctx, change)
	if err != nil || waitsFor == "" {
		return State{}, err == nil, err
	}
	return newState(change.ID, change.From, Waiting, " waits for %s", waitsFor), false, nil
}

// busyRelative finds a write in the same family. Azure refuses a second one, and ASO writes a parent by reading
// its children and sending them back, which would undo a child's change in between.
func (p *pass) busyRelative(key string) resource.Object {
	object := p.resource(key).Object
	if !kindOf(object).serial {
		return nil
	}
	family := key
	if parent := kindOfID(parentOf(object)); parent != nil && parent.serial {
		family = parentOf(object)
	}
	for _, other := range slices.Sorted(maps.Keys(p.held)) {
		if other != key && resource.Within(other, family) && kindOf(p.held[other]).serial && Busy(p.held[other]) {
			return p.held[other]
		}
	}
	return nil
}
