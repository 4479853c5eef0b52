package plan

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

const defaultPoolTimeout = time.Hour

// operationOf names what a pool is in the middle of, and what that waits for. A wait for the user is no operation.
func operationOf(infra *infrav1.AzureManagedMachinePool, result Result) (operation, awaited string) {
	if infra.DeletionTimestamp == nil && conditions.IsTrue(infra, infrav1.ReplacingCondition) {
		return "Update", conditions.GetMessage(infra, infrav1.ReplacingCondition)
	}
	switch result.Reason {
	case infrav1.CreatingReason, infrav1.UpdatingReason, infrav1.DeletingReason, infrav1.WaitingReason, infrav1.AzureErrorReason,
		infrav1.WaitingForControlPlaneReason, infrav1.WaitingForNodesReason, infrav1.LastSystemPoolReason:
	default:
		return "", ""
	}
	switch running := infra.Status.Operation; {
	case infra.DeletionTimestamp != nil:
		return "Delete", result.Message
	case running != nil:
		return running.Type, result.Message
	case !infra.Status.Initialization.Provisioned:
		return "Create", result.Message
	case result.Reason == infrav1.WaitingForNodesReason:
		return "", "" // A Node that has failed is not an update.
	}
	return "Update", result.Message
}

// watchClock reports an operation that has outlasted its timeout. It changes nothing else.
func (o *owner) watchClock(infra *infrav1.AzureManagedMachinePool, result Result) {
	status, timeouts := &infra.Status, infra.Spec.Timeouts
	operation, awaited := operationOf(infra, result)
	if operation == "" {
		status.Operation = nil
		o.clear(infrav1.OverdueCondition, infrav1.OnTimeReason)
		return
	}
	if status.Operation == nil || status.Operation.Type != operation {
		status.Operation = &infrav1.PoolOperation{Type: operation, StartTime: metav1.NewTime(o.Now).Rfc3339Copy()}
	}
	declared, reason := timeouts.Update, infrav1.UpdateTimedOutReason
	switch operation {
	case "Create":
		declared, reason = timeouts.Create, infrav1.CreateTimedOutReason
	case "Delete":
		declared, reason = timeouts.Delete, infrav1.DeleteTimedOutReason
	}
	timeout := ptr.Deref(declared, metav1.Duration{Duration: defaultPoolTimeout}).Duration
	if remaining := status.Operation.StartTime.Add(timeout).Sub(o.Now); remaining > 0 {
		o.recheck(remaining)
		o.clear(infrav1.OverdueCondition, infrav1.OnTimeReason)
		return
	}
	o.announce(infrav1.OverdueCondition, true, true, Waiting(reason, "spec.timeouts.%s (%s) has passed, and the operation goes on: %s", strings.ToLower(operation), timeout, awaited))
}
