package render

import (
	"cmp"
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// LivePool is all that rendering a pool takes from Azure. With only the control plane's version, it stands for a
// first creation.
type LivePool struct {
	// ControlPlaneVersion is the version that the control plane has reached, which no pool may pass.
	ControlPlaneVersion string
	// UpgradesItself is set under an upgrade channel that moves Kubernetes versions.
	UpgradesItself bool
	// NodeSubnetID and PodSubnetID are where the cluster's pools are.
	NodeSubnetID, PodSubnetID string

	// AgentPoolState is the agent pool to render.
	AgentPoolState AgentPoolState
	// Version and Size are what it runs or, before it exists, what its predecessor does.
	Version string
	Size    *int
	// KeepsSize is set if a count that someone has changed in Azure is to be left as it is.
	KeepsSize bool
}

// Name is the pool's declared name in Azure. Under a ClusterClass the object's own name is random, and too long.
func (p Pool) Name() string {
	inTopology := strings.ReplaceAll(p.Infra.Labels[clusterv1.ClusterTopologyMachinePoolNameLabel], "-", "")
	return cmp.Or(p.Infra.Spec.Name, inTopology, p.Infra.Name)
}

// Replicas is the declared number of nodes.
func (p Pool) Replicas() int {
	if p.MachinePool == nil {
		return 1
	}
	return int(ptr.Deref(p.MachinePool.Spec.Replicas, 1))
}

// Version is the declared Kubernetes version, if any.
func (p Pool) Version() string {
	if p.MachinePool == nil {
		return ""
	}
	return p.MachinePool.Spec.Template.Spec.Version
}

// Zones are the declared availability zones.
func (p Pool) Zones() []string {
	if len(p.Infra.Spec.AvailabilityZones) > 0 || p.MachinePool == nil {
		return p.Infra.Spec.AvailabilityZones
	}
	return p.MachinePool.Spec.FailureDomains
}

// Stopped reports whether the pool is declared to be stopped.
func (p Pool) Stopped() bool {
	power := p.Infra.Spec.PowerState
	return power != nil && power.Code == string(containerservice.Code_Stopped)
}

// PoolManagement says how far the provider may go with a pool.
func (m Manifests) PoolManagement(pool Pool) infrav1.Management {
	cluster := m.ControlPlane.Spec.Management
	own := infrav1.Management{Mode: cmp.Or(pool.Infra.Spec.Management.Mode, cluster.EffectiveMode()), OnDelete: cluster.OnDelete}
	own.Drift = cmp.Or(pool.Infra.Spec.Management.Drift, cluster.Drift)
	if cluster.Mode != infrav1.ModeObserve {
		own.OnDelete = cluster.EffectiveOnDelete()
	}
	return own
}

// AgentPoolID is the ARM ID of the cluster's pool of that name.
func (m Manifests) AgentPoolID(name string) string {
	return m.ClusterID() + "/agentPools/" + name
}

// AgentPool renders an agent pool that has, or is to be created with, the settings that Azure fixes as declared.
// Once it exists those settings are pinned, so that no spelling and no new default of ours ever reaches them.
func AgentPool(m Manifests, pool Pool, live LivePool) (resource.Resource, error) {
	r, err := m.declaredPool(pool, live)
	if err != nil || r.ReadOnly {
		return r, err
	}
	agentPool, declared := live.AgentPoolState, r.Declared()
	notes := agentPool.Notes
	shapes := m.shapes(r, agentPool)
	fits := len(shapes.differences()) == 0
	if notes.Declared == nil {
		notes.Declared = shapes.satisfied()
	} else if fits {
		// A removal that changed nothing is forgotten, or a later change of the default would count as an edit.
		notes.Declared = notes.Declared.Only(shapes.declared.Paths()...)
	}
	if autoscaled(r, agentPool) {
		declared = declared.Without("/count")
	}
	if agentPool.Sent == nil && !fits {
		fixed := fixedPaths(agentPool.windows())
		declared = declared.Without(fixed...).With(agentPool.Live.Only(fixed...))
	}
	if agentPool.Sent != nil {
		r.Pinned = fixedPaths(agentPool.windows())
		declared = declared.Without(r.Pinned...)
	}
	notes.Inherited = notes.Inherited.Without(declared.Paths()...).Without(r.Unset...)
	if r.Defaults, err = resource.SettingsOf(r.Defaults).With(notes.Inherited).Into(r.Defaults); err != nil {
		return r, err
	}
	if err := redeclare(&r, declared); err != nil {
		return r, err
	}
	return r, notes.annotate(r.Object)
}

// Predecessor renders an agent pool that is being replaced. It is left as it is: the manifests are no longer about it.
func Predecessor(m Manifests, pool Pool, live LivePool) (resource.Resource, error) {
	r, err := AgentPool(m, pool, live)
	if err != nil || r.ReadOnly {
		return r, err
	}
	notes := NotesOn(r.Object)
	notes.Inherited, r.Pinned = live.AgentPoolState.Notes.Inherited, []string{""}
	r.Defaults, r.Off, r.AtCreation, r.Emptied, r.Unset = nil, nil, nil, nil, nil
	return r, notes.annotate(r.Object)
}

// declaredPool is what the manifests say, before anything is kept from the agent pool that exists.
func (m Manifests) declaredPool(pool Pool, live LivePool) (resource.Resource, error) {
	name := cmp.Or(live.AgentPoolState.Name, pool.Name())
	id := m.AgentPoolID(name)
	spec, defaults := m.poolSpec(pool, live.AgentPoolState), defaultPoolSpec(pool)
	spec.AzureName, spec.Owner = name, ownedBy(m.ClusterID())
	spec.Tags = m.tags(pool.Infra.Spec.AdditionalTags, map[string]string{resource.PoolTag: pool.Name()})
	m.placePool(pool, live, &spec, &defaults)
	m.sizePool(pool, live, &spec)

	r := resource.Resource{
		ID: id, Permanent: true,
		Alone:      m.ControlPlane.Spec.Management.Mode == infrav1.ModeObserve,
		Object:     &containerservice.ManagedClustersAgentPool{ObjectMeta: holder{infrav1.AzureManagedMachinePoolKind, pool.Infra}.meta(id), Spec: spec},
		Defaults:   &containerservice.ManagedClustersAgentPool{Spec: defaults},
		Off:        &containerservice.ManagedClustersAgentPool{Spec: poolSpecAfterRemoval()},
		Emptied:    []string{"/networkProfile/allowedHostPorts", "/networkProfile/applicationSecurityGroupsReferences"},
		AtCreation: &containerservice.ManagedClustersAgentPool{Spec: poolSpecAtCreation(pool, live)},
	}
	applyMode(&r, m.PoolManagement(pool).Mode)
	return r, m.applyPatches(&r, pool.Infra.Spec.ASOManagedClustersAgentPoolPatches)
}

// placePool counts a subnet as declared only if the pool names it. Where the manifests describe no network, a pool
// joins the one that the cluster's other pools are in.
func (m Manifests) placePool(pool Pool, live LivePool, declared, defaults *containerservice.ManagedClustersAgentPool_Spec) {
	spec := pool.Infra.Spec
	usualNodes, usualPods := PoolSubnets(m, Pool{Infra: &infrav1.AzureManagedMachinePool{}})
	if usualNodes == "" {
		usualNodes, usualPods = live.NodeSubnetID, live.PodSubnetID
	}
	defaults.VnetSubnetReference, defaults.PodSubnetReference = reference(usualNodes), reference(usualPods)

	nodes, pods := PoolSubnets(m, pool)
	if spec.SubnetName != "" || spec.VnetSubnetID != "" {
		declared.VnetSubnetReference = reference(cmp.Or(nodes, subnetBeside(usualNodes, spec.SubnetName)))
	}
	if spec.PodSubnetName != "" || spec.PodSubnetID != "" {
		declared.PodSubnetReference = reference(cmp.Or(pods, subnetBeside(usualNodes, spec.PodSubnetName)))
	}
}

// redeclare replaces what a resource declares, in its preview version too.
func redeclare(r *resource.Resource, settings resource.Settings) (err error) {
	if r.Preview != nil {
		if r.Preview, err = settings.Into(r.Preview); err != nil {
			return err
		}
	}
	r.Object, err = settings.Into(r.Object)
	return err
}
