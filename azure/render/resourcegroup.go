package render

import (
	resources "github.com/Azure/azure-service-operator/v2/api/resources/v1api20200601"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func (m Manifests) resourceGroup(h holder, place Placement, name string) resource.Resource {
	id := place.groupID(name)
	return resource.Resource{
		ID:        id,
		IfForeign: resource.Use,
		Object: &resources.ResourceGroup{ObjectMeta: h.meta(id), Spec: resources.ResourceGroup_Spec{
			AzureName: name,
			Location:  new(Region(place.Location)),
			Tags:      m.tags(place.Tags),
		}},
	}
}
