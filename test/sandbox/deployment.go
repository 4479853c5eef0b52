package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

// controller ties an installed Deployment to a local binary.
type controller struct {
	program     Program
	deployment  client.ObjectKey
	binary      string
	metricsFlag string
	// args follow the Deployment's. They turn off leader election, which would slow each restart, and serve
	// metrics without credentials.
	args []string
}

func (s *Sandbox) runDeployments(ctx context.Context) error {
	if err := s.waitForRoleAggregation(ctx); err != nil {
		return err
	}
	controllers := s.controllers(ctx)
	s.Metrics = map[Program]string{}
	if s.options.CAPZCRDs != "" {
		provider := slices.Clone(controllers[1:3])
		controllers = slices.Delete(controllers, 1, 3)
		defer s.followDeployments(provider[0], provider[1])
	}
	return s.run(ctx, controllers)
}

func (s *Sandbox) controllers(ctx context.Context) []controller {
	providerArgs := []string{"--leader-elect=false", "--insecure-diagnostics"}
	controllers := []controller{{
		program:     ClusterAPI,
		deployment:  client.ObjectKey{Namespace: "capi-system", Name: "capi-controller-manager"},
		binary:      s.binaries[toolchain.ClusterAPI.Name],
		metricsFlag: "--diagnostics-address",
		args:        providerArgs,
	}, {
		program:     ASO,
		deployment:  s.asoDeployment(ctx),
		binary:      s.binaries[toolchain.ASO.Name],
		metricsFlag: "--metrics-addr",
		args:        []string{"--enable-leader-election=false", "--secure-metrics=false"},
	}, {
		program:     Manager,
		deployment:  client.ObjectKey{Namespace: "capaks-system", Name: "capaks-controller-manager"},
		binary:      s.ManagerPath,
		metricsFlag: "--diagnostics-address",
		args:        slices.Concat(providerArgs, []string{"--webhook-host=127.0.0.1"}, s.options.ManagerArgs),
	}}
	if s.options.Kubeadm {
		controllers = append(controllers, controller{
			program:     KubeadmBootstrap,
			deployment:  client.ObjectKey{Namespace: "capi-kubeadm-bootstrap-system", Name: "capi-kubeadm-bootstrap-controller-manager"},
			binary:      s.binaries[toolchain.KubeadmBootstrap.Name],
			metricsFlag: "--diagnostics-address",
			args:        providerArgs,
		})
	}
	return controllers
}

// asoDeployment names ASO's Deployment, which has another name while the release v0.1.0 is installed.
func (s *Sandbox) asoDeployment(ctx context.Context) client.ObjectKey {
	key := client.ObjectKey{Namespace: "capaks-system", Name: "capaks-aso-controller-manager"}
	if s.client.Get(ctx, key, &appsv1.Deployment{}) != nil {
		key.Name = "capaks-aso-controller"
	}
	return key
}

// run starts some controllers, and waits until they are ready.
func (s *Sandbox) run(ctx context.Context, controllers []controller) error {
	launches := map[Program]launch{}
	for _, c := range controllers {
		var err error
		if launches[c.program], err = s.translate(ctx, c); err != nil {
			return fmt.Errorf("preparing the Deployment %s: %w", c.deployment, err)
		}
	}
	s.ManagerLaunch = Launch{Args: launches[Manager].args, Env: launches[Manager].env, ProcessGroup: s.supervisor.janitor.Process.Pid}
	group, ctx := errgroup.WithContext(ctx)
	for program, how := range launches {
		group.Go(func() error { return s.supervisor.add(ctx, program, how) })
	}
	return group.Wait()
}

// waitForRoleAggregation spares Cluster API a start with no permissions, and the back-off after it.
func (s *Sandbox) waitForRoleAggregation(ctx context.Context) error {
	return until(ctx, func(ctx context.Context) error {
		var role rbacv1.ClusterRole
		if err := s.client.Get(ctx, client.ObjectKey{Name: "capi-aggregated-manager-role"}, &role); err != nil {
			return err
		}
		if len(role.Rules) == 0 {
			return errors.New("kube-controller-manager has not filled in " + role.Name)
		}
		return nil
	})
}

