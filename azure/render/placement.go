package render

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Placement is where a cluster goes in Azure, and who puts it there, with defaults resolved.
type Placement struct {
	SubscriptionID string
	ResourceGroup  string
	Location       string
	IdentityRef    *corev1.ObjectReference
	Tags           map[string]string
}

// Placement returns the control plane's placement.
func (m Manifests) Placement() Placement {
	spec := m.ControlPlane.Spec
	return Placement{
		SubscriptionID: cmp.Or(spec.SubscriptionID, m.DefaultSubscriptionID),
		ResourceGroup:  cmp.Or(spec.ResourceGroupName, m.Cluster.Name),
		Location:       spec.Location,
		IdentityRef:    spec.IdentityRef,
		Tags:           spec.AdditionalTags,
	}
}

func (p Placement) groupID(name string) string {
	return fmt.Sprintf("/subscriptions/%s/resourceGroups/%s", p.SubscriptionID, name)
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
