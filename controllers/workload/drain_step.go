package workload

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
)

// step is what to do next with the Node that is being emptied.
type step struct {
	// marks are the annotations to set on it.
	marks map[string]any
	evict []*corev1.Pod
	// awaited says what the Node waits for. It is "" once the Node counts as drained.
	awaited string
	// timedOut says what is no longer waited for. Each sentence comes once, with the mark that ends its wait.
	timedOut []string
}

func (p DrainPolicy) waitsForPods(node *Node, pods nodePods, now time.Time) bool {
	return len(pods.awaited) > 0 && !p.pods.excluded && !p.pods.timedOut(node.EvictingSince, now)
}

// looksAtVolumes is false for a Node that is unreachable, as its kubelet unmounts nothing.
func (p DrainPolicy) looksAtVolumes(node *Node, pods nodePods, now time.Time) bool {
	return !p.waitsForPods(node, pods, now) && !p.volumes.excluded && !node.Unreachable
}

// nextStep waits for a Node's Pods, and then for its volumes. Each timeout runs from when that Node's wait began.
func (p DrainPolicy) nextStep(node *Node, pods nodePods, volumes []string, now time.Time) step {
	next := step{marks: map[string]any{}}
	begin := func(annotation string, since time.Time) {
		if since.IsZero() {
			next.marks[annotation] = stamp(now)
		}
	}
	giveUp := func(w wait, left string) {
		next.timedOut = append(next.timedOut, fmt.Sprintf("Node %s no longer waits for %s, as the MachinePool's %s (%s) has passed", node.Name, left, w.field, w.timeout))
	}
	if p.waitsForPods(node, pods, now) {
		begin(evictingAnnotation, node.EvictingSince)
		next.evict, next.awaited = pods.evict, "its Pods to leave"
		if len(pods.completing) > 0 {
			next.awaited = "the completion of " + podNames(pods.completing)
		}
		return next
	}
	if len(pods.awaited) > 0 && !p.pods.excluded && node.DetachingSince.IsZero() {
		giveUp(p.pods, podNames(pods.awaited))
	}
	if len(volumes) > 0 && p.looksAtVolumes(node, pods, now) {
		left := "the detaching of volume " + lifecycle.Some(volumes, ", ")
		if !p.volumes.timedOut(node.DetachingSince, now) {
			begin(detachingAnnotation, node.DetachingSince)
			if next.awaited = left; p.volumes.timeout <= 0 {
				next.awaited += ", without limit unless the MachinePool sets " + p.volumes.field
			}
			return next
		}
		giveUp(p.volumes, left)
	}
	next.marks[drainedAnnotation] = "true"
	return next
}

func podNames(pods []*corev1.Pod) string {
	names := make([]string, len(pods))
	for i, pod := range pods {
		names[i] = pod.Namespace + "/" + pod.Name
	}
	return "Pod " + lifecycle.Some(names, ", ")
}
