package plan

import (
	"reflect"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// declared is a resource, and the object that declares it.
type declared struct {
	resource.Resource
	owner    manifest.Key
	onDelete infrav1.DeletionPolicy
	// pointless is true of what is never created, as all that it would be attached to is someone else's.
	pointless bool
	// pool and running, its version before the change, are set for an agent pool.
	pool    *render.Pool
	running string
}

func (r *declared) key() string {
	return resource.Canonical(r.ID)
}

// lasting leaves out what matters only to the resource's creation.
func (r *declared) lasting() resource.Resource {
	lasting := r.Resource
	lasting.AtCreation, lasting.After, lasting.CannotCreate = nil, nil, ""
	return lasting
}

// declaration is a cluster's resources, parents first.
type declaration []*declared

func (d declaration) find(key string) *declared {
	if i := slices.IndexFunc(d, func(r *declared) bool { return r.key() == key }); i >= 0 {
		return d[i]
	}
	return nil
}

func (d declaration) of(owner manifest.Key) []resource.Resource {
	var resources []resource.Resource
	for _, r := range d {
		if r.owner == owner {
			resources = append(resources, r.Resource)
		}
	}
	return resources
}

// differingFrom returns the canonical IDs of the resources that only one side has, or that differ.
func (d declaration) differingFrom(other declaration) []string {
	var keys []string
	for _, r := range d {
		if twin := other.find(r.key()); twin == nil || !reflect.DeepEqual(r.lasting(), twin.lasting()) {
			keys = append(keys, r.key())
		}
	}
	for _, r := range other {
		if d.find(r.key()) == nil {
			keys = append(keys, r.key())
		}
	}
	return keys
}

// declare renders a cluster as it ends up, having started from the plan's earlier side.
func (p *clusterPlan) declare(c *manifest.Cluster) (declaration, error) {
	all, err := p.render(c)
	for _, r := range all {
		r.pointless = p.isPointless(r, all)
	}
	return all, err
}

func (p *clusterPlan) isPointless(r *declared, all declaration) bool {
	return p.held[r.key()] == nil && len(r.For) > 0 && !slices.ContainsFunc(r.For, func(id string) bool {
		held := p.held[resource.Canonical(id)]
		if held == nil {
			return true
		}
		target := all.find(resource.Canonical(id))
		return target == nil || aso.Warranted(r.Resource, target.Resource, aso.OriginOf(held))
	})
}

func (p *clusterPlan) render(c *manifest.Cluster) (declaration, error) {
	var all declaration
	if !c.Renderable() {
		return all, nil
	}
	if network := c.Network; network != nil {
		all = all.with(c.Sibling(infrav1.AzureClusterKind, network.Name), network.Spec.Management, render.AzureCluster(c.Manifests))
	}
	cp := c.ControlPlane
	if cp == nil {
		return all, nil
	}
	live := p.liveCluster(c)
	live.Karpenter = p.liveKarpenter(c, live)
	resources, err := render.ControlPlane(c.Manifests, live)
	if err != nil {
		return nil, err
	}
	all = all.with(c.Sibling(infrav1.AzureManagedControlPlaneKind, cp.Name), cp.Spec.Management, resources)
	for _, pool := range c.Pools {
		r, err := p.declarePool(c, pool)
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}

// with adds an owner's resources, less those that an earlier owner has.
func (d declaration) with(owner manifest.Key, management infrav1.Management, resources []resource.Resource) declaration {
	for _, r := range resources {
		if d.find(resource.Canonical(r.ID)) == nil {
			d = append(d, &declared{Resource: r, owner: owner, onDelete: management.EffectiveOnDelete()})
		}
	}
	return d
}

func (p *clusterPlan) declarePool(c *manifest.Cluster, pool render.Pool) (*declared, error) {
	live := p.livePool(c, pool, p.liveCluster(c))
	r, err := render.AgentPool(c.Manifests, pool, live)
	return &declared{
		Resource: r, owner: c.Sibling(infrav1.AzureManagedMachinePoolKind, pool.Infra.Name),
		onDelete: c.PoolManagement(pool).EffectiveOnDelete(), pool: &pool, running: live.Version,
	}, err
}
