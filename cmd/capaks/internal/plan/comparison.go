package plan

import (
	"context"
	"time"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/live"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// Comparison is the two sides of a plan.
type Comparison struct {
	Before, After *manifest.Set
	// Tracked, if set, returns a cluster's records, which tell how each resource came to be ours.
	Tracked func(ctx context.Context, cluster manifest.Key) ([]*lifecycle.Tracked, error)
	// Other is set with Tracked, and reads an object of another kind that the files have too.
	Other func(key manifest.Key) (manifest.Other, error)
	// Azure, if set, is read too.
	Azure *live.Azure
	// Now is the moment at which schedules and times are judged.
	Now time.Time
	// Problems are those already found.
	Problems input.Problems

	// hiddenRollouts has the namespaces in which the user may not list AzureRollouts.
	hiddenRollouts []string
	// deletions has an error for each object of the files that is being deleted. Unlike one in Problems, it leaves the rest to be planned.
	deletions input.Problems
}

// isLive reports whether the earlier side is a management cluster.
func (c Comparison) isLive() bool {
	return c.Tracked != nil
}
