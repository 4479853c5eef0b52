package plan

import (
	"errors"
	"maps"
	"path"
	"slices"

	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	capiannotations "sigs.k8s.io/cluster-api/util/annotations"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// owner is one of our objects that has resources in Azure, while it is being planned.
type owner struct {
	*pass
	*Update
	// tracked is the object's entry in the pass's Tracked.
	tracked map[string]*lifecycle.Tracked
	// management says how far the provider may go with the object.
	management infrav1.Management
	// lacking holds the fields that need a kind which ASO lacks, by that kind's name.
	lacking map[string]string
	// preflightFailure is set once a check has kept a roll or a replacement from beginning.
	preflightFailure Result
}

func (p *pass) newOwner(u *Update) *owner {
	ref := RefTo(u.After)
	o := &owner{pass: p, Update: u, tracked: maps.Clone(p.Tracked[ref])}
	if o.tracked == nil {
		o.tracked = map[string]*lifecycle.Tracked{}
	}
	p.Tracked[ref], u.Signer = o.tracked, ref
	return o
}

func (o *owner) isPaused() bool {
	return o.Pauses(o.After)
}

func (o *owner) trackedKeys() []string {
	return slices.Sorted(maps.Keys(o.tracked))
}

// read returns a resource as Azure has it, or nil. A child that its parent shows is taken from there.
func (o *owner) read(id string, kind *kinds.Kind, parentIsRead, fresh bool) (*kinds.Live, error) {
	if o.assume != nil {
		return o.assume(id), nil
	}
	if kind.ShownIn == "" || kind != kinds.AgentPool && !parentIsRead {
		return o.get(o.Signer, id, kind, fresh)
	}
	parentID := path.Dir(path.Dir(id))
	parent, err := o.get(o.Signer, parentID, kinds.OfType(path.Dir(kind.Object.GetType())), fresh)
	if parent == nil {
		return nil, err
	}
	return parent.Children[resource.Canonical(id)], nil
}

// take adds a step to the plan, and brings the records up to date with it.
func (o *owner) take(step lifecycle.Step, event *Event) {
	key := resource.Canonical(step.Resource.ID)
	switch step.Action {
	case lifecycle.None:
		return
	case lifecycle.Delete:
		o.deleting[key] = true
	case lifecycle.Post:
		o.posting[PostKey(key, step.Operation)], o.tracked[key] = true, afterStep(step)
	case lifecycle.Forget:
		delete(o.tracked, key)
	case lifecycle.Store, lifecycle.Write, lifecycle.HandOver:
		o.tracked[key] = afterStep(step)
	case lifecycle.Replace:
	}
	// A record that the same pass stores again need not be stored twice.
	i := slices.IndexFunc(o.Steps, func(s Step) bool { return s.Saves() && resource.Canonical(s.Resource.ID) == key })
	if i >= 0 && step.Action != lifecycle.Delete && (o.Steps[i].Action == lifecycle.Store || step.Action == lifecycle.Store) {
		earlier := o.Steps[i]
		if earlier.Event != nil {
			o.Events = append(o.Events, *earlier.Event)
		}
		if earlier.Action != lifecycle.Store {
			step.Action, step.Reason, step.Operation, step.Body = earlier.Action, earlier.Reason, earlier.Operation, earlier.Body
		}
		if step.Current, step.Wake = earlier.Current, step.Wake || earlier.Wake; step.Spec == nil && earlier.Spec != nil {
			step.Spec, step.Resource = earlier.Spec, earlier.Resource
		}
		o.Steps = slices.Delete(o.Steps, i, i+1)
	}
	o.Steps = append(o.Steps, Step{Step: step, Event: event})
}

// afterStep returns a resource's record once a Store or a Write has been taken.
func afterStep(step lifecycle.Step) *lifecycle.Tracked {
	t := lifecycle.Tracked{ID: step.Resource.ID, Object: step.Resource.Object}
	if step.Current != nil {
		t = *step.Current
	}
	if t.Record = step.Record; step.Spec != nil {
		t.Spec = step.Spec
	}
	if step.Spec != nil || step.Wake {
		t.Result = lifecycle.Pending
	}
	return &t
}

// disarm ends the writes that ASO has answered, or all of them if stop is set. Nothing may keep this from happening, as
// ASO repeats a write for as long as it is armed.
func (o *owner) disarm(stop bool) error {
	access := o.Access[o.Signer]
	var asked error
	for _, key := range o.trackedKeys() {
		t := o.tracked[key]
		var live *kinds.Live
		if t.Record.Armed() && t.Result == lifecycle.Done && !stop && access.Tried && access.Refusal.Reason == "" {
			var err error
			if live, err = o.read(t.ID, kinds.Of(t.Object), o.tracked[resource.ParentOf(t.Object)] != nil, true); errors.Is(err, errUnanswered) {
				asked = err
				continue
			}
		}
		step, after := lifecycle.Disarm(t, live, stop, o.Now)
		if o.take(step, nil); t.Record.Armed() && step.Action != lifecycle.None {
			o.Disarms = append(o.Disarms, step)
		}
		o.recheck(after)
	}
	return asked
}

// forget lets go of a resource, and leaves it as it is.
func (o *owner) forget(t *lifecycle.Tracked, reason string, event *Event) {
	if t.Object.GetUID() == "" {
		delete(o.tracked, resource.Canonical(t.ID)) // It has no ASO object.
		return
	}
	o.take(lifecycle.Step{Action: lifecycle.Forget, Reason: reason, Resource: resource.Resource{ID: t.ID, Object: t.Object}, Current: t}, event)
}

// release lets go of all the object's resources.
func (o *owner) release(reason string) {
	for _, key := range o.trackedKeys() {
		o.forget(o.tracked[key], reason, nil)
	}
}

// pause stops ASO, and then lets clusterctl move go ahead.
func (o *owner) pause() (Result, error) {
	err := o.disarm(true)
	if len(o.Steps) > 0 {
		o.recheck(soon)
		return Result{}, err
	}
	o.Paused = true
	delete(o.After.GetAnnotations(), clusterctlv1.BlockMoveAnnotation)
	return Result{}, err
}

// blockMove makes clusterctl move wait until the object has been seen to be paused. Before that, a write can be armed
// at any moment.
func (o *owner) blockMove() {
	if o.After.GetDeletionTimestamp() == nil {
		capiannotations.AddAnnotations(o.After, map[string]string{clusterctlv1.BlockMoveAnnotation: "true"})
	}
}

// otherHolders returns the other objects, of any cluster, that track a resource.
func (o *owner) otherHolders(id string) []Holder {
	if o.Holders == nil || id == "" {
		return nil
	}
	return slices.DeleteFunc(o.Holders(id), func(h Holder) bool { return h.Cluster.Namespace == o.Key.Namespace && h.Owner == RefTo(o.After) })
}
