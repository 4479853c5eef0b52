package plan

import (
	"path"
	"reflect"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// changes compares what the two sides declare, resource by resource.
func (p *clusterPlan) changes() ([]Change, error) {
	before, err := p.declare(p.before)
	if err != nil {
		return nil, err
	}
	after, err := p.declare(p.after)
	if err != nil {
		return nil, err
	}
	edits, err := p.edits(after)
	if err != nil {
		return nil, err
	}
	var changes []Change
	add := func(r *declared, change Change) {
		if change.Action == "" {
			return
		}
		change.ID, change.Resource = r.ID, nameOf(r)
		change.Fields = p.causesOf(r, change.Fields, edits)
		changes = append(changes, change)
	}
	ledgers := p.changedLedgers(before, after)
	for _, r := range after {
		old := before.find(r.key())
		if old != nil && !p.ownerStays(old) {
			// A renamed object is a deleted one and a new one, even if both name the same resource.
			add(old, p.departure(old, before))
			old = nil
		}
		if old == nil {
			add(r, p.arrival(r))
			continue
		}
		change := p.difference(old, r, edits)
		if change.Action == "" && ledgers[r.key()] {
			change = Change{Action: Update, Notes: []string{"only the tag that records which resources are this cluster's"}}
		}
		add(r, change)
	}
	for _, old := range slices.Backward(before) {
		if after.find(old.key()) == nil {
			add(old, p.departure(old, before))
		}
	}
	return changes, nil
}

// nameOf calls a role assignment by its scope, as its own name is a GUID.
func nameOf(r *declared) string {
	if scope, _, ok := strings.Cut(r.ID, "/providers/Microsoft.Authorization/roleAssignments/"); ok {
		return "role assignment on " + aso.Describe(scope)
	}
	return aso.Describe(r.ID)
}

func (p *clusterPlan) arrival(r *declared) Change {
	switch {
	case r.ReadOnly:
		return Change{Action: Observe}
	case r.pointless:
		return Change{}
	case r.IfForeign == resource.Use && r.CannotCreate != "":
		return Change{Action: Observe}
	case r.IfForeign == resource.Adopt:
		return Change{Action: Adopt, Notes: []string{"if it exists: it gains the provider's marks, and the settings that the manifest declares"}}
	}
	change := Change{Action: Create, Settings: differences(nil, r.Layers(true))}
	if r.IfForeign == resource.Use {
		change.Notes = []string{"unless it exists"}
	}
	return change
}

func (p *clusterPlan) isForeign(id string) bool {
	held := p.held[resource.Canonical(id)]
	return held != nil && aso.OriginOf(held) == aso.Foreign
}

func (p *clusterPlan) difference(old, r *declared, edits []edit) Change {
	switch {
	case r.ReadOnly && !old.ReadOnly:
		return Change{Action: Release, Notes: []string{"it is only observed from now on"}}
	case old.ReadOnly && !r.ReadOnly, p.isForeign(r.ID) && r.IfForeign == resource.Adopt && old.IfForeign != resource.Adopt:
		return p.arrival(r)
	case r.ReadOnly, p.isForeign(r.ID), r.pointless:
		return Change{}
	}
	change := Change{Action: Update, Settings: differences(aso.Forecast(old.Resource, r.Resource, p.held[r.key()]))}
	if sent, _ := r.Declared()["/orchestratorVersion"].(string); render.Newer(sent, old.running) && old.running != "" {
		change.Action = Roll
	}
	if len(change.Settings) == 0 && r.pool == nil {
		return Change{}
	}
	classed := p.classedEdits(r, edits)
	for _, e := range edits {
		for _, known := range classed[e.object.Key] {
			switch {
			case !overlap(known.Path.String(), e.Path):
			case known.Class == rules.Replace && r.pool != nil && r.pool.Infra.Spec.Replacement.Allowed():
				change.Action, change.Fields = Replace, append(change.Fields, e.Difference)
			case known.Class == rules.Roll && change.Action != Replace:
				change.Action = Roll
			}
		}
	}
	switch {
	case change.Action == Replace:
		return p.withSuccessor(change, r)
	case len(change.Settings) == 0:
		return Change{}
	}
	return change
}

func (p *clusterPlan) withSuccessor(change Change, r *declared) Change {
	if r.pool.Infra.Spec.Replacement.Strategy == infrav1.DeleteBeforeCreate {
		change.Notes = []string{"it is drained and deleted, and then created again"}
		return change
	}
	successor := render.Member{Name: path.Base(r.ID)}.Successor(*r.pool, func(name string) bool {
		return name == path.Base(r.ID) || slices.ContainsFunc(p.after.Pools, func(pool render.Pool) bool { return pool.Name() == name })
	})
	change.SuccessorID = p.after.AgentPoolID(successor.Name)
	change.Notes = []string{"agent pool " + successor.Name + " is created first; this one is then drained and deleted"}
	return change
}

// changedLedgers returns the resources whose tags list others, where that list changes.
func (p *clusterPlan) changedLedgers(before, after declaration) map[string]bool {
	changed := map[string]bool{}
	for _, owner := range p.after.Members {
		_, oldEntries := aso.ForecastLedger(before.of(owner.Key), p.held)
		if holder, entries := aso.ForecastLedger(after.of(owner.Key), p.held); !slices.Equal(oldEntries, entries) {
			changed[holder] = true
		}
	}
	return changed
}

var dotted = strings.NewReplacer("/", ".", "~1", "/", "~0", "~")

// differences leaves out what only concerns ASO, such as the Secrets that it exports.
func differences(from, to resource.Settings) []Difference {
	var found []Difference
	for _, key := range keysOf(from, to) {
		if !reflect.DeepEqual(from[key], to[key]) && !resource.Within(key, "/operatorSpec") {
			found = append(found, Difference{Path: dotted.Replace(key[1:]), From: from[key], To: to[key]})
		}
	}
	return found
}
