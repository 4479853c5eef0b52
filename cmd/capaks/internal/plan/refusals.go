package plan

import (
	"cmp"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// refusals returns what admission, or else the controllers, would refuse. As admission does, it leaves each
// refused object as it was, so that the rest of the plan is what then happens.
func (p *clusterPlan) refusals() ([]Change, error) {
	if p.after.Cluster == nil {
		return nil, nil
	}
	p.findings.AddRules(p.after, p.updateFindings())
	if p.before.Cluster == nil {
		p.findings.CheckCreation(p.after)
	}
	p.blame()
	var refusals []Change
	var accepted []*manifest.Object
	for _, o := range p.after.Members {
		earlier := p.before.Member(o.Kind, o.Name)
		for _, problem := range p.findings[o.Key] {
			if problem.Warning && !o.Same(earlier) {
				p.plan.Problems = append(p.plan.Problems, problem)
			}
		}
		if p.findings[o.Key].Errors() == 0 {
			accepted = append(accepted, o)
			continue
		}
		refusal, err := p.refusalOf(o, earlier)
		if err != nil {
			return nil, err
		}
		if refusals = merged(refusals, refusal); earlier != nil {
			accepted = append(accepted, earlier)
		}
	}
	if len(refusals) > 0 {
		p.keepRefused(p.untilRefusal(accepted))
	}
	return refusals, nil
}

// refusalOf lists an object's errors, and the edits that they are about. earlier is nil for a new object.
func (p *clusterPlan) refusalOf(o, earlier *manifest.Object) (Change, error) {
	refusal := p.subjectOf(o)
	if p.stageOf(o) != notOfTopology && p.after.IsPaused() {
		refusal.WaitsFor = plan.AwaitedUnpause // Cluster API does not get to the object before then.
	}
	edits, err := editsTo(cmp.Or(earlier, o), o)
	for _, problem := range p.findings[o.Key].Sorted() {
		if problem.Warning {
			continue
		}
		refusal.errors = append(refusal.errors, problem)
		edits = slices.DeleteFunc(edits, func(e edit) bool {
			if !overlap(problem.Field, e.Path) {
				return false
			}
			refusal.Fields, problem.Object = append(refusal.Fields, e.Difference), ""
			return true
		})
		refusal.Notes = append(refusal.Notes, resource.WithoutPasswords(problem.String()))
	}
	return refusal, err
}

// keepRefused makes the accepted objects the cluster's future. One that cannot be created has none.
func (p *clusterPlan) keepRefused(accepted []*manifest.Object) {
	wanted := p.after
	p.after = wanted.With(accepted)
	p.after.Manifests = p.inEffect(p.after.Manifests)
	dropStrayPools(p.after)
	lostControlPlane := wanted.ControlPlane != nil && p.after.ControlPlane == nil
	if !p.after.Renderable() || lostControlPlane || p.before.Cluster == nil {
		p.after = p.before
		return
	}
	p.addAgentPools(p.after)
}

func overlap(a, b string) bool {
	return manifest.Within(a, b) || manifest.Within(b, a)
}

func merged(changes []Change, change Change) []Change {
	i := slices.IndexFunc(changes, func(other Change) bool { return other.Resource == change.Resource })
	if i < 0 {
		return append(changes, change)
	}
	changes[i].Fields, changes[i].Notes = append(changes[i].Fields, change.Fields...), append(changes[i].Notes, change.Notes...)
	changes[i].errors = append(changes[i].errors, change.errors...)
	changes[i].Objects = append(changes[i].Objects, change.Objects...)
	return changes
}

// subjectOf returns a refusal of the Azure resource that an object mainly stands for, under the name that it has now.
func (p *clusterPlan) subjectOf(o *manifest.Object) Change {
	refusal := Change{Action: Refuse, Resource: o.String(), Objects: []string{o.String()}}
	c := p.after
	if p.before.Renderable() {
		c = p.before
	}
	switch {
	case c.Cluster == nil:
		return refusal
	case o.Kind == infrav1.AzureClusterKind && c.Network != nil:
		refusal.ID = c.FullNetwork().VnetID()
	case c.ControlPlane == nil:
		return refusal
	case o.Kind == rules.MachinePoolKind || o.Kind == infrav1.AzureManagedMachinePoolKind:
		pools := p.after.Pools
		i := slices.IndexFunc(pools, func(pool render.Pool) bool { return o.Typed == pool.Infra || o.Typed == pool.MachinePool })
		if i < 0 {
			return refusal
		}
		pool := cmp.Or(p.before.PoolNamed(pools[i].Infra.Name), &pools[i])
		refusal.ID = c.AgentPoolID(cmp.Or(pool.Infra.Status.Name, pool.Name()))
	default:
		refusal.ID = c.ClusterID()
	}
	if described := kinds.Describe(refusal.ID); described != refusal.ID {
		refusal.Resource = described
	}
	return refusal
}
