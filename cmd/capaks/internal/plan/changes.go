package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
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
	before = p.forecast.Standing(before, after)

	var changes []Change
	var intents []*plan.Intent
	add := func(old, r *plan.Declared, change Change) {
		if change.Action == "" {
			return
		}
		subject := cmp.Or(r, old)
		change.ID, change.Resource = subject.ID, NameOf(subject)
		if !change.followsUnsentEdit {
			change.Fields = p.causesOf(subject, change.Fields, edits)
		}
		if change.Action == Refuse {
			change.Objects = []string{subject.Owner.Kind + " " + subject.Owner.Name}
		}
		intent := &plan.Intent{Before: old, After: r, Replaces: change.Action == Replace, UpgradesTo: change.upgradesTo, Operations: change.operations}
		changes, intents = append(changes, change), append(intents, intent)
	}
	oldOwnsTags, ownsTags := p.forecast.OwnsTags(p.before.Manifests, before), p.forecast.OwnsTags(p.after.Manifests, after)
	for _, r := range after {
		old := before.Find(r.Key)
		if old != nil && !p.ownerStays(old) {
			// The resource goes with its object, and another then declares it anew.
			add(old, nil, p.removal(old, before))
			old = nil
		}
		if old == nil {
			add(nil, r, withOperations(p.arrival(r), p.forecast.Operations(r, p.after.Manifests, false)))
			continue
		}
		replacement := p.forecast.Replacement(r, p.after.Manifests)
		for _, leftover := range replacement.Leftovers {
			add(leftover, nil, Change{Action: Delete, Notes: []string{"it is left over from a replacement, and is drained first"}, followsUnsentEdit: true})
		}
		change := p.difference(old, r, edits, replacement)
		if change.Action == "" && !slices.Equal(oldOwnsTags[r.Key], ownsTags[r.Key]) {
			change = Change{Action: Update, Notes: []string{"only the tag that records which resources are this cluster's"}}
		}
		add(old, r, withOperations(change, p.forecast.Operations(r, p.after.Manifests, !old.ReadOnly || p.forecast.IsOurs(r))))
	}
	for _, old := range slices.Backward(before) {
		if after.Find(old.Key) == nil {
			add(old, nil, p.removal(old, before))
		}
	}
	p.forecast.Defer(intents, p.after.Manifests)
	for i, intent := range intents {
		changes[i] = p.withWait(changes[i], intent)
	}
	return changes, nil
}

// changeOf returns the plan's change of a resource, which it adds with an action if there is none.
func (p *clusterPlan) changeOf(r *plan.Declared, action Action) *Change {
	i := slices.IndexFunc(p.plan.Changes, func(c Change) bool { return c.ID == r.ID && c.Action != Refuse })
	if i < 0 {
		i, p.plan.Changes = len(p.plan.Changes), append(p.plan.Changes, Change{Action: action, ID: r.ID, Resource: NameOf(r)})
	}
	return &p.plan.Changes[i]
}

// NameOf calls a role assignment by its scope, as its own name is a GUID.
func NameOf(r *plan.Declared) string {
	if scope, _, ok := strings.Cut(r.ID, "/providers/Microsoft.Authorization/roleAssignments/"); ok {
		if grant := render.GrantIn(r.Object); grant != "" {
			return "role assignment (" + grant + ") on " + kinds.Describe(scope)
		}
		return "role assignment on " + kinds.Describe(scope)
	}
	return kinds.Describe(r.ID)
}

