package aso

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// pass is one run over an owner's resources. All of its maps are keyed by canonical ID.
type pass struct {
	*Manager
	owner    Owner
	declared map[string]resource.Resource
	held     map[string]resource.Object

	states  map[string]State
	live    map[string]*arm.Resource
	refers  map[string][]string
	left    []string
	recheck time.Duration

	findings  map[string]finding
	transient bool
}

func (m *Manager) newPass(ctx context.Context, owner Owner, declared []resource.Resource) (*pass, error) {
	held, err := m.Held(ctx, owner)
	if err != nil {
		return nil, err
	}
	p := &pass{
		Manager: m, owner: owner, held: held,
		declared: map[string]resource.Resource{}, states: map[string]State{},
		live: map[string]*arm.Resource{}, refers: map[string][]string{},
	}
	for _, r := range declared {
		p.declared[resource.Canonical(r.ID)] = r
	}
	return p, nil
}

// keys returns all that is declared or held, in a fixed order.
func (p *pass) keys() []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(p.declared)), maps.Keys(p.held))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// resource returns a declared resource or, failing that, one made up from the held object.
func (p *pass) resource(key string) resource.Resource {
	if r, ok := p.declared[key]; ok {
		return r
	}
	return resource.Resource{ID: IDOf(p.held[key]), Object: p.held[key]}
}

// visit runs step once for a resource. An error from Azure becomes that resource's state, so that the others go on.
func (p *pass) visit(ctx context.Context, key string, step func(context.Context, string) (State, error)) (State, error) {
	if state, ok := p.states[key]; ok {
		return state, nil
	}
	id := p.resource(key).ID
	p.states[key] = State{ID: id} // Cuts cycles, such as two virtual networks' peerings would make.
	state, err := step(ctx, key)
	if azureErr, ok := errors.AsType[*arm.Error](err); ok {
		state, err = newState(id, p.held[key], Failed, ": %s", azureErr), nil
		if p.held[key] == nil && slices.Contains(kindOf(p.resource(key).Object).excused, azureErr.Code) {
			state = State{ID: id, Caveat: azureErr.Error()}
		}
		p.transient = p.transient || azureErr.Transient
		p.recheckAfter(p.RetryInterval)
	}
	p.states[key] = state
	return state, err
}

// read asks Azure about a resource, once in a pass. It returns nil if there is none.
func (p *pass) read(ctx context.Context, r resource.Resource) (*arm.Resource, error) {
	key := resource.Canonical(r.ID)
	if live, ok := p.live[key]; ok {
		return live, nil
	}
	live, err := p.owner.Azure.Get(ctx, r.ID, r.Object.GetAPIVersion())
	if err == nil {
		p.live[key] = live
	}
	return live, err
}

func (p *pass) recheckAfter(wait time.Duration) {
	if p.recheck == 0 || wait < p.recheck {
		p.recheck = wait
	}
}

func (p *pass) report() Report {
	report := Report{Left: p.left, RecheckAfter: p.recheck, Transient: p.transient}
	for _, key := range slices.Sorted(maps.Keys(p.states)) {
		report.States = append(report.States, p.states[key])
	}
	return report
}
