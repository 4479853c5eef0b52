package rules

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/cluster-api/util/annotations"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func checkPools(findings *Findings, m render.Manifests) {
	declaredBy := map[string]string{}
	for _, pool := range m.Pools {
		if pool.Infra == nil {
			continue
		}
		s := findings.about(infrav1.AzureManagedMachinePoolKind, pool.Infra)
		s.checkPool(m, pool)
		if len(declaredBy) >= mostPools {
			s.forbidden(specPath, "AKS allows %d pools in a cluster: remove one first", mostPools)
		}
		if other, taken := declaredBy[pool.Name()]; taken {
			s.invalid(specPath.Child("name"), pool.Name(), "AzureManagedMachinePool %s of the same Cluster has this name too: use another, or delete that one to have its agent pool handed over", other)
			(*findings)[len(*findings)-1].Passing = true
		} else if pool.Infra.DeletionTimestamp == nil {
			declaredBy[pool.Name()] = pool.Infra.Name
		}
		if pool.MachinePool != nil {
			findings.about(MachinePoolKind, pool.MachinePool).checkMachinePool(m, pool)
		}
	}
}

func (s subject) checkPool(m render.Manifests, pool render.Pool) {
	spec, mode := pool.Infra.Spec, poolMode(m, pool)
	nameFormat := poolNameFormat
	if spec.OSType == "Windows" {
		nameFormat = windowsPoolNameFormat
	}
	s.checkDefaulted(specPath.Child("name"), spec.Name, pool.Name(), nameFormat)
	s.checkFormat(specPath.Child("sku"), spec.SKU, vmSizeFormat)
	if spec.SKU == "" && spec.VirtualMachinesProfile == nil && mode == infrav1.ModeCreate {
		s.required(specPath.Child("sku"), "set it to %s", vmSizeFormat.wants)
	}
	if spec.Type == "AvailabilitySet" && mode != "" && mode != infrav1.ModeObserve {
		s.invalid(specPath.Child("type"), spec.Type, "AKS has retired this type: use another, or set spec.management.mode to Observe")
	}
	s.checkTags(specPath.Child("additionalTags"), spec.AdditionalTags)
	s.checkEachFormat(specPath.Child("availabilityZones"), spec.AvailabilityZones, poolZoneFormat)
	s.checkPoolSettings(m, pool)
	s.checkVirtualMachines(m, pool)
	s.checkLocalDNS(spec.LocalDNSProfile)
	s.checkPoolScaling(spec)
	s.checkPoolUpgrades(spec)
	s.checkPoolTimeouts(spec.Timeouts)
	s.checkPoolMachines(spec)
	s.checkPoolOS(m, spec)
	s.checkPoolNetwork(spec)
	if spec.PodIPAllocationMode == "StaticBlock" && mode == infrav1.ModeCreate {
		if _, pods := render.PoolSubnets(withCluster(m), pool); pods == "" && !hasPodSubnet(pool) {
			s.forbidden(specPath.Child("podIPAllocationMode"), "this is for a pool with a pod subnet: set spec.podSubnetName, or remove this")
		}
	}
	s.checkNodeMarks(spec, mode)
	s.checkNodeTuning(spec)
	if spec.Mode == infrav1.PoolModeSystem && mode != infrav1.ModeObserve {
		s.checkSystemPool(pool)
	}
	if spec.Mode == infrav1.PoolModeGateway && mode != infrav1.ModeObserve {
		s.checkGatewayPool(m, pool)
	}
	if spec.Replacement.Strategy == infrav1.DeleteBeforeCreate && onlySystemPool(m, pool) {
		s.warn(strategyPath, needsSecondSystemPool)
	}
	// Which API version a patch is for is the control plane's to say.
	if len(spec.ASOManagedClustersAgentPoolPatches) == 0 || m.ControlPlane == nil {
		return
	}
	_, err := render.AgentPool(withCluster(m), pool, render.LivePool{})
	if bad, ok := errors.AsType[*render.PatchError](err); ok {
		s.invalid(specPath.Child("asoManagedClustersAgentPoolPatches").Index(bad.Index), field.OmitValueType{}, "%s", bad.Err)
	}
}

