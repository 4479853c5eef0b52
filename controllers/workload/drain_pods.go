package workload

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// nodePods is a Node's Pods, by what a drain does with them.
type nodePods struct {
	// awaited must all go or complete. Those with the lowest order are either evicted now, or completing by themselves,
	// or already terminating.
	awaited, evict, completing []*corev1.Pod
	// skipped stay for as long as their Node, and so do their volumes.
	skipped []*corev1.Pod
}

// sortPods takes the labels of the namespaces by name.
func (p DrainPolicy) sortPods(node *Node, pods []corev1.Pod, namespaces map[string]labels.Set, now time.Time) nodePods {
	var sorted nodePods
	var lowest int32
	for i := range pods {
		pod := &pods[i]
		drain := p.declaredFor(pod.Labels, namespaces[pod.Namespace])
		waited := drain.Behavior == clusterv1.MachineDrainRuleDrainBehaviorWaitCompleted
		if pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
			continue
		}
		if drain.Behavior == clusterv1.MachineDrainRuleDrainBehaviorSkip || cannotLeave(pod, node, now) || !waited && comesBack(pod, node) {
			sorted.skipped = append(sorted.skipped, pod)
			continue
		}
		order := ptr.Deref(drain.Order, 0)
		if len(sorted.awaited) == 0 || order < lowest {
			lowest, sorted.evict, sorted.completing = order, nil, nil
		}
		sorted.awaited = append(sorted.awaited, pod)
		switch {
		case order > lowest, pod.DeletionTimestamp != nil:
		case waited:
			sorted.completing = append(sorted.completing, pod)
		default:
			sorted.evict = append(sorted.evict, pod)
		}
	}
	return sorted
}

// cannotLeave is true of a Pod that belongs to its Node, or waits for a kubelet that has gone.
func cannotLeave(pod *corev1.Pod, node *Node, now time.Time) bool {
	owner := metav1.GetControllerOf(pod)
	_, static := pod.Annotations[corev1.MirrorPodAnnotationKey]
	return static || owner != nil && owner.Kind == "DaemonSet" || !node.Ready && pod.DeletionTimestamp != nil && !pod.DeletionTimestamp.After(now)
}

// comesBack is true of a Pod that has arrived in spite of the cordon, as it would after each eviction.
func comesBack(pod *corev1.Pod, node *Node) bool {
	return pod.CreationTimestamp.After(node.DrainingSince) && slices.ContainsFunc(pod.Spec.Tolerations, func(toleration corev1.Toleration) bool {
		return toleration.ToleratesTaint(klog.Background(), &corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}, false)
	})
}
