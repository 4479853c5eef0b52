package azuresim

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// difference is one way in which the simulator's answer is not Azure's.
type difference struct{ armType, apiVersion, method, field, azure, simulator string }

func (r *replay) compare(azure, simulator answer) []difference {
	outcome := func(a answer) string { return strings.TrimSpace(fmt.Sprint(a.Code, " ", a.errorCode())) }
	if outcome(azure) != outcome(simulator) {
		return []difference{{field: "status", azure: outcome(azure), simulator: outcome(simulator) + " " + simulator.object().Text("error.message") + simulator.object().Text("message")}}
	}
	var differences []difference
	for _, header := range []string{"Azure-Asyncoperation", "Location"} {
		if theirs, ours := azure.Headers.Get(header) != "", simulator.Headers.Get(header) != ""; theirs != ours {
			differences = append(differences, difference{field: header, azure: fmt.Sprint(theirs), simulator: fmt.Sprint(ours)})
		}
	}
	if azure.Code >= http.StatusBadRequest {
		return differences
	}
	theirs, ours := map[string]string{}, map[string]string{}
	flatten(theirs, "", plain(azure.object()))
	flatten(ours, "", plain(simulator.object()))
	fields := maps.Clone(theirs)
	maps.Copy(fields, ours)
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		a, s := cmp.Or(theirs[field], absent), cmp.Or(ours[field], absent)
		if s != absent && isGUID(a) && isGUID(s) && strings.Trim(a, "0-") != "" {
			r.invented[a] = s
		}
		bothInvented := matchesAny(inventedFields, field) && a != absent && s != absent
		if !strings.EqualFold(a, s) && !bothInvented {
			differences = append(differences, difference{field: field, azure: a, simulator: s})
		}
	}
	return differences
}

const absent = "(absent)"

// flatten lists the leaves of a JSON value. Items of a list go by their name, if they have one.
func flatten(leaves map[string]string, path string, value any) {
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			flatten(leaves, strings.TrimPrefix(path+"."+key, "."), item)
		}
	case []any:
		for i, item := range v {
			flatten(leaves, fmt.Sprintf("%s[%s]", path, cmp.Or(asObject(item).Name(), fmt.Sprint(i))), item)
		}
	default:
		leaves[path] = fmt.Sprint(v)
	}
}

func (r *replay) tolerated(d difference) bool {
	for i := range tolerances {
		if t := &tolerances[i]; t.covers(d) {
			r.used[t]++
			return true
		}
	}
	return false
}
