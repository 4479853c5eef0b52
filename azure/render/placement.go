package render

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Placement is where a cluster goes in Azure, and who puts it there, with defaults resolved.
type Placement struct {
	SubscriptionID string
	ResourceGroup  string
	Location       string
	// Environment is empty for the public cloud.
	Environment string
	IdentityRef *corev1.ObjectReference
	Tags        map[string]string
}

// Placement returns the control plane's placement. What it leaves out comes from the AzureCluster, if there is one.
func (m Manifests) Placement() Placement {
	spec := m.ControlPlane.Spec
	inherited := Placement{SubscriptionID: m.DefaultSubscriptionID, ResourceGroup: m.Cluster.Name}
	if m.Network != nil {
		inherited = m.NetworkPlacement()
	}
	tags := map[string]string{}
	maps.Copy(tags, inherited.Tags)
	maps.Copy(tags, spec.AdditionalTags)
	return Placement{
		SubscriptionID: cmp.Or(spec.SubscriptionID, inherited.SubscriptionID),
		ResourceGroup:  cmp.Or(spec.ResourceGroupName, inherited.ResourceGroup),
		Location:       cmp.Or(spec.Location, inherited.Location),
		Environment:    cmp.Or(spec.AzureEnvironment, inherited.Environment),
		IdentityRef:    cmp.Or(spec.IdentityRef, inherited.IdentityRef),
		Tags:           tags,
	}
}

// NetworkPlacement returns the AzureCluster's placement.
func (m Manifests) NetworkPlacement() Placement {
	spec := m.Network.Spec
	return Placement{
		SubscriptionID: cmp.Or(spec.SubscriptionID, m.DefaultSubscriptionID),
		ResourceGroup:  cmp.Or(spec.ResourceGroup, generatedName(longestGroupName, m.Network.Name)),
		Location:       spec.Location,
		Environment:    spec.AzureEnvironment,
		IdentityRef:    spec.IdentityRef,
		Tags:           spec.AdditionalTags,
	}
}

// AwaitsNetwork is true while the control plane may yet inherit from an AzureCluster that is not there: the Cluster
// names one, or has not named its infrastructure. A topology names it only after creating the control plane.
func (m Manifests) AwaitsNetwork() bool {
	if m.Network != nil || m.Cluster == nil {
		return m.Network == nil
	}
	ref := m.Cluster.Spec.InfrastructureRef
	return ref.Kind == infrav1.AzureClusterKind || !ref.IsDefined() && m.Cluster.Spec.Topology.IsDefined()
}

// AwaitsControlPlane is true while it is not known what kind of control plane the network is for.
func (m Manifests) AwaitsControlPlane() bool {
	return m.ControlPlane == nil && (m.Cluster == nil || m.Cluster.Spec.Topology.IsDefined() && !m.Cluster.Spec.ControlPlaneRef.IsDefined())
}

// UnderAKS reports whether the Cluster's control plane is an AzureManagedControlPlane.
func (m Manifests) UnderAKS() bool {
	return m.ControlPlane != nil || m.Cluster != nil && m.Cluster.Spec.ControlPlaneRef.Kind == infrav1.AzureManagedControlPlaneKind
}

// ClusterName is the AKS cluster's name.
func (m Manifests) ClusterName() string {
	return cmp.Or(m.ControlPlane.Spec.Name, m.ControlPlane.Name)
}

// ClusterID is the AKS cluster's ARM ID.
func (m Manifests) ClusterID() string {
	place := m.Placement()
	return place.groupID(place.ResourceGroup) + "/providers/Microsoft.ContainerService/managedClusters/" + m.ClusterName()
}

// NodeResourceGroup is the group that a new cluster's nodes go in.
func (m Manifests) NodeResourceGroup() string {
	place := m.Placement()
	return cmp.Or(m.ControlPlane.Spec.NodeResourceGroupName,
		fmt.Sprintf("MC_%s_%s_%s", place.ResourceGroup, m.ClusterName(), Region(place.Location)))
}

// Region returns Azure's own name for a location, which it also accepts in the form "West Europe".
func Region(location string) string {
	return strings.ToLower(strings.ReplaceAll(location, " ", ""))
}

// AgentPoolID is the ARM ID of the cluster's pool of that name.
func (m Manifests) AgentPoolID(name string) string {
	return m.ClusterID() + "/agentPools/" + name
}
