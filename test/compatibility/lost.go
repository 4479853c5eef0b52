package compatibility

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// Lost says what of a recorded JSON value is missing or different today. New fields are no loss, also in a string
// that holds a JSON object, as the annotations that are records do.
func Lost(path string, recorded, today any) []string {
	var lost []string
	switch was := unpacked(recorded).(type) {
	case map[string]any:
		is, _ := unpacked(today).(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(was)) {
			lost = append(lost, Lost(path+"."+key, was[key], is[key])...)
		}
		return lost
	case []any:
		if is, _ := today.([]any); len(is) == len(was) {
			for i := range was {
				lost = append(lost, Lost(fmt.Sprintf("%s[%d]", path, i), was[i], is[i])...)
			}
			return lost
		}
	}
	if !reflect.DeepEqual(recorded, today) {
		lost = append(lost, fmt.Sprintf("%s was %v, and is %v", path, recorded, today))
	}
	return lost
}

func unpacked(value any) any {
	var fields map[string]any
	if text, ok := value.(string); ok && json.Unmarshal([]byte(text), &fields) == nil {
		return fields
	}
	return value
}
