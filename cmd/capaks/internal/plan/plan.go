// Package plan says what going from one set of manifests to another does in Azure. It asks the same rules and
// renderers as the controllers do.
package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/live"
)

// Action is what happens to an Azure resource.
type Action string

// The actions.
const (
	Create  Action = "create"
	Adopt   Action = "adopt"
	Observe Action = "observe"
	Update  Action = "update"
	Roll    Action = "roll"
	Stop    Action = "stop"
	Start   Action = "start"
	Replace Action = "replace"
	Delete  Action = "delete"
	Release Action = "release"
	Refuse  Action = "refuse"

	// These two change nothing in Azure now, but what may happen there later, and who may do it.
	Protection Action = "protection"
	Access     Action = "access"
)

// Plan is all that would happen.
type Plan struct {
	Changes []Change
	// Policies holds the changes of protection and access. Each is about an object, and has no ID.
	Policies []Change
	// Assumptions say what the plan takes for granted, as it cannot know.
	Assumptions []string
	// Problems holds warnings, and errors that say what could not be planned.
	Problems input.Problems
	// Azure is nil unless Azure has been read.
	Azure *live.Report
	// FailOn holds those of FailOnValues that the user has asked to fail on.
	FailOn []string
}

// Change is what happens to one Azure resource.
type Change struct {
	// Cluster is the namespace and name of the Cluster.
	Cluster  string `json:"cluster"`
	Action   Action `json:"action"`
	Resource string `json:"resource"`
	ID       string `json:"id"`
	// SuccessorID is the agent pool that takes the place of a replaced one, if it has another name.
	SuccessorID string `json:"successorID,omitempty"`
	// Objects are those that are refused, each as its kind and name.
	Objects []string `json:"objects,omitempty"`
	// WaitsFor is set if nothing of the change happens yet, apart from the settings and operations in GoesAhead.
	WaitsFor  string   `json:"waitsFor,omitempty"`
	GoesAhead []string `json:"goesAhead,omitempty"`
	// Fields are the edits to manifests that cause the change.
	Fields []Difference `json:"fields,omitempty"`
	// Settings are the differences in what is sent, in ASO's names.
	Settings []Difference `json:"settings,omitempty"`
	// Notes say what else there is to know, or why the change is refused.
	Notes []string `json:"notes,omitempty"`

	// errors are the notes of a refusal, with their places.
	errors input.Problems
	// surges is set if AKS rolls Nodes for a setting or a Secret, whichever action stands for the change.
	surges bool
	// upgradesTo is the version that an agent pool is upgraded to, and operations are what happens besides a write.
	upgradesTo string
	operations plan.Operations
	// isHeld is set if it is a change window or a rollout that the change waits for.
	isHeld bool
	// followsUnsentEdit is set if Azure lacks an earlier edit of the resource. Fields then has only what calls for a replacement.
	followsUnsentEdit bool
	// section is the heading of a change that is no one cluster's.
	section string
}

// Difference is a value that changes. From or To is nil where it is not set.
type Difference struct {
	Object string `json:"object,omitempty"`
	Path   string `json:"path"`
	From   any    `json:"from"`
	To     any    `json:"to"`
}

func (p Plan) counts() map[Action]int {
	counts := map[Action]int{}
	for _, change := range slices.Concat(p.Changes, p.Policies) {
		counts[change.Action]++
	}
	return counts
}

// Summary sums the plan up in one line.
func (p Plan) Summary() string {
	return p.summaryOfChanges() + reportSummary(p.Azure, p.Problems.Errors() > 0)
}

func (p Plan) summaryOfChanges() string {
	var parts []string
	counts := p.counts()
	for _, s := range styles {
		if counts[s.action] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[s.action], s.counted))
		}
	}
	switch errors := p.Problems.Errors(); {
	case errors > 0 && len(parts) == 0:
		return fmt.Sprintf("Cannot plan: %s.", input.Count(errors, "error"))
	case errors > 0:
		return fmt.Sprintf("Incomplete plan: %s, and %s.", strings.Join(parts, ", "), input.Count(errors, "error"))
	case len(parts) == 0 && correctsDrift(p.Azure):
		return "The edit changes nothing in Azure."
	case len(parts) == 0:
		return "No changes in Azure."
	}
	return "Plan: " + strings.Join(parts, ", ") + "."
}

// writes is false of a change that leaves Azure as it is.
func (c Change) writes() bool {
	return c.Action != Observe && c.Action != Release && c.Action != Refuse
}

// heading names what a change is listed under. quote keeps a name as text.
func (c Change) heading(quote func(string) string) string {
	if c.Cluster == "" {
		return c.section
	}
	return "Cluster " + quote(c.Cluster)
}
