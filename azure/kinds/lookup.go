package kinds

import (
	"path"
	"slices"
	"strings"

	azarm "github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	authorization "github.com/Azure/azure-service-operator/v2/api/authorization/v20220401"
	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Of returns the kind of an ASO object, in any of its versions.
func Of(object resource.Object) *Kind {
	return OfType(object.GetType())
}

// OfType returns the kind with an ARM type, or nil for a type that we do not use.
func OfType(armType string) *Kind {
	for _, kind := range All {
		if strings.EqualFold(kind.Object.GetType(), armType) {
			return kind
		}
	}
	return nil
}

// OfID returns the kind of the resource with an ARM ID, or nil for a type that we do not use.
func OfID(id string) *Kind {
	parsed, err := azarm.ParseResourceID(id)
	if err != nil {
		return nil
	}
	return OfType(parsed.ResourceType.String())
}

// Compare orders objects as the table does their kinds.
func Compare(a, b resource.Object) int {
	return slices.Index(All, Of(a)) - slices.Index(All, Of(b))
}

// Describe names a resource for people.
func Describe(id string) string {
	if kind := OfID(id); kind != nil {
		return kind.Noun + " " + path.Base(id)
	}
	return id
}

// GrantOf returns an ID that stands for all role assignments of one role to one principal on one scope, of which Azure
// allows one. It is "" for other types.
func GrantOf(object resource.Object) string {
	role, ok := object.(*authorization.RoleAssignment)
	if !ok || role.Spec.RoleDefinitionReference == nil {
		return ""
	}
	grant := strings.ToLower(path.Base(role.Spec.RoleDefinitionReference.ARMID) + " " + ptr.Deref(role.Spec.PrincipalId, ""))
	return resource.Canonical(resource.ParentOf(role) + "/providers/" + role.GetType() + "/" + resource.Hash(grant))
}
