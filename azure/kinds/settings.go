package kinds

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// decodeStatus fills ASO's status type for an object from Azure's answer, as ASO itself would.
func decodeStatus(like resource.Object, body []byte) (genruntime.ConvertibleStatus, error) {
	status := like.NewEmptyStatus()
	decodable, ok := status.(genruntime.FromARMConverter)
	if !ok {
		return nil, fmt.Errorf("ASO cannot read a live %T", like)
	}
	wire := decodable.NewEmptyARMValue()
	if err := json.Unmarshal(body, wire); err != nil {
		return nil, err
	}
	return status, decodable.PopulateFromARM(genruntime.ArbitraryOwnerReference{}, reflect.ValueOf(wire).Elem().Interface())
}

// settingsOf turns a status into the spec that would keep the resource as it is.
func settingsOf(like resource.Object, status genruntime.ConvertibleStatus) (resource.Settings, error) {
	object := resource.Blank(like)
	if importable, ok := object.(genruntime.ImportableResource); ok {
		if err := importable.InitializeSpec(status); err != nil {
			return nil, err
		}
	} else {
		// ASO has no such conversion for a preview version. Its spec and status share their JSON names, apart from a
		// few fields that the stable version has too, and that decoding skips.
		_ = json.Unmarshal([]byte(resource.JSON(status)), object.GetSpec())
	}
	copyReferences(reflect.ValueOf(object.GetSpec()), reflect.ValueOf(status))
	return resource.SettingsOf(object), nil
}

// copyReferences fills in the references that InitializeSpec leaves out, such as a pool's subnet. Each one's
// armReference tag names the status field with its ID.
func copyReferences(spec, status reflect.Value) {
	spec, status = reflect.Indirect(spec), reflect.Indirect(status)
	if !spec.IsValid() || spec.Kind() != status.Kind() {
		return
	}
	switch spec.Kind() {
	case reflect.Slice:
		for i := range min(spec.Len(), status.Len()) {
			copyReferences(spec.Index(i), status.Index(i))
		}
	case reflect.Map:
		for _, key := range spec.MapKeys() {
			item := reflect.New(spec.Type().Elem()).Elem()
			item.Set(spec.MapIndex(key))
			copyReferences(item, status.MapIndex(key))
			spec.SetMapIndex(key, item)
		}
	case reflect.Struct:
		for field, value := range spec.Fields() {
			if source := field.Tag.Get("armReference"); source != "" {
				copyReference(value, status.FieldByName(source))
			} else if field.IsExported() {
				copyReferences(value, status.FieldByName(field.Name))
			}
		}
	default:
	}
}

func copyReference(target, source reflect.Value) {
	if !source.IsValid() {
		return
	}
	switch reference := target.Addr().Interface().(type) {
	case **genruntime.ResourceReference:
		if id, ok := source.Interface().(*string); ok && id != nil && *id != "" {
			*reference = &genruntime.ResourceReference{ARMID: *id}
		}
	case *[]genruntime.ResourceReference:
		if ids, ok := source.Interface().([]string); ok {
			*reference = nil
			for _, id := range ids {
				*reference = append(*reference, genruntime.ResourceReference{ARMID: id})
			}
		}
	}
}
