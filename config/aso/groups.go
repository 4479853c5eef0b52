// Package aso names the Azure Service Operator kinds that a release installs.
package aso

import (
	"maps"
	"slices"
)

// Groups returns the keys of Kinds, sorted.
func Groups() []string {
	return slices.Sorted(maps.Keys(Kinds))
}
