package plan

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

const (
	// DrainHook is on each of our Machines until its Node is to be drained. Cluster API drains and deletes the Node of
	// any Machine that is deleted, also by the garbage collector, and this hook makes it wait for us.
	DrainHook = clusterv1.PreDrainDeleteHookAnnotationPrefix + "/aks"
	// replaceAnnotation is on an AzureManagedMachine whose VM is to be replaced, and holds the time of the request.
	// clusterctl move keeps it, whereas it forgets that the Machine was deleted.
	replaceAnnotation = "aks.infrastructure.cluster.x-k8s.io/replace"
)

// deleteMachinesOperation deletes VMs of an agent pool and lowers its count. It drains nothing.
const deleteMachinesOperation = "deleteMachines"

// Machine is the two objects, of one name, that stand for a VM. Either may be nil.
type Machine struct {
	Core  *clusterv1.Machine
	Infra *infrav1.AzureManagedMachine
}

// Name is that of both objects.
func (m Machine) Name() string {
	if m.Infra != nil {
		return m.Infra.Name
	}
	return m.Core.Name
}

func (m Machine) isDeleted() bool {
	return m.Core != nil && m.Core.DeletionTimestamp != nil
}

// HasDrainHook reports whether Cluster API leaves the Node alone, whatever happens to the Machine.
func (m Machine) HasDrainHook() bool {
	return m.Core != nil && metav1.HasAnnotation(m.Core.ObjectMeta, DrainHook)
}

// isToBeReplaced is true from the Machine's deletion on.
func (m Machine) isToBeReplaced() bool {
	return m.isDeleted() || metav1.HasAnnotation(m.Infra.ObjectMeta, replaceAnnotation)
}

// hasBegun is true once Cluster API has been let go on with the Machine's deletion.
func (m Machine) hasBegun() bool {
	return m.isDeleted() && !m.HasDrainHook()
}

// isDrained is true once Cluster API waits only for the VM to go.
func (m Machine) isDrained() bool {
	return m.hasBegun() && m.Infra.DeletionTimestamp != nil
}

// MachineUpdate is what happens to one Machine.
type MachineUpdate struct {
	// Before is the objects as they were. After has what they are to have, and an Infra to create if Before has none.
	Before, After Machine
	// Delete asks for the Machine to be deleted, which is the first step in replacing its VM.
	Delete bool
	// Release asks for both objects to go without Cluster API's doing anything to the Node.
	Release bool
	// Reason is for the log.
	Reason string
	// now is the time of the pass.
	now time.Time
}

// newMachineUpdate starts from no change.
func newMachineUpdate(m Machine, now time.Time) *MachineUpdate {
	return &MachineUpdate{Before: m, After: Machine{Core: m.Core.DeepCopy(), Infra: m.Infra.DeepCopy()}, now: now}
}

func (u *MachineUpdate) addDrainHook() {
	if u.After.Core != nil {
		metav1.SetMetaDataAnnotation(&u.After.Core.ObjectMeta, DrainHook, "capaks")
	}
}

func (u *MachineUpdate) release(reason string) {
	u.addDrainHook()
	if u.Release, u.Reason = true, reason; u.After.Infra != nil {
		controllerutil.RemoveFinalizer(u.After.Infra, infrav1.Finalizer)
	}
}

// report sets the Ready condition, which Cluster API repeats on the Machine.
func (u *MachineUpdate) report(result Result) {
	status := metav1.ConditionFalse
	if result.IsReady() {
		status = metav1.ConditionTrue
	}
	conditions.Set(u.After.Infra, metav1.Condition{Type: infrav1.ReadyCondition, Status: status, Reason: result.Reason, Message: result.Message})
	reportStall(u.Before.Infra, u.After.Infra, result, u.now)
	observeGeneration(u.After.Infra)
}

// releaseStrayMachines lets go of the Machines that have outlived their pool or their AzureManagedMachine.
func (o *owner) releaseStrayMachines() {
	for _, m := range o.Machines {
		switch {
		case m.Infra != nil && o.PoolNamed(m.Infra.Spec.PoolName) != nil:
		case m.Infra == nil && m.hasBegun(): // Its VM has gone, and Cluster API deletes the Node.
		default:
			u := newMachineUpdate(m, o.Now)
			u.release("its pool or its AzureManagedMachine has gone")
			o.MachineUpdates = append(o.MachineUpdates, u)
		}
	}
}
