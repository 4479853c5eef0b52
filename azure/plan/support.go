package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

// judgedAt is the moment by which the ends of support and of a forced upgrade are judged.
func (s *Snapshot) judgedAt() time.Time {
	return s.FixedDay.StartOr(s.Now)
}

func (s *Snapshot) today() support.Day {
	return support.DayOf(s.judgedAt())
}

// supportOf goes by Azure and not by the manifests, so it covers what no manifest declares.
func supportOf(cluster *kinds.Live, today support.Day) *infrav1.Support {
	running, longTerm := cluster.Text("currentKubernetesVersion"), hasLongTermSupport(cluster)
	version := today.Version(running, longTerm)
	notes := slices.DeleteFunc([]string{version.Notice(), today.Caveat()}, func(note string) bool { return note == "" })
	status := &infrav1.Support{State: stateOf(version), EndDate: string(version.End()), Message: strings.Join(notes, "; "), AsOf: string(support.Published)}
	add := func(r support.Retirement, pools ...string) {
		if i := slices.IndexFunc(status.Retirements, func(listed infrav1.Retirement) bool { return listed.Feature == r.Feature }); i >= 0 {
			status.Retirements[i].AgentPools = append(status.Retirements[i].AgentPools, pools...)
			return
		}
		status.Retirements = append(status.Retirements, infrav1.Retirement{Feature: r.Feature, EndDate: string(r.Date), AgentPools: pools, Remedy: r.Remedy})
	}
	for _, r := range support.OfCluster(cluster.Settings) {
		add(r)
	}
	for _, pool := range poolsOf(cluster) {
		own := pool.Text("currentOrchestratorVersion")
		for _, r := range support.OfPool(cluster.Settings, pool.Settings.With(resource.Settings{"/orchestratorVersion": own})) {
			add(r, pool.Name())
		}
		if minor, lagging := support.Minor(own), today.Version(own, longTerm); minor < support.Minor(running) && lagging.Notice() != "" {
			add(support.Retirement{Feature: fmt.Sprintf("Kubernetes 1.%d", minor), Date: lagging.End(), Remedy: "upgrade the pool"}, pool.Name())
		}
	}
	slices.SortStableFunc(status.Retirements, func(a, b infrav1.Retirement) int { return cmp.Compare(a.EndDate, b.EndDate) })
	return status
}

func stateOf(version support.Version) infrav1.SupportState {
	switch {
	case version.Unknown():
		return infrav1.SupportStateUnknown
	case version.Ended():
		return infrav1.SupportStateUnsupported
	case version.OnlyLongTerm():
		return infrav1.SupportStateLongTerm
	}
	return infrav1.SupportStateSupported
}

func hasLongTermSupport(cluster *kinds.Live) bool {
	return cluster.Text("supportPlan") == infrav1.LongTermSupport
}

// poolsOf returns a cluster's agent pools, by name.
func poolsOf(cluster *kinds.Live) []*kinds.Live {
	return slices.SortedFunc(maps.Values(cluster.Children), func(a, b *kinds.Live) int { return cmp.Compare(a.ID, b.ID) })
}
