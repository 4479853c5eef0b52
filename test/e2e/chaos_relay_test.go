package e2e

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox/relay"
)

// managerFaults are those in force between a manager and Kubernetes.
type managerFaults struct {
	trap *trap
	lose func(relay.Write) bool
	lag  func(resource string) time.Duration
}

// trap waits for one write.
type trap struct {
	awaits func(relay.Write) bool
	spring func() (deliver bool)
	caught atomic.Pointer[relay.Write]
}

// Caught returns the write that the trap was set for, or nil if that has not come.
func (t *trap) Caught() *relay.Write { return t.caught.Load() }

// KillAfter kills the manager once its nth write from now has been applied, before it has the reply.
func (m *ownManager) KillAfter(n int) *trap {
	return m.After(n, m.crash)
}

// KillAt is KillAfter for one particular write.
func (m *ownManager) KillAt(awaited relay.Write) *trap {
	return m.set(&trap{awaits: func(write relay.Write) bool { return write == awaited }, spring: m.crash})
}

func (m *ownManager) crash() (deliver bool) {
	m.Kill()
	return false
}

// After calls spring, on another goroutine, while the manager waits for the reply to its nth write from now.
func (m *ownManager) After(n int, spring func() (deliver bool)) *trap {
	return m.set(&trap{awaits: func(relay.Write) bool { n--; return n == 0 }, spring: spring})
}

// set replaces any earlier trap.
func (m *ownManager) set(t *trap) *trap {
	m.changeFaults(func(f *managerFaults) { f.trap = t })
	return t
}

// LoseReplies breaks the connection after a share of the manager's writes, each of which has been applied.
func (m *ownManager) LoseReplies(random *rand.Rand, share float64) (lost *atomic.Int64) {
	lost = new(atomic.Int64)
	m.changeFaults(func(f *managerFaults) {
		f.lose = func(relay.Write) bool { return random.Float64() < share && lost.Add(1) > 0 }
	})
	return lost
}

// LagWatches delays each resource's watch by an amount of its own, up to longest.
func (m *ownManager) LagWatches(random *rand.Rand, longest time.Duration) {
	salt := random.Uint64()
	m.LagWatchesBy(func(resource string) time.Duration {
		return time.Duration(rand.New(rand.NewPCG(salt, hashOf(resource))).Int64N(int64(longest)))
	})
}

// LagWatchesOn delays only the watches of some resources.
func (m *ownManager) LagWatchesOn(lag time.Duration, resources ...string) {
	m.LagWatchesBy(func(resource string) time.Duration {
		if slices.Contains(resources, resource) {
			return lag
		}
		return 0
	})
}

// LagWatchesBy delays the watch of each resource, named by its plural, by what lag returns.
func (m *ownManager) LagWatchesBy(lag func(resource string) time.Duration) {
	m.changeFaults(func(f *managerFaults) { f.lag = lag })
}

// Calm ends the trap, the losses and the lag. A trap that is springing does so first.
func (m *ownManager) Calm() {
	m.writing.Lock()
	defer m.writing.Unlock()
	m.changeFaults(func(f *managerFaults) { *f = managerFaults{} })
}

func (m *ownManager) changeFaults(change func(*managerFaults)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.faults)
}

func (m *ownManager) applied(write relay.Write) (deliver bool) {
	defer GinkgoRecover()
	m.writing.Lock()
	defer m.writing.Unlock()
	m.mu.Lock()
	m.writes = append(m.writes, write)
	faults := m.faults
	m.mu.Unlock()
	if t := faults.trap; t != nil && t.Caught() == nil && t.awaits(write) {
		defer t.caught.Store(&write)
		return t.spring()
	}
	return faults.lose == nil || !faults.lose(write)
}

func (m *ownManager) lag(resource string) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.faults.lag == nil {
		return 0
	}
	return m.faults.lag(resource)
}
