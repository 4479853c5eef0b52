package replacement

import (
	"testing"

	"gotest.tools/v3/assert"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func serving(name string) Member { return Member{Name: name, Held: true, InService: true, Up: true} }
func coming(name string) Member  { return Member{Name: name, Held: true} }

func (m Member) fitting() Member  { m.Fits = true; return m }
func (m Member) down() Member     { m.Up = false; return m }
func (m Member) deleting() Member { m.Deleting = true; return m }
func (m Member) stray() Member    { m.Held, m.Up = false, false; return m }

func (m Member) working() Member  { m.Working = true; return m }
func (m Member) draining() Member { m.Draining = true; return m }

func TestDecide(t *testing.T) {
	const surge, inPlace, never = infrav1.CreateBeforeDelete, infrav1.DeleteBeforeCreate, infrav1.ReplaceNever
	a, b := serving("a"), serving("b")
	untidy := a.fitting()
	untidy.Extras = 1
	for name, c := range map[string]struct {
		strategy   infrav1.ReplacementStrategy
		obstructed bool
		members    []Member
		want       Plan
	}{
		"a new pool":       {never, false, nil, Plan{Create: true}},
		"a pool that fits": {surge, false, []Member{a.fitting()}, Plan{Target: "a", Serving: "a"}},
		"no strategy":      {"", false, []Member{a}, Plan{Step: Forbidden, Target: "a", Serving: "a"}},
		"a failed first creation that is corrected": {never, false, []Member{coming("a")}, Plan{Step: Retiring, Retire: []string{"a"}}},

		"an edit":                     {surge, false, []Member{a}, Plan{Step: Preparing, Create: true, Serving: "a", Disturbs: true}},
		"another pool's turn":         {surge, true, []Member{a}, Plan{Step: Obstructed, Serving: "a", Disturbs: true}},
		"a pool not yet taken on":     {surge, false, []Member{a.stray()}, Plan{Step: Preparing, Serving: "a", Disturbs: true}},
		"a successor in creation":     {surge, false, []Member{a, coming("b").fitting()}, Plan{Step: Preparing, Target: "b", Serving: "a", Disturbs: true}},
		"a successor short of Nodes":  {surge, false, []Member{a, b.fitting().down()}, Plan{Step: Preparing, Target: "b", Serving: "a", Disturbs: true}},
		"a successor that is up":      {surge, false, []Member{a, b.fitting()}, Plan{Step: Retiring, Target: "b", Serving: "b", Retire: []string{"a"}, Disturbs: true}},
		"a predecessor being deleted": {surge, false, []Member{a.deleting(), b.fitting()}, Plan{Step: Retiring, Target: "b", Serving: "b", Retire: []string{"a"}}},

		"a successor that grows in mid-drain": {
			surge, false, []Member{a.draining(), b.fitting().down().working()},
			Plan{Step: Preparing, Target: "b", Serving: "b", Paused: true, Disturbs: true},
		},
		"a successor that dies in mid-drain": {
			surge, false, []Member{a.draining(), b.fitting().down()},
			Plan{Step: Preparing, Target: "b", Serving: "a", Disturbs: true},
		},

		"a revert after a failure": {never, false, []Member{a.fitting(), coming("b")}, Plan{Step: Retiring, Target: "a", Serving: "a", Retire: []string{"b"}}},
		"a revert in mid-drain":    {never, false, []Member{a.fitting(), b}, Plan{Step: Retiring, Target: "a", Serving: "a", Retire: []string{"b"}, Disturbs: true}},
		"a revert to a sick pool":  {inPlace, false, []Member{a.fitting().down(), b}, Plan{Step: Preparing, Target: "a", Serving: "b", Disturbs: true}},
		"a revert too late":        {surge, false, []Member{a.fitting().deleting(), b}, Plan{Step: Retiring, Serving: "b", Retire: []string{"a"}, Disturbs: true}},

		"a second edit in creation":  {surge, false, []Member{a, coming("b")}, Plan{Step: Retiring, Serving: "a", Retire: []string{"b"}, Disturbs: true}},
		"a second edit in mid-drain": {surge, false, []Member{a, b}, Plan{Step: Preparing, Create: true, Serving: "a", Disturbs: true}},
		"a third member that is up": {
			surge, false, []Member{a, b, serving("c").fitting()},
			Plan{Step: Retiring, Target: "c", Serving: "c", Retire: []string{"a", "b"}, Disturbs: true},
		},
		"two that fit": {surge, false, []Member{untidy, b.fitting()}, Plan{Step: Retiring, Target: "b", Serving: "b", Retire: []string{"a"}, Disturbs: true}},

		"deleting first":         {inPlace, false, []Member{a}, Plan{Step: Retiring, Serving: "a", Retire: []string{"a"}, Disturbs: true}},
		"the only System pool":   {inPlace, true, []Member{a}, Plan{Step: Obstructed, Serving: "a", Disturbs: true}},
		"no creation until gone": {inPlace, false, []Member{a.deleting()}, Plan{Step: Retiring, Retire: []string{"a"}}},
		"a change of strategy for want of quota": {
			inPlace, false, []Member{a, coming("b").fitting()},
			Plan{Step: Retiring, Target: "b", Serving: "a", Retire: []string{"a"}, Disturbs: true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.DeepEqual(t, Decide(Situation{Members: c.members, Strategy: c.strategy, Obstructed: c.obstructed}), c.want)
		})
	}
}
