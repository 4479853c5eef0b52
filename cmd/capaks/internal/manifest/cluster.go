package manifest

import (
	"maps"
	"slices"

	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// Cluster is those of a cluster's objects that a set has, which need not include the Cluster itself.
type Cluster struct {
	Key
	render.Manifests
	Members []*Object
}

// Member returns nil if the cluster has no such object.
func (c *Cluster) Member(kind, name string) *Object {
	for _, o := range c.Members {
		if o.Kind == kind && o.Name == name {
			return o
		}
	}
	return nil
}

// ClusterObject returns the member that is the Cluster itself, or nil.
func (c *Cluster) ClusterObject() *Object {
	return c.Member(c.Kind, c.Name)
}

// Unexpanded says why the cluster's objects are not known, if it has a topology that could not be followed.
func (c *Cluster) Unexpanded() string {
	if o := c.ClusterObject(); o != nil {
		return o.Unexpanded
	}
	return ""
}

// Renderable reports whether the cluster has the objects that rendering needs.
func (c *Cluster) Renderable() bool {
	return c.Cluster != nil && (c.ControlPlane != nil || c.Network != nil)
}

// IsPaused reports whether the cluster has a Cluster with spec.paused.
func (c *Cluster) IsPaused() bool {
	return c.Cluster != nil && ptr.Deref(c.Cluster.Spec.Paused, false)
}

// Clusters groups the set's objects as the controllers do, by Cluster API's references. It leaves out the
// clusters of other providers.
func (s *Set) Clusters() []*Cluster {
	members := map[Key][]*Object{}
	for _, o := range s.Objects(rules.ClusterKind, rules.MachinePoolKind) {
		cluster := o.Key
		if pool, ok := o.Typed.(*clusterv1.MachinePool); ok {
			cluster = o.Sibling(rules.ClusterKind, pool.Spec.ClusterName)
		}
		references := referencesOf(o)
		if len(references) > 0 || o.Unexpanded != "" {
			members[cluster] = append(members[cluster], o)
		}
		for _, reference := range references {
			if target := s.Get(reference.target); target != nil {
				members[cluster] = append(members[cluster], target)
			}
		}
	}
	clusters := make([]*Cluster, 0, len(members))
	for _, key := range slices.SortedFunc(maps.Keys(members), Key.Compare) {
		clusters = append(clusters, NewCluster(key, members[key], s.Environment))
	}
	return clusters
}

// With returns the cluster with other members, in the same rollouts.
func (c *Cluster) With(members []*Object) *Cluster {
	other := NewCluster(c.Key, members, Environment{c.DefaultSubscriptionID, c.JudgedAt})
	other.Rollouts = c.Rollouts
	return other
}

// NewCluster puts objects together. Of two MachinePools that refer to one pool, the first has it.
func NewCluster(key Key, members []*Object, in Environment) *Cluster {
	c := &Cluster{Key: key, Members: members, Manifests: render.Manifests{DefaultSubscriptionID: in.DefaultSubscriptionID, JudgedAt: in.JudgedAt}}
	machinePools := map[string]*clusterv1.MachinePool{}
	for _, o := range slices.Backward(members) {
		if pool, ok := o.Typed.(*clusterv1.MachinePool); ok {
			machinePools[pool.Spec.Template.Spec.InfrastructureRef.Name] = pool
		}
	}
	seen := map[client.Object]bool{}
	for _, o := range members {
		switch typed := o.Typed.(type) {
		case *clusterv1.Cluster:
			c.Cluster = typed
		case *infrav1.AzureManagedControlPlane:
			c.ControlPlane = typed
		case *infrav1.AzureCluster:
			c.Network = typed
		case *infrav1.AzureManagedMachinePool:
			if !seen[typed] {
				c.Pools = append(c.Pools, render.Pool{MachinePool: machinePools[typed.Name], Infra: typed})
			}
		}
		seen[o.Typed] = true
	}
	return c
}

// reference leads from one of Cluster API's objects to one of ours.
type reference struct {
	path   string
	target Key
}

func referencesOf(o *Object) []reference {
	var references []reference
	add := func(path string, ref clusterv1.ContractVersionedObjectReference) {
		if Kinds[ref.Kind].Group == infrav1.GroupVersion.Group {
			references = append(references, reference{path, o.Sibling(ref.Kind, ref.Name)})
		}
	}
	switch typed := o.Typed.(type) {
	case *clusterv1.Cluster:
		add("spec.infrastructureRef", typed.Spec.InfrastructureRef)
		add("spec.controlPlaneRef", typed.Spec.ControlPlaneRef)
	case *clusterv1.MachinePool:
		add("spec.template.spec.infrastructureRef", typed.Spec.Template.Spec.InfrastructureRef)
	}
	return references
}
