package controllers

import (
	"slices"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// turns lets one reconcile at a time work on a cluster. AKS refuses a write to a cluster while a pool is changing
// and the other way round, so each must see what the other has started. Nobody waits for a turn, so a slow cluster
// occupies one worker, however many pools it has.
type turns struct {
	mu     sync.Mutex
	taken  map[client.ObjectKey]bool
	queued map[client.ObjectKey][]contender
}

// contender is an object that waits in a line, and the means to wake it.
type contender struct {
	alarms *alarms
	object client.ObjectKey
}

// take returns false if another has the turn. The contender is then woken when those before it have had theirs.
func (t *turns) take(cluster client.ObjectKey, c contender) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.taken == nil {
		t.taken, t.queued = map[client.ObjectKey]bool{}, map[client.ObjectKey][]contender{}
	}
	if t.taken[cluster] {
		if !slices.Contains(t.queued[cluster], c) {
			t.queued[cluster] = append(t.queued[cluster], c)
		}
		return false
	}
	t.taken[cluster] = true
	t.queued[cluster] = slices.DeleteFunc(t.queued[cluster], func(other contender) bool { return other == c })
	return true
}

func (t *turns) release(cluster client.ObjectKey) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.taken, cluster)
	queued := t.queued[cluster]
	if len(queued) > 0 {
		queued[0].alarms.wake(queued[0].object)
		t.queued[cluster] = queued[1:]
	}
	if len(queued) <= 1 {
		delete(t.queued, cluster)
	}
}
