package resource

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// JSON returns a setting's value as text.
func JSON(value any) string {
	encoded, _ := json.Marshal(value) // Settings hold only JSON values.
	return string(encoded)
}

// Equal reports whether two values are the same JSON, whichever Go types hold their numbers.
func Equal(a, b any) bool {
	return reflect.DeepEqual(a, b) || JSON(a) == JSON(b)
}

// EqualFold is Equal for values whose case Azure does not preserve.
func EqualFold(a, b any) bool {
	return strings.EqualFold(JSON(a), JSON(b))
}

// IsOff reports whether a value means the same as leaving its setting out.
func IsOff(value any) bool {
	return slices.Contains([]string{"null", "false", "0", `""`, "[]", "{}", `"none"`, `"disabled"`}, strings.ToLower(JSON(value)))
}

var dotted = strings.NewReplacer("/", ".", "~1", "/", "~0", "~")

// Dotted writes a setting's path for people, as in sku.tier.
func Dotted(path string) string {
	return dotted.Replace(strings.TrimPrefix(path, "/"))
}

// References returns the canonical IDs of the resources that the settings name, their owner's among them.
func (s Settings) References() []string {
	var ids []string
	var collect func(value any)
	collect = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				collect(item)
			}
		case map[string]any:
			for key, inner := range value {
				if id, ok := inner.(string); ok && (key == "armId" || strings.HasSuffix(key, "/armId")) {
					ids = append(ids, Canonical(id))
				}
				collect(inner)
			}
		}
	}
	collect(map[string]any(s))
	return ids
}
