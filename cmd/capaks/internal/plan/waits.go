package plan

import (
	"cmp"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// withWait adds to a change what its intent waits for. Where a change window or a rollout holds back only some of it, it lists
// the rest.
func (p *clusterPlan) withWait(change Change, intent *plan.Intent) Change {
	if change.Action == Refuse && intent.After != nil && !intent.IsHeld {
		change.WaitsFor = intent.WaitsFor // The manager refuses a write only once it gets to it.
	}
	if !change.writes() {
		return change
	}
	change.WaitsFor, change.isHeld = cmp.Or(intent.WaitsFor, change.WaitsFor), intent.IsHeld
	if !intent.IsHeld {
		return change
	}
	var paths []string
	for _, setting := range change.Settings {
		paths = append(paths, setting.Path)
	}
	for _, drift := range p.forecast.Corrections(intent.After, p.after.Manifests) {
		paths = append(paths, drift.Path)
	}
	slices.Sort(paths)
	change.GoesAhead = append(slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		return slices.ContainsFunc(intent.Held, func(held string) bool { return manifest.Within(path, resource.Dotted(held)) })
	}), intent.GoesAhead...)
	return change
}
