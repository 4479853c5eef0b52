package plan

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/types"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/live"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// inspect holds a cluster's plan against Azure. It finds nothing of a cluster that is deleted or could not be planned.
func (p *clusterPlan) inspect(ctx context.Context, azure *live.Azure, files *manifest.Set, sizes stageSizes) error {
	if azure == nil || !p.after.Renderable() || p.plan.Problems.Errors() > 0 || p.unchanged() && !p.isInFiles() && len(p.plan.Changes) == 0 {
		return nil
	}
	if p.unchanged() {
		p.addAgentPools(p.before)
		p.addAgentPools(p.after)
	}
	c := live.Cluster{
		Key: types.NamespacedName{Namespace: p.after.Namespace, Name: p.after.Name}, Forecast: p.forecast, Manifests: p.after.Manifests, Changes: map[string]live.Change{},
		Stage: p.awaitedStage(sizes),
	}
	var errBefore, errAfter error
	c.Before, errBefore = p.declare(p.before)
	c.After, errAfter = p.declare(p.after)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		p.cannotPlan(p.after.ClusterObject(), "", err.Error())
		return nil
	}
	for _, change := range p.plan.Changes {
		switch change.Action {
		case Create, Adopt, Update, Roll, Replace, Start:
			c.Changes[resource.Canonical(change.ID)] = live.Change{
				Creates: change.Action == Create, Adopts: change.Action == Adopt, Replaces: change.Action == Replace,
				// A rotation of the cluster's certificates is not known to need a surge.
				Rolls: change.Action == Roll && (change.surges || kinds.OfID(change.ID) == kinds.AgentPool),
			}
		}
	}
	if c.ControlPlane != nil && c.Placement().IdentityRef != nil {
		c.Identity = manifest.Find[*infrav1.AzureClusterIdentity](files, identityKey(c.ControlPlane, c.Placement().IdentityRef))
	}
	found, err := azure.Inspect(ctx, c)
	p.inspections = []live.Inspection{found}
	return err
}

// addReport adds what Azure says of all clusters together.
func (p *Plan) addReport(ctx context.Context, inspections []live.Inspection) {
	var errs []error
	p.Azure, errs = live.Sum(ctx, inspections)
	for _, err := range errs {
		p.Problems = append(p.Problems, input.Problem{Message: err.Error()})
	}
}
