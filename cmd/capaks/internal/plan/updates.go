package plan

import (
	"reflect"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// updateFindings asks of each edited object what admission asks.
func (p *clusterPlan) updateFindings() rules.Findings {
	var findings rules.Findings
	before, after, live := p.before, p.after, p.forecast.Records.ForRules(p.after.Manifests)
	if before.ControlPlane != nil && after.ControlPlane != nil && before.ControlPlane.Name == after.ControlPlane.Name {
		findings = append(findings, p.clusterFindings(live)...)
	}
	if before.Network != nil && after.Network != nil && before.Network.Name == after.Network.Name && !reflect.DeepEqual(before.Network.Spec, after.Network.Spec) {
		findings = append(findings, live.CheckNetworkUpdate(before.Network, after.Manifests)...)
	}
	for _, pool := range after.Pools {
		earlier := before.PoolNamed(pool.Infra.Name)
		if earlier != nil {
			findings = append(findings, rules.CheckPoolVersion(earlier.MachinePool, pool)...)
		}
		// The only other warning about a pool's edit is of a replacement, which the plan shows.
		if specEdited(earlier, pool) {
			findings = append(findings, live.CheckPoolUpdate(earlier.Infra, pool, after.Manifests).Errors()...)
		}
		if zonesEdited(earlier, pool) {
			findings = append(findings, live.CheckMachinePoolUpdate(earlier.MachinePool, pool, after.Manifests).Errors()...)
		}
	}
	return findings
}

func (p *clusterPlan) clusterFindings(live rules.Live) rules.Findings {
	before, m := p.before, p.after.Manifests
	if before.Cluster == nil {
		return nil
	}
	if p.forecast.Records == nil {
		// Files say nothing of Azure, so the older ones are taken to have been applied.
		m.ControlPlane = m.ControlPlane.DeepCopy()
		m.ControlPlane.Status.ResourceID = before.ClusterID()
	}
	findings := append(rules.CheckModeChange(asWritten(before), asWritten(p.after)), live.CheckControlPlaneUpdate(before.ControlPlane, m)...)
	return append(findings, live.CheckClusterUpdate(before.Cluster, m).Since(findings)...)
}

// asWritten returns a cluster's control plane with the mode that its manifest has.
func asWritten(c *manifest.Cluster) *infrav1.AzureManagedControlPlane {
	return c.Member(infrav1.AzureManagedControlPlaneKind, c.ControlPlane.Name).Typed.(*infrav1.AzureManagedControlPlane)
}

func specEdited(earlier *render.Pool, pool render.Pool) bool {
	return earlier != nil && !reflect.DeepEqual(earlier.Infra.Spec, pool.Infra.Spec)
}

// zonesEdited covers the one field of a MachinePool that Azure fixes.
func zonesEdited(earlier *render.Pool, pool render.Pool) bool {
	return earlier != nil && !slices.Equal(earlier.MachinePool.Spec.FailureDomains, pool.MachinePool.Spec.FailureDomains)
}

// classedEdits returns the rules' view of the edits to the AKS cluster or to a pool, by the object that has the field.
func (p *clusterPlan) classedEdits(r *plan.Declared, edits []edit) map[manifest.Key][]rules.Edit {
	classed, m, owner := map[manifest.Key][]rules.Edit{}, p.after.Manifests, p.after.Sibling(r.Owner.Kind, r.Owner.Name)
	if r.Pool == nil {
		// An upgrade of the control plane alone rolls no node.
		mayRoll := slices.ContainsFunc(edits, func(e edit) bool { return e.object.Key == owner && e.Path != "spec.version" })
		if mayRoll && p.before.ControlPlane != nil && m.ControlPlane != nil && r.ID == m.ClusterID() {
			classed[owner] = rules.ControlPlaneEdits(p.before.ControlPlane, m)
		}
		return classed
	}
	earlier := p.before.PoolNamed(r.Pool.Infra.Name)
	if specEdited(earlier, *r.Pool) {
		classed[owner] = rules.PoolEdits(earlier.Infra, *r.Pool, m)
	}
	if zonesEdited(earlier, *r.Pool) {
		classed[owner.Sibling(rules.MachinePoolKind, r.Pool.MachinePool.Name)] = rules.MachinePoolEdits(earlier.MachinePool, *r.Pool, m)
	}
	return classed
}
