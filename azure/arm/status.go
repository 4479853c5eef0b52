package arm

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
)

// Decode fills one of ASO's status types from the answer, as ASO itself would.
func (r *Resource) Decode(status genruntime.FromARMConverter) error {
	wire := status.NewEmptyARMValue()
	if err := json.Unmarshal(r.JSON, wire); err != nil {
		return fmt.Errorf("decoding %s: %w", r.ID, err)
	}
	return status.PopulateFromARM(genruntime.ArbitraryOwnerReference{}, reflect.ValueOf(wire).Elem().Interface())
}
