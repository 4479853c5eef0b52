package aso

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// compose returns the ASO object for a resource that is ours, with its record brought up to date.
func (p *pass) compose(ctx context.Context, r resource.Resource, record record) (resource.Object, error) {
	ledger, err := p.ledgerTags(ctx, resource.Canonical(r.ID))
	if err != nil {
		return nil, err
	}
	settings, record := layer(r, record)
	if held := p.held[resource.Canonical(r.ID)]; held != nil && len(r.Pinned) > 0 {
		// The retry mark is in operatorSpec, and is put back below.
		settings = settings.Without(r.Pinned...).With(resource.SettingsOf(held).Only(r.Pinned...).Without("/operatorSpec"))
	}
	return p.build(r, withRetryMark(settings.With(ledger), record), record)
}

// layer lays the manifest over our defaults or over the baseline, and sends what has been removed from it as "off".
func layer(r resource.Resource, record record) (resource.Settings, record) {
	declared := resource.SettingsOf(r.Object)
	base, afterRemoval := resource.SettingsOf(r.Defaults), resource.SettingsOf(r.Off)
	if record.Origin != Created {
		// A declared setting leaves the baseline for good, so that removing it later does not bring the old value back.
		record.Baseline = withoutDeclared(record.Baseline, declared).Without(r.Unset...)
		base, afterRemoval = record.Baseline, base.With(afterRemoval)
	}

	remembered := slices.Clone(record.Declared)
	for path := range declared {
		if _, ok := afterRemoval.Lookup(path); ok {
			remembered = append(remembered, path)
		}
	}
	slices.Sort(remembered)
	record.Declared = slices.Compact(remembered)

	removed := resource.Settings{}
	for _, path := range record.Declared {
		if value, ok := afterRemoval.Lookup(path); ok {
			removed[path] = value
		}
	}
	settings := base.With(removed).Without(r.Unset...).With(declared)
	if record.Creating {
		settings = settings.With(resource.SettingsOf(r.AtCreation))
	}
	return settings, record
}

// withoutDeclared ignores case, as Azure does in the keys of tags and add-ons.
func withoutDeclared(baseline, declared resource.Settings) resource.Settings {
	paths := map[string]bool{}
	for path := range declared {
		paths[strings.ToLower(path)] = true
	}
	rest := maps.Clone(baseline)
	maps.DeleteFunc(rest, func(path string, _ any) bool { return paths[strings.ToLower(path)] })
	return rest
}
