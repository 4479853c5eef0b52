package workload

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
)

// A drain keeps its progress on the Nodes.
const (
	// cordonedAnnotation tells our cordons from those that a rollback must leave in place.
	cordonedAnnotation = "aks.infrastructure.cluster.x-k8s.io/cordoned"
	// drainingAnnotation holds the time at which the drain began.
	drainingAnnotation = "aks.infrastructure.cluster.x-k8s.io/draining-since"
	drainedAnnotation  = "aks.infrastructure.cluster.x-k8s.io/drained"
)

// drainTimeout bounds one call's requests, as they occupy a controller's worker.
const drainTimeout = 15 * time.Second

// Drain cordons a pool's Nodes, and evicts the Pods of one at a time, so that a workload with no disruption budget
// does not lose all of its Pods at once. It does not wait: call it until it returns Ready.
func (c *Cluster) Drain(ctx context.Context, pool string) plan.Result {
	ctx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	pools, err := c.store.list()
	var progress drainProgress
	if err == nil {
		progress, err = c.drain(ctx, pools[pool])
	}
	switch {
	case err != nil:
		return plan.Waiting(infrav1.DrainingReason, "draining agent pool %s: %s", pool, err)
	case progress.Refusal != "":
		return plan.Waiting(infrav1.DrainBlockedReason, "Node %s of agent pool %s keeps serving, as %s", progress.Node, pool, progress.Refusal)
	case progress.Node != "":
		return plan.Waiting(infrav1.DrainingReason, "draining Node %s of agent pool %s", progress.Node, pool)
	}
	return plan.Ready
}

// drainProgress is how far a drain has come.
type drainProgress struct {
	// Node is the one being emptied. It is "" once all are empty.
	Node string
	// Refusal, if set, says which Pod could not be evicted, and why.
	Refusal string
}

func (c *Cluster) drain(ctx context.Context, nodes []*Node) (drainProgress, error) {
	for _, node := range nodes {
		if node.Unschedulable && !node.DrainingSince.IsZero() {
			continue
		}
		marks := map[string]any{drainingAnnotation: time.Now().UTC().Format(time.RFC3339), drainedAnnotation: nil}
		if !node.Unschedulable {
			marks[cordonedAnnotation] = "true"
		}
		if err := c.patch(ctx, node, new(true), marks); err != nil {
			return drainProgress{}, err
		}
	}
	for _, node := range nodes {
		if node.Drained && node.Unschedulable {
			continue
		}
		if progress, err := c.empty(ctx, node); err != nil || progress.Node != "" {
			return progress, err
		}
		if err := c.patch(ctx, node, nil, map[string]any{drainedAnnotation: "true"}); err != nil {
			return drainProgress{}, err
		}
	}
	return drainProgress{}, nil
}

// Uncordon takes back what Drain did to a pool's Nodes.
func (c *Cluster) Uncordon(ctx context.Context, pool string) plan.Result {
	ctx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	pools, err := c.store.list()
	if err == nil {
		err = c.uncordon(ctx, pools[pool])
	}
	if err != nil {
		return plan.Waiting(infrav1.WaitingForNodesReason, "uncordoning agent pool %s: %s", pool, err)
	}
	return plan.Ready
}

func (c *Cluster) uncordon(ctx context.Context, nodes []*Node) error {
	for _, node := range nodes {
		var unschedulable *bool
		if node.Cordoned {
			unschedulable = new(false)
		} else if node.DrainingSince.IsZero() {
			continue
		}
		if err := c.patch(ctx, node, unschedulable, map[string]any{cordonedAnnotation: nil, drainingAnnotation: nil, drainedAnnotation: nil}); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) patch(ctx context.Context, node *Node, unschedulable *bool, annotations map[string]any) error {
	change := map[string]any{"metadata": map[string]any{"annotations": annotations}}
	if unschedulable != nil {
		change["spec"] = map[string]any{"unschedulable": *unschedulable}
	}
	patch, err := json.Marshal(change)
	if err == nil {
		_, err = c.core.Nodes().Patch(ctx, node.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("changing Node %s: %w", node.Name, err)
	}
	return nil
}

func (c *Cluster) empty(ctx context.Context, node *Node) (drainProgress, error) {
	pods, err := c.core.Pods(metav1.NamespaceAll).List(ctx,
		metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("spec.nodeName", node.Name).String()})
	if err != nil {
		return drainProgress{}, fmt.Errorf("listing the Pods of Node %s: %w", node.Name, err)
	}
	var progress drainProgress
	for _, pod := range slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return !mustLeave(&pod, node) }) {
		progress.Node = node.Name
		if pod.DeletionTimestamp != nil {
			continue
		}
		if err := c.evict(ctx, &pod); ctx.Err() != nil {
			return progress, ctx.Err()
		} else if err != nil && progress.Refusal == "" {
			progress.Refusal = fmt.Sprintf("Pod %s/%s cannot be evicted: %s", pod.Namespace, pod.Name, explain(err))
		}
	}
	return progress, nil
}

// evict does not retry, which the client would do for as long as a budget's answer suggests.
func (c *Cluster) evict(ctx context.Context, pod *corev1.Pod) error {
	eviction := &policyv1.Eviction{
		ObjectMeta:    metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name},
		DeleteOptions: metav1.NewPreconditionDeleteOptions(string(pod.UID)),
	}
	err := c.core.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).
		SubResource("eviction").MaxRetries(0).Body(eviction).Do(ctx).Error()
	if apierrors.IsConflict(err) {
		return nil // Another Pod has taken its name.
	}
	return client.IgnoreNotFound(err)
}

// explain adds the name of the budget, which the API server gives only as a cause.
func explain(err error) string {
	if cause, ok := apierrors.StatusCause(err, policyv1.DisruptionBudgetCause); ok {
		return err.Error() + " " + cause.Message
	}
	return err.Error()
}

// mustLeave is false for a Pod that belongs to its Node, has finished, or waits for a kubelet that has gone.
func mustLeave(pod *corev1.Pod, node *Node) bool {
	owner := metav1.GetControllerOf(pod)
	_, static := pod.Annotations[corev1.MirrorPodAnnotationKey]
	switch {
	case static, owner != nil && owner.Kind == "DaemonSet":
		return false
	case pod.Status.Phase == corev1.PodSucceeded, pod.Status.Phase == corev1.PodFailed:
		return false
	case !node.DrainingSince.IsZero() && pod.CreationTimestamp.After(node.DrainingSince) && slices.ContainsFunc(pod.Spec.Tolerations, toleratesCordon):
		return false // It would come back for ever.
	}
	return node.Ready || pod.DeletionTimestamp == nil || pod.DeletionTimestamp.After(time.Now())
}

func toleratesCordon(toleration corev1.Toleration) bool {
	return toleration.ToleratesTaint(klog.Background(), &corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}, false)
}
