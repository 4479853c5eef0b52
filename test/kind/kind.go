// Package kind sets up a management cluster on kind: the release, installed by clusterctl, and the
// simulator in a Pod. The result is used as a sandbox is, through a sandbox.Handle.
package kind

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/kind/pkg/apis/config/v1alpha4"
	"sigs.k8s.io/kind/pkg/cluster"
	"sigs.k8s.io/kind/pkg/cmd"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// patience bounds each wait. It is far above the usual time, for the sake of busy machines.
const patience = 10 * time.Minute

// Options describe a cluster.
type Options struct {
	Name string
	// Image is the manager's, and must be in the container engine.
	Image string
	// BaseImage is under the images that are built here.
	BaseImage string
	// ASOImage and NodeImage default to the public ones.
	ASOImage, NodeImage string
	// Offline builds the images of Cluster API and ASO from their modules, and stands in for cert-manager.
	Offline bool
	// RealAzure leaves out the simulator.
	RealAzure bool
	// Reuse accepts a cluster that exists, with the manifests that it was set up with.
	Reuse bool
}

// Cluster is a kind cluster, which need not exist.
type Cluster struct {
	Options
	handle   sandbox.Handle
	tools    *toolchain.Toolchain
	binaries map[string]string
	kind     *cluster.Provider
	client   client.Client
}

// Open names a cluster, whose files are in out/kind/<name> of the checkout.
func Open(options Options) (*Cluster, error) {
	if !filepath.IsLocal(options.Name) {
		return nil, fmt.Errorf("%q cannot name a cluster: use letters, digits and hyphens", options.Name)
	}
	if options.Offline && options.RealAzure {
		return nil, errors.New("the real Azure cannot be used offline: leave out OFFLINE or AZURE")
	}
	tools, err := toolchain.Open(os.Stderr)
	if err != nil {
		return nil, err
	}
	return &Cluster{
		Options: options, tools: tools, binaries: map[string]string{},
		handle: sandbox.Handle{Dir: filepath.Join(tools.Root, "out", "kind", options.Name)},
		kind:   cluster.NewProvider(cluster.ProviderWithDocker(), cluster.ProviderWithLogger(cmd.NewLogger())),
	}, nil
}

// Up sets the cluster up. One that is reused only gets the manager's new image.
func (c *Cluster) Up(ctx context.Context) error {
	existing, err := c.kind.List()
	if err != nil {
		return err
	}
	if slices.Contains(existing, c.Name) {
		return c.reuse(ctx)
	}
	steps := []func(context.Context) error{c.buildTools, c.create, c.startSimulator, c.install, c.publish}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Down deletes the cluster and its files.
func (c *Cluster) Down() error {
	if err := c.kind.Delete(c.Name, c.handle.Kubeconfig()); err != nil {
		return err
	}
	return os.RemoveAll(c.handle.Dir)
}

func (c *Cluster) reuse(ctx context.Context) error {
	handle, err := sandbox.LoadHandle(c.handle.Dir)
	if !c.Reuse || err != nil || handle.Simulated() == c.RealAzure {
		return fmt.Errorf("the kind cluster %s exists, and may not be set up as this run needs: delete it with `go run ./hack/kind --name=%[1]s down`", c.Name)
	}
	c.handle = handle
	if err := c.load(ctx, c.Image); err != nil {
		return err
	}
	const manager = "deployment/capaks-controller-manager"
	for _, args := range [][]string{
		{"set", "image", manager, "manager=" + c.Image},
		{"rollout", "restart", manager},
		{"rollout", "status", manager, "--timeout=" + patience.String()},
	} {
		if err := c.kubectl(ctx, "", append(args, "--namespace=capaks-system")...); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) buildTools(ctx context.Context) error {
	if err := errors.Join(os.RemoveAll(c.handle.Dir), os.MkdirAll(filepath.Dir(c.handle.ToolPath("kind")), 0o700)); err != nil {
		return err
	}
	for _, tool := range []toolchain.Tool{toolchain.Kubectl, toolchain.Clusterctl} {
		var err error
		if c.binaries[tool.Name], err = c.tools.Build(ctx, tool); err != nil {
			return err
		}
	}
	// Tilt loads images with kind's own program.
	return c.tools.BuildLocal(ctx, "sigs.k8s.io/kind", c.handle.ToolPath("kind"))
}

func (c *Cluster) create(context.Context) error {
	node := v1alpha4.Node{Role: v1alpha4.ControlPlaneRole, Image: c.NodeImage}
	if !c.RealAzure {
		// With no host port, kind picks a free one.
		node.ExtraPortMappings = []v1alpha4.PortMapping{
			{ContainerPort: proxyNodePort, ListenAddress: "127.0.0.1"},
			{ContainerPort: portalNodePort, ListenAddress: "127.0.0.1"},
		}
	}
	if err := c.kind.Create(c.Name,
		cluster.CreateWithV1Alpha4Config(&v1alpha4.Cluster{Nodes: []v1alpha4.Node{node}}),
		cluster.CreateWithKubeconfigPath(c.handle.Kubeconfig()),
		cluster.CreateWithWaitForReady(patience),
	); err != nil {
		return err
	}
	config, err := c.handle.RESTConfig()
	if err != nil {
		return err
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme)); err != nil {
		return err
	}
	if c.client, err = client.New(config, client.Options{Scheme: scheme, Log: klog.Background()}); err != nil {
		return err
	}
	return c.handle.WriteTools(c.binaries)
}

// publish writes the files for shells and tests. The handle comes last, and so marks a finished set-up.
func (c *Cluster) publish(context.Context) error {
	if _, err := c.handle.WriteEnv(); err != nil {
		return err
	}
	return c.handle.Save()
}

// kubectl gets input as its standard input.
func (c *Cluster) kubectl(ctx context.Context, input string, args ...string) error {
	kubectl := c.handle.Command(ctx, "kubectl", args...)
	kubectl.Stdin, kubectl.Stdout, kubectl.Stderr = strings.NewReader(input), os.Stderr, os.Stderr
	if err := kubectl.Run(); err != nil {
		return fmt.Errorf("kubectl %s: %w", strings.Join(args, " "), err)
	}
	return nil
}
