package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

var (
	testCluster = azuresim.ClusterID("group", "one")
	testPool    = azuresim.PoolID("group", "one", "a")
	testVnet    = azuresim.VnetID("group", "net")
	testRole    = testVnet + "/providers/Microsoft.Authorization/roleAssignments/guid"
	testPoll    = azuresim.SubscriptionScope + "/providers/Microsoft.ContainerService/locations/here/operations/guid"
)

func get(path string) azuresim.Request { return azuresim.Request{Method: http.MethodGet, Path: path} }

func put(path string) azuresim.Request { return azuresim.Request{Method: http.MethodPut, Path: path} }

func post(path string) azuresim.Request { return azuresim.Request{Method: http.MethodPost, Path: path} }

func byManager(r azuresim.Request) azuresim.Request {
	r.UserAgent = managerAgent
	return r
}

func TestAKSWritesInSeries(t *testing.T) {
	type log = []azuresim.Request
	cluster, a, b := put(testCluster), put(testPool), put(azuresim.PoolID("group", "one", "b"))
	refused := cluster
	refused.Status = http.StatusConflict
	for _, test := range []struct {
		name string
		log  log
		want int
	}{
		{"nothing", nil, 0},
		{"the cluster alone", log{cluster}, 1},
		{"pools side by side", log{cluster, a, b}, 2},
		{"one pool twice", log{cluster, a, b, a}, 3},
		{"both pools twice", log{cluster, a, a, b, b}, 3},
		{"the cluster again, after its pools", log{cluster, a, b, cluster}, 3},
		{"the cluster again, between its pools", log{cluster, a, cluster, b}, 4},
		{"a pool on both sides of the cluster", log{a, cluster, a}, 3},
		{"actions", log{post(testCluster + "/stop"), post(testPool + "/upgradeNodeImageVersion")}, 2},
		{"IDs in another case", log{put(strings.ToUpper(testCluster)), a, put(strings.ToUpper(testPool))}, 3},
		{"a refusal", log{cluster, a, refused, b}, 2},
		{"reads", log{cluster, get(testCluster), post(testCluster + "/listClusterAdminCredential")}, 1},
		{"other resources", log{put(testVnet), cluster, put(testCluster + "/providers/Microsoft.Authorization/roleAssignments/guid")}, 1},
		{"another cluster", log{cluster, put(testCluster + "2"), put(azuresim.PoolID("group", "one2", "a"))}, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := aksWritesInSeries(test.log, testCluster); got != test.want {
				t.Errorf("got %d, want %d", got, test.want)
			}
		})
	}
}

func TestOnlyRoleAssignmentsAreLeftOutOfPuts(t *testing.T) {
	log := []azuresim.Request{put(testCluster), put(testVnet), put(testRole), get(testCluster)}
	if got := count(log, isResourcePut); got != 2 {
		t.Errorf("got %v, want 2", got)
	}
}
