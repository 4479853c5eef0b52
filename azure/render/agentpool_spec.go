package render

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// SpotLabel is the label, and the key of the taint, that AKS puts on Spot Nodes.
const SpotLabel = "kubernetes.azure.com/scalesetpriority"

const (
	spotTaint    = SpotLabel + "=spot:NoSchedule"
	spotPriority = string(containerservice.ManagedClusterAgentPoolProfileProperties_ScaleSetPriority_Spot)
)

// poolSpec holds the settings that go to Azure as they are written.
func (m Manifests) poolSpec(pool Pool, agentPool AgentPoolState) containerservice.ManagedClustersAgentPool_Spec {
	spec := pool.Infra.Spec
	rendered := containerservice.ManagedClustersAgentPool_Spec{
		Mode:              optional[containerservice.AgentPoolMode](spec.Mode),
		VmSize:            optional[string](spec.SKU),
		Type:              optional[containerservice.AgentPoolType](spec.Type),
		ScaleDownMode:     optional[containerservice.ScaleDownMode](spec.ScaleDownMode),
		UpgradeSettings:   poolUpgradeSettings(spec.UpgradeSettings),
		AvailabilityZones: slices.Compact(slices.Sorted(slices.Values(pool.Zones()))),

		OsType:                 optional[containerservice.ManagedClusterAgentPoolProfileProperties_OsType](spec.OSType),
		OsSKU:                  optional[containerservice.OSSKU](spec.OSSKU),
		OsDiskType:             optional[containerservice.OSDiskType](spec.OSDiskType),
		KubeletDiskType:        optional[containerservice.KubeletDiskType](spec.KubeletDiskType),
		EnableFIPS:             spec.EnableFIPS,
		EnableEncryptionAtHost: spec.EnableEncryptionAtHost,
		EnableUltraSSD:         spec.EnableUltraSSD,
		WorkloadRuntime:        optional[containerservice.WorkloadRuntime](spec.WorkloadRuntime),
		MessageOfTheDay:        optional[string](spec.MessageOfTheDay),
		KubeletConfig:          kubeletConfig(spec.KubeletConfig),
		LinuxOSConfig:          linuxOSConfig(spec.LinuxOSConfig),

		ScaleSetPriority:                  optional[containerservice.ManagedClusterAgentPoolProfileProperties_ScaleSetPriority](spec.ScaleSetPriority),
		ScaleSetEvictionPolicy:            optional[containerservice.ManagedClusterAgentPoolProfileProperties_ScaleSetEvictionPolicy](spec.ScaleSetEvictionPolicy),
		GpuInstanceProfile:                optional[containerservice.GPUInstanceProfile](spec.GPUInstanceProfile),
		ProximityPlacementGroupReference:  reference(spec.ProximityPlacementGroupID),
		HostGroupReference:                reference(spec.HostGroupID),
		CapacityReservationGroupReference: reference(spec.CapacityReservationGroupID),

		MaxPods:                     spec.MaxPods,
		EnableNodePublicIP:          spec.EnableNodePublicIP,
		NodePublicIPPrefixReference: reference(spec.NodePublicIPPrefixID),
		NetworkProfile:              poolNetworkProfile(spec.NetworkProfile),
	}
	rendered.NodeLabels, rendered.NodeTaints = m.nodeMarks(pool, agentPool)
	if ptr.Deref(spec.OSDiskSizeGB, 0) > 0 {
		rendered.OsDiskSizeGB = spec.OSDiskSizeGB
	}
	if price, ok := SpotPrice(spec); ok {
		rendered.SpotMaxPrice = &price
	}
	if profile := spec.WindowsProfile; profile != nil && profile.DisableOutboundNat != nil {
		rendered.WindowsProfile = &containerservice.AgentPoolWindowsProfile{DisableOutboundNat: profile.DisableOutboundNat}
	}
	if data := spec.CreationData; data != nil && data.SourceResourceID != "" {
		rendered.CreationData = &containerservice.CreationData{SourceResourceReference: reference(data.SourceResourceID)}
	}
	if profile := spec.GPUProfile; profile != nil && profile.Driver != "" {
		rendered.GpuProfile = &containerservice.GPUProfile{Driver: optional[containerservice.GPUDriver](profile.Driver)}
	}
	if power := spec.PowerState; power != nil && power.Code != "" {
		rendered.PowerState = &containerservice.PowerState{Code: optional[containerservice.Code](power.Code)}
	}
	return rendered
}

func defaultPoolSpec(pool Pool) containerservice.ManagedClustersAgentPool_Spec {
	return containerservice.ManagedClustersAgentPool_Spec{
		Type:              new(containerservice.AgentPoolType_VirtualMachineScaleSets),
		OsType:            new(containerservice.ManagedClusterAgentPoolProfileProperties_OsType_Linux),
		OsDiskType:        new(containerservice.OSDiskType_Managed),
		ScaleDownMode:     new(containerservice.ScaleDownMode_Delete),
		EnableAutoScaling: new(false),
		NodeLabels:        map[string]string{infrav1.PoolLabel: pool.Name()},
	}
}

