package plan

import (
	"cmp"
	"context"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/management"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// AgainstCluster compares a management cluster with what applying files would make of it. With prune, the
// MachinePools that the files leave out of their Clusters are deleted.
func AgainstCluster(ctx context.Context, cluster management.Cluster, files *manifest.Set, prune bool) (Comparison, error) {
	c := Comparison{Before: &manifest.Set{Environment: files.Environment}}
	if err := c.load(ctx, cluster, files); err != nil {
		return c, err
	}
	c.deletions = beingDeleted(files, c.Before)
	c.learnDefaultSubscription()
	c.dropUntouchedTopologies(files)
	c.After = c.Before.Clone()
	for _, o := range files.Objects() {
		applied, err := o.Over(c.Before.Get(o.Key))
		if err != nil {
			return c, err
		}
		c.After.Put(applied)
	}
	c.leftOut(files, prune)
	c.After.TakeRest(files)
	c.Tracked = cluster.Tracked
	c.Other = func(key manifest.Key) (manifest.Other, error) { return cluster.Other(ctx, files.Others[key].Type, key) }
	return c, nil
}

// load reads the files' namespaces, and those that a ClusterClass ties to them.
func (c *Comparison) load(ctx context.Context, cluster management.Cluster, files *manifest.Set) error {
	var namespaces []string
	shapers := map[string]*manifest.Object{}
	for _, o := range files.Objects() {
		namespaces = append(namespaces, o.Namespace)
		if manifest.ShapesTopologies(o.Kind) {
			shapers[o.Namespace] = o
		}
	}
	for key := range files.Others {
		if key.Kind == manifest.SecretKind {
			namespaces = append(namespaces, key.Namespace)
		}
	}
	if len(shapers) > 0 {
		everywhere := &manifest.Set{}
		if err := cluster.Load(ctx, everywhere, "", rules.ClusterKind); apierrors.IsForbidden(err) {
			c.Problems = append(c.Problems, input.Problem{Message: "Clusters in other namespaces that use these ClusterClasses cannot be planned: " + err.Error()})
		} else if err != nil {
			return err
		}
		for _, o := range everywhere.Objects() {
			if class, ok := classOf(o); ok && shapers[class.Namespace] != nil {
				namespaces = append(namespaces, o.Namespace)
			}
		}
	}
	loaded := map[string]bool{}
	kinds := slices.DeleteFunc(manifest.KindNames(), func(kind string) bool { return kind == infrav1.AzureRolloutKind })
	loadAll := func(namespaces []string) error {
		for _, namespace := range namespaces {
			if !loaded[namespace] {
				loaded[namespace] = true
				if err := cluster.Load(ctx, c.Before, namespace, kinds...); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if err := loadAll(namespaces); err != nil {
		return err
	}
	for _, o := range slices.Concat(files.Objects(rules.ClusterKind), c.Before.Objects(rules.ClusterKind)) {
		if class, ok := classOf(o); ok {
			namespaces = append(namespaces, class.Namespace)
		}
	}
	users, err := c.usersOfEditedIdentities(ctx, cluster, files)
	if err := cmp.Or(err, loadAll(append(namespaces, users...))); err != nil {
		return err
	}
	if err := c.loadRollouts(ctx, cluster, files, slices.Sorted(maps.Keys(loaded))); err != nil {
		return err
	}
	return c.loadIdentities(ctx, cluster, files, loaded)
}

// learnDefaultSubscription takes the manager's default from a cluster that it has been used for.
func (c *Comparison) learnDefaultSubscription() {
	for _, cluster := range c.Before.Clusters() {
		cp := cluster.ControlPlane
		if cp != nil && cp.Spec.SubscriptionID == "" && cluster.Network == nil && cp.Status.ResourceID != "" {
			c.Before.DefaultSubscriptionID = render.SubscriptionOf(cp.Status.ResourceID)
		}
	}
}

// dropUntouchedTopologies keeps a neighbour whose topology cannot be followed from spoiling the plan.
func (c *Comparison) dropUntouchedTopologies(files *manifest.Set) {
	inFiles := func(o *manifest.Object) bool { return files.Get(o.Key) != nil }
	touched := map[manifest.Key]bool{}
	for _, cluster := range c.Before.Clusters() {
		touched[cluster.Key] = slices.ContainsFunc(cluster.Members, inFiles) || namesOneOf(cluster, files)
	}
	for _, cluster := range files.Clusters() {
		touched[cluster.Key] = true
	}
	for _, o := range c.Before.Objects(rules.ClusterKind) {
		if class, ok := classOf(o); ok && !touched[o.Key] && !inFiles(o) && !c.filesShape(class, files) {
			c.Before.Remove(o.Key)
			c.Before.Neighbours = append(c.Before.Neighbours, o)
		}
	}
}

// filesShape reports whether the files hold a ClusterClass, or one of its templates.
func (c *Comparison) filesShape(key manifest.Key, files *manifest.Set) bool {
	class := manifest.Find[*clusterv1.ClusterClass](c.Before, key)
	return files.Get(key) != nil || class != nil && slices.ContainsFunc(templatesOf(class), func(template manifest.Key) bool { return files.Get(template) != nil })
}

// leftOut deals with the pools that a Cluster in the files has in the management cluster only.
func (c *Comparison) leftOut(files *manifest.Set, prune bool) {
	for _, cluster := range c.Before.Clusters() {
		if files.Get(cluster.Key) == nil || cluster.Cluster == nil || cluster.Cluster.Spec.Topology.IsDefined() {
			continue
		}
		for _, o := range cluster.Members {
			switch {
			case o.Kind != rules.MachinePoolKind || files.Get(o.Key) != nil:
			case prune:
				c.After.Remove(o.Key)
			default:
				c.Problems = append(c.Problems, o.Problemf("", "is not in the files, and applying them leaves it: to plan its deletion, add --prune").AsWarning())
			}
		}
	}
}
