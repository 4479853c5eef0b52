package controllers

import (
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// turns lets one reconcile at a time work on a cluster. AKS refuses a write to a cluster while a pool is changing
// and the other way round, so each must see what the other has started.
type turns struct {
	mu    sync.Mutex
	taken map[client.ObjectKey]chan struct{}
}

// take gives up after a short wait, so that one slow cluster cannot occupy every worker.
func (t *turns) take(cluster client.ObjectKey) (done func(), ok bool) {
	deadline := time.After(soon)
	for {
		t.mu.Lock()
		released, busy := t.taken[cluster]
		if !busy {
			if t.taken == nil {
				t.taken = map[client.ObjectKey]chan struct{}{}
			}
			released = make(chan struct{})
			t.taken[cluster] = released
		}
		t.mu.Unlock()
		if !busy {
			return func() {
				t.mu.Lock()
				defer t.mu.Unlock()
				delete(t.taken, cluster)
				close(released)
			}, true
		}
		select {
		case <-released:
		case <-deadline:
			return nil, false
		}
	}
}
