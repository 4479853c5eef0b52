// Package replacement decides the next step in the life of a pool that may have to be replaced. It remembers
// nothing, so a replacement resumes from wherever a restart, a move or a lost management cluster left it.
package replacement

import (
	"cmp"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Member is one agent pool that stands for the declared pool.
type Member struct {
	Name string
	// Fits is set if the settings that Azure fixes at creation are as declared. Among several that fit, the one with
	// the fewest Extras is closest to the manifests.
	Fits   bool
	Extras int
	// Held is set once an ASO object manages it.
	Held bool
	// InService is set once its creation has succeeded, and Up while all of its Nodes are there and Ready.
	InService, Up bool
	// Working is set while it has a Ready Node and has not failed, and Draining once its Nodes are cordoned.
	Working, Draining bool
	Deleting          bool
}

// Situation is all that the decision depends on.
type Situation struct {
	// Members come oldest first.
	Members  []Member
	Strategy infrav1.ReplacementStrategy
	// Obstructed is set while no member in service may be disturbed, as when it is another pool's turn.
	Obstructed bool
}

// Step says where a pool stands.
type Step int

// The steps.
const (
	// Steady pools have one member, which fits, or are about to.
	Steady Step = iota
	// Forbidden pools do not fit, and their strategy allows no replacement.
	Forbidden
	// Obstructed pools wait to be allowed to go on.
	Obstructed
	// Preparing pools wait for a member to come up, or to be taken on.
	Preparing
	// Retiring pools have members to drain and delete.
	Retiring
)

// Plan is what to do now. A member that it does not name is left as it is, and its Nodes take Pods.
type Plan struct {
	Step Step
	// Target is the member to keep in line with the manifests, if any.
	Target string
	// Create asks for a new member: the successor of Serving or, if there is none, one with the declared name.
	Create bool
	// Retire lists the members to drain and then delete.
	Retire []string
	// Paused keeps the cordons of a drain that waits for the target to be whole again.
	Paused bool
	// Serving is the member whose Nodes count as the pool's replicas.
	Serving string
	// Disturbs is set if the plan leads to draining a member that is in service. One pool of a cluster may, at a time.
	Disturbs bool
}

// Decide returns the next step.
func Decide(s Situation) Plan {
	target := bestFit(s.Members)
	plan := Plan{Target: target.Name, Serving: target.Name}
	var old []Member
	for _, member := range s.Members {
		switch {
		case member.Name == target.Name:
		case member.InService && !member.Deleting:
			old = append(old, member)
		default:
			// Whatever the strategy, nothing is lost with a member that never served.
			plan.Retire = append(plan.Retire, member.Name)
		}
	}
	switch {
	case len(old) > 0:
		return replace(s, plan, target, old)
	case len(plan.Retire) > 0:
		plan.Step = Retiring
	default:
		plan.Create = target.Name == ""
	}
	return plan
}

// replace deals with members in service that have to go. With a target that is in service too, it cannot tell a
// replacement from its rollback, and need not.
func replace(s Situation, plan Plan, target Member, old []Member) Plan {
	// A Node that the target's autoscaler adds for the evicted Pods must not send them back to the old ones.
	plan.Paused = !target.Up && target.InService && target.Working && !s.Obstructed &&
		slices.ContainsFunc(old, func(member Member) bool { return member.Draining })
	if !target.Up && !plan.Paused {
		plan.Serving = old[0].Name
	}
	if target.Name == "" && !(infrav1.PoolReplacement{Strategy: s.Strategy}).Allowed() {
		plan.Step, plan.Target = Forbidden, old[0].Name
		return plan
	}
	plan.Disturbs = true
	switch {
	case s.Obstructed:
		plan.Step = Obstructed
	case slices.ContainsFunc(old, func(member Member) bool { return !member.Held }):
		plan.Step = Preparing
	case target.Up, s.Strategy == infrav1.DeleteBeforeCreate && !target.InService:
		plan.Step = Retiring
		for _, member := range old {
			plan.Retire = append(plan.Retire, member.Name)
		}
	case target.Name == "" && len(plan.Retire) > 0:
		plan.Step = Retiring // A discarded successor frees its quota before the next one is created.
	default:
		plan.Step, plan.Create = Preparing, target.Name == ""
	}
	return plan
}

// bestFit returns the zero Member if none fits.
func bestFit(members []Member) Member {
	fitting := slices.DeleteFunc(slices.Clone(members), func(member Member) bool { return !member.Fits || member.Deleting })
	if len(fitting) == 0 {
		return Member{}
	}
	return slices.MinFunc(fitting, func(a, b Member) int { return cmp.Compare(a.Extras, b.Extras) })
}
