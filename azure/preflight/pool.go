package preflight

import (
	"cmp"
	"strconv"
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// PoolChange is what happens to one pool.
type PoolChange struct {
	Cluster, Name string
	Region        Region
	// Before is empty for a pool that is created.
	Before, After Pool
	// Rolls is set if AKS replaces its Nodes, and Replacement if another agent pool takes its place.
	Rolls       bool
	Replacement infrav1.ReplacementStrategy
	// Unread is why Before is not known, if it is not.
	Unread error
	// Unsized is set if it is started, and may get more Nodes than After has.
	Unsized bool
	// Stage is set if the cluster's rolls and replacements wait for its turn in a rollout.
	Stage Stage
}

// Stage is a stage of a rollout. Its clusters change after those of the earlier stages, and at most MaxConcurrent at once,
// unless that is 0.
type Stage struct {
	Rollout, Name string
	MaxConcurrent int
}

// Pool is what an agent pool takes of Azure.
type Pool struct {
	VMs   []VMs
	Zones []string
	Spot  bool
	// Reserved is set if it runs on reserved capacity or dedicated hosts, which have taken their quota already.
	Reserved bool
	// Surge is the number of Nodes that a roll cannot do without.
	Surge int
	// Addresses holds the number that each Node takes, by the subnet's ID in lower case.
	Addresses map[string]int
}

// VMs are those of one size, which is "" if AKS is to choose it.
type VMs struct {
	Size  string
	Count int
}

func (p Pool) nodes() (count int) {
	for _, vms := range p.VMs {
		count += vms.Count
	}
	return count
}

// surge returns the VMs that the change adds for a while. A pool of several sizes is taken to add its first.
func (c PoolChange) surge() VMs {
	if !c.Rolls || c.Replacement != "" || len(c.After.VMs) == 0 {
		return VMs{}
	}
	return VMs{Size: c.After.VMs[0].Size, Count: c.After.Surge}
}

// PoolOf reads the settings of an agent pool, and of the cluster that it is in.
func PoolOf(settings, cluster resource.Settings) (Pool, error) {
	object, err := settings.Into(&containerservice.ManagedClustersAgentPool{})
	if err != nil {
		return Pool{}, err
	}
	spec := object.(*containerservice.ManagedClustersAgentPool).Spec
	p := Pool{
		VMs: vmsOf(spec), Zones: spec.AvailabilityZones, Addresses: addressesOf(spec, cluster),
		Spot:     ptr.Deref(spec.ScaleSetPriority, "") == "Spot",
		Reserved: spec.CapacityReservationGroupReference != nil || spec.HostGroupReference != nil,
	}
	if spec.PowerState != nil && ptr.Deref(spec.PowerState.Code, "") == containerservice.Code_Stopped {
		for i := range p.VMs {
			p.VMs[i].Count = 0
		}
	}
	// Spot pools never surge, and one that may have Nodes out of service can be rolled without.
	upgrade := ptr.Deref(spec.UpgradeSettings, containerservice.AgentPoolUpgradeSettings{})
	if !p.Spot && share(ptr.Deref(upgrade.MaxUnavailable, "0"), p.nodes()) == 0 {
		p.Surge = share(cmp.Or(ptr.Deref(upgrade.MaxSurge, ""), "10%"), p.nodes())
	}
	return p, nil
}

// share returns how many of a pool's Nodes a number or a percentage stands for. AKS rounds up.
func share(setting string, nodes int) int {
	text, isPercentage := strings.CutSuffix(setting, "%")
	count, _ := strconv.Atoi(text) // Azure refuses what is no number.
	if isPercentage {
		count = (nodes*count + 99) / 100
	}
	return min(count, nodes)
}

// vmsOf counts what an autoscaler has made so far, and not what it may yet add.
func vmsOf(spec containerservice.ManagedClustersAgentPool_Spec) (all []VMs) {
	scale := ptr.Deref(ptr.Deref(spec.VirtualMachinesProfile, containerservice.VirtualMachinesProfile{}).Scale, containerservice.ScaleProfile{})
	for _, entry := range scale.Manual {
		all = append(all, VMs{ptr.Deref(entry.Size, ""), ptr.Deref(entry.Count, 0)})
	}
	for _, entry := range scale.Autoscale {
		vms := VMs{ptr.Deref(entry.Size, ""), ptr.Deref(entry.MinCount, 0)}
		for _, running := range spec.VirtualMachineNodesStatus {
			if strings.EqualFold(ptr.Deref(running.Size, ""), vms.Size) {
				vms.Count = max(vms.Count, ptr.Deref(running.Count, 0))
			}
		}
		all = append(all, vms)
	}
	if len(all) > 0 {
		return all
	}
	count := ptr.Deref(spec.Count, 0)
	if ptr.Deref(spec.EnableAutoScaling, false) {
		count = max(count, ptr.Deref(spec.MinCount, 0))
	}
	return []VMs{{ptr.Deref(spec.VmSize, ""), count}}
}

// addressesOf returns none for a pool in the network that AKS manages, which has no subnet of the user's.
func addressesOf(spec containerservice.ManagedClustersAgentPool_Spec, cluster resource.Settings) map[string]int {
	// A Node takes a pod subnet's addresses in blocks: one at its start or, with static blocks, all that it can need.
	const block, podsInNodeSubnet, podsInPodSubnet = 16, 30, 110
	if spec.VnetSubnetReference == nil {
		return nil
	}
	nodes := strings.ToLower(spec.VnetSubnetReference.ARMID)
	switch {
	case spec.PodSubnetReference != nil:
		blocks := 1
		if ptr.Deref(spec.PodIPAllocationMode, "") == containerservice.PodIPAllocationMode_StaticBlock {
			blocks = ptr.Deref(spec.MaxPods, podsInPodSubnet)/block + 1
		}
		return map[string]int{nodes: 1, strings.ToLower(spec.PodSubnetReference.ARMID): blocks * block}
	case cluster["/networkProfile/networkPlugin"] == "azure" && !resource.EqualFold(cluster["/networkProfile/networkPluginMode"], "overlay"):
		return map[string]int{nodes: 1 + ptr.Deref(spec.MaxPods, podsInNodeSubnet)}
	}
	return map[string]int{nodes: 1}
}
