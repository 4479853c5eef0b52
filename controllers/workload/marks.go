package workload

import "time"

// A drain keeps its progress on the Nodes, so that it and its timeouts outlast the manager.
const (
	// cordonedAnnotation tells our cordons from those that a rollback must leave in place.
	cordonedAnnotation = "aks.infrastructure.cluster.x-k8s.io/cordoned"
	// drainingAnnotation holds the time at which the pool's drain began.
	drainingAnnotation = "aks.infrastructure.cluster.x-k8s.io/draining-since"
	// evictingAnnotation and detachingAnnotation hold the times at which the Node began to wait for its Pods and its volumes.
	evictingAnnotation  = "aks.infrastructure.cluster.x-k8s.io/evicting-since"
	detachingAnnotation = "aks.infrastructure.cluster.x-k8s.io/detaching-since"
	drainedAnnotation   = "aks.infrastructure.cluster.x-k8s.io/drained"
)

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// timeIn returns the zero time for a mark that is missing.
func timeIn(mark string) time.Time {
	t, _ := time.Parse(time.RFC3339, mark)
	return t
}
