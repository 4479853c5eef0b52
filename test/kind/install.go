package kind

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/hack/repository"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

//go:embed to-simulator.yaml
var toSimulator []byte

// identity has a password, as the simulator knows nothing of the tokens that kind projects.
const identity = `apiVersion: v1
kind: Secret
metadata:
  name: ` + sandbox.IdentityName + `
stringData:
  clientSecret: ` + azuresim.ClientSecret + `
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  name: ` + sandbox.IdentityName + `
spec:
  type: ServicePrincipal
  allowedNamespaces: {}
  clientID: ` + azuresim.ClientID + `
  tenantID: ` + azuresim.TenantID + `
  clientSecret:
    name: ` + sandbox.IdentityName + `
`

func (c *Cluster) install(ctx context.Context) error {
	if err := c.load(ctx, c.Image); err != nil {
		return err
	}
	if err := c.clusterctlInit(ctx); err != nil {
		return err
	}
	var deployments appsv1.DeploymentList
	if err := c.client.List(ctx, &deployments, client.HasLabels{clusterv1.ProviderNameLabel}); err != nil {
		return err
	}
	for _, deployment := range deployments.Items {
		if err := c.adapt(ctx, &deployment); err != nil {
			return fmt.Errorf("adapting the Deployment %s: %w", deployment.Name, err)
		}
	}
	// No Pod starts without its certificate, so none has yet tried to pull a public image.
	if c.Offline {
		if err := c.issueCertificates(ctx); err != nil {
			return err
		}
	}
	if err := c.awaitDeployments(ctx); err != nil || c.RealAzure {
		return err
	}
	return c.kubectl(ctx, identity, "create", "--filename=-")
}

func (c *Cluster) clusterctlInit(ctx context.Context) error {
	ours, err := repository.Release{Image: c.Image, ASOImage: c.ASOImage}.Write(ctx, c.tools, filepath.Join(c.handle.Dir, "repository"))
	if err != nil {
		return err
	}
	core, err := repository.ClusterAPI(ctx, c.tools)
	if err != nil {
		return err
	}
	kubeadm, err := repository.KubeadmBootstrap(ctx, c.tools)
	if err != nil {
		return err
	}
	providers := []repository.Provider{ours, core, kubeadm}
	args := append(repository.InitArgs(providers), "--config="+c.handle.ClusterctlConfig(), "--kubeconfig="+c.handle.Kubeconfig())
	if c.Offline {
		err = sandbox.DeclareCertManagerKinds(ctx, c.client)
	} else {
		providers = providers[:1] // clusterctl finds the published releases of the others, which name the public images.
	}
	if err != nil {
		return err
	}
	var variables map[string]string
	if c.RealAzure {
		variables = map[string]string{"CAPAKS_AZURE_POLL_INTERVAL": "2m", "CAPAKS_AZURE_RETRY_INTERVAL": "2m", "CAPAKS_ALLOW_OTHER_CLOUDS": "false"}
	}
	if err := c.handle.WriteClusterctlConfig(providers, variables, !c.Offline); err != nil {
		return err
	}
	clusterctl := exec.CommandContext(ctx, c.binaries["clusterctl"], args...)
	clusterctl.Env = append(os.Environ(), "CLUSTERCTL_DISABLE_VERSIONCHECK=true")
	clusterctl.Stdout, clusterctl.Stderr = os.Stderr, os.Stderr
	if err := clusterctl.Run(); err != nil {
		return fmt.Errorf("clusterctl init: %w", err)
	}
	return nil
}

// adapt gives a provider's Deployment the simulator and, offline, a local image.
func (c *Cluster) adapt(ctx context.Context, deployment *appsv1.Deployment) error {
	if c.RealAzure {
		return nil
	}
	authority := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: deployment.Namespace, Name: "azuresim"},
		Data:       map[string]string{"ca.crt": string(c.handle.Azure.CACert)},
	}
	if err := c.client.Create(ctx, authority); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	// The file names a Deployment only because kustomize insists.
	var patch struct {
		Spec json.RawMessage `json:"spec"`
	}
	if err := yaml.Unmarshal(toSimulator, &patch); err != nil {
		return err
	}
	err := c.client.Patch(ctx, deployment, client.RawPatch(types.StrategicMergePatchType, fmt.Appendf(nil, `{"spec":%s}`, patch.Spec)))
	if err != nil || !c.Offline {
		return err
	}
	return c.useLocalImage(ctx, deployment)
}

func (c *Cluster) awaitDeployments(ctx context.Context) error {
	var deployments appsv1.DeploymentList
	if err := c.client.List(ctx, &deployments); err != nil {
		return err
	}
	for _, d := range deployments.Items {
		if err := c.kubectl(ctx, "", "rollout", "status", "deployment/"+d.Name, "--namespace="+d.Namespace, "--timeout="+patience.String()); err != nil {
			return err
		}
	}
	return nil
}
