package crd

import (
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// One stored duration that Go cannot parse would keep the manager from listing any object of its kind.
func TestDurations(t *testing.T) {
	for path, kind := range map[string]string{
		"spec.stages.soak":                         infrav1.AzureRolloutKind,
		"spec.changeWindow.duration":               infrav1.AzureManagedControlPlaneKind,
		"spec.template.spec.changeWindow.duration": infrav1.AzureManagedControlPlaneTemplateKind,
		"spec.timeouts.create":                     infrav1.AzureManagedMachinePoolKind,
		"spec.timeouts.update":                     infrav1.AzureManagedMachinePoolKind,
		"spec.timeouts.delete":                     infrav1.AzureManagedMachinePoolKind,
	} {
		t.Run(path, func(t *testing.T) {
			validate := validatorAt(t, kind, path)
			for _, value := range []string{"24h", "1h30m0s", "1.5h", "500ms", "99999h99999h99999h99999h"} {
				_, err := time.ParseDuration(value)
				assert.Check(t, err)
				assert.Check(t, is.Len(validate(value), 0), value)
			}
			for _, value := range []string{"1d", "24", "", "-1h", "1h\n", " 1h", "1H", "9999999h"} {
				problems := validate(value)
				assert.Assert(t, is.Len(problems, 1), value)
				assert.Check(t, is.Contains(problems[0].Detail, "24h"))
			}
		})
	}
}

// validatorAt returns what the API server checks of one field.
func validatorAt(t *testing.T, kind, path string) func(value string) field.ErrorList {
	t.Helper()
	definition, err := Of(infrav1.GroupVersion.WithKind(kind))
	assert.NilError(t, err)
	schema := definition.Spec.Versions[0].Schema.OpenAPIV3Schema
	for name := range strings.SplitSeq(path, ".") {
		if schema.Items != nil {
			schema = schema.Items.Schema
		}
		schema = new(schema.Properties[name])
	}
	var properties apiextensions.JSONSchemaProps
	assert.NilError(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(schema, &properties, nil))
	structure, err := structural.NewStructural(&properties)
	assert.NilError(t, err)
	values, _, err := validation.NewSchemaValidator(&properties)
	assert.NilError(t, err)
	rules := cel.NewValidator(structure, false, celconfig.PerCallLimit)
	return func(value string) field.ErrorList {
		problems, _ := rules.Validate(t.Context(), nil, structure, value, nil, celconfig.RuntimeCELCostBudget)
		return append(problems, validation.ValidateCustomResource(nil, value, values)...)
	}
}