func (p *clusterPlan) arrival(r *plan.Declared) Change {
	switch {
	case r.ReadOnly:
		return Change{Action: Observe}
	case r.Unneeded:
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

// defaults are what AKS gives a new cluster or agent pool that does not say.
var defaults = map[*kinds.Kind]map[string]any{
	kinds.Cluster:   {"oidcIssuerProfile.enabled": true},
	kinds.AgentPool: {"upgradeSettings.maxSurge": "10%", "upgradeSettings.maxUnavailable": "0", "scaleDownMode": "Delete", "osSKU": "Ubuntu"},
}

// mayBeSoAlready is true of a setting that older files leave out, if the resource was adopted or the value is AKS's default.
func mayBeSoAlready(old *plan.Declared, d Difference) bool {
	return d.From == nil && (old.IfForeign == resource.Adopt || reflect.DeepEqual(defaults[kinds.Of(old.Object)][d.Path], d.To))
}

func (p *clusterPlan) difference(old, r *plan.Declared, edits []edit, replacement plan.Replacement) Change {
	switch {
	case r.ReadOnly && !old.ReadOnly:
		return Change{Action: Release, Notes: []string{"it is only observed from now on"}}
	case old.ReadOnly && !r.ReadOnly && !p.forecast.IsOurs(r), p.forecast.IsForeign(r) && r.IfForeign == resource.Adopt && old.IfForeign != resource.Adopt:
		return p.arrival(r)
	case r.ReadOnly, p.forecast.IsForeign(r), r.Unneeded:
		return Change{}
	}
	from, to := p.forecast.Settings(old, r)
	change := p.withoutGuessedSize(Change{Action: Update, Settings: differences(from, to)}, old, r)
	for _, drift := range p.forecast.Corrections(r, p.after.Manifests) {
		change.Notes = append(change.Notes, fmt.Sprintf("%s is put back from %s to %s", drift.Path, cmp.Or(drift.Live, "nothing"), drift.Declared))
	}
	if version, notes := p.upgradeOf(old, r); render.Newer(version, old.Running) {
		change.Action, change.Notes, change.upgradesTo = Roll, append(change.Notes, notes...), version
	}
	if RollsNodes(r, change.Settings) || render.ExchangesVMs(from, to) {
		change.Action = Roll
	}
	if change.followsUnsentEdit = p.forecast.HasUnsentEdit(old); change.followsUnsentEdit {
		edits = nil // They start from values that Azure has never had, so only the settings tell what happens.
	}
	if len(replacement.Differences) > 0 && r.Pool.Infra.Spec.Replacement.Allowed() {
		if change.Action = Replace; change.followsUnsentEdit {
			change.Fields = fixedFields(r, replacement.Differences)
		}
	}
	if from["/mode"] == string(infrav1.PoolModeSystem) && to["/mode"] == string(infrav1.PoolModeUser) && r.Pool != nil {
		if refusal := p.forecast.LeavesNoSystemPool(old, p.after.Manifests); refusal != "" {
			return Change{Action: Refuse, Notes: []string{refusal + ", or set spec.mode back to System"}}
		}
	}
	unchanged := len(change.Settings)+len(change.Notes) == 0
	if unchanged && r.Pool == nil {
		return Change{}
	}
	classed := p.classedEdits(r, edits)
	for _, e := range edits {
		for _, known := range classed[e.object.Key] {
			switch {
			case !overlap(known.Path.String(), e.Path):
			case known.Class == rules.Replace && r.Pool != nil && r.Pool.Infra.Spec.Replacement.Allowed():
				change.Action, change.Fields = Replace, append(change.Fields, e.Difference)
			case known.Class == rules.Roll && change.Action != Replace:
				change.Action = Roll
			}
		}
	}
	switch {
	case change.Action == Replace:
		return p.withSuccessor(change, r, replacement.Successor)
	case unchanged:
		return Change{}
	case p.forecast.Records == nil && slices.ContainsFunc(change.Settings, func(d Difference) bool { return mayBeSoAlready(old, d) }):
		change.Notes = append(change.Notes, "a setting that is newly declared changes nothing if Azure has that value already")
	}
	return change
}

// RollsNodes reports whether AKS rolls Nodes for one of the settings of a cluster or a pool, whichever edit has changed it.
func RollsNodes(r *plan.Declared, settings []Difference) bool {
	paths := map[*kinds.Kind][]string{kinds.Cluster: render.ClusterRollPaths, kinds.AgentPool: render.PoolRollPaths}[kinds.Of(r.Object)]
	return slices.ContainsFunc(paths, func(path string) bool {
		return slices.ContainsFunc(settings, func(d Difference) bool { return manifest.Within(d.Path, resource.Dotted(path)) })
	})
}

// upgradeOf returns the version that an agent pool is to run, and what its settings do not show of an upgrade to that.
func (p *clusterPlan) upgradeOf(old, r *plan.Declared) (version string, notes []string) {
	if r.Pool == nil || old.Pool == nil || old.Running == "" {
		return "", nil
	}
	target, _ := r.Declared()["/orchestratorVersion"].(string)
	upgrade := p.after.UpgradeFrom(p.forecast.Version())
	upgrade.LongTerm = p.before.ControlPlane.Spec.SupportPlan == infrav1.LongTermSupport
	if upgrade.TakesPools() && (upgrade.Channel || !r.Pool.StaysBelow(upgrade.To)) && render.Newer(upgrade.To, target) {
		target, notes = upgrade.To, []string{"AKS upgrades it to " + upgrade.To + " together with the control plane"}
	}
	was, is := support.SKU(p.before.OSSKU(*old.Pool)).System(old.Running), support.SKU(p.after.OSSKU(*r.Pool)).System(target)
	if was != is && was != "" && is != "" && r.Pool.Infra.Spec.OSType != "Windows" {
		notes = append(notes, fmt.Sprintf("its Nodes move from %s to %s", was, is))
	}
	return target, notes
}

// differences leaves out what only concerns ASO, such as the Secrets that it exports.
func differences(from, to resource.Settings) []Difference {
	var found []Difference
	for _, key := range keysOf(from, to) {
		if !reflect.DeepEqual(from[key], to[key]) && !resource.Within(key, "/operatorSpec") {
			found = append(found, Difference{Path: resource.Dotted(key), From: from[key], To: to[key]})
		}
	}
	return found
}
