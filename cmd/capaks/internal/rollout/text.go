package rollout

import (
	"fmt"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// Text draws the stages for a terminal.
func (s *Status) Text() string {
	lines := []string{strings.TrimSuffix(fmt.Sprintf("AzureRollout %s: %s: %s", s.Name, s.State, input.OneLine(s.Message)), ": ")}
	if s.Warning != "" {
		lines = append(lines, "warning: "+input.OneLine(s.Warning))
	}
	for _, stage := range s.Stages {
		lines = append(lines, "", stage.heading())
		for _, g := range stage.groups() {
			const row = "  %-8s  %s"
			lines = append(lines, fmt.Sprintf(row, g.state, strings.Join(g.clusters, ", ")))
			for _, detail := range g.details {
				lines = append(lines, fmt.Sprintf(row, "", "  "+input.OneLine(detail)))
			}
		}
	}
	for i, line := range lines {
		lines[i] = input.Printable(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (s Stage) heading() string {
	var settings, counts []string
	if s.MaxConcurrent != nil {
		settings = append(settings, "maxConcurrent "+s.MaxConcurrent.String())
	}
	if s.Soak != nil {
		settings = append(settings, "soak "+s.Soak.Duration.String())
	}
	if s.Approval == infrav1.ApprovalManual {
		settings = append(settings, "approval "+s.Approval)
	}
	for _, state := range infrav1.RolloutStates {
		if s.Counts[state] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", s.Counts[state], state))
		}
	}
	heading := "Stage " + s.Name
	if len(settings) > 0 {
		heading += " (" + strings.Join(settings, ", ") + ")"
	}
	if len(counts) == 0 {
		return heading + ": no clusters"
	}
	return heading + ": " + strings.Join(counts, ", ")
}

// group is the clusters of which there is the same to say. They share their lines, so that a large fleet fits on a screen.
type group struct {
	state             infrav1.RolloutState
	clusters, details []string
}

func (s Stage) groups() (groups []group) {
	for _, cluster := range s.Clusters {
		details := detailsOf(cluster)
		i := slices.IndexFunc(groups, func(g group) bool { return g.state == cluster.State && slices.Equal(g.details, details) })
		if i < 0 {
			i, groups = len(groups), append(groups, group{state: cluster.State, details: details})
		}
		groups[i].clusters = append(groups[i].clusters, cluster.Name)
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		return slices.Index(infrav1.RolloutStates, a.state) - slices.Index(infrav1.RolloutStates, b.state)
	})
	return groups
}

func detailsOf(cluster infrav1.RolloutCluster) (details []string) {
	if cluster.Message != "" {
		details = append(details, cluster.Message)
	}
	if cluster.WaitingFor != "" {
		details = append(details, "waiting for "+cluster.WaitingFor)
	}
	for _, change := range cluster.Changes {
		detail := "- " + change.Description
		switch {
		case change.Begun:
			detail += " (begun)"
		case slices.Contains(cluster.Unapproved, change.ID):
			detail += " (not approved)"
		}
		details = append(details, detail)
	}
	return details
}
