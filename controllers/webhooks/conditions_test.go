package webhooks

import (
	"os"
	"strings"
	"testing"

	"cel.dev/cel-go/cel"
	"gotest.tools/v3/assert"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// The API server calls a webhook only for the edits that its match conditions name, so a rule on any other never runs.
func TestAnEditOfACheckedAnnotationReachesItsWebhook(t *testing.T) {
	annotated := func(key string) map[string]any {
		return map[string]any{
			"metadata": map[string]any{"generation": 1, "annotations": map[string]any{key: "tomorrow"}},
			"spec":     map[string]any{"controlPlaneRef": map[string]any{"kind": "AzureManagedControlPlane"}},
		}
	}
	for _, kind := range []string{"cluster", "azuremanagedcontrolplane", "azuremanagedmachinepool"} {
		t.Run(kind, func(t *testing.T) {
			for _, key := range rules.TimeAnnotations {
				assert.Check(t, isCalled(t, kind, annotated("a"), annotated(key)), key)
			}
			assert.Check(t, !isCalled(t, kind, annotated("a"), annotated("b")), "other annotations are not the manager's concern")
		})
	}
}

// isCalled evaluates the match conditions of a kind's webhook for an update.
func isCalled(t *testing.T, kind string, before, after map[string]any) bool {
	t.Helper()
	text, err := os.ReadFile("../../config/webhook/conditions.yaml")
	assert.NilError(t, err)
	var configuration admissionregistrationv1.ValidatingWebhookConfiguration
	assert.NilError(t, yaml.UnmarshalStrict(text, &configuration))
	environment, err := cel.NewEnv(cel.OptionalTypes(), cel.Variable("object", cel.DynType), cel.Variable("oldObject", cel.DynType))
	assert.NilError(t, err)
	for _, webhook := range configuration.Webhooks {
		if !strings.HasPrefix(webhook.Name, kind+".") {
			continue
		}
		for _, condition := range webhook.MatchConditions {
			compiled, problems := environment.Compile(condition.Expression)
			assert.NilError(t, problems.Err())
			program, err := environment.Program(compiled)
			assert.NilError(t, err)
			matches, _, err := program.Eval(map[string]any{"object": after, "oldObject": before})
			assert.NilError(t, err)
			if matches.Value() != true {
				return false
			}
		}
	}
	return true
}
