package workload

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
)

// drainTimeout bounds one call's requests, as they occupy a controller's worker.
const drainTimeout = 15 * time.Second

// cordon begins a Node's drain, or begins it again if someone has uncordoned it. It returns the Node as it is then.
func (c *Cluster) cordon(ctx context.Context, node *Node) (*Node, error) {
	if node.Unschedulable && !node.DrainingSince.IsZero() {
		return node, nil
	}
	marks := noProgress()
	if marks[drainingAnnotation] = stamp(time.Now()); !node.Unschedulable {
		marks[cordonedAnnotation] = "true"
	}
	return c.patch(ctx, node, new(true), marks)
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
		marks := noProgress()
		marks[cordonedAnnotation] = nil
		if _, err := c.patch(ctx, node, unschedulable, marks); err != nil {
			return err
		}
	}
	return nil
}

// noProgress removes the marks of an earlier drain, whose timeouts must not count toward the next one's.
func noProgress() map[string]any {
	return map[string]any{drainingAnnotation: nil, evictingAnnotation: nil, detachingAnnotation: nil, drainedAnnotation: nil}
}

// patch returns the changed Node, which the watch has yet to bring, or the old one if it has gone.
func (c *Cluster) patch(ctx context.Context, node *Node, unschedulable *bool, annotations map[string]any) (*Node, error) {
	change := map[string]any{"metadata": map[string]any{"annotations": annotations}}
	if unschedulable != nil {
		change["spec"] = map[string]any{"unschedulable": *unschedulable}
	}
	patch, err := json.Marshal(change)
	if err != nil {
		return nil, err
	}
	changed, err := c.core.Nodes().Patch(ctx, node.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return node, nil
	case err != nil:
		return nil, fmt.Errorf("changing Node %s: %w", node.Name, err)
	}
	return reduce(changed), nil
}
