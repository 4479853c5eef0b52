package compatibility

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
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

// unpacked opens a string that holds a JSON object. It also opens the compressed clusters of a rollout's record, so that they are
// compared field by field.
func unpacked(value any) any {
	var fields map[string]any
	if text, ok := value.(string); !ok || json.Unmarshal([]byte(text), &fields) != nil {
		return value
	}
	if text, ok := fields["clustersGzip"].(string); ok {
		var clusters any
		reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
		if err == nil && json.NewDecoder(reader).Decode(&clusters) == nil {
			fields["clusters"] = clusters
			delete(fields, "clustersGzip")
		}
	}
	return fields
}
