package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/Azure/azure-service-operator/v2/pkg/common/config"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

const (
	// idleResyncs is how many of ASO's resyncs idling lasts through, after the one at its start.
	idleResyncs = 2
	// idlePolls is the fewest poll intervals that the manager's requests are counted over. It reads some resources
	// only at every fifth.
	idlePolls = 10
)

// idleness is what a restarted manager and ASO did with clusters that needed nothing.
type idleness struct {
	kubeWrites  requests
	azureWrites []azuresim.Request
	load        []recurring
}

// shortPeriods are as short as two cores can keep up with.
func shortPeriods(clusters []cluster) periods {
	const otherResources, forEachResource = 4, 80 * time.Millisecond
	resources := len(clusters) * (otherResources + len(clusters[0].Pools))
	resync := max(10*time.Second, time.Duration(resources)*forEachResource)
	return periods{resync: resync, poll: resync * idleResyncs / idlePolls}
}

// measureIdleness restarts both programs with short periods, and leaves them running so. It ends when Azure has seen
// enough of ASO's resyncs and of the manager's polls.
func (b *bench) measureIdleness(ctx context.Context, clusters []cluster) (idleness, error) {
	short := shortPeriods(clusters)
	say("Idling through a restart, %d resyncs of %v and %d polls of %v", idleResyncs, short.resync, idlePolls, short.poll)
	var idle idleness
	if _, err := b.audit.untilQuiet(ctx); err != nil {
		return idle, err
	}
	start, err := b.restartBoth(ctx, []string{fmt.Sprint(config.SyncPeriod, "=", short.resync)},
		fmt.Sprint("--sync-period=", short.resync), fmt.Sprint("--azure-poll-interval=", short.poll))
	if err != nil {
		return idle, err
	}
	ids := clusterIDs(clusters)
	azure, err := b.awaitAzure(ctx, start, short, func(log []azuresim.Request) error {
		resyncs, err := resyncLoad(log, ids, short.resync, 1+idleResyncs)
		if err != nil {
			return err
		}
		polls, err := pollLoad(log, ids, short.poll)
		idle.load = slices.Concat(resyncs, polls)
		return err
	})
	if err != nil {
		return idle, err
	}
	idle.azureWrites = slices.DeleteFunc(azure, func(r azuresim.Request) bool { return !r.IsWrite() })
	// There is no wait for silence, which a manager that writes at every poll would never keep.
	kube, err := b.audit.next()
	idle.kubeWrites = kube.writes()
	return idle, err
}

// restoreReleasedPeriods restarts both programs as released, and waits for the work that a start brings.
func (b *bench) restoreReleasedPeriods(ctx context.Context, clusters []cluster) error {
	start, err := b.restartBoth(ctx, nil)
	if err != nil {
		return err
	}
	_, err = b.awaitAzure(ctx, start, shortPeriods(clusters), func(log []azuresim.Request) error {
		_, err := resyncLoad(log, clusterIDs(clusters), b.released.resync, 1)
		return err
	})
	if err != nil {
		return err
	}
	_, err = b.audit.untilQuiet(ctx)
	return err
}

// restartBoth returns a time before either program's new run. The manager is down whenever ASO's webhooks are.
func (b *bench) restartBoth(ctx context.Context, asoEnv []string, managerArgs ...string) (time.Time, error) {
	b.box.StopProgram(sandbox.Manager)
	b.box.StopProgram(sandbox.ASO)
	start := time.Now()
	if err := b.box.RestartProgramWithEnv(ctx, sandbox.ASO, asoEnv...); err != nil {
		return start, err
	}
	return start, b.box.StartProgram(ctx, sandbox.Manager, managerArgs...)
}

