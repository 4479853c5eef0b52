package plans

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// Plan is what `capaks plan -o json` prints, with its exit code.
type Plan struct {
	ExitCode int
	Changes  []Change
	Problems []Problem
	// FromFiles is set on a plan from older files, which do not tell the name that a replacement has given an agent pool.
	FromFiles bool
}

// Change is what is planned for one resource.
type Change struct {
	Action, ID, SuccessorID, WaitsFor string
	Objects, Notes                    []string
	Settings                          []Setting
}

// Setting is one that a change sends.
type Setting struct {
	Path string
	To   any
}

// Problem is a warning or an error of a plan.
type Problem struct {
	Object, Message string
	Warning         bool
}

// promise is what an action says will happen to its resource.
type promise struct {
	// needs has groups of effects, of each of which one must come. allows are those that may come besides.
	needs  [][]effect
	allows []effect
}

// An action stands for the less grave ones too.
var promises = map[string]promise{
	"create":  {needs: [][]effect{{created}}, allows: []effect{updated, stopped}},
	"adopt":   {needs: [][]effect{{created, updated}}, allows: []effect{stopped, started}},
	"update":  {needs: [][]effect{{updated}}},
	"roll":    {needs: [][]effect{{rolled, rolledUnasked}}, allows: []effect{updated, started}},
	"start":   {needs: [][]effect{{started}}, allows: []effect{updated}},
	"stop":    {needs: [][]effect{{stopped}}, allows: []effect{updated, rolled}},
	"delete":  {needs: [][]effect{{deleted, goneWithParent}}},
	"replace": {needs: [][]effect{{deleted}, {created}}, allows: []effect{updated}},
}

// Compare returns the ways in which a plan differs from what applying its files did.
func Compare(p Plan, o Outcome) []string {
	c := comparison{Outcome: o, fromFiles: p.FromFiles, seen: o.histories(), allowed: map[string][]effect{}}
	for _, change := range p.Changes {
		if change.WaitsFor == "" {
			c.checkChange(change)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.seen)) {
		for _, e := range c.seen[id].effects {
			if !slices.Contains(c.allowed[id], e) {
				c.differ("unplanned: %s was %s", short(id), e)
			}
		}
		if code := c.seen[id].refusal; code != "" {
			c.differ("unplanned: Azure refused a write of %s with %s", short(id), code)
		}
	}
	c.checkRefusals(p)
	return c.differences
}

type comparison struct {
	Outcome
	fromFiles bool
	seen      histories
	// allowed has the effects that the plan accounts for, by ID.
	allowed     map[string][]effect
	differences []string
}

func (c *comparison) differ(format string, args ...any) {
	c.differences = append(c.differences, fmt.Sprintf(format, args...))
}

// unlessItHasThem is a plan's note on settings whose values in Azure older files do not tell.
const unlessItHasThem = "a setting that is newly declared changes nothing if Azure has that value already"

// unlessItIsUsed is a plan's note on a resource group or a network that other resources may keep in Azure.
const unlessItIsUsed = "only if this cluster created it, and nothing else uses it"

// later matches a plan's note on an operation whose time has not come.
var later = regexp.MustCompile(` at \d{4}-\d\d-\d\dT`)

// ifEarly begins a plan's note on a change that depends on the order in which objects arrive. It may happen, and need not.
const ifEarly = "only if this edit arrives before "

func (c *comparison) checkChange(change Change) {
	id, promised := c.resolve(change), promises[change.Action]
	optional := slices.ContainsFunc(change.Notes, func(note string) bool { return strings.HasPrefix(note, ifEarly) })
	due := slices.DeleteFunc(slices.Clone(change.Notes), later.MatchString)
	switch {
	case slices.Contains(change.Notes, "unless it exists") && c.Before[id] != nil:
		return
	case slices.Contains(change.Notes, "it is scaled, unless it has that size") && change.Action == "update" && len(change.Settings) == 1 &&
		plain(change.Settings[0].To) == plainAt(c.Before[id], "count"):
		return
	case slices.Contains(change.Notes, unlessItIsUsed) && c.seen[id] == nil && c.isInUse(id):
		return
	case slices.Equal(due, []string{unlessItHasThem}) && c.seen[id] == nil && !slices.ContainsFunc(change.Settings, func(s Setting) bool {
		return plain(s.To) == "" || plain(s.To) != plainAt(c.Before[id], s.Path)
	}):
		return
	case change.Action == "roll" && !isPool(id):
		// The simulator shows nothing of the roll that follows a cluster's setting.
		promised.needs = [][]effect{{rolled, updated}}
	case change.SuccessorID != "":
		promised = promises["delete"]
		c.checkChange(Change{Action: "create", ID: change.SuccessorID, Notes: change.Notes})
	}
	for _, group := range promised.needs {
		if c.allowed[id] = append(c.allowed[id], group...); !optional && !c.seen[id].has(group...) {
			c.differ("missing: %s is planned as %s, and was not %s", short(id), change.Action, group[0])
		}
	}
	c.allowed[id] = append(c.allowed[id], promised.allows...)
	if h := c.seen[id]; h != nil && h.sent != nil && promised.needs != nil {
		c.checkSettings(id, change, h.sent)
	}
}

