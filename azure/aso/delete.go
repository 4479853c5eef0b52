package aso

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Delete takes the next steps toward removing from Azure all that is the owner's, leaves first. It is done when
// the report's summary is Ready. Declared resources that have lost their ASO objects are found again by their proof.
func (m *Manager) Delete(ctx context.Context, owner Owner, declared []resource.Resource) (Report, error) {
	p, err := m.newPass(ctx, owner, declared)
	if err != nil {
		return Report{}, err
	}
	m.patrols.byOwner.Delete(owner.Object.GetUID())
	stored, _ := m.finished.LoadOrStore(owner.Object.GetUID(), sets.New[string]())
	t := teardown{pass: p, done: stored.(sets.Set[string])}
	for _, key := range p.keys() {
		if _, err := p.visit(ctx, key, t.step); err != nil {
			return p.report(), err
		}
	}
	report := p.report()
	if phase, _ := report.Summary(); phase == Ready {
		m.finished.Delete(owner.Object.GetUID())
	}
	return report, nil
}

type teardown struct {
	*pass
	done sets.Set[string]
}

func (t teardown) step(ctx context.Context, key string) (State, error) {
	r, held := t.resource(key), t.held[key]
	if t.done.Has(key) {
		if held != nil {
			return letGo(r.ID, held), t.release(ctx, key)
		}
		return State{ID: r.ID}, nil
	}
	for _, other := range t.keys() {
		if !t.outlasts(key, other) {
			continue
		}
		if state, err := t.visit(ctx, other, t.step); err != nil || state.Phase != Ready {
			if held != nil && held.GetDeletionTimestamp() != nil {
				return newState(r.ID, held, Queued, " is being deleted"), err
			}
			return newState(r.ID, held, Queued, " waits for %s to go", Describe(state.ID)), err
		}
	}

	outcome, err := t.remove(ctx, key, t.goesWithParent(key))
	if err != nil || !outcome.keep && outcome.Phase != Ready {
		return outcome.State, err
	}
	if len(outcome.occupants) > 0 {
		t.left = append(t.left, fmt.Sprintf("%s is left standing, as it is still used by %s", Describe(r.ID), some(outcome.occupants)))
	}
	if outcome.disowned {
		if err := t.disown(ctx, r); err != nil {
			return State{}, err
		}
	}
	t.done.Insert(key)
	return t.step(ctx, key)
}

// outlasts is true if other must go first. All else is there for a permanent resource's sake, also where nothing
// says so: a role that is not declared without a live principal, or anything when the manifests cannot be rendered.
func (t teardown) outlasts(key, other string) bool {
	permanent := func(key string) bool {
		return t.resource(key).Permanent || t.held[key] != nil && recordOf(t.held[key]).Permanent
	}
	// A group or virtual network may carry the only proof of a resource that lies elsewhere.
	if kind := kindOf(t.resource(key).Object); kind.container && kindOf(t.resource(other).Object).proof == byLedger {
		return !t.needsIndirectly(key, other, map[string]bool{})
	}
	return slices.Contains(t.needs(other), key) || permanent(other) && !permanent(key) && !t.needsIndirectly(key, other, map[string]bool{})
}

// goesWithParent is true for the content of a parent that this deletion will itself delete or leave standing.
func (t teardown) goesWithParent(key string) bool {
	object := t.resource(key).Object
	if !kindOf(object).content {
		return false
	}
	parent := t.held[parentOf(object)]
	return parent != nil && OriginOf(parent) != Foreign && !t.resource(parentOf(object)).ReadOnly
}

// prune removes a resource that is no longer declared. Unlike a teardown, it waits for others to stop using it.
func (p *pass) prune(ctx context.Context, key string) (State, error) {
	held := p.held[key]
	if p.owner.Spares != nil && p.owner.Spares(held) {
		return letGo(IDOf(held), held), p.release(ctx, key)
	}
	if p.lasts(key) {
		return State{ID: IDOf(held), Object: held}, nil
	}
	if parent := p.droppedParent(held); parent != nil {
		// A group keeps its rules for as long as it may be attached.
		if parent.GetDeletionTimestamp() == nil {
			return newState(IDOf(held), held, Queued, " waits for %s", Describe(IDOf(parent))), nil
		}
		return letGo(IDOf(held), held), p.release(ctx, key)
	}
	for _, other := range p.keys() {
		user := p.held[other]
		if user == nil || other == key || OriginOf(held) == Foreign || p.droppedParent(user) == held {
			continue
		}
		// Until its update has gone through, a resource may still use what its spec no longer names.
		updating := kindOf(user).serial && user.GetDeletionTimestamp() == nil && Busy(user)
		if updating || OriginOf(user) != Foreign && slices.Contains(p.among(references(user), other), key) {
			return newState(IDOf(held), held, Queued, " waits for %s", Describe(IDOf(user))), nil
		}
	}
	outcome, err := p.remove(ctx, key, false)
	switch {
	case err != nil, !outcome.keep:
		return outcome.State, err
	case len(outcome.occupants) > 0:
		p.recheckAfter(p.RetryInterval)
		return newState(IDOf(held), held, Waiting, " is no longer declared, but is still used by %s", some(outcome.occupants)), nil
	}
	return letGo(IDOf(held), held), p.release(ctx, key)
}

