package plan

import (
	"encoding/json"
	"path"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// withSuccessor says what takes the place of a replaced agent pool. existing is "" unless that has been created already.
func (p *clusterPlan) withSuccessor(change Change, r *plan.Declared, existing string) Change {
	switch {
	case existing != "":
		change.SuccessorID = p.after.AgentPoolID(existing)
		change.Notes = []string{"agent pool " + existing + " exists already, and takes its place; this one is drained and deleted"}
	case r.Pool.Infra.Spec.Replacement.Strategy == infrav1.DeleteBeforeCreate:
		change.Notes = []string{"it is drained and deleted, and then created again"}
	default:
		successor := render.AgentPoolState{Name: path.Base(r.ID)}.Successor(*r.Pool, func(name string) bool {
			return name == path.Base(r.ID) || slices.ContainsFunc(p.after.Pools, func(pool render.Pool) bool { return pool.Name() == name })
		})
		change.SuccessorID = p.after.AgentPoolID(successor.Name)
		change.Notes = []string{"agent pool " + successor.Name + " is created first; this one is then drained and deleted"}
	}
	return change
}

// fixedFields returns the fields that call for a pool's replacement, each from the value that its agent pool has.
func fixedFields(r *plan.Declared, differences []render.Difference) (fields []Difference) {
	for _, d := range differences {
		field := Difference{Object: r.Owner.Kind + " " + r.Owner.Name, Path: d.Field}
		if d.Field == "spec.failureDomains" {
			field.Object = rules.MachinePoolKind + " " + r.Pool.MachinePool.Name
		}
		// A value that is no JSON is unset.
		_, _ = json.Unmarshal([]byte(d.Is), &field.From), json.Unmarshal([]byte(d.Declared), &field.To)
		fields = append(fields, field)
	}
	return fields
}