// isInUse is true of a resource group that still has a resource in it, such as the workspace of monitoring that has been turned off.
func (c *comparison) isInUse(id string) bool {
	for other, object := range c.After {
		if object != nil && typeOf(id) == "resourcegroups" && strings.HasPrefix(other, id+"/providers/") && typeOf(other) != "roleassignments" {
			return true
		}
	}
	return false
}

// resolve returns the ID in Azure of a change's resource. That is the planned one, unless the plan cannot know it.
func (c *comparison) resolve(change Change) string {
	id := strings.ToLower(change.ID)
	switch {
	case typeOf(id) == "roleassignments" && c.seen[id] == nil && (change.Action == "create" || c.fromFiles):
		// Its name follows from a principal's ID, which Azure chooses. Any other on its scope can stand for it, once.
		for _, other := range slices.Sorted(maps.Keys(c.seen)) {
			if needs := promises[change.Action].needs; needs != nil && path.Dir(other) == path.Dir(id) && c.allowed[other] == nil && c.seen[other].has(needs[0]...) {
				return other
			}
		}
	case isPool(id) && c.fromFiles:
		among := c.Before
		if change.Action == "create" {
			among = c.After
		}
		for other, pool := range among {
			if declared := pool.StringMap("properties.tags")[poolTag]; isPool(other) && declared != "" && strings.HasPrefix(path.Base(id), declared) {
				return other
			}
		}
	}
	return id
}

// poolTag holds an agent pool's declared name. In a sequence, none of those starts with another.
const poolTag = "sigs.k8s.io_cluster-api-provider-aks_pool"

// headlines are settings that no update may move without the plan saying so. ASO and ARM give them the same names.
var headlines = []string{"count", "kubernetesVersion", "orchestratorVersion", "mode", "sku.tier", "minCount", "maxCount"}

// checkSettings compares the plain values in a change with those of the same names that Azure was sent.
func (c *comparison) checkSettings(id string, change Change, sent azuresim.Object) {
	for _, setting := range change.Settings {
		if got, want := plainAt(sent, setting.Path), plain(setting.To); got != "" && want != "" && !isPlaceholder(want) && !strings.EqualFold(got, want) {
			c.differ("wrong: %s of %s is planned as %s, and was sent as %s", setting.Path, short(id), want, got)
		}
	}
	if change.Action != "update" && change.Action != "roll" {
		return
	}
	for _, name := range headlines {
		was, is := plainAt(c.Before[id], name), plainAt(sent, name)
		if name == "count" && was == "0" && plainAt(c.Before[id], "powerState.code") == "Stopped" {
			continue // A stopped pool shows no Nodes. That they come back is judged as its start.
		}
		if was != "" && is != "" && was != is && !slices.ContainsFunc(change.Settings, func(s Setting) bool { return s.Path == name }) {
			c.differ("unplanned: %s of %s went from %s to %s", name, short(id), was, is)
		}
	}
}

// isPlaceholder is true where a plan says, in brackets, that it does not know a value.
func isPlaceholder(value string) bool { return strings.HasPrefix(value, "(") }

func plainAt(o azuresim.Object, name string) string {
	return cmp.Or(plain(o.Get("properties."+name)), plain(o.Get(name)))
}

// plain spells a string, a number or a boolean. It is "" for anything else.
func plain(value any) string {
	switch value.(type) {
	case string, bool, int, float64:
		return fmt.Sprint(value)
	}
	return ""
}

// generated stands for any object that is not in the files. Cluster API stops at the first of a topology's objects
// that is refused, so it does not tell of them all.
const generated = "an object of the topology"

func (c *comparison) checkRefusals(p Plan) {
	planned, happened := map[string]string{}, map[string]string{}
	note := func(refusals map[string]string, object, why string) {
		if !slices.Contains(c.Files, object) {
			object = generated
		}
		refusals[object] = why
	}
	var refusesLater bool
	for _, change := range p.Changes {
		if change.WaitsFor != "" {
			refusesLater = refusesLater || change.Action == "refuse"
			continue
		}
		for _, object := range change.Objects {
			note(planned, object, strings.Join(change.Notes, "; "))
		}
	}
	for _, problem := range p.Problems {
		if !problem.Warning {
			note(planned, problem.Object, problem.Message)
		}
	}
	for object, why := range c.Refused {
		note(happened, object, why)
	}
	for _, object := range slices.Sorted(maps.Keys(happened)) {
		if _, ok := planned[object]; !ok {
			c.differ("unplanned: %s was refused: %s", object, happened[object])
		}
	}
	for _, object := range slices.Sorted(maps.Keys(planned)) {
		if _, ok := happened[object]; !ok {
			c.differ("missing: %s is planned as refused, and was accepted: %s", object, planned[object])
		}
	}
	if (p.ExitCode == 1) != (len(happened) > 0 || refusesLater) || p.ExitCode == 0 && len(c.seen) > 0 {
		c.differ("wrong: the exit code is %d, with %d objects refused and %d resources written", p.ExitCode, len(happened), len(c.seen))
	}
}

// short leaves out the subscription, the group and the provider.
func short(id string) string {
	if _, rest, found := strings.Cut(id, "/providers/"); found {
		_, rest, _ = strings.Cut(rest, "/")
		return rest
	}
	return path.Join(typeOf(id), path.Base(id))
}
