package aso

import (
	"maps"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Forecast returns the settings that ASO is given for a resource of ours before and after an edit. held is its ASO
// object, or nil if that is not known.
func Forecast(before, after resource.Resource, held resource.Object) (from, to resource.Settings) {
	known := record{Origin: Created}
	if held != nil {
		known = recordOf(held)
		known.Creating = false
	} else if before.IfForeign == resource.Adopt {
		known.Origin = Adopted
	}
	from, known = layer(before, known)
	to, _ = layer(after, known)
	return from.Without(after.Pinned...), to.Without(after.Pinned...)
}

// ForecastLedger returns the canonical IDs of the one of an owner's resources whose tags list others, and of those
// others. It takes a resource to be ours unless held, by canonical ID, says otherwise.
func ForecastLedger(declared []resource.Resource, held map[string]resource.Object) (holder string, entries []string) {
	p := &pass{declared: map[string]resource.Resource{}, held: held}
	for _, r := range declared {
		p.declared[resource.Canonical(r.ID)] = r
	}
	isOurs := func(key string) bool {
		if object := held[key]; object != nil {
			return Manages(object)
		}
		r, isDeclared := p.declared[key]
		return isDeclared && !r.ReadOnly && (r.CannotCreate == "" || r.IfForeign != resource.Use)
	}
	for _, key := range slices.Sorted(maps.Keys(p.declared)) {
		r := p.declared[key]
		proof := kindOf(r.Object).proof
		if isOurs(key) && (proof == byLedger || proof == byParent && len(r.For) == 0 && !isOurs(parentOf(r.Object))) {
			entries = append(entries, key)
		}
	}
	return p.ledgerHolder(), entries
}

// Obstacles lists why a live resource could not be adopted as it is declared.
func Obstacles(r resource.Resource, live *arm.Resource) ([]string, error) {
	return obstacles(r, live, Adopted)
}

// HoldsData reports whether a resource is of a type that goes with its owner, and never through an edit.
func HoldsData(object resource.Object) bool {
	return kindOf(object).holdsData
}
