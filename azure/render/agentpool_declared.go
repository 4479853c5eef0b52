package render

import (
	"cmp"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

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
