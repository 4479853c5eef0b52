package controllers

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Cluster API answers each write to a status with several of its own, so when many clusters are made at once,
// telling of every step would cost more than the work. Such reports are paced across the fleet. All else, such as
// readiness, errors and the answer to an edit, is reported at once.

// progressBurst lets a few clusters report every step.
const progressBurst = 30

// calmReasons need nothing from anybody.
var calmReasons = sets.New(
	infrav1.CreatingReason, infrav1.UpdatingReason, infrav1.DeletingReason, infrav1.WaitingReason, infrav1.WaitingForClusterReason,
	infrav1.WaitingForNetworkReason, infrav1.WaitingForControlPlaneReason, infrav1.WaitingForKubeconfigReason, infrav1.WaitingForNodesReason,
)

// pace gives each object that has progress to report a time at which it may.
type pace struct {
	limiter *rate.Limiter
	// slots holds those times by UID.
	slots sync.Map
}

func newPace(perSecond float64) *pace {
	return &pace{limiter: rate.NewLimiter(rate.Limit(perSecond), progressBurst)}
}

// wait returns how long an object must keep its progress to itself.
func (p *pace) wait(uid types.UID, now time.Time) time.Duration {
	slot, booked := p.slots.Load(uid)
	if !booked {
		slot = p.limiter.ReserveN(now, 1)
		p.slots.Store(uid, slot)
	}
	return slot.(*rate.Reservation).DelayFrom(now)
}

// forget is for an object that has nothing left to report. It hands back a slot that has not come.
func (p *pace) forget(uid types.UID, now time.Time) {
	if slot, booked := p.slots.LoadAndDelete(uid); booked {
		slot.(*rate.Reservation).CancelAt(now)
	}
}

// isMereProgress is true if all that a status adds is which ordinary step an unready object has come to.
func isMereProgress(before, after object) bool {
	was, is := readyOf(before), readyOf(after)
	if !calmReasons.Has(is.Reason) || was.Type != "" && (!calmReasons.Has(was.Reason) || was.ObservedGeneration != is.ObservedGeneration) {
		return false
	}
	return equality.Semantic.DeepEqual(withoutProgress(before), withoutProgress(after))
}

func withoutProgress(o object) object {
	o = o.DeepCopyObject().(object)
	conditions := o.GetConditions()
	for _, conditionType := range []string{infrav1.ReadyCondition, infrav1.AvailableCondition, infrav1.PausedCondition} {
		if c := meta.FindStatusCondition(conditions, conditionType); c != nil && c.Status == metav1.ConditionFalse {
			meta.RemoveStatusCondition(&conditions, conditionType)
		}
	}
	if deleting := meta.FindStatusCondition(conditions, infrav1.DeletingCondition); deleting != nil {
		deleting.Reason, deleting.Message = "", ""
	}
	o.SetConditions(conditions)
	switch o := o.(type) {
	case *infrav1.AzureManagedControlPlane:
		o.Status.ExternalManagedControlPlane = false // It means nothing until the control plane is initialized.
	case *infrav1.AzureManagedMachinePool:
		o.Status.Operation, o.Status.ProvisioningState = nil, ""
	}
	return o
}
