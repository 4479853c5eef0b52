package controllers

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const managedIdentityAPIVersion = "2023-01-31"

// accountsOf returns what is known of a cluster, the latest last. Before a takeover it asks Azure, as what is then
// rendered must fit the cluster as it is.
func accountsOf(ctx context.Context, azure arm.Reader, m render.Manifests, seen sighting, held *containerservice.ManagedCluster) ([]*containerservice.ManagedCluster_STATUS, error) {
	latest := seen.clusterStatus(held)
	takingOver := held != nil && !aso.Manages(held) && m.ControlPlane.Spec.Management.Mode != infrav1.ModeObserve
	if held == nil || takingOver || latest == nil && aso.OriginOf(held) != aso.Created {
		fresh, err := readCluster(ctx, azure, m.ClusterID())
		return []*containerservice.ManagedCluster_STATUS{fresh}, err
	}
	return []*containerservice.ManagedCluster_STATUS{&held.Status, seen.cluster, latest}, nil
}

// liveCluster never goes back on what any account says about versions and kubeconfigs, so that an older account
// cannot undo what a newer one led to. Accounts may be nil.
func liveCluster(cp *infrav1.AzureManagedControlPlane, accounts ...*containerservice.ManagedCluster_STATUS) render.LiveCluster {
	var live render.LiveCluster
	for _, account := range accounts {
		if account == nil || account.Id == nil {
			continue
		}
		version := ptr.Deref(account.CurrentKubernetesVersion, "")
		live.Version = render.Newest(live.Version, version)
		if ptr.Deref(account.ProvisioningState, "") != provisioningSucceeded {
			version = cp.Status.Version
		}
		live.ReachedVersion = render.Newest(live.ReachedVersion, version)
		live.Entra = live.Entra || account.AadProfile != nil
		live.LocalAccountsDisabled = live.LocalAccountsDisabled || ptr.Deref(account.DisableLocalAccounts, false)
		live.NodeSubnetID, _ = render.SystemSubnets(account)
		live.PrincipalID = ptr.Deref(clusterIdentityOf(account), infrav1.ManagedIdentityStatus{}).PrincipalID
		if profile := account.AutoUpgradeProfile; profile != nil {
			live.UpgradeChannel = string(ptr.Deref(profile.UpgradeChannel, ""))
		}
		if profile := account.LinuxProfile; profile != nil {
			live.LinuxAdmin = ptr.Deref(profile.AdminUsername, "")
		}
	}
	return live
}

// clusterIdentityOf returns nil for a cluster with a service principal.
func clusterIdentityOf(account *containerservice.ManagedCluster_STATUS) *infrav1.ManagedIdentityStatus {
	if account == nil || account.Identity == nil {
		return nil
	}
	for id, assigned := range account.Identity.UserAssignedIdentities { // AKS allows one.
		return &infrav1.ManagedIdentityStatus{ResourceID: id, PrincipalID: ptr.Deref(assigned.PrincipalId, ""), ClientID: ptr.Deref(assigned.ClientId, "")}
	}
	return &infrav1.ManagedIdentityStatus{PrincipalID: ptr.Deref(account.Identity.PrincipalId, "")}
}

func kubeletIdentityOf(account *containerservice.ManagedCluster_STATUS) *infrav1.ManagedIdentityStatus {
	kubelet, ok := account.IdentityProfile[render.KubeletIdentityKey]
	if !ok {
		return nil
	}
	return &infrav1.ManagedIdentityStatus{
		ResourceID: ptr.Deref(kubelet.ResourceId, ""), PrincipalID: ptr.Deref(kubelet.ObjectId, ""), ClientID: ptr.Deref(kubelet.ClientId, ""),
	}
}

// observeCluster returns what rendering takes from Azure. Its errors from Azure are arm.Errors.
func observeCluster(ctx context.Context, azure arm.Reader, m render.Manifests, seen sighting, held *containerservice.ManagedCluster) (render.LiveCluster, error) {
	accounts, err := accountsOf(ctx, azure, m, seen, held)
	if err != nil {
		return render.LiveCluster{}, err
	}
	live, spec := liveCluster(m.ControlPlane, accounts...), m.ControlPlane.Spec
	// A user-assigned identity must get its roles before the cluster takes it on.
	id, current := m.UserAssignedIdentityID(), ptr.Deref(clusterIdentityOf(accounts[len(accounts)-1]), infrav1.ManagedIdentityStatus{})
	grants := spec.Management.Mode != infrav1.ModeObserve && spec.RoleAssignments != infrav1.RoleAssignmentsManual
	if id == "" || !grants || strings.EqualFold(id, current.ResourceID) {
		return live, nil
	}
	identity, err := azure.Get(ctx, id, managedIdentityAPIVersion)
	switch {
	case err != nil:
		return live, err
	case identity == nil:
		return live, &arm.Error{Code: "ResourceNotFound", Message: "the identity " + id + " does not exist: create it, or correct spec.identity"}
	}
	return live, json.Unmarshal(identity.Properties["principalId"], &live.PrincipalID)
}

// comparison holds the declared cluster against what Azure reports.
type comparison struct {
	declared resource.Resource
	live     resource.Settings
}

func compareCluster(m render.Manifests, declared []resource.Resource, account *containerservice.ManagedCluster_STATUS) (comparison, error) {
	cluster := declared[slices.IndexFunc(declared, func(r resource.Resource) bool { return r.ID == m.ClusterID() })]
	live, err := aso.BaselineOfStatus(cluster.Object, account)
	return comparison{declared: cluster, live: live}, err
}

// contradictions catches the edits that admission did not see.
func (c comparison) contradictions() []string {
	return aso.Contradictions(c.declared, c.live)
}

func (c comparison) agrees() bool {
	return len(c.contradictions())+len(aso.Migrations(c.declared, c.live)) == 0
}
