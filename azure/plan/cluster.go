package plan

import (
	"errors"
	"maps"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// order is the order in which a cluster's objects are planned. Each builds on those before it.
var order = []string{infrav1.AzureClusterKind, infrav1.AzureManagedControlPlaneKind, infrav1.AzureManagedClusterKind, infrav1.AzureManagedMachinePoolKind}

// Cluster returns what to do for a cluster now.
func Cluster(s Snapshot) Plan {
	p := &pass{Snapshot: s, deleting: map[string]bool{}, posting: map[string]bool{}, begun: map[string]string{}, writtenModes: map[*infrav1.ManagementMode]infrav1.ManagementMode{}}
	p.Tracked, p.Manifests = maps.Clone(s.Tracked), s.At(s.Now)
	for _, kind := range order {
		for _, o := range s.Objects {
			if RefTo(o).Kind == kind {
				p.plan.Updates = append(p.plan.Updates, p.newUpdate(o))
			}
		}
	}
	p.keepAdopted()
	defer p.restoreModes()
	p.findSuccessors()
	for _, u := range p.plan.Updates {
		if p.plan.Needs.Any() {
			break
		}
		switch object := u.After.(type) {
		case *infrav1.AzureCluster:
			p.planOwner(u, func(o *owner) (Result, error) { return newNetwork(o, object).plan() })
		case *infrav1.AzureManagedControlPlane:
			p.planOwner(u, func(o *owner) (Result, error) { return newControlPlane(o, object).plan() })
		case *infrav1.AzureManagedCluster:
			p.planManagedCluster(u, object)
		case *infrav1.AzureManagedMachinePool:
			p.planOwner(u, func(o *owner) (Result, error) { return newPool(o, object).plan() })
		}
	}
	for _, u := range p.plan.Updates {
		if at, stalls := stallTime(u.Before, u.awaited(), p.Now); stalls && at.After(p.Now) {
			p.recheck(at.Sub(p.Now))
		}
	}
	p.plan.Stopped = p.stopped
	p.reportTopology()
	p.reportChanges()
	return p.plan
}

// newUpdate copies an object, and puts the copy in its place in the manifests.
func (p *pass) newUpdate(o Object) *Update {
	u := &Update{Before: o, After: o.DeepCopyObject().(Object), Now: p.Now}
	switch after := u.After.(type) {
	case *infrav1.AzureCluster:
		if p.Network != nil && p.Network.Name == after.Name {
			p.Network = after
		}
	case *infrav1.AzureManagedControlPlane:
		if p.ControlPlane != nil && p.ControlPlane.Name == after.Name {
			p.ControlPlane = after
		}
	case *infrav1.AzureManagedMachinePool:
		if pool := p.PoolNamed(after.Name); pool != nil {
			pool.Infra = after
		}
	}
	return u
}

// planOwner does what is the same for each object that has resources, around the part that is its kind's own.
func (p *pass) planOwner(u *Update, planKind func(*owner) (Result, error)) {
	o := p.newOwner(u)
	if isExternallyManaged(u.After) {
		o.leaveToItsManager()
		return
	}
	if u.After.GetDeletionTimestamp() == nil {
		controllerutil.AddFinalizer(u.After, infrav1.Finalizer)
	}
	if !o.isPaused() {
		o.blockMove()
	}
	if next, succeeded := p.successors[RefTo(u.After)]; succeeded {
		planKind = func(o *owner) (Result, error) { return o.awaitHandover(next) }
	}
	result, err := planKind(o)
	if errors.Is(err, errUnanswered) {
		return
	}
	if u.Result = result; err != nil {
		u.Result = Waiting(infrav1.InternalErrorReason, "%s", err)
		p.recheck(p.RetryInterval)
	}
	revoked := p.Access[u.Signer].Revoked
	u.Withdraw = (revoked || u.Gone) && u.Signer == RefTo(u.After) && RefTo(u.After).Kind != infrav1.AzureManagedMachinePoolKind
	if !u.Paused {
		_ = o.disarm(revoked) // Its only error is that it has asked for a read.
	}
}

// leaveToItsManager does nothing for an object that another tool runs, and leaves its status to that tool. What it had from
// before stays ours until it is deleted, and then stays in Azure.
func (o *owner) leaveToItsManager() {
	if o.After.GetDeletionTimestamp() != nil {
		o.orphan("its object has the annotation " + clusterv1.ManagedByAnnotation)
		o.Gone, o.Withdraw = true, true
		return
	}
	_, _ = o.pause() // It asks for no read.
	o.Paused = false
}

// planManagedCluster follows the control plane. Cluster API connects to a cluster once its infrastructure is
// provisioned, and would wait half a minute if there were no kubeconfig yet.
func (p *pass) planManagedCluster(u *Update, infra *infrav1.AzureManagedCluster) {
	switch {
	case isExternallyManaged(infra):
		u.Gone = infra.DeletionTimestamp != nil
	case p.Pauses(infra):
		u.Paused = true
	case infra.DeletionTimestamp != nil:
		u.Gone = true
	case p.Cluster == nil:
		u.Result = Waiting(infrav1.WaitingForClusterReason, "waiting for a Cluster whose spec.infrastructureRef names this object")
	case p.ControlPlane == nil, !p.ControlPlane.Status.Initialization.ControlPlaneInitialized:
		u.Result = p.waitForControlPlane()
	default:
		infra.Spec.ControlPlaneEndpoint = p.ControlPlane.Spec.ControlPlaneEndpoint
		infra.Status.Initialization.Provisioned, infra.Status.Ready = true, true
		u.Result = Ready
	}
}
