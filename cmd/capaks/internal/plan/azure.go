package plan

import (
	"cmp"
	"slices"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	managedidentity "github.com/Azure/azure-service-operator/v2/api/managedidentity/v1api20230131"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// liveCluster is what is known of the cluster before the change. What is not known is as its manifests declared it.
func (p *clusterPlan) liveCluster(c *manifest.Cluster) render.LiveCluster {
	// Azure chooses an identity's principal, so one that is yet to be seen goes by the identity's name.
	live := render.LiveCluster{PrincipalID: "(the principal of " + cmp.Or(c.UserAssignedIdentityID(), "the cluster's identity") + ")"}
	if c.ControlPlane.Spec.ServicePrincipalProfile != nil {
		live.PrincipalID = ""
	}
	cp := p.before.ControlPlane
	if cp == nil {
		return live
	}
	live.Version = render.Newest(cp.Spec.Version, cp.Status.Version)
	live.ReachedVersion = live.Version
	if identity := cp.Status.Identity; identity != nil && live.PrincipalID != "" && p.before.UserAssignedIdentityID() == c.UserAssignedIdentityID() {
		live.PrincipalID = identity.PrincipalID
	}
	if status := p.clusterStatus(); status != nil {
		if status.AutoUpgradeProfile != nil {
			live.UpgradeChannel = string(ptr.Deref(status.AutoUpgradeProfile.UpgradeChannel, ""))
		}
		if status.LinuxProfile != nil {
			live.LinuxAdmin = ptr.Deref(status.LinuxProfile.AdminUsername, "")
		}
		live.NodeSubnetID, _ = render.SystemSubnets(status)
	}
	return live
}

func (p *clusterPlan) liveKarpenter(c *manifest.Cluster, cluster render.LiveCluster) render.LiveKarpenter {
	live := render.LiveKarpenter{
		PrincipalID: render.UnknownKarpenterPrincipal, IssuerURL: render.UnknownIssuer, NodeSubnetID: cluster.NodeSubnetID,
		NodeResourceGroup: c.NodeResourceGroup(), KubeletIdentityID: c.ControlPlane.Spec.KubeletUserAssignedIdentity,
	}
	if cp := p.before.ControlPlane; cp != nil {
		live.NodeResourceGroup = cmp.Or(cp.Status.NodeResourceGroupName, live.NodeResourceGroup)
		live.KubeletIdentityID = cmp.Or(live.KubeletIdentityID, ptr.Deref(cp.Status.KubeletIdentity, infrav1.ManagedIdentityStatus{}).ResourceID)
	}
	if held, ok := p.held[resource.Canonical(c.KarpenterIdentityID())].(*managedidentity.UserAssignedIdentity); ok {
		live.PrincipalID = ptr.Deref(held.Status.PrincipalId, live.PrincipalID)
	}
	return live
}

// clusterStatus returns ASO's account of the AKS cluster, or nil.
func (p *clusterPlan) clusterStatus() *containerservice.ManagedCluster_STATUS {
	if p.held == nil || p.before.ControlPlane == nil {
		return nil
	}
	held, _ := p.held[resource.Canonical(p.before.ClusterID())].(*containerservice.ManagedCluster)
	if held == nil || held.Status.Id == nil {
		return nil
	}
	return &held.Status
}

// livePool takes every step that the controller would take one by one as taken.
func (p *clusterPlan) livePool(c *manifest.Cluster, pool render.Pool, cluster render.LiveCluster) render.LivePool {
	live := render.LivePool{ControlPlaneVersion: render.Newest(cluster.Version, c.ControlPlane.Spec.Version), UpgradesItself: c.UpgradesItself()}
	earlier := poolOf(p.before, pool.Infra.Name)
	if earlier == nil {
		return live
	}
	status := earlier.Infra.Status
	live.Version = render.Newest(earlier.Version(), status.Version)
	if live.Version == "" || render.Newer(live.Version, cluster.Version) && cluster.Version != "" {
		live.Version = cmp.Or(status.Version, cluster.Version)
	}
	live.Member = render.Member{Name: status.Name, Sent: resource.Settings{"/osType": earlier.Infra.Spec.OSType}}
	for _, member := range earlier.Members {
		if member.Name == status.Name {
			live.Member = member
		}
	}
	size := pool.Replicas()
	if pool.Stopped() {
		size = earlier.Replicas()
	}
	live.Member.Live = resource.Settings{"/count": int64(size)}
	return live
}

func poolOf(c *manifest.Cluster, name string) *render.Pool {
	if i := slices.IndexFunc(c.Pools, func(pool render.Pool) bool { return pool.Infra.Name == name }); i >= 0 {
		return &c.Pools[i]
	}
	return nil
}

// addMembers tells the rules, as admission does, which agent pools stand for each of a cluster's pools.
func (p *clusterPlan) addMembers(c *manifest.Cluster) error {
	for i, pool := range c.Pools {
		for _, key := range keysOf(p.held, nil) {
			held := p.held[key]
			if held.GetName() != resource.ObjectName(infrav1.AzureManagedMachinePoolKind, pool.Infra.Name, key) || !aso.Manages(held) {
				continue
			}
			live, err := render.LiveSettings(held.GetStatus())
			if err != nil {
				return err
			}
			c.Pools[i].Members = append(c.Pools[i].Members, render.Member{
				Name: held.AzureName(), Sent: resource.SettingsOf(held), Live: live, Baseline: aso.Undeclared(held), Notes: render.NotesOn(held),
			})
		}
	}
	return nil
}
