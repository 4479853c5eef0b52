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

// LivePool is all that rendering a pool takes from Azure.
type LivePool struct {
	// ControlPlaneVersion is the version that the control plane has reached, which no pool may pass.
	ControlPlaneVersion string
	// Version is what the pool runs, or "" before it exists.
	Version string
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

// AgentPoolID is the ARM ID of the cluster's pool of that name.
func (m Manifests) AgentPoolID(name string) string {
	return m.ClusterID() + "/agentPools/" + name
}

// AgentPool renders the resource that an AzureManagedMachinePool holds.
func AgentPool(m Manifests, pool Pool, live LivePool) (resource.Resource, error) {
	spec, id := pool.Infra.Spec, m.AgentPoolID(pool.Name())
	h := holder{infrav1.AzureManagedMachinePoolKind, pool.Infra}
	agentPool := resource.Resource{
		ID: id, Permanent: true,
		Object: &containerservice.ManagedClustersAgentPool{ObjectMeta: h.meta(id), Spec: containerservice.ManagedClustersAgentPool_Spec{
			AzureName:           pool.Name(),
			Owner:               ownedBy(m.ClusterID()),
			Mode:                optional[containerservice.AgentPoolMode](spec.Mode),
			VmSize:              optional[string](spec.SKU),
			Count:               new(pool.Replicas()),
			OrchestratorVersion: optional[string](poolVersion(pool, live)),
			NodeLabels:          spec.NodeLabels,
			Tags:                m.tags(spec.AdditionalTags, map[string]string{resource.PoolTag: pool.Name()}),
		}},
		Defaults: &containerservice.ManagedClustersAgentPool{Spec: containerservice.ManagedClustersAgentPool_Spec{
			Type:                new(containerservice.AgentPoolType_VirtualMachineScaleSets),
			OsType:              new(containerservice.ManagedClusterAgentPoolProfileProperties_OsType_Linux),
			OsDiskType:          new(containerservice.OSDiskType_Managed),
			ScaleDownMode:       new(containerservice.ScaleDownMode_Delete),
			VnetSubnetReference: reference(m.nodeSubnetID()),
		}},
		AtCreation: &containerservice.ManagedClustersAgentPool{Spec: containerservice.ManagedClustersAgentPool_Spec{
			Count: new(pool.Replicas()),
		}},
	}
	applyMode(&agentPool, m.ControlPlane.Spec.Management.EffectiveMode())
	return agentPool, nil
}

// poolVersion is the declared version as a floor, held back until the control plane has reached it.
func poolVersion(pool Pool, live LivePool) string {
	declared := pool.Version()
	if declared == "" || Newer(declared, live.ControlPlaneVersion) {
		return Newest(cmp.Or(live.Version, live.ControlPlaneVersion))
	}
	return Newest(declared, live.Version)
}
