package controllers

import (
	"context"
	"path"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func (p *poolPass) deletePool(ctx context.Context) (outcome, error) {
	cp := p.m.ControlPlane
	if cp == nil {
		// Without its Cluster, nothing leads from an ASO object's change back to this object.
		result, err := p.release(ctx, p.owner)
		return result.recheckWithin(soon), err
	}
	// These two decide whether the agent pool is to stay, and their watches may be behind this object's.
	if err := p.confirm(ctx, p.m.Cluster, cp); err != nil {
		return outcome{}, err
	}
	d := deletion{
		owner: p.owner, policy: p.management.EffectiveOnDelete(), signIn: controlPlaneSignIn(p.m),
		established: p.pool.Infra.Status.ResourceID != "",
	}
	// The first System pool comes with its cluster, before it has an ASO object or a status.
	d.established = d.established || p.aks != nil && sighting{cluster: &p.aks.Status}.pool(p.pool.Name()) != nil
	// Cluster API deletes every pool before the control plane, and AKS keeps its last System pool, so in the
	// deletion of a cluster the pools are left to go with it. A cluster that is only observed stays.
	withCluster := (p.m.Cluster.DeletionTimestamp != nil || cp.DeletionTimestamp != nil) && cp.Spec.Management.Mode != infrav1.ModeObserve
	if (withCluster || p.aks == nil) && d.policy == infrav1.OnDeleteDelete {
		d.policy = infrav1.OnDeleteOrphan
	}
	if d.policy != infrav1.OnDeleteDelete {
		return p.delete(ctx, d)
	}
	if aso.Busy(p.aks) && aso.InCreation(p.aks) {
		return p.waitForCluster(), nil
	}

	// A sign-in or a read that fails here fails again below, where it is reported with its remedies.
	var own []string
	if _, err := p.signIn(ctx, &p.owner, d.signIn); err != nil || p.survey(ctx, false) != nil {
		p.members = []*member{{Member: render.Member{Name: p.pool.Name()}}}
	}
	for _, m := range p.members {
		own = append(own, m.Name)
		if declared, err := render.Predecessor(p.m, p.pool, p.live(m)); err == nil {
			d.declared = append(d.declared, declared)
		}
	}
	d.owner.Gate = func(ctx context.Context, change aso.Change) (string, error) {
		if operation := p.clusterOperation(); operation != "" {
			return operation, nil
		}
		return p.keepSystemPool(ctx, "add one, or delete the Cluster", append(own, path.Base(change.ID))...)
	}
	result, err := p.delete(ctx, d)
	return p.explainSystemPool(result), err
}
