package aso

import (
	"context"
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
		settings = settings.Without(r.Pinned...).With(settingsOf(held).Only(r.Pinned...).Without("/operatorSpec"))
	}
	object, err := p.build(r, withRetryMark(settings.With(ledger), record), record)
	if err == nil {
		clearSetback(object)
	}
	return object, err
}

// layer lays the manifest over our defaults or over the baseline, and sends what has been removed from it as "off".
func layer(r resource.Resource, record record) (resource.Settings, record) {
	declared := r.Declared()
	base, afterRemoval := resource.SettingsOf(r.Defaults), resource.SettingsOf(r.Off)
	for _, path := range r.Emptied {
		afterRemoval[path] = []any{}
	}
	if record.Origin != Created {
		// A declared setting leaves the baseline for good, so that removing it later does not bring the old value back.
		record.Baseline = undeclared(record.Baseline, declared, kindOf(r.Object).takeover.alternatives).Without(r.Unset...)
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
	record.Removed = undeclared(removed, declared, nil).Without(r.Unset...)
	settings := base.Without(r.Unset...).With(record.Removed).With(declared)
	if record.Creating {
		settings = settings.With(resource.SettingsOf(r.AtCreation))
	}
	return settings, record
}

// undeclared returns the settings that are neither declared nor displaced by a declared alternative.
func undeclared(settings, declared resource.Settings, alternatives [][]string) resource.Settings {
	for _, group := range alternatives {
		if len(declared.Only(group...)) > 0 {
			settings = settings.Without(slices.DeleteFunc(slices.Clone(group), func(path string) bool { return len(declared.Only(path)) > 0 })...)
		}
	}
	// Azure ignores case in the keys of tags and add-ons, so the declared spelling must become the only one.
	spelling := map[string]string{}
	for path := range declared {
		for ; path != ""; path = path[:strings.LastIndex(path, "/")] {
			spelling[strings.ToLower(path)] = path
		}
	}
	rest := resource.Settings{}
	for path, value := range settings {
		path = respell(path, spelling)
		if _, isDeclared := declared[path]; !isDeclared {
			rest[path] = value
		}
	}
	return rest
}

func respell(path string, spelling map[string]string) string {
	for parent := path; parent != ""; parent = parent[:strings.LastIndex(parent, "/")] {
		if spelled, ok := spelling[strings.ToLower(parent)]; ok {
			return spelled + path[len(parent):]
		}
	}
	return path
}
