package convert

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

// avmRenames lists the variables of the AVM node pool module whose names differ from the REST API's by more than
// case and underscores.
var avmRenames = map[string]string{
	"auto_scaling_enabled":    "enableAutoScaling",
	"eviction_policy":         "scaleSetEvictionPolicy",
	"fips_enabled":            "enableFIPS",
	"gpu_instance":            "gpuInstanceProfile",
	"host_encryption_enabled": "enableEncryptionAtHost",
	"node_count":              "count",
	"node_public_ip_enabled":  "enableNodePublicIP",
	"priority":                "scaleSetPriority",
	"snapshot_id":             "creationData.sourceResourceId",
	"ultra_ssd_enabled":       "enableUltraSSD",
	"zones":                   "availabilityZones",

	"kubelet_config.container_log_max_line": "kubelet_config.containerLogMaxFiles",
	"kubelet_config.cpu_cfs_quota_enabled":  "kubelet_config.cpuCfsQuota",
	"kubelet_config.pod_max_pid":            "kubelet_config.podMaxPids",
	"linux_os_config.sysctl_config":         "linux_os_config.sysctls",

	"node_network_profile.allowed_host_ports":             "networkProfile.allowedHostPorts",
	"node_network_profile.application_security_group_ids": "networkProfile.applicationSecurityGroups",
}

// avmSameNames are the module's other variables. They serve only to suggest the nearest name.
var avmSameNames = strings.Fields(`capacity_reservation_group_id cluster_resource_id create_nodepool_before_destroy
	host_group_id kubelet_config kubelet_disk_type linux_os_config max_count max_pods min_count mode name
	network_plugin_mode node_labels node_network_profile node_public_ip_prefix_id node_taints orchestrator_version
	os_disk_size_gb os_disk_type os_sku os_type pod_subnet_id proximity_placement_group_id scale_down_mode
	spot_max_price tags timeouts upgrade_settings vm_size vnet_subnet_id windows_profile workload_runtime`)

// avmPool converts the variables of the AVM node pool module.
func (o *output) avmPool(d *input.Document) {
	source, cluster := d.Fields, o.clusterOf(d, d.Text("cluster_resource_id"))
	inSource := map[string]string{"orchestratorVersion": "orchestrator_version", "minCount": "min_count", "maxCount": "max_count",
		"nodeTaints": "node_taints", "nodeLabels": "node_labels", "sysctls": "sysctl_config"}
	note := func(path, format string, args ...any) {
		for converted, original := range inSource {
			path = strings.Replace(path, converted, original, 1)
		}
		o.note(d, path, format, args...)
	}
	for path, why := range map[string]string{
		"cluster_resource_id": "the pool joins Cluster " + cluster + ", whose control plane names the AKS cluster",
		"network_plugin_mode": "it is the whole cluster's: set spec.networkPluginMode of the AzureManagedControlPlane",
		"timeouts.read":       "reads are retried, and have no timeout to set",
	} {
		if !isEmpty(pop(source, path)) {
			note(path, "not converted: %s", why)
		}
	}
	if _, set := source["upgrade_settings"]; !set {
		put(source, "upgrade_settings.max_surge", "10%") // The module's default.
	}
	if createFirst := pop(source, "create_nodepool_before_destroy"); isTrue(createFirst) {
		put(source, "replacement.strategy", string(infrav1.CreateBeforeDelete))
	} else if createFirst != nil {
		put(source, "replacement.strategy", string(infrav1.DeleteBeforeCreate))
	}
	if enabled := pop(source, "windows_profile.outbound_nat_enabled"); enabled != nil {
		put(source, "windows_profile.disableOutboundNat", !isTrue(enabled))
	}
	if swap := pop(source, "linux_os_config.swap_file_size_mb"); swap != nil {
		put(source, "linux_os_config.swap_file_size_mb", swap)
		put(source, "kubelet_config.failSwapOn", false) // The module has no variable for it, and swap needs it.
	}
	reshapePortRange(source, note)
	reshapeIPTags(source)
	move(source, source, avmRenames)

	p := o.convertPool(source, note)
	for _, path := range leaves("", source) {
		hint := ""
		if nearest := input.Nearest(path, slices.AppendSeq(slices.Clone(avmSameNames), maps.Keys(avmRenames))); nearest != "" && !strings.HasPrefix(path, nearest) {
			hint = fmt.Sprintf(": did you mean %q?", nearest)
		}
		note(path, "not converted: the AVM node pool module has no such variable%s", hint)
	}
	o.addPool(cluster, p)
}

func reshapePortRange(source fields, note noter) {
	const (
		path = "linux_os_config.sysctl_config.net_ipv4_ip_local_port_range"
		// These are Linux's own bounds.
		first, last = "32768", "60999"
	)
	low, high := textOf(pop(source, path+"_min")), textOf(pop(source, path+"_max"))
	if low == "" && high == "" {
		return
	}
	ports := cmp.Or(low, first) + " " + cmp.Or(high, last)
	if low == "" || high == "" {
		note("linux_os_config.sysctl_config", "AKS needs both ends of net_ipv4_ip_local_port_range, so it becomes %q", ports)
	}
	put(source, path, ports)
}

func reshapeIPTags(source fields) {
	value := pop(source, "node_network_profile.node_public_ip_tags")
	if byType, ok := value.(fields); ok {
		var tags []any
		for _, tagType := range slices.Sorted(maps.Keys(byType)) {
			tags = append(tags, fields{"ipTagType": tagType, "tag": byType[tagType]})
		}
		value = tags
	}
	put(source, "networkProfile.nodePublicIPTags", value)
}
