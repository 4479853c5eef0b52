package rules

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// Live is what admission knows about the running cluster. Offline it is empty.
type Live struct {
	// Agrees is set if the edited manifests give each immutable setting of the cluster the value that it has.
	Agrees bool
	// NodeSubnetID is the subnet of the cluster's System pool.
	NodeSubnetID string
}

// ControlPlaneEdits lists how m's control plane differs from before.
func ControlPlaneEdits(before *infrav1.AzureManagedControlPlane, m render.Manifests) []Edit {
	after := m.ControlPlane
	m = withCluster(m)
	return edits(&before.Spec, &after.Spec, func(spec *infrav1.AzureManagedControlPlaneSpec) any {
		m.ControlPlane = &infrav1.AzureManagedControlPlane{ObjectMeta: after.ObjectMeta, Spec: *spec}
		resources, err := render.ControlPlane(m, render.LiveCluster{})
		if err != nil {
			return err.Error() // A spec that cannot be rendered means its error.
		}
		return meaningOf(resources)
	})
}

// CheckControlPlaneUpdate refuses the edits that Azure cannot make, but not one that spells out what is live.
func (live Live) CheckControlPlaneUpdate(before *infrav1.AzureManagedControlPlane, m render.Manifests) Findings {
	if notCreated(before.Status.ResourceID, before.Status.Conditions) {
		return nil
	}
	var findings Findings
	s, was, is := findings.about(infrav1.AzureManagedControlPlaneKind, before), before.Spec, m.ControlPlane.Spec
	s.warnOfUpdate(was, is)
	for _, edit := range ControlPlaneEdits(before, m) {
		if !live.excuses(edit, before, withCluster(m)) {
			s.refuseImpossible(edit, "create a new cluster")
		}
	}
	if cmp.Or(was.AzureEnvironment, infrav1.AzurePublicCloud) != cmp.Or(is.AzureEnvironment, infrav1.AzurePublicCloud) && m.Network == nil {
		s.forbidden(specPath.Child("azureEnvironment"), "cannot change, as it says which Azure resource this is: restore it, or create a new cluster")
	}
	if notTakenOver(before) {
		return findings
	}
	s.checkIdentityChange(was, is)
	s.checkNetworkMigration(before, m)
	s.checkKarpenterUpdate(before, m)
	s.checkUpgrade(was.Version, before.Status.Version, is.Version)
	return findings
}

// notTakenOver is true while nothing in the manifest has been sent to Azure. The takeover checks it then.
func notTakenOver(cp *infrav1.AzureManagedControlPlane) bool {
	ready := meta.FindStatusCondition(cp.Status.Conditions, infrav1.ReadyCondition)
	return cp.Spec.Management.Mode == infrav1.ModeObserve || ready != nil && ready.Reason == infrav1.AdoptionBlockedReason
}

func (live Live) excuses(edit Edit, before *infrav1.AzureManagedControlPlane, m render.Manifests) bool {
	within := func(path string) bool { return strings.HasPrefix(edit.Path.String(), path) }
	switch {
	case within("spec.virtualNetwork"):
		subnet, _ := render.PoolSubnets(m, render.Pool{Infra: &infrav1.AzureManagedMachinePool{}})
		spelledOut := before.Spec.VirtualNetwork == nil && before.Spec.Management.Mode == infrav1.ModeAdopt
		return notTakenOver(before) || spelledOut && strings.EqualFold(subnet, live.NodeSubnetID)
	case within("spec.location"):
		return notTakenOver(before)
	case edit.Class == Naming:
		return false
	case notTakenOver(before):
		return true
	case within("spec.apiServerAccessProfile.enablePrivateCluster"), within("spec.apiServerAccessProfile.privateDNSZone"):
		access := ptr.Deref(before.Spec.APIServerAccessProfile, infrav1.APIServerAccessProfile{})
		// Leaving the flag out would leave the cluster private.
		return edit.To != nil && (live.Agrees || ptr.Deref(access.EnableVnetIntegration, false))
	}
	return edit.Class == Fixed && edit.To != nil && live.Agrees && !within("spec.extensions")
}

