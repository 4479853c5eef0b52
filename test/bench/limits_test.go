package main

import (
	"net/http"
	"testing"
	"time"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

func TestCapacity(t *testing.T) {
	type load = []recurring
	usual := periods{poll: 2 * time.Minute, resync: time.Hour}
	poll := recurring{byManager(get(testCluster)), 1}
	resync := load{{get(testCluster), 1}, {get(testPool), 2}, {post(testCluster + "/listClusterAdminCredential"), 1}}
	for _, test := range []struct {
		name     string
		load     load
		every    periods
		clusters float64
		binding  limit
	}{
		{"a cluster read at each poll", load{poll}, usual, 3000, armReads},
		{"a longer poll interval", load{poll}, periods{poll: 4 * time.Minute}, 6000, armReads},
		{"a network read at every fifth poll", load{poll, {byManager(get(testVnet)), 0.2}}, usual, 2500, armReads},
		{"both programs on one limit", load{poll, {get(testCluster), 30}}, usual, 1500, armReads},
		{"pool reads and credentials", append(load{poll}, resync...), usual, 1200, aksOther},
		{"a longer resync", resync, periods{resync: 10 * time.Hour}, 12000, aksOther},
		{"no resync", append(load{poll}, resync...), periods{poll: usual.poll, resync: never}, 3000, armReads},
		{"a pool read at each poll", load{{byManager(get(testPool)), 1}}, usual, 120, aksOther},
		{"a list of pools", load{{get(testCluster + "/agentPools"), 1}}, usual, 3600, aksOther},
		{"a list of clusters", load{{get(azuresim.GroupID("group") + "/providers/Microsoft.ContainerService/managedClusters"), 1}}, usual, 3600, aksLists},
		{"PUTs of clusters and pools", load{{put(testCluster), 1}, {put(testPool), 2}}, usual, 12000, armWrites},
		{"polls of operations", load{{get(testPoll), 3}}, usual, 2400, aksPolls},
		{"network writes", load{{put(testVnet), 2}}, usual, 6000, networkWrites},
		{"a role on a network", load{{put(testRole), 1}}, usual, 36000, armWrites},
		{"deletions", load{{azuresim.Request{Method: http.MethodDelete, Path: testRole}, 1}}, usual, 36000, armDeletes},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := capacityOf(test.load, test.every); got.clusters != test.clusters || got.binding != test.binding.name {
				t.Errorf("got %+v, want %v by %s", got, test.clusters, test.binding.name)
			}
		})
	}
}

func TestConfigHasTheReleasedPeriods(t *testing.T) {
	timings, err := releasedTimings()
	if err == nil {
		_, err = periodsOf(timings)
	}
	if err != nil {
		t.Error(err)
	}
}
