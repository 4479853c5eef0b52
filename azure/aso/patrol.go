package aso

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// ASO notices that a resource has gone only at its hourly resync. A patrol looks for an owner's resources every other
// poll interval, in as few reads as will show them all.

// A large fleet is patrolled less often, so as to leave most of Azure's allowance to ASO. ARM grants a principal 25
// reads a second, and AKS grants a subscription one call a second for all that is not a cluster.
const (
	patrolReadsPerSecond, patrolBurst       = 10, 50
	patrolAKSReadsPerSecond, patrolAKSBurst = 0.2, 10
)

// patrols is only in memory: after a restart, the next patrol finds the same.
type patrols struct {
	// byOwner holds a *beat for each owner's UID. One pass at a time uses it.
	byOwner sync.Map

	start           sync.Once
	reads, aksReads *rate.Limiter
}

type beat struct {
	next     time.Time
	findings map[string]finding
}

// finding is what is wrong with a resource. It stands for as long as the ASO object stays at that resource version.
type finding struct {
	version, problem string
}

// patrol fills p.findings, from Azure if it is time to ask.
func (p *pass) patrol(ctx context.Context) {
	const jitter = 0.1
	if p.PollInterval == 0 || !p.holdsAnyToPatrol() {
		return
	}
	p.patrols.start.Do(func() {
		p.patrols.reads = rate.NewLimiter(patrolReadsPerSecond, patrolBurst)
		p.patrols.aksReads = rate.NewLimiter(patrolAKSReadsPerSecond, patrolAKSBurst)
	})
	// The first wait spreads a fleet's reads after a restart.
	stored, _ := p.patrols.byOwner.LoadOrStore(p.owner.Object.GetUID(), &beat{next: time.Now().Add(wait.Jitter(p.PollInterval, 1))})
	b := stored.(*beat)
	switch {
	case time.Now().Before(b.next):
	case p.patrols.reads.Tokens() < 1:
		b.next = time.Now().Add(wait.Jitter(p.PollInterval/2, 1))
	default:
		p.findings = b.findings
		b.findings = p.walk(ctx)
		b.next = time.Now().Add(wait.Jitter(2*p.PollInterval, jitter))
	}
	p.findings = b.findings
	p.recheckAfter(max(time.Until(b.next), time.Millisecond))
}

func (p *pass) holdsAnyToPatrol() bool {
	for _, held := range p.held {
		if !kindOf(held).rationed {
			return true
		}
	}
	return false
}

// finding returns "" if nothing is known against a resource.
func (p *pass) finding(key string) string {
	if found, held := p.findings[key], p.held[key]; held != nil && found.version == held.GetResourceVersion() {
		return found.problem
	}
	return ""
}

// walk looks at each resource of ours that ASO believes to be Ready.
func (p *pass) walk(ctx context.Context) map[string]finding {
	ctx, cancel := context.WithTimeout(ctx, arm.Timeout)
	defer cancel()
	r := round{pass: p, listed: map[string][]arm.Resource{}}
	for _, key := range p.keys() {
		held := p.held[key]
		if _, declared := p.declared[key]; !declared || held == nil || kindOf(held).rationed || skipped(held) || following(held) {
			continue
		}
		if state := StateOf(held); state.Phase == Ready && state.Caveat == "" {
			r.pending = append(r.pending, key)
		}
	}
	keys := slices.Clone(r.pending)
	findings := map[string]finding{}
	note := func(key, problem string) {
		findings[key] = finding{version: p.held[key].GetResourceVersion(), problem: problem}
	}
	var lost []string
	// Children go first, as the read that shows them shows their parents too.
	for _, key := range slices.Backward(keys) {
		live, known := r.look(ctx, key)
		switch {
		case known && live == nil:
			lost = append(lost, key)
			note(key, " has gone missing from Azure")
		case known && disconnected(live):
			note(key, " has lost its other direction")
		case known && string(live.Properties["provisioningState"]) == `"Failed"`:
			note(key, " has provisioningState Failed")
		case p.finding(key) != "":
			note(key, p.finding(key))
		}
	}
	// Azure deletes nothing that is attached, so whoever deleted a resource has detached it from its users.
	for _, key := range keys {
		for _, used := range references(p.held[key]) {
			if _, noted := findings[key]; !noted && slices.Contains(lost, used) {
				note(key, " has lost "+Describe(IDOf(p.held[used])))
			}
		}
	}
	return findings
}

// round is the reads of one patrol.
type round struct {
	*pass
	// pending are the keys that are still to be looked at.
	pending []string
	// seen are the keys of what has been found to exist.
	seen   []string
	listed map[string][]arm.Resource
}

// look returns false if Azure did not say, and nil if there is no such resource.
func (r *round) look(ctx context.Context, key string) (live *arm.Resource, known bool) {
	r.pending = slices.DeleteFunc(r.pending, func(other string) bool { return other == key })
	held := r.held[key]
	kind, parent := kindOf(held), parentOf(held)
	_, read := r.live[key]
	switch {
	case read:
	case kind == groupKind && slices.ContainsFunc(r.seen, func(other string) bool { return resource.Within(other, key) }):
		return &arm.Resource{}, true
	case kind.shownIn != "" && r.held[parent] != nil:
		if live, known = r.get(ctx, parent); live == nil {
			return nil, known
		}
		var children []arm.Resource
		_ = json.Unmarshal(live.Properties[kind.shownIn], &children) // An absent property shows nothing.
		live = withID(children, key)
	case kindOfID(parent) == groupKind && kind.proof == byTag:
		live = withID(r.listing(ctx, parent), key)
	}
	if live == nil {
		// ARM's listing lags, so only a resource's own answer shows that it is missing.
		return r.get(ctx, key)
	}
	r.seen = append(r.seen, key)
	return live, true
}

func (r *round) get(ctx context.Context, key string) (*arm.Resource, bool) {
	if _, read := r.live[key]; !read {
		if strings.HasPrefix(r.held[key].GetType(), "Microsoft.ContainerService/") && !r.patrols.aksReads.Allow() {
			return nil, false
		}
		r.patrols.reads.Reserve()
	}
	live, err := r.read(ctx, r.resource(key))
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot read a resource", "id", IDOf(r.held[key]))
	} else if live != nil {
		r.seen = append(r.seen, key)
	}
	return live, err == nil
}

// listing returns what a group holds, if that saves reads: the group may be shared, and large.
func (r *round) listing(ctx context.Context, group string) []arm.Resource {
	worthwhile := slices.ContainsFunc(r.pending, func(key string) bool { return parentOf(r.held[key]) == group })
	if _, asked := r.listed[group]; !asked && worthwhile {
		r.patrols.reads.Reserve()
		// Without a listing, each resource is read by itself, and that reports any error.
		r.listed[group], _ = r.owner.Azure.List(ctx, group+"/resources", groupKind.object.GetAPIVersion())
	}
	return r.listed[group]
}

func withID(resources []arm.Resource, key string) *arm.Resource {
	if i := slices.IndexFunc(resources, func(r arm.Resource) bool { return resource.Canonical(r.ID) == key }); i >= 0 {
		return &resources[i]
	}
	return nil
}
