package kind

import (
	"context"
	"crypto"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"text/template"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// The node's ports that lead to the simulator.
const (
	proxyNodePort  = 30128
	portalNodePort = 30080
)

//go:embed simulator.yaml
var simulatorTemplate string

// simulator fills in simulator.yaml.
type simulator struct {
	Image string
	// NodeImages are those of the node's control plane, by component. The simulator runs its own copies.
	NodeImages map[string]string

	CACert, CAKey, ServerCert, ServerKey []byte
	Token                                string
	ProxyNodePort, PortalNodePort        int
}

func (c *Cluster) startSimulator(ctx context.Context) error {
	if c.RealAzure {
		return nil
	}
	s := simulator{Token: rand.Text(), ProxyNodePort: proxyNodePort, PortalNodePort: portalNodePort}
	var err error
	if s.Image, err = c.buildImage(ctx, "azuresim", func(path string) error {
		_, err := toolchain.Run(ctx, c.tools.Root, "env", "GOOS=linux", "go", "build", "-ldflags=-s -w", "-o", path, "./test/azuresim/pod")
		return err
	}); err != nil {
		return err
	}
	if s.NodeImages, err = c.controlPlaneImages(ctx); err != nil {
		return err
	}
	if err := s.makeKeys(); err != nil {
		return err
	}
	var manifests strings.Builder
	if err := template.Must(template.New("").Parse(simulatorTemplate)).Execute(&manifests, s); err != nil {
		return err
	}
	if err := c.kubectl(ctx, manifests.String(), "create", "--filename=-"); err != nil {
		return err
	}

	proxy, proxyErr := c.hostURL(ctx, proxyNodePort)
	portal, portalErr := c.hostURL(ctx, portalNodePort)
	c.handle.Azure = sandbox.Azure{URL: portal, ProxyURL: proxy, CACert: s.CACert}
	return errors.Join(proxyErr, portalErr, c.handle.WriteTools(c.binaries))
}

func (s *simulator) makeKeys() error {
	var err error
	if s.CAKey, err = keyutil.MakeEllipticPrivateKeyPEM(); err != nil {
		return err
	}
	key, err := keyutil.ParsePrivateKeyPEM(s.CAKey)
	if err != nil {
		return err
	}
	root, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "azuresim"}, key.(crypto.Signer))
	if err != nil {
		return err
	}
	if s.CACert, err = cert.EncodeCertificates(root); err != nil {
		return err
	}
	s.ServerCert, s.ServerKey, err = cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	return err
}

// controlPlaneImages waits, as the kubelet reports static Pods some time after they start.
func (c *Cluster) controlPlaneImages(ctx context.Context) (map[string]string, error) {
	images := map[string]string{}
	return images, wait.PollUntilContextTimeout(ctx, time.Second, patience, true, func(ctx context.Context) (bool, error) {
		var pods corev1.PodList
		err := c.client.List(ctx, &pods, client.InNamespace("kube-system"), client.MatchingLabels{"tier": "control-plane"})
		for _, pod := range pods.Items {
			images[pod.Labels["component"]] = pod.Spec.Containers[0].Image
		}
		return images["etcd"] != "" && images["kube-apiserver"] != "" && images["kube-controller-manager"] != "", err
	})
}

// hostURL returns where a port of the node is published on this machine.
func (c *Cluster) hostURL(ctx context.Context, nodePort int) (string, error) {
	address, err := toolchain.Run(ctx, c.tools.Root, "docker", "port", c.Name+"-control-plane", fmt.Sprint(nodePort, "/tcp"))
	return "http://" + strings.TrimSpace(string(address)), err
}