func (s subject) warnOfUpdate(was, is infrav1.AzureManagedControlPlaneSpec) {
	guarded := func(spec infrav1.AzureManagedControlPlaneSpec) bool {
		return spec.APIServerAccessProfile != nil && len(spec.APIServerAccessProfile.AuthorizedIPRanges) > 0
	}
	private := ptr.Deref(ptr.Deref(is.APIServerAccessProfile, infrav1.APIServerAccessProfile{}).EnablePrivateCluster, false)
	if guarded(was) && !guarded(is) && !private && is.Management.Mode != infrav1.ModeObserve {
		s.warn(specPath.Child("apiServerAccessProfile", "authorizedIPRanges"), "is now empty, so the API server is open to every address")
	}
	if was.Management.EffectiveMode() != infrav1.ModeCreate && is.Management.EffectiveMode() == infrav1.ModeCreate {
		s.warn(specPath.Child("management", "mode"), "Create brings the default network and deletion policy with it: a cluster that was adopted should stay in mode Adopt")
	}
}

// checkIdentityChange covers the changes of identity and keys that AKS makes in one direction only.
func (s subject) checkIdentityChange(was, is infrav1.AzureManagedControlPlaneSpec) {
	switch at := specPath.Child("servicePrincipalProfile"); {
	case was.ServicePrincipalProfile == nil && is.ServicePrincipalProfile != nil:
		s.forbidden(at, "AKS cannot move a cluster from a managed identity to a service principal: remove it")
	case was.ServicePrincipalProfile != nil && is.ServicePrincipalProfile == nil && is.Identity == nil:
		s.forbidden(at, "removing it moves the cluster to a managed identity for good: to do so, also set spec.identity")
	}
	if was.KubeletUserAssignedIdentity != "" && is.KubeletUserAssignedIdentity == "" {
		s.forbidden(specPath.Child("kubeletUserAssignedIdentity"), "AKS cannot go back to a kubelet identity of its own making: restore it, or name another")
	}
	if ptr.Deref(was.SSHPublicKey, "") != "" && ptr.Deref(is.SSHPublicKey, "") == "" {
		s.forbidden(specPath.Child("sshPublicKey"), "AKS cannot remove the key: restore it, or set another")
	}
}

// CheckClusterUpdate refuses the edits of a Cluster's address ranges that AKS cannot make.
func (live Live) CheckClusterUpdate(before *clusterv1.Cluster, m render.Manifests) Findings {
	cp := m.ControlPlane
	if cp == nil || cp.Status.ResourceID == "" || notTakenOver(cp) {
		return nil
	}
	var findings Findings
	s, at := findings.about(ClusterKind, before), specPath.Child("clusterNetwork")
	was, is := before.Spec.ClusterNetwork, m.Cluster.Spec.ClusterNetwork
	changed := func(from, to []string) bool { return !slices.Equal(from, to) && (!live.Agrees || len(to) == 0) }
	if from := was.Services.CIDRBlocks; changed(from, is.Services.CIDRBlocks) {
		s.refuseImpossible(Edit{Path: at.Child("services", "cidrBlocks"), Class: Fixed, From: orNil(from)}, "create a new cluster")
	}
	from, to := was.Pods.CIDRBlocks, is.Pods.CIDRBlocks
	if m.UsesPodCIDR() && changed(from, to) && (cp.Spec.NetworkPluginMode != infrav1.ModeOverlay || !widens(from, to)) {
		s.forbidden(at.Child("pods", "cidrBlocks"), "AKS can only widen an overlay's IPv4 range: %s", restore(Edit{From: orNil(from)}))
	}
	return findings
}

// widens reports whether the one range in to holds the one in from, or AKS's default if that is empty.
func widens(from, to []string) bool {
	if len(from) == 0 {
		from = []string{aksPodCIDR}
	}
	if len(from) != 1 || len(to) != 1 {
		return false
	}
	inner, errInner := netip.ParsePrefix(from[0])
	outer, errOuter := netip.ParsePrefix(to[0])
	return errInner == nil && errOuter == nil && inner.Addr().Is4() && contains(outer, inner)
}

// checkUpgrade measures from the running version, so that an upgrade which Azure refused can be taken back.
func (s subject) checkUpgrade(declared, running, wanted string) {
	path := specPath.Child("version")
	from, errFrom := version.ParseGeneric(cmp.Or(running, declared))
	to, errTo := version.ParseGeneric(wanted)
	switch {
	case errFrom != nil || errTo != nil || render.Newest(declared) == render.Newest(wanted):
	case to.LessThan(from) && render.Newer(declared, wanted):
		s.invalid(path, wanted, "AKS cannot downgrade: use v%s or later", from)
	case to.Minor() > from.Minor()+1:
		s.invalid(path, wanted, "AKS upgrades one minor version at a time, and the cluster runs v%s: go to v1.%d first, and wait for it",
			from, from.Minor()+1)
	}
}
