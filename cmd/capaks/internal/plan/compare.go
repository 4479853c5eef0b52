package plan

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/admission"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/live"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/topology"
)

// Plan compares the two sides. It adds the objects of their topologies to both.
func (c Comparison) Plan(ctx context.Context) (Plan, error) {
	p := Plan{Problems: slices.Concat(c.Problems, c.deletions, manifest.ChangesAside(ctx, c.Before, c.After))}
	if c.isLive() {
		p.Problems = append(p.Problems, topology.Recall(ctx, c.Before)...)
	} else {
		topology.Expand(ctx, c.Before, &manifest.Set{}) // What was wrong before is no part of the change.
	}
	before := c.Before.Clusters()
	refusals, problems, err := c.admit(ctx, before)
	if err != nil {
		return Plan{}, err
	}
	written := c.After.Objects(rules.ClusterKind, rules.MachinePoolKind, manifest.ClusterClassKind)
	p.Problems = slices.Concat(p.Problems, problems, topology.Expand(ctx, c.After, c.Before))

	after := c.After.Clusters()
	c.addRollouts(before, after)
	clusters := c.pair(before, after)
	secrets := newSecretComparison(c.Before, c.After, c.Other)
	// The records say which mode is in effect, on which the rules depend.
	if err := sideBySide(clusters, func(cluster *clusterPlan) error {
		return cluster.loadRecords(ctx, c.Tracked, c.Azure != nil && (cluster.isInFiles() || len(secrets.names[cluster.after.Namespace]) > 0))
	}); err != nil {
		return Plan{}, err
	}
	findings := c.After.CheckWith(after)
	admission.Review{Before: c.Before, After: c.After}.AddRefusals(ctx, findings, written)
	err = sideBySide(clusters, func(cluster *clusterPlan) error {
		if err := cluster.run(findings); err != nil {
			return err
		}
		return cluster.lookBeyond(c, secrets, refusals[cluster.after.Key])
	})
	if err != nil {
		return Plan{}, err
	}
	sizes := c.countStages(after)
	if err := sideBySide(clusters, func(cluster *clusterPlan) error {
		// Azure's checks are about where the whole edit ends up, so they come first.
		if err := cluster.inspect(ctx, c.Azure, c.After, sizes); err != nil {
			return err
		}
		return cluster.addEarlyArrivals(ctx, c, secrets)
	}); err != nil {
		return Plan{}, err
	}
	var inspections []live.Inspection
	for _, cluster := range clusters {
		p.add(cluster.plan)
		inspections = append(inspections, cluster.inspections...)
	}
	if c.Azure != nil {
		p.addReport(ctx, inspections)
	}
	identities, err := c.identityChanges(secrets)
	if err != nil {
		return Plan{}, err
	}
	problems, assumption := c.otherKinds(secrets)
	p.add(Plan{Policies: identities, Problems: problems, Assumptions: []string{assumption}})
	rollouts, err := c.rolloutChanges(after)
	if err != nil {
		return Plan{}, err
	}
	p.add(rollouts)
	p.add(c.editedClasses())
	p.Problems = append(p.Problems, c.outsideClusters(before, after, findings)...).Sorted()
	for i := range p.Problems {
		p.Problems[i].Message = resource.WithoutPasswords(p.Problems[i].Message)
	}
	return p, nil
}

// pair starts a plan for each cluster that either side has, in order.
func (c Comparison) pair(before, after []*manifest.Cluster) []*clusterPlan {
	pairs := map[manifest.Key][2]*manifest.Cluster{}
	for side, clusters := range [][]*manifest.Cluster{before, after} {
		for _, cluster := range clusters {
			pair := pairs[cluster.Key]
			pair[side] = cluster
			pairs[cluster.Key] = pair
		}
	}
	var clusters []*clusterPlan
	for _, key := range slices.SortedFunc(maps.Keys(pairs), manifest.Key.Compare) {
		none := &manifest.Cluster{Key: key}
		clusters = append(clusters, &clusterPlan{before: cmp.Or(pairs[key][0], none), after: cmp.Or(pairs[key][1], none), forecast: plan.Forecast{Now: c.Now}})
	}
	return clusters
}

func sideBySide(clusters []*clusterPlan, work func(*clusterPlan) error) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, cluster := range clusters {
		workers.Go(func() error { return work(cluster) })
	}
	return workers.Wait()
}

// outsideClusters reports on the edited objects that are in no cluster.
func (c Comparison) outsideClusters(before, after []*manifest.Cluster, findings manifest.Findings) input.Problems {
	const alone = "cannot be planned, as no Cluster or MachinePool refers to it: name the files of the whole cluster"
	var problems input.Problems
	for _, o := range c.After.Loose(after) {
		if !o.Same(c.Before.Get(o.Key)) {
			problems = append(problems, o.Problemf("", alone))
		}
	}
	for _, o := range c.Before.Loose(before) {
		if c.After.Get(o.Key) == nil {
			problems = append(problems, o.Problemf("", alone))
		}
	}
	for _, o := range c.After.Objects() {
		if !manifest.BelongsInCluster(o.Kind) && !o.Same(c.Before.Get(o.Key)) {
			problems = append(problems, findings[o.Key]...)
		}
	}
	return problems
}
