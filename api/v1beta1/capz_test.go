package v1beta1

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

type jsonSchema = apiextensionsv1.JSONSchemaProps

// TestEveryFieldOfCAPZIsAccepted reads a list of CAPZ's fields: kind, path, type and notes, separated by tabs.
func TestEveryFieldOfCAPZIsAccepted(t *testing.T) {
	reference := os.Getenv("CAPAKS_REFERENCE_DIR")
	if reference == "" {
		t.Skip("CAPAKS_REFERENCE_DIR does not name a folder that holds specs/capz-fields.tsv")
	}
	list, err := os.ReadFile(filepath.Join(reference, "specs", "capz-fields.tsv"))
	assert.NilError(t, err)
	schemas := schemasByKind(t)
	for _, row := range strings.Split(strings.Trim(string(list), "\n"), "\n")[1:] {
		columns := strings.Split(row, "\t")
		kind, path, fieldType, notes := columns[0], columns[1], columns[2], strings.Fields(columns[3])
		field, required := lookUp(schemas[kind], path)
		if !assert.Check(t, typeOf(field) == fieldType, "%s %s is %q, and %s in CAPZ", kind, path, typeOf(field), fieldType) {
			continue
		}
		assert.Check(t, !required || slices.Contains(notes, "required") && !strings.Contains(columns[3], "default="),
			"%s %s is required, and may be left out in CAPZ", kind, path)
		for _, note := range notes {
			values, isEnum := strings.CutPrefix(note, "enum=")
			for value := range strings.SplitSeq(values, "|") {
				listed := slices.ContainsFunc(field.Enum, func(ours apiextensionsv1.JSON) bool { return string(ours.Raw) == `"`+value+`"` })
				assert.Check(t, !isEnum || field.Enum == nil || listed, "%s %s does not take %s", kind, path, value)
			}
		}
	}
}

func schemasByKind(t *testing.T) map[string]jsonSchema {
	files, err := filepath.Glob("../../config/crd/bases/*.yaml")
	assert.NilError(t, err)
	schemas := map[string]jsonSchema{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		assert.NilError(t, err)
		var crd apiextensionsv1.CustomResourceDefinition
		assert.NilError(t, yaml.Unmarshal(text, &crd))
		schemas[crd.Spec.Names.Kind] = *crd.Spec.Versions[0].Schema.OpenAPIV3Schema
	}
	return schemas
}

func lookUp(schema jsonSchema, path string) (field jsonSchema, required bool) {
	for step := range strings.SplitSeq(path, ".") {
		if step == "*" && schema.AdditionalProperties != nil {
			schema = *schema.AdditionalProperties.Schema
			continue
		}
		name, isList := strings.CutSuffix(step, "[]")
		required = slices.Contains(schema.Required, name)
		if schema = schema.Properties[name]; isList && schema.Items != nil {
			schema = *schema.Items.Schema
		}
	}
	return schema, required
}

func typeOf(field jsonSchema) string {
	switch {
	case field.XIntOrString:
		return "int-or-string"
	case field.Items != nil:
		return "[]" + typeOf(*field.Items.Schema)
	case field.AdditionalProperties != nil:
		return "map[string]" + typeOf(*field.AdditionalProperties.Schema)
	}
	return field.Type
}