// droppedParent returns the parent that content will go with, if that is ours and no longer declared.
func (p *pass) droppedParent(object resource.Object) resource.Object {
	parent := p.held[parentOf(object)]
	if _, declared := p.declared[parentOf(object)]; declared || parent == nil || !kindOf(object).content || OriginOf(parent) == Foreign {
		return nil
	}
	return parent
}

// removal is what came of a step toward deleting a resource.
type removal struct {
	State
	// keep is set when the resource must stay: it is not ours, or has occupants.
	keep      bool
	occupants []string
	// disowned is set when only the ASO object shows that the resource is not ours.
	disowned bool
}

func (p *pass) remove(ctx context.Context, key string, goesWithParent bool) (removal, error) {
	r, held := p.resource(key), p.held[key]
	switch {
	case r.ReadOnly, goesWithParent, p.ceded(r), held != nil && (OriginOf(held) == Foreign || recordOf(held).Observed):
		return removal{keep: true, disowned: held != nil && recordOf(held).Ceded}, nil
	case held != nil && held.GetDeletionTimestamp() != nil && StateOf(held).Phase != Failed:
		return removal{State: StateOf(held)}, nil
	}
	live, err := p.read(ctx, r)
	if err != nil || live == nil && held == nil {
		return removal{State: State{ID: r.ID}}, err
	}
	if live == nil && skipped(held) && foundMissing(held) {
		return removal{keep: true}, nil // Told to delete it, ASO might first create it.
	}
	if live != nil {
		if ours, err := p.stillOurs(ctx, r, live); err != nil || !ours {
			if err == nil && held != nil {
				p.left = append(p.left, Describe(r.ID)+" is left standing, as it "+whyNotOurs(held))
			}
			return removal{keep: true, disowned: held != nil && kindOf(held).proof != byTag}, err
		}
		if occupants, err := p.occupants(ctx, r, live); err != nil || len(occupants) > 0 {
			return removal{keep: true, occupants: occupants}, err
		}
	}
	return p.startDeletion(ctx, r)
}

func (p *pass) stillOurs(ctx context.Context, r resource.Resource, live *arm.Resource) (bool, error) {
	if held := p.held[resource.Canonical(r.ID)]; held != nil {
		theirs, err := p.madeInOurStead(ctx, r, live)
		return !theirs && !p.lostToAnother(r, recordOf(held), live), err
	}
	if rival, err := p.rival(ctx, r.ID); err != nil || rival != "" {
		return false, err
	}
	// What CAPZ made, and we never took on, is not for us to delete.
	origin, err := p.provenOrigin(ctx, r, live)
	return origin == Recovered || origin == Created, err
}

func whyNotOurs(held resource.Object) string {
	if kindOf(held).proof == byTag {
		return "no longer carries this Cluster's tag"
	}
	return "was made by someone else"
}

func (p *pass) startDeletion(ctx context.Context, r resource.Resource) (removal, error) {
	key := resource.Canonical(r.ID)
	held := p.held[key]
	if held != nil && held.GetDeletionTimestamp() != nil {
		return removal{State: StateOf(held)}, nil
	}
	if state, ok, err := p.turn(ctx, Change{ID: r.ID, From: held}); !ok {
		return removal{State: state}, err
	}
	if held == nil {
		return p.holdForDeletion(ctx, r)
	}
	state := removal{State: newState(r.ID, held, Deleting, " is being deleted")}
	if p.live[key] != nil && !controllerutil.ContainsFinalizer(held, genruntime.ReconcilerFinalizer) {
		return state, nil // ASO has yet to see the object, and would let it go without a word to Azure.
	}
	return state, p.deleteObject(ctx, held, manage)
}

// holdForDeletion makes an inert ASO object, through which a later pass deletes the resource.
func (p *pass) holdForDeletion(ctx context.Context, r resource.Resource) (removal, error) {
	baseline, err := Baseline(r.Object, p.live[resource.Canonical(r.ID)])
	if err != nil {
		return removal{}, err
	}
	// ASO may send the spec once as it starts to manage the object, so the spec must be one that Azure accepts.
	settings, record := layer(r, record{Origin: Recovered, Baseline: baseline})
	object, err := p.build(r, settings.Without("/operatorSpec"), record)
	if err != nil {
		return removal{}, err
	}
	setPolicy(object, skip)
	_, err = p.write(ctx, object)
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		p.left = append(p.left, Describe(r.ID)+" is left standing, as its namespace is being deleted and took its ASO object")
		return removal{keep: true}, nil
	}
	return removal{State: newState(r.ID, object, Deleting, " is being deleted")}, err
}

func letGo(id string, held resource.Object) State {
	return newState(id, held, Queued, " is being released")
}

func some(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
