package fleet

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

const (
	unknown = "-"
	none    = "none"
	// longestMessage keeps one cluster's error from filling the screen.
	longestMessage = 160
)

// Rows returns a heading and a row for each cluster, with tabs between their cells.
func Rows(clusters []Cluster, withNamespace bool) []string {
	var rows []string
	add := func(cells ...string) {
		if !withNamespace {
			cells = cells[1:]
		}
		for i, cell := range cells {
			cells[i] = input.Printable(cell)
		}
		rows = append(rows, strings.Join(cells, "\t"))
	}
	add("NAMESPACE", "NAME", "STATE", "POWER", "VERSION", "SUPPORT", "UPGRADES", "IMAGE AGE", "DRIFT", "BLOCKED BY")
	for _, c := range clusters {
		add(c.Namespace, c.Name, c.State, cmp.Or(c.Power, unknown), cmp.Or(c.Version, unknown), c.supportCell(), c.upgradesCell(), c.imageCell(), c.driftCell(), c.blockerCell())
	}
	return rows
}

func (c Cluster) supportCell() string {
	switch {
	case c.Support == nil:
		return unknown
	case c.Support.EndDate == "":
		return string(c.Support.State)
	}
	return fmt.Sprintf("%s (%s)", c.Support.State, c.Support.EndDate)
}

// upgradesCell names the latest patch of each minor version.
func (c Cluster) upgradesCell() string {
	if c.AvailableUpgrades == nil {
		return unknown
	}
	var latest []string
	for i, version := range *c.AvailableUpgrades {
		if later := (*c.AvailableUpgrades)[i+1:]; len(later) == 0 || support.Minor(later[0]) != support.Minor(version) {
			latest = append(latest, version)
		}
	}
	return cmp.Or(strings.Join(latest, ","), none)
}

// imageCell has the age of the oldest image, and says whether any pool could have a newer one.
func (c Cluster) imageCell() string {
	oldest, cell := -1, unknown
	var note string
	for _, pool := range c.Pools {
		if age := ptr.Deref(pool.NodeImageAgeDays, -1); age > oldest {
			oldest, cell = age, fmt.Sprintf("%dd", age)
		}
		if pool.LatestNodeImageVersion != "" && pool.LatestNodeImageVersion != pool.NodeImageVersion {
			note = " (outdated)"
		}
	}
	return cell + note
}

func (c Cluster) driftCell() string {
	if len(c.Drift) == 0 {
		return none
	}
	return strconv.Itoa(len(c.Drift))
}

func (c Cluster) blockerCell() string {
	if len(c.Blockers) == 0 {
		return ""
	}
	first := c.Blockers[0]
	return fmt.Sprintf("%s %s: %s", first.Kind, first.Name, plan.Shorten(cmp.Or(withoutWrappers(input.OneLine(first.Message)), first.Reason), longestMessage))
}
