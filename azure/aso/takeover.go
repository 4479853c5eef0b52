package aso

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// takeover is what must be known about a kind to take a live resource over unharmed. Its paths are Settings paths.
type takeover struct {
	// fixed settings never change, and oneWay switches are never turned off.
	fixed, oneWay []string
	// migrated settings change only by a migration, which a takeover must not start.
	migrated []string
	// implied holds the values that Azure means by leaving a setting out. Other absent settings contradict nothing.
	implied resource.Settings
	// alternatives are groups of settings of which a declared one displaces the others.
	alternatives [][]string
	secrets      []secret
	// patchField, if set, makes settings that ASO's types lack an obstacle, and names the field that can waive them.
	patchField string
	// tidy, if set, drops from the live settings those that only report.
	tidy func(resource.Settings) resource.Settings
}

// secret is a setting that Azure takes and never gives back.
type secret struct {
	path string
	// The resource has the secret if it has the setting at when, or anything in the ARM property shownBy.
	when, shownBy string
	remedy        string
}

// Contradictions lists the declared settings that Azure cannot change to from the live ones.
func Contradictions(r resource.Resource, live resource.Settings) []string {
	rules := kindOf(r.Object).takeover
	found := differences(r.Declared().Only(rules.fixed...), rules.implied.With(live))
	switchedOn := resource.Settings{}
	for _, path := range rules.oneWay {
		if live[path] == true {
			switchedOn[path] = true
		}
	}
	return append(found, differences(r.Declared(), switchedOn)...)
}

// Migrations lists the declared settings that Azure can change to from the live ones only by a migration.
func Migrations(r resource.Resource, live resource.Settings) []string {
	rules := kindOf(r.Object).takeover
	return differences(r.Declared().Only(rules.migrated...), rules.implied.With(live))
}

func differences(declared, live resource.Settings) []string {
	var found []string
	for _, path := range declared.Paths() {
		if has, ok := live[path]; ok && !sameValue(declared[path], has) {
			found = append(found, fmt.Sprintf("%s is %s in the manifest and %s in Azure", dotted(path), shown(declared[path]), shown(has)))
		}
	}
	return found
}

// sameValue ignores case, which Azure does not preserve.
func sameValue(a, b any) bool {
	return strings.EqualFold(shown(a), shown(b))
}

func shown(value any) string {
	encoded, _ := json.Marshal(value) // Settings hold only JSON values.
	return string(encoded)
}

func dotted(path string) string {
	return strings.ReplaceAll(strings.TrimPrefix(path, "/"), "/", ".")
}

// obstacles lists why a live resource cannot be taken over as it is declared.
func obstacles(r resource.Resource, live *arm.Resource, origin Origin) ([]string, error) {
	rules := kindOf(r.Object).takeover
	if live == nil || origin == Created || rules.patchField == "" && len(rules.secrets) == 0 {
		return nil, nil
	}
	baseline, err := Baseline(r.Object, live)
	if err != nil {
		return nil, err
	}
	found := slices.Concat(Contradictions(r, baseline), Migrations(r, baseline), r.CannotTakeOver)
	for _, secret := range rules.secrets {
		var listed map[string]any
		_ = json.Unmarshal(live.Properties[secret.shownBy], &listed) // An absent property lists nothing.
		if (baseline[secret.when] != nil || len(listed) > 0) && !mentions(r, secret.path) {
			found = append(found, fmt.Sprintf("%s cannot be read from Azure (%s)", dotted(secret.path), secret.remedy))
		}
	}
	// What was ours or CAPZ's has been written through ASO all along.
	if origin != Adopted || rules.patchField == "" {
		return found, nil
	}
	unknown, err := Unknown(r.Object, live)
	for _, path := range slices.DeleteFunc(unknown, func(path string) bool { return mentions(r, path) }) {
		found = append(found, fmt.Sprintf("%s is not in API version %s (in spec.%s, set it under enablePreviewFeatures, or set it to null to go on without it)",
			dotted(path), r.Object.GetAPIVersion(), rules.patchField))
	}
	return found, err
}

// mentions reports whether the manifests set a path, or rule it out.
func mentions(r resource.Resource, path string) bool {
	return len(r.Declared().Only(path)) > 0 || slices.ContainsFunc(r.Unset, func(unset string) bool { return resource.Within(path, unset) })
}

// Unknown returns the paths of a live resource's settings that ASO's types have no field for, and so cannot carry.
// Those that are off or empty are left out, and so is a cluster's copy of its pools.
func Unknown(like resource.Object, live *arm.Resource) ([]string, error) {
	status, ok := like.NewEmptyStatus().(genruntime.FromARMConverter)
	if !ok {
		return nil, fmt.Errorf("ASO cannot read a live %T", like)
	}
	wire := status.NewEmptyARMValue()
	var all, known struct {
		Properties map[string]any `json:"properties"`
	}
	for _, into := range []any{wire, &all} {
		if err := json.Unmarshal(live.JSON, into); err != nil {
			return nil, fmt.Errorf("decoding %s: %w", live.ID, err)
		}
	}
	if err := json.Unmarshal([]byte(shown(wire)), &known); err != nil {
		return nil, err
	}
	delete(all.Properties, "agentPoolProfiles")
	return slices.Sorted(slices.Values(lacking("", all.Properties, known.Properties))), nil
}

func lacking(path string, all, known any) []string {
	fields, isObject := all.(map[string]any)
	if !isObject {
		if known == nil && !isOff(all) {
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

func isOff(value any) bool {
	return slices.Contains([]string{"null", "false", "0", `""`, "[]", "{}", `"none"`, `"disabled"`}, strings.ToLower(shown(value)))
}

// Lingering names the settings that were removed from the manifests, were sent as "off", and that Azure still has.
func Lingering(held resource.Object, live resource.Settings) []string {
	removed := recordOf(held).Removed
	var found []string
	for _, path := range removed.Paths() {
		if has, ok := live[path]; ok && !sameValue(removed[path], has) {
			found = append(found, fmt.Sprintf("%s is still %s", dotted(path), shown(has)))
		}
	}
	return found
}
