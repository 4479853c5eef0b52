package plan

import (
	"testing"

	"gotest.tools/v3/assert"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func serving(name string) candidate {
	return candidate{Name: name, Managed: true, InService: true, Up: true}
}
func coming(name string) candidate { return candidate{Name: name, Managed: true} }

func (m candidate) fitting() candidate  { m.Fits = true; return m }
func (m candidate) down() candidate     { m.Up = false; return m }
func (m candidate) deleting() candidate { m.Deleting = true; return m }
func (m candidate) stray() candidate    { m.Managed, m.Up = false, false; return m }

func (m candidate) working() candidate  { m.Working = true; return m }
func (m candidate) draining() candidate { m.Draining = true; return m }

func TestDecide(t *testing.T) {
	const surge, inPlace, never = infrav1.CreateBeforeDelete, infrav1.DeleteBeforeCreate, infrav1.ReplaceNever
	a, b := serving("a"), serving("b")
	untidy := a.fitting()
	untidy.Extras = 1
	for name, c := range map[string]struct {
		strategy   infrav1.ReplacementStrategy
		obstructed bool
		agentPools []candidate
		want       replacement
	}{
		"a new pool":       {never, false, nil, replacement{Create: true}},
		"a pool that fits": {surge, false, []candidate{a.fitting()}, replacement{Target: "a", Serving: "a"}},
		"no strategy":      {"", false, []candidate{a}, replacement{Stage: forbidden, Target: "a", Serving: "a"}},
		"a failed first creation that is corrected": {never, false, []candidate{coming("a")}, replacement{Stage: retiring, Retire: []string{"a"}}},

		"an edit":                     {surge, false, []candidate{a}, replacement{Stage: preparing, Create: true, Serving: "a", Disturbs: true}},
		"another pool's turn":         {surge, true, []candidate{a}, replacement{Stage: obstructed, Serving: "a", Disturbs: true}},
		"a pool not yet taken on":     {surge, false, []candidate{a.stray()}, replacement{Stage: preparing, Serving: "a", Disturbs: true}},
		"a successor in creation":     {surge, false, []candidate{a, coming("b").fitting()}, replacement{Stage: preparing, Target: "b", Serving: "a", Disturbs: true}},
		"a successor short of Nodes":  {surge, false, []candidate{a, b.fitting().down()}, replacement{Stage: preparing, Target: "b", Serving: "a", Disturbs: true}},
		"a successor that is up":      {surge, false, []candidate{a, b.fitting()}, replacement{Stage: retiring, Target: "b", Serving: "b", Retire: []string{"a"}, Disturbs: true}},
		"a predecessor being deleted": {surge, false, []candidate{a.deleting(), b.fitting()}, replacement{Stage: retiring, Target: "b", Serving: "b", Retire: []string{"a"}}},

		"a successor that grows in mid-drain": {
			surge, false, []candidate{a.draining(), b.fitting().down().working()},
			replacement{Stage: preparing, Target: "b", Serving: "b", Paused: true, Disturbs: true},
		},
		"a successor that dies in mid-drain": {
			surge, false, []candidate{a.draining(), b.fitting().down()},
			replacement{Stage: preparing, Target: "b", Serving: "a", Disturbs: true},
		},

		"a revert after a failure": {never, false, []candidate{a.fitting(), coming("b")}, replacement{Stage: retiring, Target: "a", Serving: "a", Retire: []string{"b"}}},
		"a revert in mid-drain":    {never, false, []candidate{a.fitting(), b}, replacement{Stage: retiring, Target: "a", Serving: "a", Retire: []string{"b"}, Disturbs: true}},
		"a revert to a sick pool":  {inPlace, false, []candidate{a.fitting().down(), b}, replacement{Stage: preparing, Target: "a", Serving: "b", Disturbs: true}},
		"a revert too late":        {surge, false, []candidate{a.fitting().deleting(), b}, replacement{Stage: retiring, Serving: "b", Retire: []string{"a"}, Disturbs: true}},

		"a second edit in creation":  {surge, false, []candidate{a, coming("b")}, replacement{Stage: retiring, Serving: "a", Retire: []string{"b"}, Disturbs: true}},
		"a second edit in mid-drain": {surge, false, []candidate{a, b}, replacement{Stage: preparing, Create: true, Serving: "a", Disturbs: true}},
		"a third agent pool that is up": {
			surge, false, []candidate{a, b, serving("c").fitting()},
			replacement{Stage: retiring, Target: "c", Serving: "c", Retire: []string{"a", "b"}, Disturbs: true},
		},
		"two that fit": {surge, false, []candidate{untidy, b.fitting()}, replacement{Stage: retiring, Target: "b", Serving: "b", Retire: []string{"a"}, Disturbs: true}},

		"deleting first":         {inPlace, false, []candidate{a}, replacement{Stage: retiring, Serving: "a", Retire: []string{"a"}, Disturbs: true}},
		"the only System pool":   {inPlace, true, []candidate{a}, replacement{Stage: obstructed, Serving: "a", Disturbs: true}},
		"no creation until gone": {inPlace, false, []candidate{a.deleting()}, replacement{Stage: retiring, Retire: []string{"a"}}},
		"a change of strategy for want of quota": {
			inPlace, false, []candidate{a, coming("b").fitting()},
			replacement{Stage: retiring, Target: "b", Serving: "a", Retire: []string{"a"}, Disturbs: true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.DeepEqual(t, nextReplacement(situation{AgentPools: c.agentPools, Strategy: c.strategy, Obstructed: c.obstructed}), c.want)
		})
	}
}
