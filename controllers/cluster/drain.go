package cluster

import (
	"context"
	"fmt"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=machinedrainrules,verbs=list

// drainTimedOutReason is that of the Event for Pods or volumes that a drain has given up on.
const drainTimedOutReason = "DrainTimedOut"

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
		policy, err := p.drainPolicy(ctx, p.snapshot.PoolNamed(u.After.GetName()).MachinePool)
		if err != nil {
			p.drains[pool] = plan.Waiting(infrav1.DrainBlockedReason, "agent pool %s is not drained: %s", pool, err)
			continue
		}
		p.drains[pool] = cluster.Drain(ctx, pool, policy, func(message string) {
			log.Info("A drain has timed out", "resource", p.snapshot.AgentPoolID(pool), "reason", message)
			p.Record(u.After, plan.Event{Warning: true, Reason: drainTimedOutReason, Message: message})
		})
	}
}

// drainPolicy reads the rules past the cache: drains are rare, and an eviction cannot be taken back.
func (p *pass) drainPolicy(ctx context.Context, pool *clusterv1.MachinePool) (workload.DrainPolicy, error) {
	var rules clusterv1.MachineDrainRuleList
	if err := p.uncached.List(ctx, &rules, client.InNamespace(pool.Namespace)); err != nil {
		return workload.DrainPolicy{}, fmt.Errorf("listing MachineDrainRules: %w", err)
	}
	return workload.NewDrainPolicy(p.snapshot.Cluster, pool, rules.Items)
}
