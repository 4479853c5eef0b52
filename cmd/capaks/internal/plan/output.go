package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/live"
)

// headline are the settings that say most about a new resource.
var headline = []string{"location", "kubernetesVersion", "vmSize", "count", "orchestratorVersion", "addressSpace.addressPrefixes", "addressPrefix", "addressPrefixes"}

// details returns the lines under a change's heading. Settings show where no field tells the whole story.
func (c Change) details() []string {
	var lines []string
	explained := len(c.Fields) > 0 && !c.followsUnsentEdit
	for _, field := range c.Fields {
		lines = append(lines, field.String())
		explained = explained && !resource.IsPatch(field.Path)
	}
	for _, setting := range c.Settings {
		switch {
		case c.Action == Create && slices.Contains(headline, setting.Path):
			lines = append(lines, setting.Path+": "+show(setting.To))
		case c.Action != Create && !explained:
			lines = append(lines, setting.String())
		}
	}
	switch lines = append(lines, c.Notes...); {
	case len(c.GoesAhead) > 0:
		lines = append(lines, "part of this waits for "+c.WaitsFor, "this part goes ahead: "+strings.Join(c.GoesAhead, ", "))
	case c.WaitsFor != "":
		lines = append(lines, "this waits for "+c.WaitsFor)
	}
	for i, line := range lines {
		lines[i] = input.Printable(line)
	}
	return lines
}

func (d Difference) String() string {
	path := d.Path
	if d.Object != "" {
		path = d.Object + ": " + path
	}
	if resource.IsPatch(d.Path) {
		return path + " changes"
	}
	from, to := show(d.From), show(d.To)
	if len(from) <= longestShown && len(to) <= longestShown {
		return fmt.Sprintf("%s: %s -> %s", path, from, to)
	}
	// Of a long list, the items that stay would bury the edit.
	fromItems, _ := d.From.([]any)
	toItems, _ := d.To.([]any)
	if removed, added := lacking(fromItems, toItems), lacking(toItems, fromItems); len(removed)+len(added) > 0 {
		return fmt.Sprintf("%s: loses %s, gains %s", path, show(removed), show(added))
	}
	return fmt.Sprintf("%s: %s -> %s", path, from, to)
}

// longestShown is the length above which a list is shown by its differences.
const longestShown = 100

// lacking returns the items that others lack.
func lacking(items, others []any) []any {
	return slices.DeleteFunc(append([]any{}, items...), func(item any) bool {
		return slices.ContainsFunc(others, func(other any) bool { return reflect.DeepEqual(item, other) })
	})
}

// byCluster splits the changes into runs, one for each cluster.
func (p Plan) byCluster() [][]Change {
	var runs [][]Change
	runOf := map[string]int{}
	for _, change := range slices.Concat(p.Changes, p.Policies) {
		key := cmp.Or(change.Cluster, change.section)
		if _, known := runOf[key]; !known {
			runOf[key], runs = len(runs), append(runs, nil)
		}
		runs[runOf[key]] = append(runs[runOf[key]], change)
	}
	return runs
}

// Text is the plan for a terminal.
func (p Plan) Text(coloured bool) string {
	paint := func(colour, text string) string {
		if !coloured {
			return text
		}
		return "\x1b[" + colour + "m" + text + "\x1b[0m"
	}
	var lines []string
	for _, assumption := range p.Assumptions {
		lines = append(lines, "Assumed: "+input.Printable(assumption), "")
	}
	for _, changes := range p.byCluster() {
		lines = append(lines, paint(bold, changes[0].heading(input.Printable)))
		for _, change := range changes {
			s := change.Action.style()
			lines = append(lines, "  "+paint(s.colour, fmt.Sprintf("%s %s: %s", s.sign, input.Printable(change.Resource), s.phrase)))
			for _, detail := range change.details() {
				lines = append(lines, "      "+detail)
			}
		}
		lines = append(lines, "")
	}
	lines = append(lines, reportText(p.Azure, paint)...)
	for _, problem := range p.Problems {
		colour := red
		if problem.Warning {
			colour = yellow
		}
		lines = append(lines, paint(colour, problem.String()))
	}
	if len(p.Problems) > 0 {
		lines = append(lines, "")
	}
	lines = append(lines, paint(bold, p.Summary()))
	for _, failure := range p.Failures() {
		lines = append(lines, paint(red, failure))
	}
	return strings.Join(lines, "\n") + "\n"
}

// Markdown is the plan for a pull request. All that came from the input is in code spans, where it stays text, and
// has its credentials hidden.
func (p Plan) Markdown() string {
	lines := []string{"**" + p.Summary() + "**"}
	for _, failure := range p.Failures() {
		lines = append(lines, "", "**"+failure+"**")
	}
	for _, assumption := range p.Assumptions {
		lines = append(lines, "", "Assumed: "+code(assumption))
	}
	for _, changes := range p.byCluster() {
		lines = append(lines, "", "### "+changes[0].heading(code), "", "| Action | Resource | Why |", "|---|---|---|")
		for _, change := range changes {
			details := change.details()
			for i, detail := range details {
				details[i] = cell(detail)
			}
			lines = append(lines, fmt.Sprintf("| %s | %s | %s |", change.Action.style().phrase, cell(change.Resource), strings.Join(details, "<br>")))
		}
	}
	lines = append(lines, reportMarkdown(p.Azure)...)
	if len(p.Problems) > 0 {
		lines = append(lines, "", "### Problems", "")
	}
	for _, problem := range p.Problems {
		lines = append(lines, "- "+code(problem.String()))
	}
	return strings.Join(lines, "\n") + "\n"
}

// JSON is the plan for programs.
func (p Plan) JSON() string {
	// Every value was decoded from JSON, so there is no error.
	text, _ := input.JSON(struct {
		Summary     string         `json:"summary"`
		Counts      map[Action]int `json:"counts"`
		Changes     []Change       `json:"changes"`
		Policies    []Change       `json:"policies,omitempty"`
		Assumptions []string       `json:"assumptions,omitempty"`
		Problems    input.Problems `json:"problems"`
		*live.Report
		Failures []string `json:"failures,omitempty"`
	}{p.Summary(), p.counts(), append([]Change{}, p.Changes...), p.Policies, p.Assumptions, append(input.Problems{}, p.Problems...), p.Azure, p.Failures()})
	return text
}
