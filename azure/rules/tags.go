package rules

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const (
	// mostTags leaves five of Azure's 50 for the proof of ownership.
	mostTags       = 45
	longestTagKey  = 512
	longestTagText = 256
	notInTagKeys   = `<>%&\?/`
)

func (s subject) checkTags(path *field.Path, tags map[string]string) {
	if len(tags) > mostTags {
		s.invalid(path, len(tags), "use at most %d tags: Azure allows 50, and the rest are kept for the proof of ownership", mostTags)
	}
	seen := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		at, folded := path.Key(key), strings.ToLower(key)
		switch {
		case key == "" || utf8.RuneCountInString(key) > longestTagKey || strings.ContainsAny(key, notInTagKeys):
			s.invalid(at, key, "use a key of 1 to %d characters with none of %s", longestTagKey, notInTagKeys)
		case strings.HasPrefix(folded, resource.TagPrefix), strings.HasPrefix(folded, resource.CAPZTagPrefix):
			s.forbidden(at, "this key is kept for the proof of ownership: remove it")
		case seen[folded] != "":
			s.invalid(at, key, "Azure ignores case, so this is the same tag as %q: remove one", seen[folded])
		case utf8.RuneCountInString(tags[key]) > longestTagText:
			s.invalid(at, field.OmitValueType{}, "use a value of at most %d characters", longestTagText)
		}
		seen[folded] = key
	}
}

// checkOwnTags checks tags that are added to spec.additionalTags.
func (c networkCheck) checkOwnTags(at *field.Path, own map[string]string) {
	c.checkTags(at, own)
	all := map[string]string{}
	maps.Copy(all, c.AdditionalTags)
	maps.Copy(all, own)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		for other := range c.AdditionalTags {
			if key != other && strings.EqualFold(key, other) {
				c.invalid(at.Key(key), key, "Azure ignores case, so this is spec.additionalTags[%s]: spell the two alike", other)
			}
		}
	}
	if len(own) > 0 && len(own) <= mostTags && len(all) > mostTags {
		c.invalid(at, len(all), "use at most %d tags, counting spec.additionalTags", mostTags)
	}
}
