package aso

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// The ledger proves ownership of what Azure cannot tag, such as subnets. It is a list of hashed IDs in tags on one
// taggable resource of the same owner, and an entry is written before its resource is created.

// entriesPerTag fits Azure's limit of 256 characters for a tag's value.
const entriesPerTag = 23

// ledgerCandidates returns the declared resources that could carry the ledger, best first.
func (p *pass) ledgerCandidates() []string {
	var candidates []string
	for _, key := range p.keys() {
		r, declared := p.declared[key]
		if !declared || r.ReadOnly || kindOf(r.Object).proof != byTag {
			continue
		}
		if held := p.held[key]; held == nil || OriginOf(held) != Foreign {
			candidates = append(candidates, key)
		}
	}
	slices.SortStableFunc(candidates, func(a, b string) int {
		return slices.Index(kinds, kindOf(p.declared[a].Object)) - slices.Index(kinds, kindOf(p.declared[b].Object))
	})
	return candidates
}

// ledgerHolder returns "" if the owner has nothing of its own that takes tags.
func (p *pass) ledgerHolder() string {
	for _, key := range p.ledgerCandidates() {
		// One that is there for another's sake, or is not ours to create, may never come to be.
		if r := p.declared[key]; p.held[key] != nil || len(r.For) == 0 && (r.CannotCreate == "" || r.Permanent) {
			return key
		}
	}
	return ""
}

func (p *pass) needsLedger(ctx context.Context, key string) (bool, error) {
	r := p.resource(key)
	switch proof := kindOf(r.Object).proof; {
	case r.ReadOnly, proof == byTag, proof == byName, proof == byParent && len(r.For) > 0:
		return false, nil
	case proof == byLedger:
		return true, nil
	}
	if parent, declared := p.declared[parentOf(r.Object)]; declared && !parent.ReadOnly && p.held[parentOf(r.Object)] == nil {
		return false, nil // Decided once the parent has been claimed, which comes first.
	}
	parent, err := p.parentOrigin(ctx, r.Object)
	return parent == Foreign, err
}

// ledgerTags returns the settings that carry the ledger, if key is its holder.
func (p *pass) ledgerTags(ctx context.Context, key string) (resource.Settings, error) {
	tags := resource.Settings{}
	if kindOf(p.declared[key].Object).proof != byTag || key != p.ledgerHolder() {
		return tags, nil
	}
	var entries []string
	for _, other := range p.keys() {
		belongs, err := p.belongsInLedger(ctx, other, p.held[key])
		if err != nil {
			return nil, err
		}
		if belongs {
			entries = append(entries, resource.Hash(other))
		}
	}
	slices.Sort(entries)
	for chunk := range slices.Chunk(entries, entriesPerTag) {
		tags["/tags/"+resource.LedgerTag+strconv.Itoa(len(tags))] = strings.Join(chunk, " ")
	}
	return tags, nil
}

func (p *pass) belongsInLedger(ctx context.Context, key string, holder resource.Object) (bool, error) {
	if needed, err := p.needsLedger(ctx, key); err != nil || !needed {
		return false, err
	}
	r, held := p.resource(key), p.held[key]
	switch {
	case held != nil && OriginOf(held) != Foreign:
		return true, nil
	case held != nil && !mayHaveChangedHands(r, held):
		return false, nil
	case held == nil && inLedgerOf(holder, key):
		return true, nil
	}
	live, err := p.read(ctx, r)
	if _, fromAzure := errors.AsType[*arm.Error](err); fromAzure {
		return false, nil // That is for the resource itself to report, and must not hold up the ledger's holder.
	}
	if err != nil || live == nil && r.CannotCreate != "" {
		return false, err
	}
	origin, err := p.originOf(ctx, r, live)
	return origin != Foreign, err
}

func inLedgerOf(holder resource.Object, key string) bool {
	for path, value := range resource.SettingsOf(holder) {
		if entries, ok := value.(string); ok && lists(strings.TrimPrefix(path, "/tags/"), entries, key) {
			return true
		}
	}
	return false
}

// inLiveLedger looks for an entry on everything that may have carried the ledger.
func (p *pass) inLiveLedger(ctx context.Context, id string) (bool, error) {
	for _, candidate := range p.ledgerCandidates() {
		live, err := p.read(ctx, p.declared[candidate])
		if err != nil {
			return false, err
		}
		if live == nil || p.taggedOrigin(live) != Recovered {
			continue
		}
		for tag, entries := range live.AllTags() {
			if lists(tag, entries, resource.Canonical(id)) {
				return true, nil
			}
		}
	}
	return false, nil
}

func lists(tag, entries, key string) bool {
	return strings.HasPrefix(tag, resource.LedgerTag) && slices.Contains(strings.Fields(entries), resource.Hash(key))
}

// awaitedLedger returns the holder's ID until Azure has a resource's entry. A holder that itself needs the
// resource gets the entry afterwards, and until then only the ASO object is proof.
func (p *pass) awaitedLedger(ctx context.Context, key string) (string, error) {
	if needed, err := p.needsLedger(ctx, key); err != nil || !needed {
		return "", err
	}
	holder := p.ledgerHolder()
	if holder == "" || p.needsIndirectly(holder, key, map[string]bool{}) {
		return "", nil
	}
	state, err := p.visit(ctx, holder, p.sync)
	if state.Phase == Ready && inLedgerOf(p.held[holder], key) {
		return "", err
	}
	return state.ID, err
}
