package aso

import (
	managedidentity "github.com/Azure/azure-service-operator/v2/api/managedidentity/v1api20230131"
	"k8s.io/apimachinery/pkg/runtime"
)

var identitySchemes = runtime.NewSchemeBuilder(managedidentity.AddToScheme)

var identityKinds = []*kind{
	{
		object: &managedidentity.UserAssignedIdentity{}, list: &managedidentity.UserAssignedIdentityList{}, noun: "managed identity",
	},
	{
		object: &managedidentity.FederatedIdentityCredential{}, list: &managedidentity.FederatedIdentityCredentialList{},
		noun: "federated credential", proof: byParent, content: true,
	},
}
