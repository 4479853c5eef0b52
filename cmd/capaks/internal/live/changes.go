package live

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/preflight"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

var errUnnamed = errors.New("the files do not tell the name that Cluster API has given it: leave out --from")

// aks is the AKS cluster of a view.
type aks struct {
	answer
	starts bool
	// before is empty if Azure has no cluster, or does not say.
	before, after resource.Settings
	running       string
	region        preflight.Region
	// rollsPools is set if AKS replaces the Nodes of every agent pool, also of those that no manifest declares.
	rollsPools bool
}

// changes returns what there is to check of the cluster. by is the identity that makes its role assignments.
func (v view) changes(by preflight.Identity) (all preflight.Changes, err error) {
	for _, r := range v.After {
		if isRoleAssignment(r) && v.Changes[r.Key].Creates {
			all.Grants = append(all.Grants, preflight.Grant{Cluster: v.Key.String(), Scope: r.Object.Owner().ARMID, By: by})
		}
		if addresses := addressesIn(r); addresses > 0 {
			change, written := v.Changes[r.Key]
			all.Subnets = append(all.Subnets, preflight.Subnet{ID: r.ID, Addresses: addresses, Resized: written && !change.Creates})
		}
	}
	if v.ControlPlane == nil || len(v.Changes) == 0 || v.After.Find(resource.Canonical(v.ClusterID())) == nil {
		return all, nil
	}
	cluster := v.aks()
	needsVersion := func(version string, replacement infrav1.ReplacementStrategy) {
		supportPlan, _ := cluster.after["/supportPlan"].(string)
		all.Versions = append(all.Versions, preflight.Version{
			Cluster: v.Key.String(), Region: cluster.region, Number: version, SupportPlan: supportPlan,
			Running: cluster.runs(version), DeletesFirst: replacement == infrav1.DeleteBeforeCreate,
		})
	}
	if _, written := v.Changes[resource.Canonical(v.ClusterID())]; written && render.Newer(v.ControlPlane.Spec.Version, cluster.running) {
		needsVersion(render.Newest(v.ControlPlane.Spec.Version), "")
	}
	undeclared := map[string]*kinds.Live{}
	if cluster.live != nil && (cluster.rollsPools || cluster.starts) {
		undeclared = maps.Clone(cluster.live.Children)
	}
	pools, err := cluster.pools()
	all.Clusters = []preflight.Cluster{{Name: v.Key.String(), Settings: cluster.after, Pools: pools}}
	add := func(change preflight.PoolChange, before, after resource.Settings) {
		var errBefore, errAfter error
		change.Cluster, change.Region, change.Unread, change.Stage = v.Key.String(), cluster.region, cluster.err, v.Stage
		if before != nil {
			change.Before, errBefore = preflight.PoolOf(before, cluster.before)
		}
		change.After, errAfter = preflight.PoolOf(after, cluster.after)
		all.Pools, err = append(all.Pools, change), cmp.Or(err, errBefore, errAfter)
	}
	for _, r := range v.After {
		change, written := v.Changes[r.Key]
		if r.Pool == nil || r.ReadOnly || !written && !cluster.rollsPools && !cluster.starts {
			continue
		}
		live := v.find(r).live
		after, renderErr := v.poolAfter(r, live, cluster)
		if renderErr != nil {
			return all, renderErr
		}
		one, running := preflight.PoolChange{Name: r.Pool.Name()}, ""
		var before resource.Settings
		if live != nil {
			delete(undeclared, resource.Canonical(live.ID))
			if before, one.Rolls = live.Settings, change.Rolls || cluster.rollsPools || render.ExchangesVMs(live.Settings, after); change.Replaces {
				one.Replacement = r.Pool.Infra.Spec.Replacement.Strategy
			} else {
				running = live.Text("currentOrchestratorVersion")
			}
		}
		add(one, before, after)
		// A pool can always have its control plane's version.
		version, _ := after["/orchestratorVersion"].(string)
		if render.Newer(version, running) && version != render.Newest(cluster.running, v.ControlPlane.Spec.Version) && (cluster.err == nil || change.Creates) {
			needsVersion(version, one.Replacement)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(undeclared)) {
		before, after := undeclared[key].Settings, undeclared[key].Settings
		if cluster.starts {
			after = after.Without("/powerState")
		}
		count, _ := render.CountIn(after)
		add(preflight.PoolChange{Name: undeclared[key].Name(), Rolls: cluster.rollsPools, Unsized: cluster.starts && count == 0}, before, after)
	}
	return all, err
}

func (c aks) children() []*kinds.Live {
	if c.live == nil {
		return nil
	}
	return slices.Collect(maps.Values(c.live.Children))
}

// pools returns the agent pools that Azure has.
func (c aks) pools() (pools []preflight.Pool, err error) {
	for _, live := range c.children() {
		pool, poolErr := preflight.PoolOf(live.Settings, c.before)
		pools, err = append(pools, pool), cmp.Or(err, poolErr)
	}
	return pools, err
}

// runs reports whether the control plane or an agent pool has a version.
func (c aks) runs(version string) bool {
	return version == c.running || slices.ContainsFunc(c.children(), func(pool *kinds.Live) bool { return pool.Text("currentOrchestratorVersion") == version })
}

func (v view) aks() aks {
	key, place := resource.Canonical(v.ClusterID()), v.Placement()
	cluster := aks{answer: v.at(key), region: preflight.Region{Subscription: place.SubscriptionID, Name: render.Region(place.Location)}}
	r, old := v.After.Find(key), v.Before.Find(key)
	if cluster.starts = v.starts(r); old != nil && isUnnamed(key) {
		cluster.answer = answer{err: errUnnamed}
	}
	if cluster.after = r.Layers(true); cluster.live == nil {
		if cluster.err != nil && old != nil {
			cluster.running = render.Newest(v.Forecast.Before.ControlPlane.Spec.Version)
		}
		cluster.rollsPools = v.Changes[key].Rolls
		return cluster
	}
	cluster.before, cluster.running = cluster.live.Settings, cluster.live.Text("currentKubernetesVersion")
	cluster.after = v.edited(cluster.live.Settings, r)
	channel, _ := cluster.after["/autoUpgradeProfile/upgradeChannel"].(string)
	upgrade := v.UpgradeFrom(cluster.running)
	upgrade.Channel = render.RaisesVersion(channel)
	cluster.rollsPools = v.Changes[key].Rolls || !r.ReadOnly && upgrade.TakesPools()
	return cluster
}

func (v view) starts(r *plan.Declared) bool {
	return v.corrected[r.Key]["/powerState/code"] == string(infrav1.PowerRunning) || v.Forecast.Operations(r, v.Manifests, v.Before.Find(r.Key) != nil).Starts
}

// edited returns a resource's live settings once the edit has been written.
func (v view) edited(live resource.Settings, r *plan.Declared) resource.Settings {
	old := v.Before.Find(r.Key)
	if old == nil || old.ReadOnly || r.ReadOnly {
		return live.With(r.Declared())
	}
	from, to := v.Forecast.Settings(old, r)
	after := live.With(v.corrected[r.Key])
	for path := range from.With(to) {
		switch {
		case resource.Equal(from[path], to[path]):
		case to[path] != nil:
			after[path] = to[path]
		case path != "/count": // An autoscaler takes over the Nodes that there are.
			delete(after, path)
		}
	}
	return after
}

// poolAfter returns the settings of the agent pool that stands for a pool in the end. live is nil if Azure has none.
func (v view) poolAfter(r *plan.Declared, live *kinds.Live, cluster aks) (resource.Settings, error) {
	if live != nil && !v.Changes[r.Key].Replaces {
		after := v.edited(live.Settings, r)
		if v.starts(r) || cluster.starts && !r.Pool.Stopped() {
			// Azure does not show how many Nodes it will start.
			after = after.Without("/powerState").With(r.Declared().Only("/count"))
		}
		return after, nil
	}
	first := render.LivePool{ControlPlaneVersion: render.Newest(cluster.running, v.ControlPlane.Spec.Version)}
	if cluster.live != nil {
		first.NodeSubnetID, first.PodSubnetID = render.SystemSubnets(cluster.live.Status.(*containerservice.ManagedCluster_STATUS))
	}
	if old := v.Before.Find(r.Key); live != nil && old != nil {
		record := v.recordOf(old)
		predecessor := render.AgentPoolState{
			Name: live.Name(), Live: live.Settings, Undeclared: lifecycle.Undeclared(kinds.AgentPool, record, live.Settings), Created: record.Origin == lifecycle.Created,
		}
		first.AgentPoolState, first.Version = predecessor.Successor(*r.Pool, func(string) bool { return false }), live.Text("currentOrchestratorVersion")
		if size, known := predecessor.Size(); known {
			first.Size = &size
		}
	}
	created, err := render.AgentPool(v.Manifests, *r.Pool, first)
	return created.Layers(true), err
}

// addressesIn returns what a subnet that we may write can give out, and 0 for any other resource.
func addressesIn(r *plan.Declared) (addresses int) {
	if kinds.Of(r.Object) != kinds.Subnet || r.ReadOnly || r.CannotCreate != "" {
		return 0
	}
	settings := r.Layers(true)
	ranges, _ := settings["/addressPrefixes"].([]any)
	for _, item := range append(slices.Clip(ranges), settings["/addressPrefix"]) {
		text, _ := item.(string)
		prefix, _ := netip.ParsePrefix(text) // What is no range holds no address.
		addresses += int(render.Capacity(prefix))
	}
	return addresses
}
