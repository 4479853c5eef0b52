// Package crd holds the provider's CustomResourceDefinitions, for programs that run without an API server.
package crd

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

//go:embed bases/*.yaml
var files embed.FS

// Of returns the definition of one of the provider's kinds.
func Of(kind schema.GroupVersionKind) (*apiextensionsv1.CustomResourceDefinition, error) {
	plural, _ := meta.UnsafeGuessKindToResource(kind)
	text, err := fs.ReadFile(files, fmt.Sprintf("bases/%s_%s.yaml", kind.Group, strings.ToLower(plural.Resource)))
	if err != nil {
		return nil, err
	}
	definition := &apiextensionsv1.CustomResourceDefinition{}
	return definition, yaml.Unmarshal(text, definition)
}
