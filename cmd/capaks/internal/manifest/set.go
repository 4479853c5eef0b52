// Package manifest turns documents into the provider's and Cluster API's objects, groups them by cluster, and
// checks them as an API server and the provider's webhooks would.
package manifest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// Key identifies an object.
type Key struct {
	Kind, Namespace, Name string
}

func (k Key) String() string {
	return k.Kind + " " + k.Name
}

// Sibling returns the key of another object in the same namespace.
func (k Key) Sibling(kind, name string) Key {
	return Key{Kind: kind, Namespace: k.Namespace, Name: name}
}

// Compare orders keys by namespace, name and kind.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Namespace, other.Namespace), cmp.Compare(k.Name, other.Name), cmp.Compare(k.Kind, other.Kind))
}

// Object is one object and where it came from.
type Object struct {
	Key
	// Document has no Fields for a cluster's own objects, as those would take twice the memory of Typed.
	*input.Document
	// Typed is in version v1beta2 if it is one of Cluster API's kinds.
	Typed client.Object
	// Written is the part of Typed that its author last wrote, if that is known.
	Written client.Object
	// WrittenLabels are the keys of the labels that its author last wrote, for an object of a management cluster.
	WrittenLabels []string
	// Unfilled objects still have template variables, so their values mean nothing yet.
	Unfilled bool
	// Unexpanded says why a Cluster's topology could not be turned into objects.
	Unexpanded string
	// Refusals say why an API server refuses an object of a topology, though it is sound in itself.
	Refusals input.Problems
	// Declared is a Cluster as it was before its topology was followed, if its objects stem from that alone and have no problem.
	Declared client.Object

	// flaws are the fields that could not be read.
	flaws []string
}

// explains reports whether a finding about a field would only repeat a problem with reading it.
func (o *Object) explains(path string) bool {
	return o.Unfilled || slices.ContainsFunc(o.flaws, func(flaw string) bool { return Within(path, flaw) })
}

// Within reports whether a field's path is parent, or lies below it.
func Within(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Environment is what manifests are judged in, besides each other.
type Environment struct {
	// DefaultSubscriptionID stands for the manager's.
	DefaultSubscriptionID string
	JudgedAt              time.Time
}

// Set holds objects by key.
type Set struct {
	Environment
	// Skipped counts the Kubernetes objects of other kinds that the input held.
	Skipped int
	// Others holds those objects. Their kinds are followed by their API groups.
	Others map[Key]Other
	// Aside holds the files that a search has found, and that are taken not to be applied.
	Aside []input.Aside
	// Neighbours are Clusters of the management cluster that a plan leaves out, and that a rollout may select all the same.
	Neighbours []*Object

	objects map[Key]*Object
	// namespace is that of the documents that name none.
	namespace string
}

// Get returns nil if the set has no such object.
func (s *Set) Get(key Key) *Object {
	return s.objects[key]
}

// Put adds or replaces an object.
func (s *Set) Put(o *Object) {
	if s.objects == nil {
		s.objects = map[Key]*Object{}
	}
	s.objects[o.Key] = o
}

// Remove takes an object out.
func (s *Set) Remove(key Key) {
	delete(s.objects, key)
}

// Len counts the objects.
func (s *Set) Len() int {
	return len(s.objects)
}

// Clone returns a set that shares only the objects with s.
func (s *Set) Clone() *Set {
	clone := *s
	clone.objects = maps.Clone(s.objects)
	return &clone
}

// TakeRest gives a set all that another has read besides its objects.
func (s *Set) TakeRest(from *Set) {
	s.Others, s.Aside, s.namespace = from.Others, from.Aside, from.namespace
}

// Objects returns, in order, the objects of some kinds, or of all.
func (s *Set) Objects(kinds ...string) []*Object {
	var objects []*Object
	for key, o := range s.objects {
		if len(kinds) == 0 || slices.Contains(kinds, key.Kind) {
			objects = append(objects, o)
		}
	}
	slices.SortFunc(objects, func(a, b *Object) int { return a.Compare(b.Key) })
	return objects
}

// Find returns the typed form of an object, or nil.
func Find[T client.Object](s *Set, key Key) T {
	var typed T
	if o := s.Get(key); o != nil {
		typed, _ = o.Typed.(T)
	}
	return typed
}

// Loose returns the objects that belong in a cluster, and that none of the clusters has.
func (s *Set) Loose(clusters []*Cluster) []*Object {
	used := map[Key]bool{}
	for _, c := range clusters {
		for _, o := range c.Members {
			used[o.Key] = true
		}
	}
	var loose []*Object
	for _, o := range s.Objects(infrav1.AzureManagedControlPlaneKind, infrav1.AzureManagedMachinePoolKind, infrav1.AzureClusterKind, infrav1.AzureManagedClusterKind) {
		if !used[o.Key] {
			loose = append(loose, o)
		}
	}
	return loose
}