func (s subject) checkSystemPool(pool render.Pool) {
	const instead = "or set spec.mode to User"
	spec := pool.Infra.Spec
	if spec.OSType == "Windows" {
		s.forbidden(specPath.Child("osType"), "a System pool runs Linux: use Linux, %s", instead)
	}
	if spec.ScaleSetPriority == "Spot" {
		s.forbidden(specPath.Child("scaleSetPriority"), "a System pool cannot be Spot: use Regular, %s", instead)
	}
	if strings.HasPrefix(strings.ToLower(spec.SKU), "standard_b") {
		s.warn(specPath.Child("sku"), "the B series slows down under lasting load, and AKS advises against it for a System pool: consider another size")
	}
	if power := ptr.Deref(spec.PowerState, infrav1.PoolPowerState{}); power.Code == infrav1.PowerStopped {
		s.forbidden(specPath.Child("powerState", "code"), "a System pool cannot be stopped: use Running, %s", instead)
	} else if power.Schedule != nil {
		s.forbidden(specPath.Child("powerState", "schedule"), "a System pool stops only with its cluster: move this to the control plane, %s", instead)
	}
	if spec.Scaling != nil && ptr.Deref(spec.Scaling.MinSize, 1) < 1 {
		s.invalid(specPath.Child("scaling", "minSize"), 0, "a System pool needs at least 1 node: raise this, %s", instead)
	}
	if upgrades := spec.UpgradeSettings; upgrades != nil && upgrades.MaxUnavailable != "" && !render.NoNodes(upgrades.MaxUnavailable) {
		s.forbidden(specPath.Child("upgradeSettings", "maxUnavailable"), "a System pool upgrades by surging: remove this, %s", instead)
	}
	for i, taint := range spec.Taints {
		if taint.Key != "CriticalAddonsOnly" && taint.Effect != "PreferNoSchedule" {
			s.forbidden(specPath.Child("taints").Index(i), "a System pool takes only the key CriticalAddonsOnly or the effect PreferNoSchedule: change this, %s", instead)
		}
	}
}

func (s subject) checkPoolScaling(spec infrav1.AzureManagedMachinePoolSpec) {
	if spec.ScaleDownMode == "Deallocate" && spec.OSDiskType == "Ephemeral" {
		s.forbidden(specPath.Child("scaleDownMode"), "a VM with an ephemeral OS disk cannot be deallocated: use Delete, or set spec.osDiskType to Managed")
	}
	switch path, scaling := specPath.Child("scaling"), spec.Scaling; {
	case scaling == nil:
	case scaling.MinSize == nil:
		s.required(path.Child("minSize"), "the autoscaler needs both bounds")
	case scaling.MaxSize == nil:
		s.required(path.Child("maxSize"), "the autoscaler needs both bounds")
	case *scaling.MaxSize < *scaling.MinSize:
		s.invalid(path.Child("maxSize"), *scaling.MaxSize, "use at least minSize, which is %d", *scaling.MinSize)
	}
}

func (s subject) checkPoolUpgrades(spec infrav1.AzureManagedMachinePoolSpec) {
	path, settings := specPath.Child("upgradeSettings"), ptr.Deref(spec.UpgradeSettings, infrav1.PoolUpgradeSettings{})
	s.checkFormat(path.Child("maxSurge"), settings.MaxSurge, nodeAmountFormat)
	s.checkFormat(path.Child("maxUnavailable"), settings.MaxUnavailable, nodeAmountFormat)
	const neverSurges = "AKS does not surge a Spot pool, and refuses this setting: remove it"
	switch spot := spec.ScaleSetPriority == "Spot"; {
	case spot && settings.MaxSurge != "":
		s.forbidden(path.Child("maxSurge"), neverSurges)
	case spot && !render.NoNodes(cmp.Or(settings.MaxUnavailable, "0")):
		s.forbidden(path.Child("maxUnavailable"), neverSurges)
	case render.NoNodes(settings.MaxSurge) && render.NoNodes(cmp.Or(settings.MaxUnavailable, "0")):
		s.invalid(path.Child("maxSurge"), settings.MaxSurge, "no node could ever be upgraded: raise this or maxUnavailable")
	}
}

