package resource

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// nameKeys are the fields that hold the name of something in Azure.
	nameKeys = []string{"azureName", "name", "nodeResourceGroup", "dnsPrefix", "domainNameLabel", "customNetworkInterfaceName"}
	// freeText are the settings whose case counts, whatever they hold.
	freeText = []string{"/tags", "/nodeLabels", "/configurationSettings", "/operatorSpec"}
	anID     = regexp.MustCompile(`(?i)^(/subscriptions/|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$)`)
)

// Folded returns the settings with their names and IDs in lower case, as Azure compares those without it.
func (s Settings) Folded() Settings {
	folded := make(Settings, len(s))
	for at, value := range s {
		folded[at] = foldedAt(at, value)
	}
	return folded
}

// SpelledAs returns the settings with the earlier value of each that has changed only in the case of names and IDs.
func (s Settings) SpelledAs(earlier Settings) Settings {
	if s == nil {
		return nil
	}
	spelled := s.With(nil)
	for at, value := range s {
		if was, known := earlier[at]; known && !Equal(was, value) && Equal(foldedAt(at, was), foldedAt(at, value)) {
			spelled[at] = was
		}
	}
	return spelled
}

func foldedAt(at string, value any) any {
	if WithinAny(at, freeText) {
		return value
	}
	switch value := value.(type) {
	case string:
		if slices.Contains(nameKeys, path.Base(at)) || anID.MatchString(value) {
			return strings.ToLower(value)
		}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = foldedAt(at, item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, inner := range value {
			fields[key] = foldedAt(Child(at, key), inner)
		}
		return fields
	}
	return value
}
