package plan

import (
	"fmt"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// otherKinds accounts for the objects of other kinds that change or, against a management cluster, may. Those that may
// change something in Azure are errors. Of the rest it returns an assumption, or "".
func (c Comparison) otherKinds(secrets *secretComparison) (problems input.Problems, assumption string) {
	const mostNamed = 5
	var names []string
	for _, key := range differingOthers(c.Before, c.After) {
		other, stays := c.After.Others[key]
		if !stays {
			other = c.Before.Others[key]
			other.Place.Earlier = true
		}
		if other.Unplanned == "" && !other.Harmless {
			other.Unplanned = c.Before.Others[key].Unplanned
		}
		switch _, compared := secrets.answers[key]; {
		case other.Unplanned != "" && c.isLive() && c.hasLive(key):
		case other.Unplanned != "":
			other.Place.Message = "cannot be planned, as " + other.Unplanned
			problems = append(problems, other.Place)
		case !compared:
			names = append(names, other.Place.Object)
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("and %d more", len(names)-mostNamed))
	}
	if len(names) > 0 {
		assumption = "these objects of other kinds, which are not planned, change nothing in Azure: " + strings.Join(names, ", ")
	}
	return append(problems, secrets.problems...), assumption
}

// hasLive reports whether the management cluster is known to have an object of another kind as the files do.
func (c Comparison) hasLive(key manifest.Key) bool {
	if c.After.Others[key].Type.Empty() {
		return false
	}
	live, err := c.Other(key)
	return err == nil && live.Digest == c.After.Others[key].Digest
}
