package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

const (
	// allKindsFile judges each of the provider's kinds and accepts any other, so it suits a file of mixed documents.
	allKindsFile = "capaks.schema.json"
	// schemaDraft is the newest draft of JSON Schema that editors commonly know.
	schemaDraft = "http://json-schema.org/draft-07/schema#"
)

// writeSchemas writes a JSON schema for each version of the CRDs in a folder, and allKindsFile.
func writeSchemas(crdDir, dir string) error {
	paths, err := filepath.Glob(filepath.Join(crdDir, "*.yaml"))
	if err != nil {
		return err
	}
	files := map[string]any{}
	var cases []any
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		for _, version := range crd.Spec.Versions {
			kind := crd.Spec.Names.Kind
			schema := kindSchema(*version.Schema.OpenAPIV3Schema, crd.Spec.Group+"/"+version.Name, kind)
			cases = append(cases, map[string]any{"if": typeOnly(schema), "then": schema})
			schema.Schema = schemaDraft
			// The name is the one that kubeconform looks for.
			files[strings.ToLower(kind)+"_"+version.Name+".json"] = schema
		}
	}
	files[allKindsFile] = map[string]any{"$schema": schemaDraft, "title": "cluster-api-provider-aks", "allOf": cases}
	for name, schema := range files {
		text, err := json.MarshalIndent(schema, "", " ")
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), append(text, '\n'), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// kindSchema turns a CRD's OpenAPI schema into the JSON schema of a manifest.
func kindSchema(root apiextensionsv1.JSONSchemaProps, apiVersion, kind string) apiextensionsv1.JSONSchemaProps {
	schema := strict(root)
	for field, value := range map[string]string{"apiVersion": apiVersion, "kind": kind} {
		schema.Properties[field] = apiextensionsv1.JSONSchemaProps{Type: "string", Enum: []apiextensionsv1.JSON{{Raw: fmt.Appendf(nil, "%q", value)}}}
	}
	schema.Required = append([]string{"apiVersion", "kind"}, schema.Required...)
	// A CRD leaves metadata to the API server, and lists none of its fields.
	schema.Properties["metadata"] = root.Properties["metadata"]
	return schema
}

// typeOnly matches any document that has the apiVersion and kind of a kindSchema.
func typeOnly(schema apiextensionsv1.JSONSchemaProps) apiextensionsv1.JSONSchemaProps {
	return apiextensionsv1.JSONSchemaProps{
		Type: "object", Required: []string{"apiVersion", "kind"},
		Properties: map[string]apiextensionsv1.JSONSchemaProps{"apiVersion": schema.Properties["apiVersion"], "kind": schema.Properties["kind"]},
	}
}

// patternRule matches a validation rule that is only a regular expression, without escapes. A CRD has such a rule in place
// of a pattern so that it can give a message, but editors run no rules.
var patternRule = regexp.MustCompile(`^self\.matches\('([^'\\]*)'\)$`)

// strict spells out what a CRD's schema only implies: an object has no fields but those listed, "nullable" allows null, and a
// patternRule is a pattern.
func strict(props apiextensionsv1.JSONSchemaProps) apiextensionsv1.JSONSchemaProps {
	fields := map[string]apiextensionsv1.JSONSchemaProps{}
	for name, field := range props.Properties {
		fields[name] = strict(field)
	}
	props.Properties = fields
	if props.Items != nil {
		props.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(strict(*props.Items.Schema))}
	}
	switch values := props.AdditionalProperties; {
	case values != nil && values.Schema != nil:
		props.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Schema: new(strict(*values.Schema))}
	case values == nil && props.Type == "object" && props.XPreserveUnknownFields == nil:
		props.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: false}
	}
	for _, validation := range props.XValidations {
		if match := patternRule.FindStringSubmatch(validation.Rule); match != nil {
			props.Pattern = match[1]
		}
	}
	if props.Nullable {
		props.Nullable = false
		return apiextensionsv1.JSONSchemaProps{Description: props.Description, AnyOf: []apiextensionsv1.JSONSchemaProps{props, {Type: "null"}}}
	}
	return props
}