// poolSpecAfterRemoval holds AKS's defaults for the settings that it keeps when they are omitted.
func poolSpecAfterRemoval() containerservice.ManagedClustersAgentPool_Spec {
	return containerservice.ManagedClustersAgentPool_Spec{
		OsSKU:      new(containerservice.OSSKU_Ubuntu),
		EnableFIPS: new(false),
		PowerState: &containerservice.PowerState{Code: new(containerservice.Code_Running)},
		UpgradeSettings: &containerservice.AgentPoolUpgradeSettings{
			MaxSurge:                  new("10%"),
			MaxUnavailable:            new("0"),
			DrainTimeoutInMinutes:     new(30),
			NodeSoakDurationInMinutes: new(0),
			UndrainableNodeBehavior:   new(containerservice.UndrainableNodeBehavior_Schedule),
		},
	}
}

// SpotPrice returns spec.spotMaxPrice as the decimal that was written.
func SpotPrice(spec infrav1.AzureManagedMachinePoolSpec) (float64, bool) {
	if spec.SpotMaxPrice == nil {
		return 0, false
	}
	quantity := spec.SpotMaxPrice.DeepCopy()
	price, err := strconv.ParseFloat(quantity.AsDec().String(), 64)
	return price, err == nil
}

// nodeMarks repeats what AKS adds to a Spot pool, as an update that omits it may lose the label or be refused.
func (m Manifests) nodeMarks(pool Pool, agentPool AgentPoolState) (labels map[string]string, taints []string) {
	spec := pool.Infra.Spec
	labels = map[string]string{}
	maps.Copy(labels, spec.NodeLabels)
	// An adopted pool keeps its labels as they are until it may be replaced. A new one gets the label as a default.
	if m.PoolManagement(pool).Mode != infrav1.ModeAdopt || cmp.Or(spec.Replacement.Strategy, infrav1.ReplaceNever) != infrav1.ReplaceNever {
		labels[infrav1.PoolLabel] = pool.Name()
	}
	for _, taint := range spec.Taints {
		taints = append(taints, taint.Key+"="+taint.Value+":"+taint.Effect)
	}
	if cmp.Or(agentPool.text("/scaleSetPriority"), spec.ScaleSetPriority) != spotPriority {
		return labels, taints
	}
	labels[SpotLabel] = "spot"
	if keepsTaints := len(taints) == 0 && agentPool.kept()["/nodeTaints"] != nil; !keepsTaints && !slices.Contains(taints, spotTaint) {
		taints = append(taints, spotTaint)
	}
	return labels, taints
}

// NoNodes reports whether maxSurge or maxUnavailable is spelled out as zero.
func NoNodes(amount string) bool {
	return amount == "0" || amount == "0%"
}

func poolUpgradeSettings(settings *infrav1.PoolUpgradeSettings) *containerservice.AgentPoolUpgradeSettings {
	if settings == nil {
		return nil
	}
	surge := settings.MaxSurge
	if surge == "" && settings.MaxUnavailable != "" && !NoNodes(settings.MaxUnavailable) {
		surge = "0" // AKS's default would surge as well.
	}
	return &containerservice.AgentPoolUpgradeSettings{
		MaxSurge:                  optional[string](surge),
		MaxUnavailable:            optional[string](settings.MaxUnavailable),
		DrainTimeoutInMinutes:     settings.DrainTimeoutInMinutes,
		NodeSoakDurationInMinutes: settings.NodeSoakDurationInMinutes,
		UndrainableNodeBehavior:   optional[containerservice.UndrainableNodeBehavior](settings.UndrainableNodeBehavior),
	}
}

func poolNetworkProfile(profile *infrav1.PoolNetworkProfile) *containerservice.AgentPoolNetworkProfile {
	if profile == nil {
		return nil
	}
	rendered := &containerservice.AgentPoolNetworkProfile{}
	for _, ports := range profile.AllowedHostPorts {
		rendered.AllowedHostPorts = append(rendered.AllowedHostPorts, containerservice.PortRange{
			PortStart: new(ports.PortStart), PortEnd: new(ports.PortEnd), Protocol: optional[containerservice.Protocol](ports.Protocol),
		})
	}
	for _, id := range profile.ApplicationSecurityGroups {
		rendered.ApplicationSecurityGroupsReferences = append(rendered.ApplicationSecurityGroupsReferences, genruntime.ResourceReference{ARMID: id})
	}
	for _, tag := range profile.NodePublicIPTags {
		rendered.NodePublicIPTags = append(rendered.NodePublicIPTags, containerservice.IPTag{IpTagType: new(tag.IPTagType), Tag: new(tag.Tag)})
	}
	return rendered
}
