package workload

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
)

// Drain cordons a pool's Nodes, and empties one at a time, so that a workload with no disruption budget does not lose
// all of its Pods at once. It does not wait: call it until it returns Ready. timedOut is told what it gives up on.
func (c *Cluster) Drain(ctx context.Context, pool string, policy DrainPolicy, timedOut func(message string)) plan.Result {
	ctx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	result, err := c.drain(ctx, pool, policy, timedOut)
	if err != nil {
		return plan.Waiting(infrav1.DrainingReason, "draining agent pool %s: %s", pool, err)
	}
	return result
}

func (c *Cluster) drain(ctx context.Context, pool string, policy DrainPolicy, timedOut func(string)) (plan.Result, error) {
	pools, err := c.store.list()
	if err != nil {
		return plan.Result{}, err
	}
	nodes := pools[pool]
	for i, node := range nodes {
		if nodes[i], err = c.cordon(ctx, node); err != nil {
			return plan.Result{}, err
		}
	}
	for _, node := range nodes {
		if node.Drained {
			continue
		}
		next, err := c.stepFor(ctx, node, policy)
		if err == nil && len(next.marks) > 0 {
			_, err = c.patch(ctx, node, nil, next.marks)
		}
		if err != nil {
			return plan.Result{}, err
		}
		for _, message := range next.timedOut {
			timedOut(message)
		}
		switch refusal := c.evictAll(ctx, next.evict); {
		case ctx.Err() != nil:
			return plan.Result{}, ctx.Err()
		case refusal != "":
			return plan.Waiting(infrav1.DrainBlockedReason, "Node %s of agent pool %s keeps serving, as %s", node.Name, pool, refusal), nil
		case next.awaited != "":
			return plan.Waiting(infrav1.DrainingReason, "Node %s of agent pool %s waits for %s", node.Name, pool, next.awaited), nil
		}
	}
	return plan.Ready, nil
}

// stepFor reads what the policy needs to know of a Node, and lets it decide.
func (c *Cluster) stepFor(ctx context.Context, node *Node, policy DrainPolicy) (step, error) {
	list, err := c.core.Pods(metav1.NamespaceAll).List(ctx,
		metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("spec.nodeName", node.Name).String()})
	if err != nil {
		return step{}, fmt.Errorf("listing the Pods of Node %s: %w", node.Name, err)
	}
	namespaces := map[string]labels.Set{}
	if policy.selectsNamespaces() {
		all, err := c.core.Namespaces().List(ctx, metav1.ListOptions{})
		if err != nil {
			return step{}, fmt.Errorf("listing namespaces: %w", err)
		}
		for _, namespace := range all.Items {
			namespaces[namespace.Name] = namespace.Labels
		}
	}
	now := time.Now()
	pods := policy.sortPods(node, list.Items, namespaces, now)
	var volumes nodeVolumes
	if policy.looksAtVolumes(node, pods, now) {
		if volumes, err = c.volumesOf(ctx, node.Name); err != nil {
			return step{}, fmt.Errorf("reading the volumes of Node %s: %w", node.Name, err)
		}
	}
	return policy.nextStep(node, pods, volumes.awaited(pods.skipped), now), nil
}

// evictAll says why the first Pod that could not be evicted stays, or returns "".
func (c *Cluster) evictAll(ctx context.Context, pods []*corev1.Pod) (refusal string) {
	for _, pod := range pods {
		if err := c.evict(ctx, pod); err != nil && refusal == "" {
			refusal = fmt.Sprintf("Pod %s/%s cannot be evicted: %s", pod.Namespace, pod.Name, explain(err))
		}
	}
	return refusal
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
