package cluster

import (
	"slices"
	"testing"

	"gotest.tools/v3/assert"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func TestARolloutQueuesOnlyTheClustersForWhichItHasNews(t *testing.T) {
	before, after := &infrav1.AzureRollout{}, &infrav1.AzureRollout{}
	before.Status.Stages = []infrav1.RolloutStageStatus{
		{Clusters: []infrav1.RolloutCluster{{Name: "allowed"}, {Name: "left"}, {Name: "moved", WaitingFor: "approval"}}},
		{Clusters: []infrav1.RolloutCluster{{Name: "same", Allowed: []string{"a"}}, {Name: "waiting"}}},
	}
	after.Status.Stages = []infrav1.RolloutStageStatus{
		{Clusters: []infrav1.RolloutCluster{{Name: "allowed", Allowed: []string{"a"}}}},
		{Clusters: []infrav1.RolloutCluster{{Name: "moved", WaitingFor: "approval"}, {Name: "same", Allowed: []string{"a"}}, {Name: "waiting", WaitingFor: "approval"}}},
	}
	q := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
	defer q.ShutDown()
	rolloutHandler(nil).Update(t.Context(), event.UpdateEvent{ObjectOld: before, ObjectNew: after}, q)

	var queued []string
	for q.Len() > 0 {
		request, _ := q.Get()
		queued = append(queued, request.Name)
	}
	slices.Sort(queued)
	assert.DeepEqual(t, queued, []string{"allowed", "left", "waiting"})
}