func (s subject) checkPoolTimeouts(timeouts infrav1.PoolTimeouts) {
	check := func(name string, timeout *metav1.Duration) {
		if timeout != nil && timeout.Duration <= 0 {
			s.invalid(specPath.Child("timeouts", name), timeout.Duration.String(), "use a positive duration, such as 90m")
		}
	}
	check("create", timeouts.Create)
	check("update", timeouts.Update)
	check("delete", timeouts.Delete)
}

func (s subject) checkMachinePool(m render.Manifests, pool render.Pool) {
	spec, versionPath := pool.Infra.Spec, specPath.Child("template", "spec", "version")
	// Where the replicas follow the Nodes, they are a report and not a request.
	follow := spec.Scaling != nil || spec.VirtualMachinesProfile != nil || poolMode(m, pool) == infrav1.ModeObserve || annotations.ReplicasManagedByExternalAutoscaler(pool.MachinePool)
	switch path, replicas := specPath.Child("replicas"), pool.Replicas(); {
	case replicas < 0 || replicas > mostNodes && !follow:
		s.invalid(path, replicas, "use 0 to %d, and add pools for more", mostNodes)
	case replicas == 0 && spec.Mode == infrav1.PoolModeSystem && !follow:
		s.invalid(path, replicas, "a System pool needs at least 1 node: raise this, or set spec.mode of AzureManagedMachinePool %s to User", pool.Infra.Name)
	}
	s.checkFormat(versionPath, pool.Version(), versionFormat)
	if pods := ptr.Deref(spec.MaxPods, leastPods) * pool.Replicas(); pods > 0 && pods < leastPods && !follow && pool.Infra.Status.ResourceID == "" {
		s.invalid(specPath.Child("replicas"), pool.Replicas(), "a new pool needs room for %d Pods: raise this, or spec.maxPods of AzureManagedMachinePool %s", leastPods, pool.Infra.Name)
	}
	if m.ControlPlane != nil && render.LeftBehind(render.Newest(pool.Version(), pool.Infra.Status.Version), m.ControlPlane.Spec.Version) {
		s.warn(versionPath, "AKS lets a pool lag at most %d minor versions behind the control plane's %s: raise this too",
			render.MostSkew, m.ControlPlane.Spec.Version)
	}

	if cp := m.ControlPlane; cp != nil && poolMode(m, pool) != infrav1.ModeObserve {
		if limit := render.Newest(cp.Spec.Version, cp.Status.Version); limit != "" && render.Newer(pool.Version(), limit) {
			// The edit may begin an upgrade or take one back, so the remedy names no direction.
			s.warn(versionPath, "a pool cannot run a later version than its control plane, so it waits at v%s: "+
				"give this and spec.version of AzureManagedControlPlane %s the same version", limit, cp.Name)
		}
	}
	switch path, domains := specPath.Child("failureDomains"), pool.MachinePool.Spec.FailureDomains; {
	case len(spec.AvailabilityZones) == 0:
		s.checkEachFormat(path, domains, poolZoneFormat)
	case len(domains) > 0 && !sets.New(domains...).Equal(sets.New(spec.AvailabilityZones...)):
		s.warn(path, "spec.availabilityZones of AzureManagedMachinePool %s is used instead: remove one of the two", pool.Infra.Name)
	}
}

// onlySystemPool counts the pools that no manifest declares too.
func onlySystemPool(m render.Manifests, pool render.Pool) bool {
	declared := slices.ContainsFunc(m.Pools, func(other render.Pool) bool {
		return other.Infra != nil && other.Infra.Name != pool.Infra.Name && other.Infra.DeletionTimestamp == nil &&
			other.Infra.Spec.Mode == infrav1.PoolModeSystem
	})
	undeclared := m.ControlPlane != nil && slices.ContainsFunc(m.ControlPlane.Status.UndeclaredPools, func(other infrav1.UndeclaredPool) bool {
		return other.Mode == string(infrav1.PoolModeSystem)
	})
	hosted := m.ControlPlane != nil && m.HostsSystemNodes()
	return pool.Infra.Spec.Mode == infrav1.PoolModeSystem && !declared && !undeclared && !hosted
}