// translate does for a Deployment what a kubelet would, with local paths and ports.
func (s *Sandbox) translate(ctx context.Context, c controller) (launch, error) {
	var deployment appsv1.Deployment
	if err := s.client.Get(ctx, c.deployment, &deployment); err != nil {
		return launch{}, err
	}
	pod := &corev1.Pod{ObjectMeta: deployment.ObjectMeta, Spec: deployment.Spec.Template.Spec}
	pod.Labels = deployment.Spec.Template.Labels
	container := pod.Spec.Containers[0]

	var webhookPort, healthPort, metricsPort int
	if err := s.supervisor.reservePorts(&webhookPort, &healthPort, &metricsPort); err != nil {
		return launch{}, err
	}
	s.Metrics[c.program] = "http://" + loopback(metricsPort) + "/metrics"
	root := s.path(string(c.program))
	paths, mountErr := s.mountVolumes(ctx, pod, root)
	env, envErr := containerEnvironment(pod)
	if err := errors.Join(mountErr, envErr, s.signIn(ctx, c.program, pod), s.route(ctx, pod, webhookPort)); err != nil {
		return launch{}, err
	}

	// The default comes first, so that a Deployment that names another folder overrides it.
	args := append([]string{"--webhook-cert-dir=/tmp/k8s-webhook-server/serving-certs"}, container.Args...)
	return launch{
		binary:    c.binary,
		asShipped: c.program == Manager,
		args: slices.Concat(replaceAll(paths, args), []string{
			fmt.Sprint("--webhook-port=", webhookPort),
			"--health-addr=" + loopback(healthPort),
			c.metricsFlag + "=" + loopback(metricsPort),
		}, c.args),
		env: slices.Concat(replaceAll(paths, env), s.azureEnvironment(), []string{"KUBECONFIG=" + s.KubeconfigOf(c.program)}),
		ready: func(ctx context.Context) error {
			if err := answersOK(ctx, http.DefaultClient, "http://"+loopback(healthPort)+container.ReadinessProbe.HTTPGet.Path); err != nil {
				return err
			}
			// ASO says that it is ready before its webhooks are.
			return listening(ctx, webhookPort)
		},
	}, nil
}

// mountVolumes writes a Pod's volumes under root, and returns what turns its paths into local ones.
func (s *Sandbox) mountVolumes(ctx context.Context, pod *corev1.Pod, root string) (*strings.Replacer, error) {
	var paths []string
	for _, mount := range pod.Spec.Containers[0].VolumeMounts {
		dir := filepath.Join(root, mount.Name)
		paths = append(paths, mount.MountPath, dir)
		volume := pod.Spec.Volumes[slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })]
		var err error
		switch {
		case volume.Secret != nil:
			err = s.issueCertificate(ctx, pod.Namespace, volume.Secret.SecretName, dir)
		case volume.Projected != nil && volume.Projected.Sources[0].ServiceAccountToken != nil:
			err = writeFile(filepath.Join(dir, volume.Projected.Sources[0].ServiceAccountToken.Path), []byte(s.Azure.FederatedToken))
		default:
			err = errors.New("the sandbox mounts only certificates and projected tokens")
		}
		if err != nil {
			return nil, fmt.Errorf("volume %s: %w", volume.Name, err)
		}
	}
	return strings.NewReplacer(paths...), nil
}

// issueCertificate writes the files of the Secret that cert-manager would make.
func (s *Sandbox) issueCertificate(ctx context.Context, namespace, secret, dir string) error {
	certificates := &unstructured.UnstructuredList{}
	certificates.SetAPIVersion("cert-manager.io/v1")
	certificates.SetKind("CertificateList")
	if err := s.client.List(ctx, certificates, client.InNamespace(namespace)); err != nil {
		return err
	}
	for _, certificate := range certificates.Items {
		if name, _, _ := unstructured.NestedString(certificate.Object, "spec", "secretName"); name == secret {
			dnsNames, _, _ := unstructured.NestedStringSlice(certificate.Object, "spec", "dnsNames")
			return s.authority.issue(dir, dnsNames...)
		}
	}
	return fmt.Errorf("no Certificate makes the Secret %s", secret)
}

// signIn writes a kubeconfig for the Pod's service account.
func (s *Sandbox) signIn(ctx context.Context, program Program, pod *corev1.Pod) error {
	config, err := s.RESTConfig()
	if err != nil {
		return err
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Spec.ServiceAccountName}}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(lifetime.Seconds()))}}
	if err := s.client.SubResource("token").Create(ctx, account, request); err != nil {
		return err
	}
	return s.writeKubeconfig(program, config.Host, request.Status.Token)
}

// route leads the Services that select the Pod to its webhook server.
func (s *Sandbox) route(ctx context.Context, pod *corev1.Pod, webhookPort int) error {
	var list corev1.ServiceList
	if err := s.client.List(ctx, &list, client.InNamespace(pod.Namespace)); err != nil {
		return err
	}
	for _, service := range list.Items {
		if labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(pod.Labels)) {
			if err := s.services.route(&service, webhookPort); err != nil {
				return err
			}
		}
	}
	return nil
}

func containerEnvironment(pod *corev1.Pod) ([]string, error) {
	fields := map[string]string{"metadata.namespace": pod.Namespace, "metadata.name": pod.Name, "metadata.uid": string(pod.UID)}
	var env []string
	for _, variable := range pod.Spec.Containers[0].Env {
		if from := variable.ValueFrom; from != nil {
			if from.FieldRef == nil || fields[from.FieldRef.FieldPath] == "" {
				return nil, fmt.Errorf("variable %s: the sandbox resolves only a Pod's name, namespace and UID", variable.Name)
			}
			variable.Value = fields[from.FieldRef.FieldPath]
		}
		env = append(env, variable.Name+"="+variable.Value)
	}
	return env, nil
}

func replaceAll(replacer *strings.Replacer, texts []string) []string {
	replaced := make([]string, len(texts))
	for i, text := range texts {
		replaced[i] = replacer.Replace(text)
	}
	return replaced
}
