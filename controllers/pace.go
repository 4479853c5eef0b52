package controllers

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/apimachinery/pkg/util/sets"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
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

// pace keeps the objects that have progress to report in line.
type pace struct {
	ctx     context.Context
	limiter *rate.Limiter
	// called holds the objects that have reached the front. One that has gone never comes for its turn.
	called *cache.Expiring

	mu      sync.Mutex
	line    []contender
	calling bool
}

func newPace(ctx context.Context, perSecond float64) *pace {
	return &pace{ctx: ctx, limiter: rate.NewLimiter(rate.Limit(perSecond), progressBurst), called: cache.NewExpiring()}
}

// allows returns false if an object must keep its progress to itself. It is then woken when it may report.
func (p *pace) allows(c contender) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, called := p.called.Get(c); called || !p.calling && p.limiter.Allow() {
		return true
	}
	if !slices.Contains(p.line, c) {
		p.line = append(p.line, c)
	}
	if !p.calling {
		p.calling = true
		go func() {
			for more := true; more; {
				more = p.limiter.Wait(p.ctx) == nil && p.callNext()
			}
		}()
	}
	return false
}

// callNext reports whether others are still in line.
func (p *pace) callNext() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.line) > 0 {
		next := p.line[0]
		p.line = p.line[1:]
		p.called.Set(next, true, time.Hour)
		next.alarms.wake(next.object)
	}
	p.calling = len(p.line) > 0
	return p.calling
}

// forget is for an object that has nothing left to report.
func (p *pace) forget(c contender) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.called.Delete(c)
	p.line = slices.DeleteFunc(p.line, func(other contender) bool { return other == c })
}

// isMereProgress is true if all that a status adds is which ordinary step an unready object has come to.
func isMereProgress(before, after object) bool {
	was, is := readyOf(before), readyOf(after)
	if !calmReasons.Has(is.Reason) || was.Type != "" && (!calmReasons.Has(was.Reason) || was.ObservedGeneration != is.ObservedGeneration) {
		return false
	}
	if rules.NothingSent(before.GetConditions()) && !rules.NothingSent(after.GetConditions()) {
		return false // Admission would go on allowing edits that Azure cannot make.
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
