package controllers

import (
	"fmt"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"k8s.io/apimachinery/pkg/types"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func TestProgressWaitsOnlyOnceTheBurstIsSpent(t *testing.T) {
	p, now := newPace(2), time.Now()
	for i := range progressBurst {
		assert.Equal(t, p.wait(types.UID(fmt.Sprint(i)), now), time.Duration(0))
	}
	assert.Equal(t, p.wait("first", now), time.Second/2)
	assert.Equal(t, p.wait("second", now), time.Second)
	assert.Equal(t, p.wait("first", now), time.Second/2, "asking again must not cost its place")
	assert.Equal(t, p.wait("first", now.Add(time.Second)), time.Duration(0))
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
