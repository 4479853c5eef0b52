package main

import (
	"context"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// managerAgent is in the user agent of the manager's requests to Azure.
const managerAgent = "capaks"

func (b *bench) azureSince(ctx context.Context, start time.Time) ([]azuresim.Request, error) {
	all, err := b.azure.Requests(ctx, "")
	return slices.DeleteFunc(all, func(r azuresim.Request) bool { return r.Time.Before(start) }), err
}

func isManagers(r azuresim.Request) bool { return strings.Contains(r.UserAgent, managerAgent) }

func isManagersRead(r azuresim.Request) bool { return isManagers(r) && !r.IsWrite() }

// isResourcePut is true of every PUT but a role assignment's.
func isResourcePut(r azuresim.Request) bool {
	return r.Method == http.MethodPut && !strings.Contains(strings.ToLower(r.Path), "/roleassignments/")
}

// subjectOf returns, in lower case, the ID that a request is about. A POST's path ends in an action, which is left out.
func subjectOf(r azuresim.Request) string {
	if r.Method == http.MethodPost {
		return path.Dir(strings.ToLower(r.Path))
	}
	return strings.ToLower(r.Path)
}

// kindOf names a request's sender, method, and type of resource or action.
func kindOf(r azuresim.Request) string {
	sender, kind := "ASO", path.Base(path.Dir(r.Path))
	if isManagers(r) {
		sender = "manager"
	}
	if r.Method == http.MethodPost {
		kind = path.Base(r.Path)
	}
	return strings.Join([]string{sender, r.Method, strings.ToLower(kind)}, " ")
}

// azureByKind returns how many requests of each kind there are for each of so many clusters.
func azureByKind(requests []azuresim.Request, clusters int) map[string]float64 {
	counts := map[string]float64{}
	for _, r := range requests {
		counts[kindOf(r)] += 1 / float64(clusters)
	}
	return counts
}

// aksWritesInSeries returns how many operations on a cluster and its pools AKS would have to run one after the other.
// An operation on the cluster runs alone. Between two of those, each pool runs its own in turn, beside the other pools.
func aksWritesInSeries(requests []azuresim.Request, clusterID string) int {
	clusterID = strings.ToLower(clusterID)
	longest, afterCluster, poolWrites := 0, 0, map[string]int{}
	for _, r := range requests {
		if !r.IsWrite() || r.Status >= http.StatusBadRequest { // A refusal starts no operation.
			continue
		}
		switch subject := subjectOf(r); {
		case subject == clusterID:
			longest++
			afterCluster = longest
			clear(poolWrites)
		case path.Dir(subject) == clusterID+"/agentpools":
			poolWrites[subject]++
			longest = max(longest, afterCluster+poolWrites[subject])
		}
	}
	return longest
}
