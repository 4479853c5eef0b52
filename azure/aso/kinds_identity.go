package aso

import (
	"strings"

	managedidentity "github.com/Azure/azure-service-operator/v2/api/managedidentity/v1api20230131"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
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

// stumbledOnCreation recognises the error that follows every successful creation of these kinds: Azure answers with a
// relative Location, which ASO cannot poll. Its next attempt, a moment later, succeeds.
func stumbledOnCreation(ready *conditions.Condition) bool {
	return ready != nil && strings.HasPrefix(ready.Message, "invalid polling URL /subscriptions/")
}
