package plan

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// vmRequest stands for one wish to replace a VM. Its name alone would not, as AKS may give that to a later one.
func vmRequest(m Machine) string {
	return m.Infra.Spec.NodeName + " " + m.Infra.Annotations[replaceAnnotation]
}

// vmDeletion returns how the deletion of a Machine's VM stands, which is empty before it has been tried.
func (p *pool) vmDeletion(m *machine) lifecycle.Operation {
	if m.agentPool != nil {
		if last := orEmpty(p.tracked[m.agentPool.key]).Record.Operations[deleteMachinesOperation]; last.Request == vmRequest(m.Before) {
			return last
		}
	}
	return lifecycle.Operation{}
}

func (p *pool) vmHasGone(m *machine) bool {
	state := p.vmDeletion(m).State
	return state == lifecycle.OperationSucceeded || state == lifecycle.OperationSkipped
}

// nextDrained returns the Machine of an agent pool whose VM is to be deleted now, or nil.
func (p *pool) nextDrained(key string) *machine {
	for _, stored := range p.Machines {
		if stored.Infra == nil || stored.Infra.Spec.PoolName != p.Infra.Name || !stored.isDrained() || stored.Infra.Annotations[replaceAnnotation] == "" {
			continue
		}
		m := &machine{MachineUpdate: &MachineUpdate{Before: stored}, agentPool: p.agentPool(stored.Infra.Spec.AgentPoolName)}
		if m.agentPool != nil && m.agentPool.key == key && p.poolStays() && p.refusalToReplace(m) == "" && !p.vmHasGone(m) {
			return m
		}
	}
	return nil
}

// deleteVM takes the next step in deleting the VM of a drained Node.
func (p *pool) deleteVM(s *set, key string, aborted bool) (lifecycle.State, error) {
	last, m := p.tracked[key].Record.Operations[deleteMachinesOperation], p.nextDrained(key)
	if m == nil && last.State == "" {
		return lifecycle.State{}, nil
	}
	var request string
	if m != nil && (last.State != lifecycle.OperationRunning || last.Request == vmRequest(m.Before)) {
		request = vmRequest(m.Before)
	}
	name, _, _ := strings.Cut(cmp.Or(request, last.Request), " ")
	shows := func(live *kinds.Live) (string, error) {
		vms, err := p.observe(Read{Signer: p.Signer, Path: live.ID + "/machines", APIVersion: kinds.AgentPool.Object.GetAPIVersion(), Source: ResourceList}, true)
		if err != nil || !slices.ContainsFunc(vms.Items, func(vm *kinds.Live) bool { return strings.EqualFold(vm.Name(), name) }) {
			return "", err
		}
		return name, nil
	}
	state, err := s.operate(key, operation{
		name: deleteMachinesOperation, request: request, what: "the deletion of VM " + name, body: map[string][]string{"machineNames": {name}},
		shows: shows, repeats: last.State == lifecycle.OperationFailed || last.State == lifecycle.OperationCanceled,
		awaited: func() string {
			if aborted {
				return awaitedEdit
			}
			return p.awaitedByDeletion(m)
		},
		unneeded: func(live *kinds.Live) (string, error) {
			if listed, err := shows(live); listed != "" || err != nil {
				return "", err
			}
			return "it has already gone", nil
		},
	})
	record := p.tracked[key].Record
	if now := record.Operations[deleteMachinesOperation]; now != last && now.Request != "" && now.State != lifecycle.OperationRunning && now.State != lifecycle.OperationPending {
		p.store(key, record.Moved(render.SizePaths), "the deletion of VM "+name+" has ended", nil)
	}
	return state, err
}

// whileDeletingVM keeps a count that we are lowering from being taken for drift.
func whileDeletingVM(in lifecycle.Input) lifecycle.Input {
	if orEmpty(in.Current).Record.Operations[deleteMachinesOperation].State == lifecycle.OperationRunning {
		in.Resource.Pinned = slices.Concat(in.Resource.Pinned, render.SizePaths)
	}
	return in
}

// followReplacement reports on a Machine whose drain has begun, and lets Cluster API delete its Node once the VM has gone.
func (p *pool) followReplacement(m *machine) {
	switch last := p.vmDeletion(m); {
	case !m.Before.isDrained():
		m.report(Waiting(infrav1.DrainingReason, "its Node is being drained"))
	case p.vmHasGone(m) && !p.stopped:
		controllerutil.RemoveFinalizer(m.After.Infra, infrav1.Finalizer)
		m.After.Infra.Status = m.Before.Infra.Status
	case last.State == lifecycle.OperationRunning:
		m.report(Waiting(infrav1.DeletingReason, "its VM is being deleted"))
	case last.Message != "":
		m.report(AzureError(last.FailedTransiently(), "its VM cannot be deleted: %s", last.Message))
	default:
		m.reportWait(cmp.Or(p.awaitedByDeletion(m), "its turn"))
	}
}
