package cluster

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
)

// drain uncordons and drains as an Update asks. What that leaves to wait for is for the next pass to report.
func (p *pass) drain(ctx context.Context, u *plan.Update) {
	if len(u.Uncordon)+len(u.Drain) == 0 {
		return
	}
	cluster, err := p.connect(ctx)
	if err != nil {
		return // The next pass reports that the Nodes are not known.
	}
	log := ctrl.LoggerFrom(ctx)
	for _, pool := range u.Uncordon {
		log.Info("Uncordoning Nodes", "resource", p.snapshot.AgentPoolID(pool), "reason", "the pool is no longer being replaced")
		p.drains[pool] = cluster.Uncordon(ctx, pool)
	}
	for _, pool := range u.Drain {
		if _, begun := p.snapshot.Drains[pool]; !begun {
			log.Info("Draining Nodes", "resource", p.snapshot.AgentPoolID(pool), "reason", "the pool is being replaced")
		}
		p.drains[pool] = cluster.Drain(ctx, pool)
	}
}
