package azuresim

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim/workload"
)

const (
	spotLabel = "kubernetes.azure.com/scalesetpriority"
	spotTaint = spotLabel + "=spot:NoSchedule"
)

func poolKind() *kind {
	return &kind{
		armType:    typePool,
		bareErrors: true,
		names:      regexp.MustCompile(`^[a-z][a-z0-9]{0,11}$`).MatchString,
		create:     protocol{status: http.StatusCreated, state: stateCreating, async: true, takes: 2 * time.Second},
		update:     protocol{status: http.StatusOK, state: stateUpdating, async: true},
		remove:     protocol{status: http.StatusAccepted, state: stateDeleting, async: true, location: true},
		readOnly:   inProperties("currentOrchestratorVersion", "status", "eTag"),
		busy:       poolBusy,
		admit:      admitPool,
		references: poolReferences,
		settle:     settlePool,
		show:       showLowerCaseGroups,
		mayDelete: func(_ *cloud, r *resource) *Error {
			return refuseIf(lastSystemPool(r), notAllowed, "There has to be at least one system agent pool; %s is the last.", r.name)
		},
		missing: func(a address) *Error {
			return notFound("NotFound", "Could not find the agentpool: %s in resourceGroup: %s, resourceName: %s.", a.name, a.group, lastSegment(a.parent))
		},
	}
}

var (
	// poolFixed are the settings that only a new pool can have differently.
	poolFixed = inProperties("vmSize", "osType", "osDiskType", "osDiskSizeGB", "kubeletDiskType", "maxPods", "type",
		"availabilityZones", "vnetSubnetID", "podSubnetID", "podIPAllocationMode", "scaleSetPriority", "scaleSetEvictionPolicy", "spotMaxPrice",
		"enableNodePublicIP", "nodePublicIPPrefixID", "networkProfile.nodePublicIPTags", "enableEncryptionAtHost", "enableUltraSSD",
		"kubeletConfig", "linuxOSConfig", "gpuInstanceProfile", "gpuProfile", "hostGroupID", "proximityPlacementGroupID",
		"capacityReservationGroupID", "creationData", "windowsProfile")
	poolRuntime = inProperties("workloadRuntime", "messageOfTheDay")

	poolOmission = omission{
		always: slices.Concat(poolFixed, poolRuntime, inProperties("count", "mode", "orchestratorVersion", "osSKU", "powerState")),
		never:  inProperties("enableAutoScaling", "minCount", "maxCount", "nodeImageVersion"),
		whole:  inProperties("tags", "nodeLabels"),
	}
)

func poolBusy(method string, cluster, pool *resource) *Error {
	switch {
	case cluster.operation != nil:
		return inProgress(cluster)
	case pool != nil && pool.operation != nil && method != http.MethodDelete:
		return inProgress(pool)
	}
	return checkRunning(cluster)
}

func lastSystemPool(pool *resource) bool {
	return pool.properties().is("mode", "System") && !slices.ContainsFunc(pool.parent.childrenOf(typePool), func(other *resource) bool {
		return other != pool && other.properties().is("mode", "System") && !other.deleting()
	})
}

func admitPool(w *write) *Error {
	p, old := w.properties(), w.oldProperties()
	if p.Has("nodeImageVersion") && p.Text("nodeImageVersion") != old.Text("nodeImageVersion") {
		return badRequest(invalidParameter, "nodeImageVersion asks for a rollback to '%s', which is not a recent image of this pool.", p.Text("nodeImageVersion"))
	}
	if p.Bool("enableAutoScaling") && old.Bool("enableAutoScaling") && w.switchedOn(AutoscalerIgnoresCount) {
		p.drop("count")
	}
	p.dropEmpty("osDiskSizeGB", "vnetSubnetID", "podSubnetID")
	if p.is("scaleSetPriority", "Regular") {
		p.drop("scaleSetPriority")
	}
	w.keepOmitted(poolOmission)
	size, offered := vmSizes[strings.ToLower(p.Text("vmSize"))]
	if !offered {
		return badRequest("VMSizeNotSupported", "The VM size '%s' is not available in location '%s'.", p.Text("vmSize"), w.location())
	}
	if err := w.admitScaling(); err != nil {
		return err
	}
	w.defaultPool(size)
	err := cmp.Or(w.admitPoolChanges(), w.admitPoolVersion(), w.checkPoolRules(size), checkNodeConfiguration(p), w.checkPoolNetwork())
	switch {
	case w.changes("properties.currentOrchestratorVersion"):
		w.state = "Upgrading"
	case w.changes("properties.count"):
		w.state = "Scaling"
	}
	return err
}

func (w *write) admitScaling() *Error {
	p := w.properties()
	least := 0
	if p.is("mode", "System") {
		least = 1
	}
	if !p.Bool("enableAutoScaling") {
		if w.switchedOn(IdleBoundsIgnored) {
			p.drop("minCount", "maxCount")
		}
		p.fill(Object{"count": 1})
		return cmp.Or(
			refuseIf(p.Has("minCount") || p.Has("maxCount"), invalidParameter, "minCount and maxCount need enableAutoScaling."),
			checkBounds(p, invalidParameter, bounds{"count", least, 1000}),
		)
	}
	count := bounds{"count", least, 1000}
	if w.creates() {
		count.min, count.max = p.Int("minCount"), p.Int("maxCount")
	}
	return cmp.Or(
		refuseIf(!p.Has("count") || !p.Has("minCount") || !p.Has("maxCount"), invalidParameter, "An autoscaled pool needs count, minCount and maxCount."),
		checkBounds(p, invalidParameter, bounds{"minCount", least, 1000}, bounds{"maxCount", p.Int("minCount"), 1000}, count),
	)
}