// awaitAzure returns Azure's requests since start, once they pass a check. It looks seldom, as the log is large.
func (b *bench) awaitAzure(ctx context.Context, start time.Time, short periods, check func([]azuresim.Request) error) ([]azuresim.Request, error) {
	const mostResyncs = 20
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(short.poll / 2):
		}
		log, err := b.azureSince(ctx, start)
		if err != nil {
			return nil, err
		}
		if err = check(log); err == nil {
			return log, nil
		}
		if time.Since(start) > mostResyncs*short.resync {
			return nil, fmt.Errorf("gave up waiting: %w", err)
		}
	}
}

// clusterIDs are in lower case, as subjectOf gives them.
func clusterIDs(clusters []cluster) []string {
	ids := make([]string, len(clusters))
	for i, c := range clusters {
		ids[i] = strings.ToLower(c.ClusterID())
	}
	return ids
}

// resyncLoad returns what ASO sends in one resync, from a log that begins at its start. It fails unless ASO has come
// at least so many times to each cluster, and to each other resource that it has asked about.
func resyncLoad(log []azuresim.Request, clusterIDs []string, period time.Duration, least int) ([]recurring, error) {
	// Each object has its own timer, which ASO varies by a quarter. What comes sooner is part of the same visit.
	shortest := period / 4 * 3
	log = slices.DeleteFunc(slices.Clone(log), isManagers)
	visits, latest := map[string]int{}, map[string]time.Time{}
	for _, id := range clusterIDs {
		visits[id] = 0
	}
	for _, r := range log {
		id := subjectOf(r)
		if strings.Contains(id, "/resourcegroups/") && (visits[id] == 0 || r.Time.Sub(latest[id]) >= shortest) {
			visits[id]++
			latest[id] = r.Time
		}
	}
	var mean float64
	for id, n := range visits {
		if n < least {
			return nil, fmt.Errorf("ASO has come to %s %d times of %d", id, n, least)
		}
		mean += float64(n) / float64(len(visits))
	}
	var load []recurring
	for _, r := range log {
		resyncs := mean // The poll of an operation names no resource.
		if n, ok := visits[subjectOf(r)]; ok {
			resyncs = float64(n)
		}
		load = append(load, recurring{r, 1 / resyncs / float64(len(clusterIDs))})
	}
	return load, nil
}

// pollLoad returns what the manager sends in one poll interval, from a log that begins at its start. It counts from
// when each cluster has been read twice, which leaves out the work of starting, and fails if too little follows that.
func pollLoad(log []azuresim.Request, clusterIDs []string, interval time.Duration) ([]recurring, error) {
	const readsToSettle = 2
	log = slices.DeleteFunc(slices.Clone(log), func(r azuresim.Request) bool { return !isManagers(r) })
	reads := map[string][]int{} // Positions in the log.
	for i, r := range log {
		if r.Method == http.MethodGet {
			reads[subjectOf(r)] = append(reads[subjectOf(r)], i)
		}
	}
	var settled int
	for _, id := range clusterIDs {
		if len(reads[id]) < readsToSettle {
			return nil, fmt.Errorf("the manager has read %s %d times of %d", id, len(reads[id]), readsToSettle)
		}
		settled = max(settled, reads[id][readsToSettle-1])
	}
	clusters := float64(len(clusterIDs))
	var meanReads float64
	for _, id := range clusterIDs {
		meanReads += count(reads[id], func(i int) bool { return i > settled })
	}
	meanReads /= clusters
	// A manager that falls behind sends less in the time, and must not look thriftier for it.
	polls := min(meanReads, float64(log[len(log)-1].Time.Sub(log[settled].Time))/float64(interval))
	if polls < idlePolls {
		return nil, fmt.Errorf("the manager has polled %.1f times of %d", polls, idlePolls)
	}
	var load []recurring
	for _, r := range log[settled+1:] {
		load = append(load, recurring{r, 1 / polls / clusters})
	}
	return load, nil
}

// loadByKind returns how many requests of each kind a cluster costs in one period of their sender.
func loadByKind(load []recurring) map[string]float64 {
	counts := map[string]float64{}
	for _, r := range load {
		counts[kindOf(r.Request)] += r.share
	}
	return counts
}
