package input

import (
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the candidate that name is most likely a slip for, or "" if none is close.
func Nearest(name string, candidates []string) string {
	const longestName = 253
	if len(name) > longestName {
		return ""
	}
	name = strings.ToLower(name)
	nearest, shortest := "", max(2, len(name)/3)+1
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		lower := strings.ToLower(candidate)
		distance := levenshtein.Distance(name, lower, nil)
		if len(name) > 3 && len(lower) > 3 && (strings.Contains(lower, name) || strings.Contains(name, lower)) {
			distance = min(distance, 2)
		}
		if distance < shortest {
			nearest, shortest = candidate, distance
		}
	}
	return nearest
}
