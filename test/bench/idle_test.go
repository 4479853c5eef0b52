package main

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// repeated returns a log in which some requests come so many times, at a steady interval.
func repeated(times int, interval time.Duration, requests ...azuresim.Request) []azuresim.Request {
	var log []azuresim.Request
	for i := range times {
		for _, r := range requests {
			r.Time = time.Unix(0, 0).Add(time.Duration(i) * interval)
			log = append(log, r)
		}
	}
	return log
}

func TestIdleLoad(t *testing.T) {
	type logs = [][]azuresim.Request
	type kinds = map[string]float64
	const period = time.Minute
	ids := []string{strings.ToLower(testCluster)}
	resyncs := func(log []azuresim.Request) ([]recurring, error) { return resyncLoad(log, ids, period, 3) }
	polls := func(log []azuresim.Request) ([]recurring, error) { return pollLoad(log, ids, period) }
	cluster, vnet := get(testCluster), get(testVnet)
	for _, test := range []struct {
		name    string
		measure func([]azuresim.Request) ([]recurring, error)
		logs    logs
		// want is nil if the log is too short.
		want kinds
	}{
		{"a silent ASO", resyncs, logs{repeated(9, period, byManager(cluster))}, nil},
		{"one visit of many requests", resyncs, logs{repeated(9, time.Second, cluster)}, nil},
		{"a resource that is a resync behind", resyncs, logs{repeated(3, period, cluster), repeated(2, period, vnet)}, nil},
		{"resources on their own timers", resyncs,
			logs{repeated(3, period*5/4, cluster, post(testCluster+"/listKeys")), repeated(4, period*3/4, vnet)},
			kinds{"ASO GET managedclusters": 1, "ASO POST listkeys": 1, "ASO GET virtualnetworks": 1}},
		{"resyncs that write", resyncs, logs{repeated(3, period, cluster, put(testCluster), get(testPoll), cluster)},
			kinds{"ASO GET managedclusters": 2, "ASO PUT managedclusters": 1, "ASO GET operations": 1}},

		{"a silent manager", polls, logs{repeated(20, period, cluster)}, nil},
		{"too few polls", polls, logs{repeated(11, period, byManager(cluster))}, nil},
		{"a network at the start and at every fifth poll", polls,
			logs{repeated(12, period, byManager(cluster)), repeated(3, 5*period, byManager(vnet))},
			kinds{"manager GET managedclusters": 1, "manager GET virtualnetworks": 0.2}},
		{"a manager that falls behind", polls, logs{repeated(12, 2*period, byManager(cluster))}, kinds{"manager GET managedclusters": 1}},
		{"a manager that reads too often", polls, logs{repeated(22, period/2, byManager(cluster))}, kinds{"manager GET managedclusters": 2}},
	} {
		t.Run(test.name, func(t *testing.T) {
			log := slices.Concat(test.logs...)
			slices.SortStableFunc(log, func(a, b azuresim.Request) int { return a.Time.Compare(b.Time) })
			load, err := test.measure(log)
			got := loadByKind(load)
			if (err != nil) != (test.want == nil) || !maps.EqualFunc(got, test.want, func(a, b float64) bool { return rounded(a) == b }) {
				t.Errorf("got %v and the error %v, want %v", got, err, test.want)
			}
		})
	}
}
