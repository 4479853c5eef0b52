package plan

import (
	"regexp"
	"strings"
)

// Manifests name their secrets, but people paste them where they do not belong, and plans get posted.
var (
	secretName    = regexp.MustCompile(`(?i)(password|passwd|secret|token|credential|connection_?string|(api|access|account|private|shared|license|sshPublic)[-_.]?key|keyData|trustedCa)s?$`)
	passwordInURL = regexp.MustCompile(`://[^/\s"]*@`)
)

const hidden = "(hidden)"

// isPatch is true of the fields that hold whole documents as text. Their effect shows in the settings.
func isPatch(path string) bool {
	return strings.Contains(path, "Patches") && strings.Contains(path, "spec.aso")
}

func (d Difference) redacted() Difference {
	d.From, d.To = redact(d.Path, d.From), redact(d.Path, d.To)
	return d
}

func redact(path string, value any) any {
	switch value := value.(type) {
	case string:
		if secretName.MatchString(path) || isPatch(path) {
			return hidden
		}
		return withoutPasswords(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = redact(path, item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, inner := range value {
			fields[key] = redact(path+"."+key, inner)
		}
		return fields
	}
	return value
}

func withoutPasswords(text string) string {
	return passwordInURL.ReplaceAllString(text, "://"+hidden+"@")
}

func (c Change) redacted() Change {
	for _, differences := range [][]Difference{c.Fields, c.Settings} {
		for i := range differences {
			differences[i] = differences[i].redacted()
		}
	}
	return c
}
