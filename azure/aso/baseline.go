package aso

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Baseline turns a live resource into the settings that would keep it as it is. ASO sends whole resources, so
// without them a takeover would reset whatever the manifest does not mention. like is any ASO object of its kind.
func Baseline(like resource.Object, live *arm.Resource) (resource.Settings, error) {
	status := like.NewEmptyStatus()
	decodable, ok := status.(genruntime.FromARMConverter)
	if !ok {
		return nil, fmt.Errorf("ASO cannot read a live %T", like)
	}
	if err := live.Decode(decodable); err != nil {
		return nil, err
	}
	return BaselineOfStatus(like, status)
}

// BaselineOfStatus is Baseline for a resource that has been read into ASO's status type.
func BaselineOfStatus(like resource.Object, status genruntime.ConvertibleStatus) (resource.Settings, error) {
	object, kind := resource.Blank(like), kindOf(like)
	importable, ok := object.(genruntime.ImportableResource)
	if !ok {
		return nil, fmt.Errorf("ASO cannot turn a live %T into a spec", like)
	}
	if err := importable.InitializeSpec(status); err != nil {
		return nil, fmt.Errorf("taking a baseline of a live %s: %w", kind.noun, err)
	}
	copyReferences(reflect.ValueOf(object.GetSpec()), reflect.ValueOf(status))

	baseline := resource.SettingsOf(object).Without(kind.volatile...)
	maps.DeleteFunc(baseline, func(path string, _ any) bool {
		return strings.HasPrefix(path, "/tags/"+resource.TagPrefix) || strings.HasPrefix(path, "/tags/"+resource.CAPZTagPrefix)
	})
	if kind.takeover.tidy != nil {
		baseline = kind.takeover.tidy(baseline)
	}
	return baseline, nil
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
