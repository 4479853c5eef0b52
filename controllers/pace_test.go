package controllers

import (
	"fmt"
	"testing"

	"gotest.tools/v3/assert"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func TestProgressWaitsInLineOnceTheBurstIsSpent(t *testing.T) {
	q := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
	defer q.ShutDown()
	pools := &alarms{}
	assert.NilError(t, pools.Start(t.Context(), q))
	pool := func(name string) contender { return contender{pools, client.ObjectKey{Name: name}} }

	p := newPace(t.Context(), 1e-6) // The test calls the line itself.
	for i := range progressBurst {
		assert.Assert(t, p.allows(pool(fmt.Sprint(i))))
	}
	for _, name := range []string{"ready-meanwhile", "first", "second", "first"} {
		assert.Assert(t, !p.allows(pool(name)))
	}
	p.forget(pool("ready-meanwhile"))
	assert.Assert(t, p.callNext())
	woken, _ := q.Get()
	assert.Equal(t, woken.Name, "first")
	assert.Assert(t, p.allows(pool("first")) && !p.allows(pool("second")))
	assert.Assert(t, !p.callNext())
}

func TestOnlyMereProgressIsPaced(t *testing.T) {
	type pool = infrav1.AzureManagedMachinePool
	creating, nothing := waiting(infrav1.CreatingReason, "one"), func(*pool) {}
	for name, c := range map[string]struct {
		was, is outcome
		change  func(*pool)
		paced   bool
	}{
		"the first word":    {outcome{}, creating, nothing, true},
		"the next step":     {creating, waiting(infrav1.WaitingForNodesReason, "two"), nothing, true},
		"the first write":   {waiting(infrav1.WaitingReason, "one"), creating, nothing, false},
		"readiness":         {creating, ready, nothing, false},
		"its loss":          {ready, creating, nothing, false},
		"an error":          {creating, waiting(infrav1.AzureErrorReason, "no"), nothing, false},
		"an error's end":    {waiting(infrav1.AzureErrorReason, "no"), creating, nothing, false},
		"a pause":           {creating, paused, nothing, false},
		"a pause's end":     {paused, creating, nothing, false},
		"an edit's answer":  {creating, creating, func(p *pool) { p.Generation++ }, false},
		"what others go by": {creating, creating, func(p *pool) { p.Status.Initialization.Provisioned = true }, false},
	} {
		t.Run(name, func(t *testing.T) {
			before := &pool{}
			if c.was.reason != "" || c.was.paused {
				setConditions(before, c.was)
			}
			after := before.DeepCopy()
			c.change(after)
			setConditions(after, c.is)
			assert.Equal(t, isMereProgress(before, after), c.paced)
		})
	}
}
