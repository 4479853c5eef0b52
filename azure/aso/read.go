package aso

import (
	"slices"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Read returns what one of our ASO objects says about its resource.
func Read(object resource.Object) *lifecycle.Tracked {
	t, _ := read(object)
	return t
}

func read(object resource.Object) (*lifecycle.Tracked, storedRecord) {
	stored := recordOf(object)
	t := &lifecycle.Tracked{ID: IDOf(object), Object: object, Spec: specOf(object), Terminating: object.GetDeletionTimestamp() != nil}
	t.Record = stored.Record
	t.Result, t.Error = resultOf(object)
	t.Abandoned = t.Terminating && slices.Equal(object.GetFinalizers(), []string{finalizer})
	if t.Record.Armed() && policyOf(object) != policyFor(t.Record) {
		t.Result = lifecycle.Interrupted // Someone else has changed the policy, so ASO's answer may not be about a write.
	}
	return t, stored
}

// recordOf returns an object's record, which has no Version if it had to be migrated. A missing or damaged record is that
// of a resource that is not ours, which leads to a fresh look at Azure.
func recordOf(object resource.Object) (stored storedRecord) {
	text := []byte(object.GetAnnotations()[recordAnnotation])
	if json.Unmarshal(text, &stored) != nil {
		return storedRecord{}
	}
	if stored.Version == 0 {
		return storedRecord{Record: migrated(object, text)}
	}
	return stored
}

// resultOf reads ASO's answer to an object's latest generation.
func resultOf(object resource.Object) (lifecycle.Result, *lifecycle.Error) {
	ready := readyOf(object)
	switch {
	case object.GetDeletionTimestamp() != nil && !slices.Contains(object.GetFinalizers(), genruntime.ReconcilerFinalizer):
		return lifecycle.Interrupted, nil // ASO has let go of the object.
	case ready == nil:
		return lifecycle.Pending, nil
	// ASO reports a PostReconcileFailure for a private endpoint that it has written, and whose connection awaits approval.
	case ready.Reason == conditions.ReasonSucceeded, ready.Reason == conditions.ReasonPostReconcileFailure.Name:
		return lifecycle.Done, nil
	case ready.Reason == conditions.ReasonAzureResourceNotFound.Name:
		return lifecycle.NotFound, nil
	// Azure answers the creation of an identity with a relative Location, which ASO cannot poll.
	case ready.Reason == conditions.ReasonReconcileBlocked.Name, strings.HasPrefix(ready.Message, "invalid polling URL /subscriptions/"):
		return lifecycle.Interrupted, nil
	case isError(ready):
		return lifecycle.Refused, &lifecycle.Error{Code: ready.Reason, Message: ready.Message}
	case object.GetAnnotations()[pollerTokenAnnotation] != "":
		return lifecycle.Running, nil
	}
	return lifecycle.Pending, nil
}

// NeedsAttention reports whether an object, as a watch brings it, can lead to a step. Most of ASO's own writes cannot.
func NeedsAttention(object resource.Object) bool {
	stored := recordOf(object)
	result, _ := resultOf(object)
	answered := stored.Attempt != nil && result != lifecycle.Pending && result != lifecycle.Running
	return answered || stored.Owner.UID == "" || !controlledBy(object, stored.Owner.UID) || policyOf(object) != policyFor(stored.Record) || object.GetDeletionTimestamp() != nil
}

func controlledBy(object resource.Object, uid types.UID) bool {
	controller := metav1.GetControllerOfNoCopy(object)
	return controller != nil && controller.UID == uid
}
