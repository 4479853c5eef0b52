package nodes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

const (
	// shutdownTaint is how the cloud controller marks a Node whose VM is stopped.
	shutdownTaint = "node.cloudprovider.kubernetes.io/shutdown"
	// batchWindow gathers the changes of a pool whose Nodes come or go together into one report.
	batchWindow = 100 * time.Millisecond
)

// ErrConnecting means that a new connection has neither listed the Nodes nor failed.
var ErrConnecting = errors.New("connecting to the cluster's API server")

// Node is what we keep of a Node.
type Node struct {
	metav1.ObjectMeta
	Pool       string
	ProviderID string
	Ready      bool
	// ShutDown is set on what a deallocated VM leaves behind.
	ShutDown      bool
	Unschedulable bool
	// DrainingSince, Cordoned and Drained are what Drain has done to it.
	DrainingSince     time.Time
	Cordoned, Drained bool
}

func reduce(object any) *Node {
	node, whole := object.(*corev1.Node)
	if !whole {
		return object.(*Node)
	}
	ready := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
	since, _ := time.Parse(time.RFC3339, node.Annotations[drainingAnnotation]) // It stays zero without a drain.
	return &Node{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name},
		Pool:       node.Labels[PoolLabel],
		ProviderID: node.Spec.ProviderID,
		Ready:      ready,
		ShutDown:   !ready && slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == shutdownTaint }),

		Unschedulable: node.Spec.Unschedulable,
		DrainingSince: since,
		Cordoned:      metav1.HasAnnotation(node.ObjectMeta, cordonedAnnotation),
		Drained:       metav1.HasAnnotation(node.ObjectMeta, drainedAnnotation),
	}
}

// store holds a cluster's Nodes for a reflector, and reports the changes that matter.
type store struct {
	changed func(pool string)

	mu sync.Mutex
	// byName is nil until the first list.
	byName     map[string]*Node
	failure    error
	overdue    bool
	unreported map[string]bool
}

var _ cache.TransformingStore = (*store)(nil)

// Transformer lets the reflector drop each Node's bulk while it still streams the first list.
func (s *store) Transformer() cache.TransformFunc {
	return func(object any) (any, error) { return reduce(object), nil }
}

func (s *store) Add(object any) error { return s.Update(object) }

func (s *store) Update(object any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	node := reduce(object)
	old := s.byName[node.Name]
	if reflect.DeepEqual(old, node) {
		return nil // Most updates are heartbeats.
	}
	if old != nil {
		s.report(old.Pool)
	}
	s.byName[node.Name] = node
	s.report(node.Pool)
	return nil
}

func (s *store) Delete(object any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.byName[reduce(object).Name]; old != nil {
		delete(s.byName, old.Name)
		s.report(old.Pool)
	}
	return nil
}

func (s *store) Replace(objects []any, _ string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byName = make(map[string]*Node, len(objects))
	for _, object := range objects {
		node := reduce(object)
		s.byName[node.Name] = node
	}
	s.report("")
	return nil
}

func (s *store) Resync() error { return nil }

// setFailure keeps the first error of an outage, so that the message about it stays the same.
func (s *store) setFailure(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if (s.failure == nil) != (err == nil) {
		s.failure = err
		s.report("")
	}
}

func (s *store) setOverdue() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.overdue = true; s.byName == nil {
		s.report("")
	}
}

// report needs the lock held.
func (s *store) report(pool string) {
	if s.unreported == nil {
		s.unreported = map[string]bool{}
		time.AfterFunc(batchWindow, s.flush)
	}
	s.unreported[pool] = true
}

func (s *store) flush() {
	s.mu.Lock()
	pools := s.unreported
	s.unreported = nil
	s.mu.Unlock()
	if pools[""] {
		s.changed("")
		return
	}
	for pool := range pools {
		s.changed(pool)
	}
}

func (s *store) of(pool string) ([]*Node, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.failure != nil:
		return nil, fmt.Errorf("the cluster's API server does not answer: %w", s.failure)
	case s.byName == nil && s.overdue:
		return nil, fmt.Errorf("the cluster's API server has not listed its Nodes within %s", connectTimeout)
	case s.byName == nil:
		return nil, ErrConnecting
	}
	var nodes []*Node
	for _, node := range s.byName {
		if node.Pool == pool {
			nodes = append(nodes, node)
		}
	}
	slices.SortFunc(nodes, func(a, b *Node) int {
		return cmp.Or(cmp.Compare(a.ProviderID, b.ProviderID), cmp.Compare(a.Name, b.Name))
	})
	return nodes, nil
}
