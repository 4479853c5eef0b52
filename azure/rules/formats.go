package rules

import (
	"regexp"

	"k8s.io/apimachinery/pkg/util/validation/field"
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

// checkRequiredFormat is checkFormat for a value that cannot be left out.
func (s subject) checkRequiredFormat(path *field.Path, value string, f format) {
	if value == "" {
		s.required(path, "set it to %s", f.wants)
	}
	s.checkFormat(path, value, f)
}

// checkEachFormat checks the items of a list, none of which may be empty.
func (s subject) checkEachFormat(path *field.Path, values []string, f format) {
	for i, value := range values {
		if !f.pattern.MatchString(value) {
			s.invalid(path.Index(i), value, "use %s", f.wants)
		}
	}
}
