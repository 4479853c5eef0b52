package azuresim

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Object is a resource as ARM's JSON has it. Its methods take dotted paths, such as
// "properties.networkProfile.podCidr", and return the zero value for what is absent.
type Object map[string]any

// Get returns the value at path.
func (o Object) Get(path string) any {
	var value any = map[string]any(o)
	for key := range strings.SplitSeq(path, ".") {
		value = asObject(value)[key]
	}
	return value
}

// Has reports whether there is a value at path.
func (o Object) Has(path string) bool { return o.Get(path) != nil }

// Text returns the string at path.
func (o Object) Text(path string) string {
	text, _ := o.Get(path).(string)
	return text
}

// Bool returns the boolean at path.
func (o Object) Bool(path string) bool {
	value, _ := o.Get(path).(bool)
	return value
}

// Float returns the number at path.
func (o Object) Float(path string) float64 {
	if whole, ok := o.Get(path).(int); ok {
		return float64(whole)
	}
	number, _ := o.Get(path).(float64)
	return number
}

// Int returns the whole number at path.
func (o Object) Int(path string) int { return int(o.Float(path)) }

// Object returns the object at path. Changing it changes o.
func (o Object) Object(path string) Object { return asObject(o.Get(path)) }

// Objects returns the list of objects at path. Changing one changes o.
func (o Object) Objects(path string) []Object {
	var objects []Object
	for _, item := range o.list(path) {
		if object := asObject(item); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// Strings returns the list of strings at path.
func (o Object) Strings(path string) []string {
	var texts []string
	for _, item := range o.list(path) {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}

// StringMap returns a copy of the tags or labels at path.
func (o Object) StringMap(path string) map[string]string {
	texts := map[string]string{}
	for key, value := range o.Object(path) {
		texts[key] = fmt.Sprint(value)
	}
	return texts
}

// Set stores a copy of value at path, creating the objects on the way. Nil removes the value.
func (o Object) Set(path string, value any) {
	key, rest, nested := strings.Cut(path, ".")
	switch {
	case !nested && value == nil:
		delete(o, key)
	case !nested:
		o[key] = plain(value)
	case asObject(o[key]) != nil:
		asObject(o[key]).Set(rest, value)
	case value != nil:
		o[key] = map[string]any{}
		asObject(o[key]).Set(rest, value)
	}
}

// ID returns the resource's ID.
func (o Object) ID() string { return o.Text("id") }

// Name returns the resource's name.
func (o Object) Name() string { return o.Text("name") }

// State returns the resource's provisioningState.
func (o Object) State() string { return o.Text(statePath) }

// Tags returns the resource's tags, which an agent pool keeps among its properties.
func (o Object) Tags() map[string]string {
	if o.Has("properties.tags") {
		return o.StringMap("properties.tags")
	}
	return o.StringMap("tags")
}

const statePath = "properties.provisioningState"

func asObject(value any) Object {
	if object, ok := value.(Object); ok {
		return object
	}
	object, _ := value.(map[string]any)
	return object
}

func (o Object) list(path string) []any {
	items, _ := o.Get(path).([]any)
	return items
}

// is compares as ARM compares enumerations and names: ignoring case.
func (o Object) is(path string, values ...string) bool { return oneOf(o.Text(path), values...) }

func oneOf(text string, values ...string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(text, value) })
}

// fill sets each path of defaults that has no value yet.
func (o Object) fill(defaults Object) {
	for path, value := range defaults {
		if !o.Has(path) {
			o.Set(path, value)
		}
	}
}

func (o Object) drop(paths ...string) {
	for _, path := range paths {
		o.Set(path, nil)
	}
}

func (o Object) dropEmpty(paths ...string) {
	for _, path := range paths {
		switch value := reflect.ValueOf(o.Get(path)); value.Kind() {
		case reflect.Map, reflect.Slice, reflect.String:
			if value.Len() == 0 {
				o.drop(path)
			}
		case reflect.Float64:
			if value.IsZero() {
				o.drop(path)
			}
		}
	}
}

func (o Object) push(path string, item any) { o.Set(path, append(o.list(path), item)) }

func (o Object) clone() Object { return asObject(plain(o)) }

// plain deep-copies a value into the types that encoding/json decodes to, less the nulls.
func plain(value any) any {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Map:
		object := make(map[string]any, v.Len())
		for key, item := range v.Seq2() {
			if copied := plain(item.Interface()); copied != nil {
				object[key.String()] = copied
			}
		}
		return object
	case reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = plain(v.Index(i).Interface())
		}
		return items
	case reflect.Int, reflect.Int32, reflect.Int64:
		return float64(v.Int())
	default:
		return value
	}
}

// equivalent ignores what Azure ignores: case, the order of lists, and empty against absent.
func equivalent(a, b any) bool { return reflect.DeepEqual(canonical(a), canonical(b)) }

func canonical(value any) any {
	switch v := value.(type) {
	case map[string]any:
		object := map[string]any{}
		for key, item := range v {
			if item = canonical(item); item != nil {
				object[strings.ToLower(key)] = item
			}
		}
		if len(object) > 0 {
			return object
		}
	case []any:
		var items []string
		for _, item := range v {
			items = append(items, fmt.Sprint(canonical(item)))
		}
		if len(items) > 0 {
			return slices.Sorted(slices.Values(items))
		}
	case string:
		if v != "" {
			return strings.ToLower(v)
		}
	default:
		if v != false && v != 0.0 {
			return v
		}
	}
	return nil
}

// decodeObject returns nil for an empty body.
func decodeObject(data []byte) (Object, error) {
	if len(data) == 0 {
		return nil, nil
	}
	var object Object
	err := json.Unmarshal(data, &object)
	return object, err
}
