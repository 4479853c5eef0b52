package plan

import (
	"fmt"
	"slices"

	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// run finds the refusals and the changes that follow from the cluster's own objects.
func (p *clusterPlan) run(findings manifest.Findings) error {
	p.prepare(findings)
	for _, side := range []*manifest.Cluster{p.after, p.before} {
		if why := side.Unexpanded(); why != "" {
			p.cannotPlan(side.ClusterObject(), "spec.topology", why)
			return nil
		}
	}
	if p.unchanged() {
		return nil
	}
	if p.before.Cluster == nil && p.after.Cluster == nil {
		p.cannotPlan(slices.Concat(p.after.Members, p.before.Members)[0], "spec.clusterName",
			fmt.Sprintf("Cluster %s is missing: name the files of the whole cluster", p.after.Name))
		return nil
	}
	p.addAgentPools(p.before)
	p.addAgentPools(p.after)

	refusals, err := p.refusals()
	if err != nil {
		return err
	}
	if p.before.ControlPlane != nil && p.after.Cluster != nil && p.after.ControlPlane == nil && len(p.after.Pools) > 0 {
		p.cannotPlan(p.after.ClusterObject(), "spec.controlPlaneRef", "the Cluster keeps its pools and loses its AzureManagedControlPlane: restore that, or remove the pools too")
		return nil
	}
	changes, err := p.changes()
	if err != nil {
		p.cannotPlan(slices.Concat(p.after.Members, p.before.Members)[0], "", err.Error())
	}
	for _, change := range append(changes, refusals...) {
		change.Cluster = p.after.Namespace + "/" + p.after.Name
		p.plan.Changes = append(p.plan.Changes, change.redacted())
	}
	if p.after.IsPaused() {
		o := p.after.ClusterObject()
		p.plan.Problems = append(p.plan.Problems, o.Problemf("spec.paused", "nothing happens until the Cluster is unpaused").AsWarning())
	}
	return nil
}
