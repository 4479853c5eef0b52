package oracle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// notSettings are the beginnings of the paths that Azure moves by itself, of the lists of children and users, and of
// the provider's own tags and label.
var notSettings = []string{
	"etag", "eTag", "systemData", "properties.eTag", "properties.provisioningState",
	"properties.agentPoolProfiles", "properties.subnets", "properties.securityRules", "properties.routes", "properties.ipConfigurations",
	"tags.sigs.k8s.io_", "properties.tags.sigs.k8s.io_", "properties.nodeLabels.aks.infrastructure.cluster.x-k8s.io/",
}

// Compare takes what Azure holds of Existing, read with no write since those that were judged.
func (o *Oracle) Compare(held map[string]azuresim.Object) {
	for _, id := range o.Existing() {
		r := o.resources[id]
		if held[id] == nil {
			// A write of the parent that was under way can drop a child that a person has just added.
			if r.exists = false; r.edited.IsZero() {
				o.fault("%s has vanished with no DELETE", short(id))
			}
			continue
		}
		now := map[string]string{}
		flatten(now, "", map[string]any(held[id]))
		if r.settings != nil && len(r.writtenBy) > 0 && r.edited.IsZero() && r.created.IsZero() {
			o.compare(id, r, now)
		}
		r.settings = now
		clear(r.writtenBy)
	}
}

func (o *Oracle) compare(id string, r *resource, now map[string]string) {
	o.Compared++
	excused := slices.Clone(notSettings)
	var writers []string
	for who := range r.writtenBy {
		writers = append(writers, o.nameOf(who))
		for _, v := range o.manifests[who] {
			for _, object := range v.Objects {
				excused = append(excused, object.Declares[id]...)
			}
		}
	}
	paths := maps.Clone(r.settings)
	maps.Copy(paths, now)
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if r.settings[path] != now[path] && !slices.ContainsFunc(excused, func(start string) bool { return strings.HasPrefix(path, start) }) {
			o.fault("%s of %s moved from %s to %s, and is not declared by %s", path, short(id),
				cmp.Or(r.settings[path], "nothing"), cmp.Or(now[path], "nothing"), strings.Join(writers, " or "))
		}
	}
}

// flatten notes each value under its dotted path. As in Azure, false and an empty list or object are as good as none,
// and letter case matters only in tags and labels.
func flatten(into map[string]string, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			flatten(into, path+"."+key, inner)
		}
	case []any:
		for i, inner := range value {
			flatten(into, fmt.Sprint(path, ".", i), inner)
		}
	default:
		text := fmt.Sprint(value)
		if !strings.Contains(path, ".tags.") && !strings.Contains(path, ".nodeLabels.") {
			text = strings.ToLower(text)
		}
		if value != false {
			into[strings.TrimPrefix(path, ".")] = text
		}
	}
}
