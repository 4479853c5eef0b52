package sandbox

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/discovery"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/hack/repository"
	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// install runs "clusterctl init". There are no Nodes, so the Deployments that it creates only say how
// to run their programs.
func (s *Sandbox) install(ctx context.Context, config *rest.Config) error {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme)
	err := builder.AddToScheme(scheme)
	if err != nil {
		return err
	}
	if s.client, err = client.New(config, client.Options{Scheme: scheme, Log: klog.Background()}); err != nil {
		return err
	}
	if err := DeclareCertManagerKinds(ctx, s.client); err != nil {
		return err
	}
	if err := s.waitForCRDs(ctx, config); err != nil {
		return err
	}
	return s.runClusterctl(ctx, config, repository.InitArgs(s.providers)...)
}

// runClusterctl installs or upgrades providers, and waits for their CRDs.
func (s *Sandbox) runClusterctl(ctx context.Context, config *rest.Config, args ...string) error {
	variables := map[string]string{}
	maps.Copy(variables, s.options.Variables)
	if period := s.options.ASOSyncPeriod; period > 0 {
		variables["ASO_SYNC_PERIOD"] = period.String()
	}
	if err := s.WriteClusterctlConfig(s.providers, variables, false); err != nil {
		return err
	}

	cmd := exec.CommandContext(ctx, s.binaries[toolchain.Clusterctl.Name], args...)
	// The proxy serves no outside host, so clusterctl can fetch nothing.
	cmd.Env = append(proxyEnvironment(s.services.proxy.URL, s.authority.certFile), s.clusterctlEnvironment()...)
	cmd.Env = append(cmd.Env, "HOME="+s.Dir, "KUBECONFIG="+s.Kubeconfig(), "GOGC=400")
	s.supervisor.adopt(cmd)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("clusterctl %s: %w\n%s", args[0], err, out)
	}
	return s.waitForCRDs(ctx, config)
}

// WriteClusterctlConfig writes the file at ClusterctlConfig. overrides are variables for "clusterctl init".
func (h Handle) WriteClusterctlConfig(providers []repository.Provider, overrides map[string]string, installCertManager bool) error {
	variables := map[string]string{
		"CLUSTER_TOPOLOGY":            "true",
		"EXP_KARPENTER":               "true",
		"EXP_ROLLOUT":                 "true",
		"EXP_MACHINE_POOL":            "true",
		"CAPAKS_AZURE_POLL_INTERVAL":  "5s",
		"CAPAKS_START_DELAY":          "5s",
		"CAPAKS_AZURE_RETRY_INTERVAL": "10s",

		"CAPAKS_ALLOW_OTHER_CLOUDS":      "true",
		"CAPAKS_ALLOWED_AZURE_ENDPOINTS": "https://" + azuresim.CustomResourceManagerHost + ",https://" + azuresim.CustomAuthorityHost,
	}
	maps.Copy(variables, overrides)
	config := map[string]any{
		"providers":    providers,
		"cert-manager": map[string]any{"externallyProvisioned": !installCertManager},
	}
	for name, value := range variables {
		config[name] = value
	}
	content, err := yaml.Marshal(config)
	if err != nil {
		return err
	}
	return writeFile(h.ClusterctlConfig(), content)
}

// ClusterctlConfig is the path of clusterctl's configuration file.
func (h Handle) ClusterctlConfig() string {
	return h.path("config", "cluster-api", "clusterctl.yaml")
}

func (h Handle) clusterctlEnvironment() []string {
	return []string{"XDG_CONFIG_HOME=" + h.path("config"), "CLUSTERCTL_DISABLE_VERSIONCHECK=true", "GOPROXY=off"}
}

// waitForCRDs waits until a new client would discover every CRD.
func (s *Sandbox) waitForCRDs(ctx context.Context, config *rest.Config) error {
	crds := &metav1.PartialObjectMetadataList{}
	crds.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinitionList"))
	if err := s.client.List(ctx, crds); err != nil {
		return err
	}
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return err
	}
	return until(ctx, func(context.Context) error {
		lists, err := server.ServerPreferredResources()
		if err != nil {
			return err
		}
		resources, err := discovery.GroupVersionResources(lists)
		if err != nil {
			return err
		}
		served := map[string]bool{}
		for resource := range resources {
			served[resource.GroupResource().String()] = true
		}
		for _, crd := range crds.Items {
			if !served[crd.Name] {
				return fmt.Errorf("%s is not served", crd.Name)
			}
		}
		return nil
	})
}

// DeclareCertManagerKinds lets cert-manager's objects be stored, which is all that clusterctl checks.
func DeclareCertManagerKinds(ctx context.Context, c client.Client) error {
	return errors.Join(c.Create(ctx, certManagerCRD("Issuer")), c.Create(ctx, certManagerCRD("Certificate")))
}

func certManagerCRD(kind string) *apiextensionsv1.CustomResourceDefinition {
	plural := strings.ToLower(kind) + "s"
	return &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: plural + ".cert-manager.io"},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: "cert-manager.io",
			Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind, Plural: plural},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Schema: &apiextensionsv1.CustomResourceValidation{
					OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
				},
			}},
		},
	}
}
