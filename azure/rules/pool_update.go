package rules

import (
	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// PoolEdits lists how a pool of m differs from before.
func PoolEdits(before *infrav1.AzureManagedMachinePool, pool render.Pool, m render.Manifests) []Edit {
	after := pool.Infra
	m = withControlPlane(m)
	return edits(&before.Spec, &after.Spec, func(spec *infrav1.AzureManagedMachinePoolSpec) any {
		pool.Infra = &infrav1.AzureManagedMachinePool{ObjectMeta: after.ObjectMeta, Spec: *spec}
		agentPool, err := render.AgentPool(m, pool, render.LivePool{})
		return meaningOf([]resource.Resource{agentPool}, err)
	})
}

// CheckPoolUpdate refuses the edits that Azure cannot make.
func CheckPoolUpdate(before *infrav1.AzureManagedMachinePool, pool render.Pool, m render.Manifests) Findings {
	if notCreated(before.Status.ResourceID, before.Status.Conditions) {
		return nil
	}
	var findings Findings
	s := findings.about(infrav1.AzureManagedMachinePoolKind, before)
	for _, edit := range PoolEdits(before, pool, m) {
		s.refuseImpossible(edit, "add a new pool and then delete this one")
	}
	return findings
}
