package rules

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// format is what Azure accepts for a name or an identifier.
type format struct {
	pattern *regexp.Regexp
	// wants completes the sentence "use ...".
	wants string
}

var (
	guidFormat = format{
		regexp.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`),
		"a GUID, such as 00000000-0000-0000-0000-000000000000",
	}
	locationFormat = format{regexp.MustCompile(`^[A-Za-z][A-Za-z0-9 ]*$`), "an Azure region, such as westeurope"}
	groupFormat    = format{
		regexp.MustCompile(`^[-\pL\pN_.()]{0,89}[-\pL\pN_()]$`),
		"up to 90 letters, digits, underscores, hyphens, periods and parentheses, not ending in a period",
	}
)

// checkFormat accepts an empty value.
func (s subject) checkFormat(path *field.Path, value string, f format) {
	if value != "" && !f.pattern.MatchString(value) {
		s.invalid(path, value, "use %s", f.wants)
	}
}

// checkDefaulted checks a field that takes its default from a name which Azure may not accept in that place.
func (s subject) checkDefaulted(path *field.Path, declared, resolved string, f format) {
	if declared == "" && resolved != "" && !f.pattern.MatchString(resolved) {
		s.required(path, "Azure does not accept the default, %q: set it to %s", resolved, f.wants)
	}
	s.checkFormat(path, declared, f)
}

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
