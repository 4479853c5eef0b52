package azuresim

import (
	"strings"
	"unicode/utf8"
)

func checkTags(tags map[string]string, k *kind) *Error {
	limit := 50
	if within(k.armType, typeZone) {
		limit = 15
	}
	if len(tags) > limit {
		return badRequest("InvalidTagCount", "The resource has %d tags; the most allowed is %d.", len(tags), limit)
	}
	seen := map[string]bool{}
	for name, value := range tags {
		switch {
		case name == "" || strings.ContainsAny(name, `<>%&\?/`):
			return badRequest("InvalidTagNameCharacters", `The tag name '%s' is empty or has one of the reserved characters '<,>,%%,&,\,?,/'.`, name)
		case utf8.RuneCountInString(name) > 512:
			return badRequest("InvalidTagNameLength", "The tag name '%s' is longer than 512 characters.", name)
		case utf8.RuneCountInString(value) > 256:
			return badRequest("InvalidTagValueLength", "The value of tag '%s' is longer than 256 characters.", name)
		case seen[strings.ToLower(name)]:
			return badRequest("InvalidTag", "The tag name '%s' is used twice; tag names ignore case.", name)
		}
		seen[strings.ToLower(name)] = true
	}
	return nil
}

// applyTagPolicies acts as an Azure Policy with the "modify" effect does.
func (c *cloud) applyTagPolicies(w *write) {
	for scope, tags := range c.tagPolicies {
		if within(w.target.id, scope) {
			merged := w.next.StringMap("tags")
			for name, value := range tags {
				merged[name] = value
			}
			w.next.Set("tags", merged)
		}
	}
}
