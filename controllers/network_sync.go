package controllers

import (
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"

	authorization "github.com/Azure/azure-service-operator/v2/api/authorization/v20220401"
	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// syncNetwork is aso's Sync for an object that may hold a network, in either form.
func (p *provider) syncNetwork(ctx context.Context, o object, owner aso.Owner, m render.Manifests, declared []resource.Resource) (aso.Report, error) {
	if err := p.keepKubenetRoutes(ctx, owner, m, declared); err != nil {
		return aso.Report{}, err
	}
	report, err := p.aso.Sync(ctx, owner, declared)
	if err == nil {
		p.publishCaveats(o, declared, report)
	}
	return report, err
}

// syncOnNetwork is aso's Sync for a control plane, whose writes wait for the AzureCluster's.
func (p *provider) syncOnNetwork(ctx context.Context, owner aso.Owner, m render.Manifests, live render.LiveCluster, declared []resource.Resource) (aso.Report, error) {
	inner := owner.Gate
	owner.Gate = func(ctx context.Context, change aso.Change) (string, error) {
		var needs []string
		if role, ok := change.To.(*authorization.RoleAssignment); ok {
			needs = []string{role.Spec.Owner.ARMID}
		} else if change.ID == m.ClusterID() && m.Network != nil {
			needs = m.ClusterNeeds()
		}
		if awaited := networkAwaited(m, needs...); awaited != "" {
			return awaited, nil
		}
		return inner(ctx, change)
	}
	owner.Spares = func(held resource.Object) bool { return m.StillNeeded(live, held) }
	return p.syncNetwork(ctx, m.ControlPlane, owner, m, declared)
}

// networkUnbuilt returns what a control plane that has no AKS cluster yet waits for, and true, if anything.
func networkUnbuilt(m render.Manifests) (outcome, bool) {
	switch {
	case m.Network == nil:
		return outcome{}, false
	case m.Network.DeletionTimestamp != nil:
		return waiting(infrav1.WaitingForNetworkReason, "AzureCluster %s is being deleted", m.Network.Name), true
	}
	return waiting(infrav1.WaitingForNetworkReason, "waiting for AzureCluster %s to be built; its Ready condition says more", m.Network.Name),
		!m.Network.Status.Initialization.Provisioned
}

// networkAwaited says what to wait for until the AzureCluster has brought about these resources and their children.
func networkAwaited(m render.Manifests, ids ...string) string {
	if m.Network == nil || m.Network.DeletionTimestamp != nil || len(ids) == 0 {
		return ""
	}
	if m.Network.Status.ObservedGeneration != m.Network.Generation {
		return "the latest edit of AzureCluster " + m.Network.Name
	}
	for _, pending := range m.Network.Status.Pending {
		if slices.ContainsFunc(ids, func(id string) bool {
			return id != "" && resource.Within(resource.Canonical(pending.ID), resource.Canonical(id))
		}) {
			return aso.Describe(pending.ID) + " of AzureCluster " + m.Network.Name
		}
	}
	return ""
}

// keepNetwork notes on the AzureCluster, which goes later, whether the AKS cluster will stay.
func (p *provider) keepNetwork(ctx context.Context, m render.Manifests) error {
	if m.Cluster != nil && m.Cluster.Spec.ControlPlaneRef.Name != m.ControlPlane.Name {
		return nil // A control plane that only bears the Cluster's label has no say.
	}
	stays := m.ControlPlane.Spec.Management.EffectiveOnDelete() != infrav1.OnDeleteDelete
	if m.Network == nil || metav1.HasAnnotation(m.Network.ObjectMeta, infrav1.KeptForControlPlaneAnnotation) == stays {
		return nil
	}
	noted := m.Network.DeepCopy()
	if delete(noted.Annotations, infrav1.KeptForControlPlaneAnnotation); stays {
		metav1.SetMetaDataAnnotation(&noted.ObjectMeta, infrav1.KeptForControlPlaneAnnotation, m.ControlPlane.Name)
	}
	return p.client.Patch(ctx, noted, client.MergeFrom(m.Network))
}

// keepKubenetRoutes adds to our subnets the route table that AKS attaches for kubenet. ASO's next write of a subnet
// would otherwise detach it, and cut the Pods off from each other.
func (p *provider) keepKubenetRoutes(ctx context.Context, owner aso.Owner, m render.Manifests, declared []resource.Resource) error {
	for _, r := range declared {
		usual, isSubnet := r.Defaults.(*network.VirtualNetworksSubnet)
		if !isSubnet || usual.Spec.RouteTable != nil {
			continue
		}
		held, err := find[network.VirtualNetworksSubnet](ctx, p.client, r.Object.GetNamespace(), r.Object.GetName())
		if err != nil {
			return err
		}
		if held == nil || aso.OriginOf(held) != aso.Created {
			continue // A baseline holds the table of a subnet that was taken over.
		}
		if table := kubenetTable(ctx, owner.Azure, m, held); table != "" {
			usual.Spec.RouteTable = &network.RouteTableSpec_VirtualNetworks_Subnet_SubResourceEmbedded{Reference: &genruntime.ResourceReference{ARMID: table}}
		}
	}
	return nil
}

// kubenetTable asks Azure only while AKS is expected to attach its table or, in a move to an overlay, to detach it.
func kubenetTable(ctx context.Context, azure arm.Reader, m render.Manifests, subnet *network.VirtualNetworksSubnet) string {
	ifAKSs := func(id string) string {
		if strings.HasPrefix(path.Base(id), "aks-agentpool-") {
			return id
		}
		return ""
	}
	known, cp := "", m.ControlPlane
	if table := subnet.Spec.RouteTable; table != nil && table.Reference != nil {
		known = ifAKSs(table.Reference.ARMID)
	}
	if cp == nil || cp.Status.ResourceID == "" || (known != "") == (cp.Spec.NetworkPlugin == infrav1.PluginKubenet) || !holdsNodes(m, aso.IDOf(subnet)) {
		return known
	}
	live, _ := azure.Get(ctx, aso.IDOf(subnet), subnet.GetAPIVersion())
	if live == nil {
		return known // The next pass looks again.
	}
	var table struct {
		ID string `json:"id"`
	}
	_ = json.Unmarshal(live.Properties["routeTable"], &table) // An absent property names nothing.
	return ifAKSs(table.ID)
}

func holdsNodes(m render.Manifests, subnetID string) bool {
	return slices.ContainsFunc(m.Pools, func(pool render.Pool) bool {
		nodes, _ := render.PoolSubnets(m, pool)
		return strings.EqualFold(nodes, subnetID)
	})
}
