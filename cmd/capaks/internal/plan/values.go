package plan

import (
	"encoding/json"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// show spells a value as JSON on one line.
func show(value any) string {
	if value == nil {
		return "(unset)"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Every value was decoded from JSON.
	return strings.TrimSpace(text.String())
}

// code returns a Markdown code span that no text can break out of, with credentials hidden.
func code(text string) string {
	text, fence := resource.WithoutPasswords(input.Printable(text)), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// cell is code for a cell of a table.
func cell(text string) string {
	return strings.ReplaceAll(code(text), "|", `\|`)
}
