package lifecycle

import (
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// agrees reports whether a live value is what Azure makes of a declared one. Azure leaves out what is off, fills in
// and reorders the items of a list, and does not keep the case of IDs.
func agrees(declared, live any) bool {
	return agreesBy(declared, live, func(a, b string) bool {
		return a == b || strings.HasPrefix(strings.ToLower(a), "/subscriptions/") && strings.EqualFold(a, b)
	})
}

func agreesBy(declared, live any, sameText func(a, b string) bool) bool {
	if live == nil {
		text, isText := declared.(string)
		return !isText && resource.IsOff(declared) || isText && text == ""
	}
	switch declared := declared.(type) {
	case map[string]any:
		fields, _ := live.(map[string]any)
		for key, value := range declared {
			if !agreesBy(value, fields[key], sameText) {
				return false
			}
		}
		return true
	case []any:
		items, _ := live.([]any)
		return len(items) == len(declared) && !slices.ContainsFunc(declared, func(want any) bool {
			return !slices.ContainsFunc(items, func(item any) bool { return agreesBy(want, item, sameText) })
		})
	case string:
		text, _ := live.(string)
		return sameText(declared, text)
	}
	return resource.Equal(declared, live)
}

// isBlock reports whether a value is an empty object, which only marks the place of other settings.
func isBlock(value any) bool {
	_, is := value.(map[string]any)
	return is
}

// respelled returns live with the spelling of the known paths. Azure ignores case in the keys of tags and add-ons, and
// a body must not hold both spellings.
func respelled(live resource.Settings, known ...resource.Settings) resource.Settings {
	spelling := map[string]string{}
	for _, settings := range known {
		for path := range settings {
			if _, exact := live[path]; exact || !resource.WithinAny(path, []string{"/tags", "/addonProfiles"}) {
				continue
			}
			for ; path != ""; path = parentPath(path) {
				spelling[strings.ToLower(path)] = path
			}
		}
	}
	if len(spelling) == 0 {
		return live
	}
	renamed := make(resource.Settings, len(live))
	for path, value := range live {
		for parent := path; parent != ""; parent = parentPath(parent) {
			if spelled, ok := spelling[strings.ToLower(parent)]; ok {
				path = spelled + path[len(parent):]
				break
			}
		}
		renamed[path] = value
	}
	return renamed
}

func parentPath(path string) string {
	return path[:strings.LastIndex(path, "/")]
}
