package kinds

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Unknown returns the paths of the settings that ASO's types have no field for, and that a write would leave out.
// Those that are off or empty do not count, nor does a cluster's copy of its pools.
func (l *Live) Unknown() []string {
	if l.like == nil || Of(l.like).PatchField == "" {
		return nil
	}
	wire := l.like.NewEmptyStatus().(genruntime.FromARMConverter).NewEmptyARMValue()
	var all, known struct {
		Properties map[string]any `json:"properties"`
	}
	// Parse has decoded the same answer, so none of these can fail.
	_ = json.Unmarshal(l.body, wire)
	_ = json.Unmarshal(l.body, &all)
	_ = json.Unmarshal([]byte(resource.JSON(wire)), &known)
	delete(all.Properties, AgentPool.ShownIn)
	return slices.Sorted(slices.Values(lacking("", all.Properties, known.Properties)))
}

// lacking returns the paths that have a value in all, and none in known.
func lacking(path string, all, known any) []string {
	fields, isObject := all.(map[string]any)
	if !isObject {
		if known == nil && !resource.IsOff(all) {
			return []string{path}
		}
		return nil
	}
	knownFields, _ := known.(map[string]any)
	folded := map[string]any{}
	for key, value := range knownFields {
		folded[strings.ToLower(key)] = value
	}
	var paths []string
	for key, value := range fields {
		paths = append(paths, lacking(resource.Child(path, key), value, folded[strings.ToLower(key)])...)
	}
	return paths
}
