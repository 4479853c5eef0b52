package plan

import (
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// mustWait returns the state of a resource whose Write or Delete has to wait, and false if it need not.
func (s *set) mustWait(step lifecycle.Step) (lifecycle.State, bool, error) {
	id, key := step.Resource.ID, resource.Canonical(step.Resource.ID)
	if relative := s.busyRelative(key); relative != "" {
		return s.queued(id, relative), true, nil
	}
	if step.Action == lifecycle.Write {
		if t := s.tracked[key]; t != nil && s.isOperating(t) {
			return lifecycle.NewState(id, lifecycle.Waiting, " waits for the operation that is running on it"), true, nil
		}
		if s.namespaceIsGoing() {
			return lifecycle.NewState(id, lifecycle.Waiting, " is not written, as its namespace is being deleted"), true, nil
		}
		wanted, err := step.Spec.Into(step.Resource.Object)
		if err != nil {
			return lifecycle.State{}, true, err
		}
		if other := s.inTheWay(key, wanted); other != "" {
			s.recheck(s.RetryInterval)
			return lifecycle.NewState(id, lifecycle.Queued, " waits for %s to make room", kinds.Describe(s.resource(other).ID)), true, nil
		}
	}
	if s.gate == nil {
		return lifecycle.State{}, false, nil
	}
	awaited, err := s.gate(step)
	return lifecycle.NewState(id, lifecycle.Waiting, " waits for %s", awaited), err != nil || awaited != "", err
}

// queued returns the state of a resource that waits for another of the set.
func (s *set) queued(id, otherKey string) lifecycle.State {
	return lifecycle.NewState(id, lifecycle.Queued, " waits for %s", kinds.Describe(s.resource(otherKey).ID))
}

// awaited returns the key of the first thing that a resource needs and that is not Ready.
func (s *set) awaited(key string) string {
	for _, need := range s.needs(key) {
		if state, planned := s.states[need]; planned && state.Phase != lifecycle.Ready && s.declared[need].Object != nil {
			return need
		}
	}
	return ""
}

// busyRelative finds a write in the same family. Azure refuses a second one, and ASO writes a parent by reading
// its children and sending them back, which would undo a child's change in between.
func (s *set) busyRelative(key string) string {
	families := s.familiesOf(key)
	for _, other := range s.keys {
		if other != key && s.isChanging(other, s.tracked[other]) && s.has(other) &&
			slices.ContainsFunc(s.familiesOf(other), func(family string) bool { return slices.Contains(families, family) }) {
			return other
		}
	}
	return ""
}

// familiesOf returns the parents that a write of a resource occupies. A peering occupies both of its networks.
func (s *set) familiesOf(key string) []string {
	object := s.resource(key).Object
	if !kinds.Of(object).Exclusive {
		return nil
	}
	parent := kinds.OfID(resource.ParentOf(object))
	if parent == nil || !parent.Exclusive {
		return []string{key}
	}
	return slices.DeleteFunc(resource.SettingsOf(object).References(), func(id string) bool { return kinds.OfID(id) != parent })
}
