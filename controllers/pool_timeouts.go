package controllers

import (
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

const defaultPoolTimeout = time.Hour

// operationOf names what a pool is in the middle of, and what that waits for. A wait for the user is no operation.
func operationOf(infra *infrav1.AzureManagedMachinePool, result outcome) (operation, awaited string) {
	if replacing := meta.FindStatusCondition(infra.Status.Conditions, infrav1.ReplacingCondition); infra.DeletionTimestamp == nil &&
		replacing != nil && replacing.Status == metav1.ConditionTrue {
		return "Update", replacing.Message
	}
	switch result.reason {
	case infrav1.CreatingReason, infrav1.UpdatingReason, infrav1.DeletingReason, infrav1.WaitingReason, infrav1.AzureErrorReason,
		infrav1.WaitingForControlPlaneReason, infrav1.WaitingForNodesReason, infrav1.LastSystemPoolReason:
	default:
		return "", ""
	}
	switch running := infra.Status.Operation; {
	case infra.DeletionTimestamp != nil:
		return "Delete", result.message
	case running != nil:
		return running.Type, result.message
	case !infra.Status.Initialization.Provisioned:
		return "Create", result.message
	case result.reason == infrav1.WaitingForNodesReason:
		return "", "" // A Node that has failed is not an update.
	}
	return "Update", result.message
}

// watchClock reports an operation that has outlasted its timeout. It changes nothing else.
func (p *provider) watchClock(infra *infrav1.AzureManagedMachinePool, result outcome) outcome {
	status, timeouts := &infra.Status, infra.Spec.Timeouts
	operation, awaited := operationOf(infra, result)
	if operation == "" {
		status.Operation = nil
	} else {
		if status.Operation == nil || status.Operation.Type != operation {
			status.Operation = &infrav1.PoolOperation{Type: operation, StartTime: metav1.Now().Rfc3339Copy()}
		}
		declared, reason := timeouts.Update, infrav1.UpdateTimedOutReason
		switch operation {
		case "Create":
			declared, reason = timeouts.Create, infrav1.CreateTimedOutReason
		case "Delete":
			declared, reason = timeouts.Delete, infrav1.DeleteTimedOutReason
		}
		timeout := ptr.Deref(declared, metav1.Duration{Duration: defaultPoolTimeout}).Duration
		remaining := time.Until(status.Operation.StartTime.Add(timeout))
		if remaining <= 0 {
			p.setAndAnnounce(infra, infrav1.OverdueCondition, waiting(reason, "spec.timeouts.%s (%s) has passed, and the operation goes on: %s",
				strings.ToLower(operation), timeout, awaited))
			return result
		}
		result = result.recheckWithin(remaining)
	}
	if meta.FindStatusCondition(status.Conditions, infrav1.OverdueCondition) != nil {
		setCondition(infra, infrav1.OverdueCondition, false, infrav1.OnTimeReason, "")
	}
	return result
}

// setAndAnnounce makes a condition true, with an Event for each new reason.
func (p *provider) setAndAnnounce(o object, conditionType string, cause outcome) {
	if was := meta.FindStatusCondition(o.GetConditions(), conditionType); was == nil || was.Reason != cause.reason {
		eventType := corev1.EventTypeNormal
		if conditionType == infrav1.OverdueCondition || cause.reason == infrav1.DrainBlockedReason || eventTypes[cause.reason] == corev1.EventTypeWarning {
			eventType = corev1.EventTypeWarning
		}
		p.event(o, eventType, cause.reason, cause.message)
	}
	setCondition(o, conditionType, true, cause.reason, cause.message)
}
