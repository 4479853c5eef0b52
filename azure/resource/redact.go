package resource

import (
	"regexp"
	"strings"
)

// Manifests name their secrets, but people paste them where they do not belong, and plans and statuses get shared.
var (
	secretName    = regexp.MustCompile(`(?i)(password|passwd|secret|token|credential|connection_?string|(api|access|account|private|shared|license|sshPublic)[-_.]?key|keyData|trustedCa)s?$`)
	passwordInURL = regexp.MustCompile(`://[^/\s"]*@`)
)

// Hidden stands in for a value that must not be shown.
const Hidden = "(hidden)"

// Redacted returns the value at a path without the parts that may be secrets.
func Redacted(path string, value any) any {
	switch value := value.(type) {
	case string:
		if secretName.MatchString(path) || IsPatch(path) {
			return Hidden
		}
		return WithoutPasswords(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = Redacted(path, item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, inner := range value {
			fields[key] = Redacted(path+"."+key, inner)
		}
		return fields
	}
	return value
}

// IsPatch is true of the fields of our API that hold whole documents as text.
func IsPatch(path string) bool {
	return strings.Contains(path, "Patches") && strings.Contains(path, "spec.aso")
}

// WithoutPasswords hides the credentials in a text's URLs.
func WithoutPasswords(text string) string {
	return passwordInURL.ReplaceAllString(text, "://"+Hidden+"@")
}
