package controllers

import (
	"testing"

	"gotest.tools/v3/assert"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func TestATurnIsHandedOnInOrderAndHoldsUpNoOtherCluster(t *testing.T) {
	q := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
	defer q.ShutDown()
	pools := &alarms{}
	assert.NilError(t, pools.Start(t.Context(), q))
	pool := func(name string) contender { return contender{pools, client.ObjectKey{Name: name}} }
	slow, other := client.ObjectKey{Name: "slow"}, client.ObjectKey{Name: "other"}

	var turns turns
	assert.Assert(t, turns.take(slow, pool("a")))
	for _, name := range []string{"b", "c", "b"} {
		assert.Assert(t, !turns.take(slow, pool(name)))
	}
	assert.Assert(t, turns.take(other, pool("x")))
	turns.release(other)
	assert.Equal(t, q.Len(), 0)

	for _, next := range []string{"b", "c"} {
		turns.release(slow)
		assert.Equal(t, q.Len(), 1)
		woken, _ := q.Get()
		assert.Equal(t, woken.Name, next)
		assert.Assert(t, turns.take(slow, pool(next)))
	}
	turns.release(slow)
	assert.Equal(t, q.Len()+len(turns.taken)+len(turns.queued), 0)
}
