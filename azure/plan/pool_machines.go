package plan

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util"
	"sigs.k8s.io/cluster-api/util/labels/format"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// mostNewMachines bounds the Machines that one pass makes for a pool, so that a large pool holds up nothing else.
const mostNewMachines = 50

// planMachines gives each of the pool's Nodes a Machine, and takes the next step of those that are to be replaced.
func (p *pool) planMachines() error {
	wanted := p.Infra.Spec.Machines.Enabled && p.poolStays()
	if p.Infra.Status.InfrastructureMachineKind = ""; wanted {
		p.Infra.Status.InfrastructureMachineKind = infrav1.AzureManagedMachineKind
	}
	running := p.runningVMs()
	var kept []*machine
	for _, stored := range p.Machines {
		m := running[stored.Name()]
		delete(running, stored.Name())
		if stored.Infra == nil || stored.Infra.Spec.PoolName != p.Infra.Name {
			continue
		}
		if m == nil {
			m = &machine{agentPool: p.agentPool(stored.Infra.Spec.AgentPoolName)}
		}
		m.MachineUpdate = newMachineUpdate(stored, p.Now)
		p.MachineUpdates = append(p.MachineUpdates, m.MachineUpdate)
		if reason := p.whyRelease(m); reason != "" {
			p.releaseMachine(m, reason)
			continue
		}
		p.keepMachine(m)
		kept = append(kept, m)
	}
	if wanted {
		p.addMachines(running)
	}
	return p.replaceMachines(kept)
}

// runningVMs returns the VMs that have a Node and are not being stopped, by the name that their Machine has.
func (p *pool) runningVMs() map[string]*machine {
	running := map[string]*machine{}
	if !p.seesNodes() || !p.Infra.Spec.Machines.Enabled && len(p.Machines) == 0 {
		return running
	}
	for _, agentPool := range p.agentPools {
		if agentPool.tracked == nil || p.isOff(agentPool) {
			continue
		}
		for i, node := range agentPool.nodes.Running {
			running[resource.Name(node.Name, p.Infra.Name, node.ProviderID)] = &machine{agentPool: agentPool, node: &agentPool.nodes.Running[i]}
		}
	}
	return running
}

// whyRelease says why a Machine is to go and leave its Node as it is, or returns "".
func (p *pool) whyRelease(m *machine) string {
	switch begun := m.Before.hasBegun(); {
	case !p.poolStays():
		return "its pool is being deleted"
	case begun && (p.vmHasGone(m) || p.vmDeletion(m).State == lifecycle.OperationRunning):
		return ""
	case m.Before.isToBeReplaced() && p.refusalToReplace(m) != "":
		return p.refusalToReplace(m)
	case begun && p.cluster != nil && m.agentPool == nil:
		return "its agent pool has gone"
	case begun:
		return ""
	case !p.Infra.Spec.Machines.Enabled:
		return "spec.machines.enabled is not set"
	case m.Before.Infra.DeletionTimestamp != nil:
		// Cluster API would skip the drain.
		return "its AzureManagedMachine was deleted: delete only the Machine"
	case p.stopped, m.agentPool != nil && p.isOff(m.agentPool):
		// No verdict of a health check then outlasts the stop.
		return "its pool is stopped"
	case m.node == nil && p.seesNodes():
		return "its Node has gone"
	}
	return ""
}

// releaseMachine warns if someone has asked for the VM to be replaced, and it stays.
func (p *pool) releaseMachine(m *machine, reason string) {
	m.release(reason)
	var message string
	switch name := m.Before.Infra.Spec.NodeName; {
	case m.Before.hasBegun() && m.node != nil:
		message = "Node " + name + " is not replaced, as " + reason + ". Its drain had begun: run `kubectl uncordon " + name + "` to use it again"
	case m.Before.isToBeReplaced() && m.node != nil && p.poolStays():
		message = "Node " + name + " is neither drained nor replaced, as " + reason
	default:
		return
	}
	p.Events = append(p.Events, Event{Warning: true, Reason: infrav1.NotReplacedReason, Message: message})
}

// keepMachine restores all that a Machine needs to be safe and to be moved, whoever has removed it.
func (p *pool) keepMachine(m *machine) {
	infra := m.After.Infra
	p.ownMachine(infra)
	if !m.Before.isDeleted() {
		m.addDrainHook()
	}
	// Until Cluster API has the provider ID, it cannot find a Node to drain or delete.
	if m.node != nil && m.Before.HasDrainHook() {
		infra.Spec.ProviderID = m.node.ProviderID
	}
	if infra.Spec.ProviderID != "" {
		infra.Status.Initialization.Provisioned = true
		m.report(Ready)
	}
}

func (p *pool) ownMachine(infra *infrav1.AzureManagedMachine) {
	metav1.SetMetaDataLabel(&infra.ObjectMeta, clusterv1.ClusterNameLabel, p.Key.Name)
	metav1.SetMetaDataLabel(&infra.ObjectMeta, clusterv1.MachinePoolNameLabel, format.MustFormatValue(p.MachinePool.Name))
	// The Machine becomes its controller.
	infra.OwnerReferences = util.EnsureOwnerRef(infra.OwnerReferences, metav1.OwnerReference{
		APIVersion: infrav1.GroupVersion.String(), Kind: infrav1.AzureManagedMachinePoolKind, Name: p.Infra.Name, UID: p.Infra.UID,
	})
	if infra.DeletionTimestamp == nil {
		controllerutil.AddFinalizer(infra, infrav1.Finalizer)
	}
}

// addMachines makes an AzureManagedMachine for each VM, from which Cluster API makes the Machine.
func (p *pool) addMachines(missing map[string]*machine) {
	names := slices.Sorted(maps.Keys(missing))
	if len(names) > mostNewMachines {
		names = names[:mostNewMachines]
		p.recheck(soon)
	}
	for _, name := range names {
		infra := &infrav1.AzureManagedMachine{
			ObjectMeta: metav1.ObjectMeta{Namespace: p.Infra.Namespace, Name: name},
			Spec:       infrav1.AzureManagedMachineSpec{PoolName: p.Infra.Name, AgentPoolName: missing[name].agentPool.Name, NodeName: missing[name].node.Name},
		}
		p.ownMachine(infra)
		p.MachineUpdates = append(p.MachineUpdates, &MachineUpdate{After: Machine{Infra: infra}})
	}
}
