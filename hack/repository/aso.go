package repository

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/config/aso"
	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

// The names that config/aso gives, or expects.
const (
	namespace      = "capaks-system"
	asoService     = "capaks-aso-webhook-service"
	asoCertificate = "capaks-aso-webhook"
	asoRole        = "capaks-aso-resources"
)

// asoSource is among the inputs of the cached manifests, so that an edit to this file renews them.
//
//go:embed aso.go
var asoSource string

// asoManifests returns ASO's CRDs, webhook configurations and role for the kinds that we use.
// Its module has only the markers that they are generated from.
func asoManifests(ctx context.Context, tools *toolchain.Toolchain, module toolchain.Module) ([]byte, error) {
	controllerGen, err := tools.Build(ctx, toolchain.ControllerGen)
	if err != nil {
		return nil, err
	}
	inputs := []string{module.Version, controllerGen, fmt.Sprint(aso.Kinds), asoSource}
	dir, err := tools.Cached(ctx, "aso-manifests", inputs, func(dir string) error {
		return tools.Step("Generating ASO's manifests (first run only)", func() error {
			// With descriptions, the largest CRD would be too big for etcd.
			args := []string{"crd:allowDangerousTypes=true,maxDescLen=0", "webhook", "rbac:roleName=" + asoRole, "output:dir=" + dir}
			for _, group := range aso.Groups() {
				args = append(args, "paths="+toolchain.ASOModule+"/api/"+group+"/...")
			}
			if _, err := toolchain.Run(ctx, tools.ToolsDir(), controllerGen, args...); err != nil {
				return err
			}
			manifests, err := selectASO(dir, module.Version)
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(dir, "selected"), manifests, 0o644)
		})
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "selected"))
}

// selectASO takes what our kinds need from controller-gen's output.
func selectASO(dir, version string) ([]byte, error) {
	crds, err := selectCRDs(dir)
	if err != nil {
		return nil, err
	}
	var objects []any
	installed := sets.New[string]()
	for _, crd := range crds {
		installed.Insert(crd.Name)
		completeCRD(crd, version)
		objects = append(objects, crd)
	}

	var role rbacv1.ClusterRole
	if err := decodeFile(filepath.Join(dir, "role.yaml"), &role); err != nil {
		return nil, err
	}
	role.Rules = selectRules(role.Rules, installed)

	var mutating admissionv1.MutatingWebhookConfiguration
	var validating admissionv1.ValidatingWebhookConfiguration
	if err := decodeFile(filepath.Join(dir, "manifests.yaml"), &mutating, &validating); err != nil {
		return nil, err
	}
	mutating.Name, validating.Name = "capaks-aso-mutating", "capaks-aso-validating"
	injectCA(&mutating.ObjectMeta)
	injectCA(&validating.ObjectMeta)
	mutating.Webhooks = slices.DeleteFunc(mutating.Webhooks, func(hook admissionv1.MutatingWebhook) bool { return !covers(hook.Rules, installed) })
	validating.Webhooks = slices.DeleteFunc(validating.Webhooks, func(hook admissionv1.ValidatingWebhook) bool { return !covers(hook.Rules, installed) })
	for _, hook := range mutating.Webhooks {
		hook.ClientConfig.Service.Namespace, hook.ClientConfig.Service.Name = namespace, asoService
	}
	for _, hook := range validating.Webhooks {
		hook.ClientConfig.Service.Namespace, hook.ClientConfig.Service.Name = namespace, asoService
	}
	return encode(append(objects, role, mutating, validating))
}

func selectCRDs(dir string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, group := range aso.Groups() {
		files, err := filepath.Glob(filepath.Join(dir, group+".azure.com_*.yaml"))
		if err != nil {
			return nil, err
		}
		missing := sets.New(aso.Kinds[group]...)
		for _, file := range files {
			crd := &apiextensionsv1.CustomResourceDefinition{}
			if err := decodeFile(file, crd); err != nil {
				return nil, err
			}
			if missing.Has(crd.Spec.Names.Kind) {
				missing.Delete(crd.Spec.Names.Kind)
				crds = append(crds, crd)
			}
		}
		if missing.Len() > 0 {
			return nil, fmt.Errorf("ASO's %s group has no %v: correct azure/kinds/table.go", group, sets.List(missing))
		}
	}
	return crds, nil
}

func completeCRD(crd *apiextensionsv1.CustomResourceDefinition, version string) {
	crd.Labels = map[string]string{
		// ASO ignores a CRD without this label.
		"app.kubernetes.io/name":    "azure-service-operator",
		"app.kubernetes.io/version": version,
		// "clusterctl move" ignores a CRD without this one.
		"clusterctl.cluster.x-k8s.io": "",
	}
	injectCA(&crd.ObjectMeta)
	// Some of ASO's plurals are not the ones that clusterctl would work out from the kind.
	crd.Annotations["clusterctl.cluster.x-k8s.io/skip-crd-name-preflight-check"] = ""
	crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{
		Strategy: apiextensionsv1.WebhookConverter,
		Webhook: &apiextensionsv1.WebhookConversion{
			ConversionReviewVersions: []string{"v1"},
			ClientConfig: &apiextensionsv1.WebhookClientConfig{
				Service: &apiextensionsv1.ServiceReference{Namespace: namespace, Name: asoService, Path: new("/convert")},
			},
		},
	}
}

func injectCA(meta *metav1.ObjectMeta) {
	metav1.SetMetaDataAnnotation(meta, "cert-manager.io/inject-ca-from", namespace+"/"+asoCertificate)
}

// selectRules takes away access to the Azure kinds that are not installed.
func selectRules(rules []rbacv1.PolicyRule, installed sets.Set[string]) []rbacv1.PolicyRule {
	var selected []rbacv1.PolicyRule
	for _, rule := range rules {
		rule.Resources = slices.DeleteFunc(rule.Resources, func(resource string) bool {
			plural, _, _ := strings.Cut(resource, "/")
			return !slices.ContainsFunc(rule.APIGroups, func(group string) bool {
				return !strings.HasSuffix(group, ".azure.com") || installed.Has(plural+"."+group)
			})
		})
		if len(rule.Resources) > 0 {
			selected = append(selected, rule)
		}
	}
	return selected
}

// covers reports whether a webhook is for an installed kind. Each of ASO's is for one kind.
func covers(rules []admissionv1.RuleWithOperations, installed sets.Set[string]) bool {
	return installed.Has(rules[0].Resources[0] + "." + rules[0].APIGroups[0])
}

// decodeFile reads a file's first YAML documents, one into each target.
func decodeFile(path string, targets ...any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	decoder := utilyaml.NewYAMLToJSONDecoder(bytes.NewReader(content))
	for _, target := range targets {
		if err := decoder.Decode(target); err != nil {
			return fmt.Errorf("reading %s: %w", path, err)
		}
	}
	return nil
}

func encode(objects []any) ([]byte, error) {
	var out []byte
	for _, object := range objects {
		document, err := yaml.Marshal(object)
		if err != nil {
			return nil, err
		}
		out = append(append(out, "---\n"...), document...)
	}
	return out, nil
}
