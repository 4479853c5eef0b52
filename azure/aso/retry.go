package aso

import (
	"context"
	"strings"
	"time"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// ASO retries most HTTP 400s only hourly, some errors never, and does not notice what breaks between its resyncs.

func (p *pass) drift(held resource.Object) string {
	if problem := p.finding(resource.Canonical(IDOf(held))); problem != "" {
		return problem
	}
	if p.owner.Drifted == nil || StateOf(held).Phase != Ready || following(held) {
		return ""
	}
	return p.owner.Drifted(held)
}

// retryIsDue also schedules the pass in which a retry will be due.
func (p *pass) retryIsDue(held resource.Object, record record) bool {
	ready := verdict(held)
	switch {
	case ready == nil, ready.Severity == conditions.ConditionSeverityInfo:
		return false
	case excused(held):
		return false // ASO itself looks again every few minutes.
	case ready.Status == metav1.ConditionTrue && p.drift(held) == "":
		return false
	case following(held) && ready.Severity != conditions.ConditionSeverityError:
		return false
	}
	since := ready.LastTransitionTime.Time
	if record.RetriedAt.After(since) {
		since = record.RetriedAt.Time
	}
	wait := time.Until(since.Add(p.RetryInterval))
	if wait > 0 {
		p.recheckAfter(wait)
		return false
	}
	p.recheckAfter(p.RetryInterval)
	return true
}

// retry sends a failed resource again, after a fresh look: it may have been lost, or made by someone else while
// our own creation was failing.
func (p *pass) retry(ctx context.Context, r resource.Resource, record record, failure State) (State, error) {
	live, err := p.read(ctx, r)
	if err != nil {
		return State{}, err
	}
	theirs, err := p.madeInOurStead(ctx, r, live)
	switch {
	case err != nil:
		return State{}, err
	case theirs && (r.IfForeign == resource.Use || kindOf(r.Object).proof != byTag):
		return p.cede(ctx, r, live)
	case theirs, p.lostToAnother(r, record, live):
		return p.conflict(r, p.otherOwner(live)), p.release(ctx, resource.Canonical(r.ID))
	case disconnected(live):
		if dropped := droppedIfMadeAnew(r, record); len(dropped) > 0 {
			return newState(r.ID, failure.Object, Failed, " has lost its other direction, and making it anew would drop the settings "+
				"that it was taken over with (%s): declare them, or delete it in Azure", strings.Join(dropped, ", ")), nil
		}
		outcome, err := p.startDeletion(ctx, r)
		return outcome.State, err
	case live == nil && r.CannotCreate != "":
		return newState(r.ID, failure.Object, Waiting, " waits for %s", r.CannotCreate), nil
	}
	record.Missing, record.Creating = live == nil, live == nil && r.AtCreation != nil
	object, err := p.compose(ctx, r, record.retried())
	if err != nil {
		return State{}, err
	}
	state, err := p.send(ctx, r, object, failure)
	if failure.Phase == Failed && (state.Phase == Queued || state.Phase == Waiting) {
		state = failure
	}
	return state, err
}

// disconnected is true of a peering whose other direction has been deleted. Azure connects it only if it is made anew.
func disconnected(live *arm.Resource) bool {
	return live != nil && string(live.Properties["peeringState"]) == `"Disconnected"`
}

// droppedIfMadeAnew names the settings that only the baseline holds, and that a new resource would not get by itself.
func droppedIfMadeAnew(r resource.Resource, record record) []string {
	_, record = layer(r, record)
	var dropped []string
	for _, path := range record.Baseline.Paths() {
		value := record.Baseline[path]
		if usual, ok := kindOf(r.Object).takeover.implied[path]; ok && !sameValue(value, usual) || !ok && !isOff(value) {
			dropped = append(dropped, dotted(path))
		}
	}
	return dropped
}

// cede gives up a resource that someone else has made. Its ASO object stays, to outweigh the ledger's entry.
func (p *pass) cede(ctx context.Context, r resource.Resource, live *arm.Resource) (State, error) {
	state, err := p.observe(ctx, r, record{Ceded: true})
	if err != nil || r.IfForeign == resource.Use {
		return state, err
	}
	return p.conflict(r, p.otherOwner(live)), nil
}

// resume lets ASO write a resource again after a pause, in which anything may have become of it.
func (p *pass) resume(ctx context.Context, r resource.Resource, record record) (State, error) {
	key := resource.Canonical(r.ID)
	if awaited, err := p.awaited(ctx, key); err != nil || awaited != "" {
		return newState(r.ID, p.held[key], Queued, " waits for %s", Describe(awaited)), err
	}
	return p.retry(ctx, r, record, State{ID: r.ID, Object: p.held[key]})
}

func (r record) retried() record {
	r.Retries++
	r.RetriedAt = metav1.Now()
	return r
}

// withRetryMark makes each retry a new generation, which is what ASO acts on and reports against. The mark is an
// empty part of operatorSpec, so Azure never sees it.
func withRetryMark(settings resource.Settings, record record) resource.Settings {
	if record.Retries%2 == 0 {
		return settings
	}
	mark := "/operatorSpec"
	if len(settings.Without(mark)) < len(settings) {
		mark = "/operatorSpec/configMaps"
	}
	return settings.With(resource.Settings{mark: map[string]any{}})
}
