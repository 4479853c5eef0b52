package rules

import (
	"maps"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Live is what is known of Azure, which edits are judged against. Where it is empty, as it is offline, the earlier
// manifests are taken to have been applied.
type Live struct {
	// Resources holds those that have a record, by canonical ID.
	Resources map[string]Resource
	// NodeSubnetID is the subnet of the cluster's System pool.
	NodeSubnetID string
}

// Resource is what is known of one resource in Azure.
type Resource struct {
	ID string
	// Managed is set if we write it, and Created if our defaults apply to it too.
	Managed, Created bool
	// States is empty if Azure has no such resource. The second, if any, is what a write under way may leave.
	States []State
	// FirstPools names the agent pools that a cluster's creation, which is under way, brings with it.
	FirstPools []string
}

// State is how a resource stands in Azure. It is empty if that has not been read.
type State struct {
	// Has holds its settings, and Undeclared those that no manifest has put there, which stay while the manifests are silent.
	Has, Undeclared resource.Settings
}

// declared reports whether the resource has a setting because a manifest has put it there.
func (state State) declared(path string) bool {
	return state.Has[path] != nil && state.Undeclared[path] == nil
}

func (r Resource) exists() bool {
	return len(r.States) > 0
}

func (live Live) resource(id string) Resource {
	return live.Resources[resource.Canonical(id)]
}

func (live Live) known() bool {
	return len(live.Resources) > 0
}

// ours returns the resources that we write and Azure has, parents first.
func (live Live) ours() []Resource {
	var found []Resource
	for _, key := range slices.Sorted(maps.Keys(live.Resources)) {
		if r := live.Resources[key]; r.Managed && r.exists() {
			found = append(found, r)
		}
	}
	return found
}

// unsettled returns a meaning less the resources that Azure lacks, and less the settings that it already has as they
// are wanted. An edit of those changes nothing that exists.
func (live Live) unsettled(meaning, wanted map[string]resource.Settings) map[string]resource.Settings {
	if !live.known() {
		return meaning
	}
	rest := map[string]resource.Settings{}
	for id, settings := range meaning {
		if r := live.resource(id); r.exists() {
			rest[id] = maps.Clone(settings)
			maps.DeleteFunc(rest[id], func(path string, _ any) bool { return r.has(path, wanted[id][path]) })
		}
	}
	return rest
}

func (r Resource) has(path string, value any) bool {
	return !slices.ContainsFunc(r.States, func(state State) bool {
		has := state.Has[path]
		return state.Has == nil || !resource.EqualFold(has, value) && (!resource.IsOff(has) || !resource.IsOff(value))
	})
}

var rangePaths = []string{"/addressSpace/addressPrefixes", "/addressPrefix", "/addressPrefixes"}

// ranges returns those of a virtual network or a subnet, or assumed if it has not been read.
func (r Resource) ranges(assumed ...string) []string {
	var found []string
	for _, state := range r.States {
		found = append(found, texts(state.Has, rangePaths...)...)
	}
	if len(found) == 0 {
		return assumed
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// keepsRanges reports whether a virtual network or a subnet stays as it is while the manifests give it no range.
func (r Resource) keepsRanges() bool {
	return r.exists() && !r.Created && !slices.ContainsFunc(r.States, func(state State) bool { return len(state.Undeclared.Only(rangePaths...)) == 0 })
}

// texts returns the strings at some paths, each of which holds one, a list of them, or nothing.
func texts(settings resource.Settings, paths ...string) []string {
	var found []string
	for _, path := range paths {
		items, isList := settings[path].([]any)
		if !isList {
			items = []any{settings[path]}
		}
		for _, item := range items {
			if text, _ := item.(string); text != "" && !slices.Contains(found, text) {
				found = append(found, text)
			}
		}
	}
	return found
}
