package plan

import (
	"cmp"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// candidate is one agent pool that stands for the declared pool.
type candidate struct {
	Name string
	// Fits is set if the settings that Azure fixes at creation are as declared. Among several that fit, the one with
	// the fewest Extras is closest to the manifests.
	Fits   bool
	Extras int
	// Managed is set once an ASO object manages it.
	Managed bool
	// InService is set once its creation has succeeded, and Up while all of its Nodes are there and Ready.
	InService, Up bool
	// Working is set while it has a Ready Node and has not failed, and Draining once its Nodes are cordoned.
	Working, Draining bool
	Deleting          bool
}

// situation is all that the decision depends on.
type situation struct {
	// AgentPools come oldest first.
	AgentPools []candidate
	Strategy   infrav1.ReplacementStrategy
	// Obstructed is set while no agent pool in service may be disturbed, as while another pool is being replaced.
	Obstructed bool
}

// stage says where a pool stands.
type stage int

// The stages.
const (
	// steady pools have one agent pool, which fits, or are about to.
	steady stage = iota
	// forbidden pools do not fit, and their strategy allows no replacement.
	forbidden
	// obstructed pools wait to be allowed to go on.
	obstructed
	// preparing pools wait for an agent pool to come up, or to be taken on.
	preparing
	// retiring pools have agent pools to drain and delete.
	retiring
)

// replacement is what to do now. An agent pool that it does not name is left as it is, and its Nodes take Pods.
type replacement struct {
	Stage stage
	// Target is the agent pool to keep in line with the manifests, if any.
	Target string
	// Create asks for a new agent pool: the successor of Serving or, if there is none, one with the declared name.
	Create bool
	// Retire lists the agent pools to drain and then delete.
	Retire []string
	// Paused keeps the cordons of a drain that waits for the target to be whole again.
	Paused bool
	// Serving is the agent pool whose Nodes count as the pool's replicas.
	Serving string
	// Disturbs is set if this leads to draining an agent pool that is in service. One pool of a cluster may, at a time.
	Disturbs bool
}

// nextReplacement returns the next step in the life of a pool that may have to be replaced. It remembers nothing, so a
// replacement resumes from wherever a restart, a move or a lost management cluster left it.
func nextReplacement(s situation) replacement {
	target := bestFit(s.AgentPools)
	next := replacement{Target: target.Name, Serving: target.Name}
	var old []candidate
	for _, agentPool := range s.AgentPools {
		switch {
		case agentPool.Name == target.Name:
		case agentPool.InService && !agentPool.Deleting:
			old = append(old, agentPool)
		default:
			// Whatever the strategy, nothing is lost with an agent pool that never served.
			next.Retire = append(next.Retire, agentPool.Name)
		}
	}
	switch {
	case len(old) > 0:
		return replace(s, next, target, old)
	case len(next.Retire) > 0:
		next.Stage = retiring
	default:
		next.Create = target.Name == ""
	}
	return next
}

// replace deals with agent pools in service that have to go. With a target that is in service too, it cannot tell a
// replacement from its rollback, and need not.
func replace(s situation, next replacement, target candidate, old []candidate) replacement {
	// A Node that the target's autoscaler adds for the evicted Pods must not send them back to the old ones.
	next.Paused = !target.Up && target.InService && target.Working && !s.Obstructed &&
		slices.ContainsFunc(old, func(agentPool candidate) bool { return agentPool.Draining })
	if !target.Up && !next.Paused {
		next.Serving = old[0].Name
	}
	if target.Name == "" && !(infrav1.PoolReplacement{Strategy: s.Strategy}).Allowed() {
		next.Stage, next.Target = forbidden, old[0].Name
		return next
	}
	next.Disturbs = true
	switch {
	case s.Obstructed:
		next.Stage = obstructed
	case slices.ContainsFunc(old, func(agentPool candidate) bool { return !agentPool.Managed }):
		next.Stage = preparing
	case target.Up, s.Strategy == infrav1.DeleteBeforeCreate && !target.InService:
		next.Stage = retiring
		for _, agentPool := range old {
			next.Retire = append(next.Retire, agentPool.Name)
		}
	case target.Name == "" && len(next.Retire) > 0:
		next.Stage = retiring // A discarded successor frees its quota before the next one is created.
	default:
		next.Stage, next.Create = preparing, target.Name == ""
	}
	return next
}

// bestFit returns the zero candidate if none fits.
func bestFit(agentPools []candidate) candidate {
	fitting := slices.DeleteFunc(slices.Clone(agentPools), func(agentPool candidate) bool { return !agentPool.Fits || agentPool.Deleting })
	if len(fitting) == 0 {
		return candidate{}
	}
	return slices.MinFunc(fitting, func(a, b candidate) int { return cmp.Compare(a.Extras, b.Extras) })
}
