package render

import (
	"cmp"

	fleet "github.com/Azure/azure-service-operator/v2/api/containerservice/v1api20250301"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func (m Manifests) fleetMember() []resource.Resource {
	member := m.ControlPlane.Spec.FleetsMember
	if member == nil {
		return nil
	}
	name := cmp.Or(member.Name, m.Cluster.Name)
	fleetID := m.Placement().groupID(member.ManagerResourceGroup) + "/providers/Microsoft.ContainerService/fleets/" + member.ManagerName
	id := fleetID + "/members/" + name
	return []resource.Resource{{
		ID: id,
		Object: &fleet.FleetsMember{ObjectMeta: m.controlPlaneHolder().meta(id), Spec: fleet.FleetsMember_Spec{
			AzureName:                name,
			Owner:                    ownedBy(fleetID),
			ClusterResourceReference: reference(m.ClusterID()),
			Group:                    optional[string](member.Group),
		}},
		Defaults: &fleet.FleetsMember{Spec: fleet.FleetsMember_Spec{Group: new("default")}},
	}}
}
