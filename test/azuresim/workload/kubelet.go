package workload

import (
	"context"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const podsByNode = "node"

// kubelet stands in for the kubelets of all Nodes, and for the collector of orphaned Pods.
type kubelet struct {
	core        corev1client.CoreV1Interface
	pods, nodes cache.SharedIndexInformer
	queue       workqueue.TypedRateLimitingInterface[string]
}

func newKubelet(core corev1client.CoreV1Interface) (*kubelet, error) {
	bound := fields.OneTermNotEqualSelector("spec.nodeName", "")
	k := &kubelet{
		core: core,
		pods: cache.NewSharedIndexInformer(
			cache.NewListWatchFromClient(core.RESTClient(), "pods", metav1.NamespaceAll, bound), &corev1.Pod{}, 0,
			cache.Indexers{podsByNode: func(pod any) ([]string, error) { return []string{pod.(*corev1.Pod).Spec.NodeName}, nil }}),
		nodes: cache.NewSharedIndexInformer(
			cache.NewListWatchFromClient(core.RESTClient(), "nodes", metav1.NamespaceAll, fields.Everything()), &corev1.Node{}, 0, nil),
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]()),
	}
	if _, err := k.pods.AddEventHandler(onChange(k.queue.Add)); err != nil {
		return nil, fmt.Errorf("watching Pods: %w", err)
	}
	if _, err := k.nodes.AddEventHandler(onChange(k.enqueuePodsOf)); err != nil {
		return nil, fmt.Errorf("watching Nodes: %w", err)
	}
	return k, nil
}

// onChange calls handle with the key of each object that is added, changed or deleted.
func onChange(handle func(key string)) cache.ResourceEventHandler {
	changed := func(object any) {
		if key, err := cache.DeletionHandlingMetaNamespaceKeyFunc(object); err == nil {
			handle(key)
		}
	}
	return cache.ResourceEventHandlerFuncs{AddFunc: changed, UpdateFunc: func(_, object any) { changed(object) }, DeleteFunc: changed}
}

func (k *kubelet) enqueuePodsOf(node string) {
	keys, _ := k.pods.GetIndexer().IndexKeys(podsByNode, node) // fails only for an unknown index
	for _, key := range keys {
		k.queue.Add(key)
	}
}

func (k *kubelet) run(ctx context.Context) {
	var informers sync.WaitGroup
	defer informers.Wait()
	informers.Go(func() { k.pods.RunWithContext(ctx) })
	informers.Go(func() { k.nodes.RunWithContext(ctx) })
	context.AfterFunc(ctx, k.queue.ShutDown)

	for {
		key, stopped := k.queue.Get()
		if stopped {
			return
		}
		if err := k.tend(ctx, key); client.IgnoreNotFound(err) != nil {
			k.queue.AddRateLimited(key)
		} else {
			k.queue.Forget(key)
		}
		k.queue.Done(key)
	}
}

// tend starts a Pod that waits on a Ready Node, and removes one that terminates or has lost its Node.
func (k *kubelet) tend(ctx context.Context, key string) error {
	cached, exists, err := k.pods.GetIndexer().GetByKey(key)
	if err != nil || !exists {
		return err
	}
	pod := cached.(*corev1.Pod).DeepCopy()

	// The cache may not have a new Node yet, and its Pods must not be taken for orphans.
	node, err := k.core.Nodes().Get(ctx, pod.Spec.NodeName, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err) || pod.DeletionTimestamp != nil:
		now := metav1.NewDeleteOptions(0)
		now.Preconditions = metav1.NewUIDPreconditions(string(pod.UID))
		return k.core.Pods(pod.Namespace).Delete(ctx, pod.Name, *now)
	case err != nil:
		return err
	case pod.Status.Phase != corev1.PodPending || !isReady(node):
		return nil
	}

	pod.Status.Phase = corev1.PodRunning
	pod.Status.Conditions = nil
	for _, condition := range []corev1.PodConditionType{corev1.PodScheduled, corev1.PodInitialized, corev1.ContainersReady, corev1.PodReady} {
		pod.Status.Conditions = append(pod.Status.Conditions,
			corev1.PodCondition{Type: condition, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()})
	}
	for _, container := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{
			Name: container.Name, Image: container.Image, Ready: true,
			State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}},
		})
	}
	_, err = k.core.Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}
