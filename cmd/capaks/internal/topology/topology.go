// Package topology works out the objects that Cluster API makes for a Cluster with a topology. Variables and
// patches go through Cluster API's own code.
package topology

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// Expand adds each topology's objects to a set, or marks its Cluster as Unexpanded. Objects that the set, or else
// the earlier one, already has keep their names. earlier is empty, or has been expanded.
func Expand(ctx context.Context, set, earlier *manifest.Set) input.Problems {
	existing := map[manifest.Key]*manifest.Cluster{}
	for _, source := range []*manifest.Set{earlier, set} {
		for _, cluster := range source.Clusters() {
			if cluster.Cluster != nil && len(cluster.Members) > 1 {
				existing[cluster.Key] = cluster
			}
		}
	}
	tooLarge, reshaped := checkSize(set), reshapedNamespaces(earlier, set)
	// Clusters are expanded side by side, so the set changes only once all are done.
	var expansions []*expansion
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, o := range set.Objects(rules.ClusterKind) {
		if !o.Typed.(*clusterv1.Cluster).Spec.Topology.IsDefined() {
			continue
		}
		// Both objects may be shared with the earlier set.
		cluster := *o
		cluster.Typed, cluster.Unexpanded, cluster.Declared = o.Typed.(*clusterv1.Cluster).DeepCopy(), "", nil
		e := &expansion{set: set, earlierSet: earlier, source: &cluster, cluster: cluster.Typed.(*clusterv1.Cluster), existing: cmp.Or(existing[o.Key], &manifest.Cluster{})}
		if old := manifest.Find[*clusterv1.Cluster](earlier, o.Key); old != nil && old.Spec.Topology.IsDefined() {
			e.earlier = old
		}
		expansions = append(expansions, e)
		workers.Go(func() error {
			err := tooLarge
			if err == nil && (reshaped[e.cluster.GetClassKey().Namespace] || !e.reuse()) {
				err = e.run(ctx)
			}
			if e.class = nil; err != nil {
				cluster.Unexpanded = err.Error()
			} else if len(e.existing.Members)+len(e.problems) == 0 {
				cluster.Declared = o.Typed
			}
			return nil
		})
	}
	_ = workers.Wait() // A failure is its Cluster's alone.
	var problems input.Problems
	for _, e := range expansions {
		e.store()
		problems = append(problems, e.problems...)
	}
	return problems
}

// expansion is the work on one Cluster.
type expansion struct {
	set, earlierSet *manifest.Set
	source          *manifest.Object
	cluster         *clusterv1.Cluster
	existing        *manifest.Cluster
	// earlier is the Cluster before the edit, if there was one.
	earlier *clusterv1.Cluster
	class   *clusterv1.ClusterClass
	// made holds the topology's objects, once they are known.
	made     []*manifest.Object
	problems input.Problems
}

// reuse takes the objects that the same Cluster has made in the earlier set, as most edits leave most of a fleet alone. The
// class and its templates must be the same too.
func (e *expansion) reuse() bool {
	earlier := e.earlierSet.Get(e.source.Key)
	isOthers := func(member *manifest.Object) bool { return member != earlier && member.Written != member.Typed }
	if earlier == nil || e.existing.ClusterObject() != earlier || slices.ContainsFunc(e.existing.Members, isOthers) ||
		!reflect.DeepEqual(earlier.Declared, e.source.Typed) {
		return false
	}
	e.source.Typed = earlier.Typed
	at := e.source.Line("spec.topology")
	for _, member := range e.existing.Members {
		if member != earlier {
			o := *member
			o.Document = &input.Document{File: e.source.File, Object: member.Object, Line: func(string) int { return at }}
			e.made = append(e.made, &o)
		}
	}
	return true
}

func (e *expansion) run(ctx context.Context) error {
	key := e.cluster.GetClassKey()
	class := e.set.Get(manifest.Key{Kind: manifest.ClusterClassKind, Namespace: key.Namespace, Name: key.Name})
	switch {
	case class == nil:
		return fmt.Errorf("ClusterClass %s is missing: name its file, and those of its templates", key)
	case class.Unfilled, e.source.Unfilled:
		return errUnfilled
	}
	e.class = class.Typed.(*clusterv1.ClusterClass).DeepCopy()
	if !isOurs(e.class.Spec.Infrastructure.TemplateRef.Kind) && !isOurs(e.class.Spec.ControlPlane.TemplateRef.Kind) {
		return nil
	}
	if isOurs(e.class.Spec.ControlPlane.TemplateRef.Kind) && e.hasForeignWorkers() {
		return errors.New("it has workers that are no AzureManagedMachinePools, and AKS has no others")
	}
	if err := e.resolveVariables(ctx); err != nil {
		return err
	}
	objects, err := e.generate(ctx)
	if err != nil {
		return err
	}
	return e.admit(ctx, objects)
}

func (e *expansion) hasForeignWorkers() bool {
	workers := e.cluster.Spec.Topology.Workers
	return len(workers.MachineDeployments) > 0 || slices.ContainsFunc(e.class.Spec.Workers.MachinePools, func(class clusterv1.MachinePoolClass) bool {
		return !isOurs(class.Infrastructure.TemplateRef.Kind) &&
			slices.ContainsFunc(workers.MachinePools, func(pool clusterv1.MachinePoolTopology) bool { return pool.Class == class.Class })
	})
}

// store puts generated objects in place of the earlier ones, and drops the pools that have left the topology.
func (e *expansion) store() {
	e.set.Put(e.source)
	if len(e.made) == 0 {
		return
	}
	for _, member := range e.existing.Members {
		if _, owned := member.Typed.GetLabels()[clusterv1.ClusterTopologyOwnedLabel]; owned && member.Kind != rules.ClusterKind {
			e.set.Remove(member.Key)
		}
	}
	for _, o := range e.made {
		e.set.Put(o)
	}
}

// admit checks generated objects, and applies each over the one that exists.
func (e *expansion) admit(ctx context.Context, generated []map[string]any) error {
	at := e.source.Line("spec.topology")
	line := func(string) int { return at }
	for _, fields := range generated {
		o, problems := manifest.Admit(ctx, &input.Document{File: e.source.File, Fields: fields, Line: line}, e.cluster.Namespace)
		e.problems = append(e.problems, problems...)
		if o == nil {
			continue
		}
		current := e.existing.Member(o.Kind, o.Name)
		if current != nil {
			// What the topology wrote before, and writes no longer, goes. All else stays.
			known := *current
			known.Written, current = o.Typed, &known
			if previous := e.earlierSet.Get(o.Key); previous != nil && previous.Written != nil {
				known.Written = previous.Written
			}
		}
		applied, err := o.Over(current)
		if err != nil {
			return err
		}
		if current != nil && manifest.Kinds[o.Kind].Group != clusterv1.GroupVersion.Group {
			if applied.Refusals, err = emptied(o, current); err != nil {
				return err
			}
		}
		if current != nil && applied.Written == applied.Typed {
			applied.Typed = sharing(applied.Typed, current.Typed)
			applied.Written = applied.Typed
		}
		applied.Fields = nil
		e.made = append(e.made, applied)
	}
	return nil
}
