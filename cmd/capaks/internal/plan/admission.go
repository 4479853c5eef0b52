package plan

import (
	"context"
	"reflect"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/labels"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/admission"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// admit asks about the edits to Cluster API's own kinds and to templates, and undoes those that are refused. It comes before topologies
// are followed, as a refused edit makes nothing. It returns the refusals by cluster, and the other problems.
func (c Comparison) admit(ctx context.Context, before []*manifest.Cluster) (refusals map[manifest.Key][]Change, problems input.Problems, _ error) {
	clusterOf := map[manifest.Key]*manifest.Cluster{}
	for _, cluster := range before {
		for _, o := range cluster.Members {
			clusterOf[o.Key] = cluster
		}
	}
	refusals, problems = map[manifest.Key][]Change{}, c.admitTemplates()
	for _, o := range slices.Concat(c.After.Objects(manifest.ClusterClassKind), c.After.Objects(rules.ClusterKind, rules.MachinePoolKind)) {
		earlier, cluster := c.Before.Get(o.Key), clusterOf[o.Key]
		isOfTopology := o.Kind == rules.MachinePoolKind && labels.IsTopologyOwned(o.Typed)
		if earlier == nil || isOfTopology || cluster == nil && o.Kind != manifest.ClusterClassKind {
			continue
		}
		found := admission.Review{Before: c.Before, After: c.After, Cluster: cluster, Live: c.isLive()}.Refusals(ctx, o)
		ours, err := c.checkTopologyCluster(ctx, cluster, o)
		if err != nil {
			return nil, nil, err
		}
		found = append(found, ours...)
		switch {
		case found.Errors() == 0:
			problems = append(problems, found...)
			continue
		case cluster == nil:
			problems = append(problems, found...)
		default:
			p := &clusterPlan{before: cluster, after: cluster, findings: manifest.Findings{o.Key: found}}
			refusal, err := p.refusalOf(o, earlier)
			if err != nil {
				return nil, nil, err
			}
			subject := p.subjectOf(earlier)
			refusal.Resource, refusal.ID = subject.Resource, subject.ID
			for _, problem := range found {
				if problem.Warning {
					refusal.Notes = append(refusal.Notes, problem.Message) // It has the way out.
				}
			}
			refusals[cluster.Key] = append(refusals[cluster.Key], refusal)
		}
		c.After.Put(earlier)
	}
	return refusals, problems, nil
}

// admitTemplates undoes the edits to the provider's templates that are refused, and says why.
func (c Comparison) admitTemplates() (problems input.Problems) {
	for _, o := range c.After.Objects(infrav1.AzureClusterTemplateKind, infrav1.AzureManagedControlPlaneTemplateKind, infrav1.AzureManagedMachinePoolTemplateKind) {
		if earlier := c.Before.Get(o.Key); earlier != nil {
			if found := manifest.CheckEditAlone(earlier, o); found.Errors() > 0 {
				problems = append(problems, found...)
				c.After.Put(earlier)
			}
		}
	}
	return problems
}

// checkTopologyCluster asks what the provider's own webhook asks of an edited Cluster with a topology. If that refuses one
// field, nothing else of the edit reaches the topology either.
func (c Comparison) checkTopologyCluster(ctx context.Context, before *manifest.Cluster, o *manifest.Object) (input.Problems, error) {
	edited, isCluster := o.Typed.(*clusterv1.Cluster)
	if !isCluster || !edited.Spec.Topology.IsDefined() {
		return nil, nil
	}
	m, findings := before.Manifests, manifest.Findings{}
	m.Cluster = edited.DeepCopy()
	m.Cluster.Spec.Topology.Version = "v" + render.Newest(edited.Spec.Topology.Version)
	found := rules.CheckTopologyVersion(before.Cluster, m)
	if before.Cluster != nil {
		found = append(found, rules.CheckAnnotations(o.Kind, edited).Since(rules.CheckAnnotations(o.Kind, before.Cluster))...)
	}
	if before.Cluster != nil && before.ControlPlane != nil && !reflect.DeepEqual(before.Cluster.Spec.ClusterNetwork, edited.Spec.ClusterNetwork) {
		p := &clusterPlan{before: before.With(before.Members), after: before.With(before.Members)}
		if err := p.loadRecords(ctx, c.Tracked, true); err != nil {
			return nil, err
		}
		p.after.Cluster = before.Cluster.DeepCopy()
		p.after.Cluster.Spec.ClusterNetwork = edited.Spec.ClusterNetwork
		found = slices.Concat(found, rules.CheckChange(p.before.Manifests, p.after.Manifests).Errors(), p.clusterFindings(p.forecast.Records.ForRules(p.after.Manifests)).Errors())
	}
	findings.AddRules(&manifest.Cluster{Members: []*manifest.Object{o}}, found)
	return findings.All(), nil
}
