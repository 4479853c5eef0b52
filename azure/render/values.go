package render

import (
	"reflect"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
)

// IsSet reports whether an optional block says anything.
func IsSet[T any](block T) bool {
	return !reflect.ValueOf(block).IsZero()
}

// optional returns nil for a string that was left out, and otherwise converts it to one of ASO's types.
func optional[To, From ~string](value From) *To {
	if value == "" {
		return nil
	}
	return new(To(value))
}

// wider converts a number that may be left out to ASO's type.
func wider(value *int32) *int {
	if value == nil {
		return nil
	}
	return new(int(*value))
}

// reference returns nil for an empty ID.
func reference(id string) *genruntime.ResourceReference {
	if id == "" {
		return nil
	}
	return &genruntime.ResourceReference{ARMID: id}
}

func ownedBy(id string) *genruntime.KnownResourceReference {
	return &genruntime.KnownResourceReference{ARMID: id}
}

func ownerOf(id string) *genruntime.KnownResourceReference {
	return ownedBy(ownerOfID(id))
}

// subResource returns nil for an empty ID.
func subResource(id string) *network.SubResource {
	if id == "" {
		return nil
	}
	return &network.SubResource{Reference: reference(id)}
}
