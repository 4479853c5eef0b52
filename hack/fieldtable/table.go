package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// editClasses words the values of the `edit` struct tag.
var editClasses = map[string]string{
	"inplace": "in place", "roll": "rolls nodes", "replace": "replacement", "fixed": "refused",
	"oneway": "one way", "name": "refused", "none": "not sent",
}

// table takes the order and the edit classes of a kind's fields from its Go type, and the rest from its CRD.
func table(root, kind, under string) (string, error) {
	scheme := runtime.NewScheme()
	if err := infrav1.AddToScheme(scheme); err != nil {
		return "", err
	}
	goType, known := scheme.KnownTypes(infrav1.GroupVersion)[kind]
	spec, err := specSchema(root, kind)
	if err != nil || !known {
		return "", cmp.Or(err, fmt.Errorf("there is no kind %s", kind))
	}
	field, _ := goType.FieldByName("Spec")
	var text strings.Builder
	for _, r := range rows("spec", "", field.Type, spec) {
		if strings.HasPrefix(r.path, under) {
			fmt.Fprintf(&text, "| `%s` | %s | %s | %s |\n", strings.TrimPrefix(r.path, "spec."), r.values, editClasses[r.class], r.meaning)
		}
	}
	if text.Len() == 0 {
		return "", fmt.Errorf("%s has no field %s", kind, under)
	}
	return "| Field | Values | An edit | The field... |\n|---|---|---|---|\n" + text.String(), nil
}

func specSchema(root, kind string) (apiextensionsv1.JSONSchemaProps, error) {
	files, err := filepath.Glob(filepath.Join(root, "config", "crd", "bases", "*.yaml"))
	if err != nil {
		return apiextensionsv1.JSONSchemaProps{}, err
	}
	for _, file := range files {
		var crd apiextensionsv1.CustomResourceDefinition
		content, err := os.ReadFile(file)
		if err == nil {
			err = yaml.Unmarshal(content, &crd)
		}
		if err != nil {
			return apiextensionsv1.JSONSchemaProps{}, err
		}
		if crd.Spec.Names.Kind == kind {
			return crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"], nil
		}
	}
	return apiextensionsv1.JSONSchemaProps{}, fmt.Errorf("there is no CRD of kind %s", kind)
}

type row struct{ path, values, class, meaning string }

// rows describes the fields of a struct, each followed by those below it.
func rows(parent, class string, goType reflect.Type, schema apiextensionsv1.JSONSchemaProps) []row {
	goType = element(goType)
	if schema.Items != nil {
		parent, schema = parent+"[]", *schema.Items.Schema
	}
	// Kubernetes' own types, such as object references, need no rows.
	if len(schema.Properties) == 0 || goType.PkgPath() != reflect.TypeFor[infrav1.Management]().PkgPath() {
		return nil
	}
	var all []row
	for field := range goType.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		class := cmp.Or(field.Tag.Get("edit"), class)
		if name == "" {
			all = append(all, rows(parent, class, field.Type, schema)...)
			continue
		}
		path, property := parent+"."+name, schema.Properties[name]
		all = append(all, row{path, values(property), class, meaning(field.Name, property.Description)})
		all = append(all, rows(path, class, field.Type, property)...)
	}
	return all
}

func element(goType reflect.Type) reflect.Type {
	for goType.Kind() == reflect.Pointer || goType.Kind() == reflect.Slice {
		goType = goType.Elem()
	}
	return goType
}

func values(schema apiextensionsv1.JSONSchemaProps) string {
	var choices []string
	for _, choice := range schema.Enum {
		if text := strings.Trim(string(choice.Raw), `"`); text != "" {
			choices = append(choices, "`"+text+"`")
		}
	}
	switch {
	case choices != nil:
		return strings.Join(choices, ", ")
	case schema.Minimum != nil && schema.Maximum != nil:
		return fmt.Sprintf("%.0f to %.0f", *schema.Minimum, *schema.Maximum)
	case schema.Minimum != nil:
		return fmt.Sprintf("from %.0f", *schema.Minimum)
	case schema.Items != nil:
		return "list"
	case schema.AdditionalProperties != nil:
		return "map"
	}
	return cmp.Or(schema.Type, "quantity")
}

var asText = strings.NewReplacer("\n", " ", "|", `\|`, "*", `\*`, "<", `\<`, "_", `\_`)

// meaning drops the Go name with which a field's comment starts, so that the row reads as a sentence.
func meaning(goName, comment string) string {
	return strings.TrimPrefix(asText.Replace(comment), goName+" ")
}
