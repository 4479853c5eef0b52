package aso

import (
	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/apimachinery/pkg/runtime"
)

var clusterSchemes = runtime.NewSchemeBuilder(containerservice.AddToScheme)

var clusterKinds = []*kind{
	{
		object: &containerservice.ManagedCluster{}, list: &containerservice.ManagedClusterList{}, noun: "AKS cluster",
		volatile: []string{"/agentPoolProfiles", "/kubernetesVersion", "/privateLinkResources"},
	},
	{
		object: &containerservice.ManagedClustersAgentPool{}, list: &containerservice.ManagedClustersAgentPoolList{},
		noun: "agent pool", content: true,
		// Sending nodeImageVersion asks for a rollback.
		volatile: []string{"/count", "/orchestratorVersion", "/nodeImageVersion", "/virtualMachineNodesStatus"},
	},
}
