package resource

import (
	preview "github.com/Azure/azure-service-operator/v2/api/containerservice/v20251002preview"
)

// PreviewOf returns an empty cluster or agent pool of AKS's preview API, with the name of object.
func PreviewOf(object Object) Object {
	var blank Object = &preview.ManagedCluster{}
	if object.GetType() != blank.GetType() {
		blank = &preview.ManagedClustersAgentPool{}
	}
	blank.SetName(object.GetName())
	blank.SetNamespace(object.GetNamespace())
	return blank
}