func (w *write) defaultPool(size vmSize) {
	p, network := w.properties(), w.parentBody().Object("properties.networkProfile")
	maxPods := 30
	switch {
	case network.is("networkPluginMode", "overlay"), network.is("networkPlugin", "none"):
		maxPods = 250
	case network.is("networkPlugin", "kubenet"), p.Has("podSubnetID"):
		maxPods = 110
	}
	if p.is("osDiskType", "Ephemeral") && size.localGB >= 30 {
		p.fill(Object{"osDiskSizeGB": min(size.localGB, 2048)})
	}
	p.fill(Object{
		"mode": "User", "osType": "Linux", "osDiskSizeGB": 128, "kubeletDiskType": "OS", "maxPods": maxPods,
		"type": "VirtualMachineScaleSets", "scaleDownMode": "Delete", "powerState.code": "Running",
		"enableNodePublicIP": false, "enableFIPS": false, "upgradeSettings.maxUnavailable": "0", "securityProfile.sshAccess": "LocalUser",
	})
	if w.outer == nil || !w.creates() {
		p.fill(Object{"enableAutoScaling": false})
	}
	if p.Int("osDiskSizeGB") <= size.localGB {
		p.fill(Object{"osDiskType": "Ephemeral"})
	}
	if p.is("osType", "Windows") {
		p.fill(Object{"osSKU": "Windows2022"})
	}
	trusted := p.is("osSKU", "AzureContainerLinux")
	p.fill(Object{"osDiskType": "Managed", "osSKU": "Ubuntu", "securityProfile.enableVTPM": trusted, "securityProfile.enableSecureBoot": trusted})
	p["nodeImageVersion"] = "AKS" + p.Text("osSKU") + "-gen2containerd-202609.03.1"
	if p.is("scaleSetPriority", "Spot") {
		w.defaultSpot()
	} else {
		p.fill(Object{"upgradeSettings.maxSurge": "10%"})
	}
}

func (w *write) defaultSpot() {
	p := w.properties()
	p.fill(Object{"scaleSetEvictionPolicy": "Delete", "spotMaxPrice": -1, "nodeLabels": Object{}})
	if w.creates() || !w.switchedOn(SpotLabelDropped) {
		p.Object("nodeLabels")[spotLabel] = "spot"
	}
	if !slices.Contains(p.Strings("nodeTaints"), spotTaint) {
		p.push("nodeTaints", spotTaint)
	}
}

func (w *write) admitPoolChanges() *Error {
	if w.creates() {
		return cmp.Or(
			refuseIf(len(w.siblings()) >= maxPools, invalidParameter, "A cluster can have at most %d agent pools.", maxPools),
			refuseIf(w.properties().is("powerState.code", "Stopped"), invalidParameter, "A pool cannot be created stopped."),
		)
	}
	fixed := slices.Clone(poolFixed)
	if !w.switchedOn(PoolRuntimeChangeable) {
		fixed = append(fixed, poolRuntime...)
	}
	if w.properties().is("osType", "Windows") {
		fixed = append(fixed, inProperties("osSKU", "enableFIPS")...)
	}
	stopped := w.properties().is("powerState.code", "Stopped")
	return cmp.Or(
		w.fixed(changeNotAllowed, fixed...),
		refuseIf(w.changes("properties.mode") && lastSystemPool(w.target), notAllowed, "There has to be at least one system agent pool; %s is the last.", w.target.name),
		refuseIf(stopped && w.properties().is("mode", "System"), notAllowed, "A system pool cannot be stopped."),
		refuseIf(stopped && w.changes("properties.count"), notAllowed, "A stopped pool cannot be scaled."),
	)
}

func settlePool(c *cloud, pool *resource) {
	p := pool.properties()
	p.dropEmpty("tags", "nodeLabels", "nodeTaints", "availabilityZones")
	c.claimSubnets(pool)
	pool.nodes = &workload.Pool{
		Name: pool.name, Mode: p.Text("mode"), Version: p.Text("currentOrchestratorVersion"), VMSize: p.Text("vmSize"),
		OSType: p.Text("osType"), OSSKU: p.Text("osSKU"), Priority: cmp.Or(p.Text("scaleSetPriority"), "Regular"),
		NodeImageVersion: p.Text("nodeImageVersion"), Count: p.Int("count"), Zones: p.Strings("availabilityZones"),
		Labels: p.StringMap("nodeLabels"), Taints: p.Strings("nodeTaints"), Deallocates: p.is("scaleDownMode", "Deallocate"),
	}
	if p.is("powerState.code", "Stopped") {
		pool.nodes.Count, pool.nodes.Deallocates = 0, false
	}
}

// describe returns a copy of what a pool runs.
func (r *resource) describe() workload.Pool {
	pool := *r.nodes
	pool.Labels, pool.NotReady = maps.Clone(pool.Labels), r.notReady
	return pool
}
