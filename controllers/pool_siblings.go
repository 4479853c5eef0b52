package controllers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// undeclaredPools lists the cluster's agent pools that no manifest stands for.
func undeclaredPools(m render.Manifests, live *containerservice.ManagedCluster_STATUS) []infrav1.UndeclaredPool {
	var undeclared []infrav1.UndeclaredPool
	for _, profile := range live.AgentPoolProfiles {
		name := ptr.Deref(profile.Name, "")
		declares := func(pool render.Pool) bool {
			tagged := func(other agentPoolProfile) bool { return tagOf(other.Tags, resource.PoolTag) == pool.Name() }
			return tagged(profile) || pool.Name() == name && !slices.ContainsFunc(live.AgentPoolProfiles, tagged)
		}
		if !slices.ContainsFunc(m.Pools, declares) {
			undeclared = append(undeclared, infrav1.UndeclaredPool{Name: name, Mode: string(ptr.Deref(profile.Mode, ""))})
		}
	}
	slices.SortFunc(undeclared, func(a, b infrav1.UndeclaredPool) int { return cmp.Compare(a.Name, b.Name) })
	return undeclared
}

// tagOf ignores the case of keys, as Azure does.
func tagOf(tags map[string]string, key string) string {
	for name, value := range tags {
		if strings.EqualFold(name, key) {
			return value
		}
	}
	return ""
}

// poolLeftBehind names a pool that must be upgraded before the control plane can be, if there is one.
func poolLeftBehind(m render.Manifests, seen sighting, pools []*containerservice.ManagedClustersAgentPool) string {
	target := m.ControlPlane.Spec.Version
	if !render.Newer(target, m.ControlPlane.Status.Version) {
		return ""
	}
	for _, pool := range pools {
		running := ptr.Deref(pool.Status.CurrentOrchestratorVersion, "")
		if sighted := seen.pool(pool.AzureName()); sighted != nil {
			running = render.Newest(running, ptr.Deref(sighted.CurrentOrchestratorVersion, ""))
		}
		if render.LeftBehind(running, target) {
			return fmt.Sprintf("an upgrade of %s, which at %s would be more than %d minor versions behind %s",
				aso.Describe(aso.IDOf(pool)), running, render.MostSkew, target)
		}
	}
	return ""
}
