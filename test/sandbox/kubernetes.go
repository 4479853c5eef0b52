package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

// ManagerUser is who the manager is to the management cluster.
const ManagerUser = "system:serviceaccount:capaks-system:capaks-manager"

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
- level: Metadata
  verbs: [create, update, patch, delete, deletecollection]
- level: Metadata
  users: ["` + ManagerUser + `"]
`

// startEtcd returns etcd's URL.
func (s *Sandbox) startEtcd(ctx context.Context) (string, error) {
	var clientPort, peerPort int
	if err := s.supervisor.reservePorts(&clientPort, &peerPort); err != nil {
		return "", err
	}
	url, peerURL := "http://"+loopback(clientPort), "http://"+loopback(peerPort)
	return url, s.supervisor.add(ctx, Etcd, launch{
		binary: s.binaries[toolchain.Etcd.Name],
		args: []string{
			"--data-dir=" + s.path("etcd"),
			"--listen-client-urls=" + url,
			"--advertise-client-urls=" + url,
			"--listen-peer-urls=" + peerURL,
			"--initial-advertise-peer-urls=" + peerURL,
			"--initial-cluster=default=" + peerURL,
			"--unsafe-no-fsync",
			"--log-level=error",
		},
		ready: func(ctx context.Context) error { return answersOK(ctx, http.DefaultClient, url+"/readyz") },
	})
}

// startAPIServer starts an API server with its own part of etcd, and returns its administrator's config.
func (s *Sandbox) startAPIServer(ctx context.Context, program Program, etcd string, args ...string) (*rest.Config, error) {
	var port int
	if err := s.supervisor.reservePorts(&port); err != nil {
		return nil, err
	}
	dir, url := s.path(string(program)), "https://"+loopback(port)
	if err := s.writeAPIServerFiles(program, url); err != nil {
		return nil, err
	}
	config, err := loadConfig(s.KubeconfigOf(program))
	if err != nil {
		return nil, err
	}
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	return config, s.supervisor.add(ctx, program, launch{
		binary: s.binaries[toolchain.KubeAPIServer.Name],
		env:    proxyEnvironment(s.services.proxy.URL, s.authority.certFile),
		args: append([]string{
			"--etcd-servers=" + etcd,
			"--etcd-prefix=/" + string(program),
			"--bind-address=127.0.0.1",
			"--advertise-address=127.0.0.1",
			fmt.Sprint("--secure-port=", port),
			"--endpoint-reconciler-type=none",
			"--service-cluster-ip-range=10.96.0.0/16",
			"--tls-cert-file=" + filepath.Join(dir, "tls.crt"),
			"--tls-private-key-file=" + filepath.Join(dir, "tls.key"),
			"--token-auth-file=" + filepath.Join(dir, "tokens.csv"),
			"--authorization-mode=RBAC",
			"--service-account-issuer=" + url,
			"--service-account-key-file=" + filepath.Join(dir, "tokens.key"),
			"--service-account-signing-key-file=" + filepath.Join(dir, "tokens.key"),
			"--enable-priority-and-fairness=false",
			fmt.Sprint("--watch-cache=", s.options.WatchCache),
		}, args...),
		ready: func(ctx context.Context) error { return answersOK(ctx, client, url+"/readyz") },
	})
}

func (s *Sandbox) writeAPIServerFiles(program Program, url string) error {
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	dir, token := s.path(string(program)), rand.Text()
	return errors.Join(
		s.authority.issue(dir),
		writeFile(filepath.Join(dir, "tokens.key"), signingKey),
		writeFile(filepath.Join(dir, "tokens.csv"), []byte(token+",admin,admin,system:masters\n")),
		s.writeKubeconfig(program, url, token),
	)
}

func (s *Sandbox) writeKubeconfig(program Program, url, token string) error {
	const name = "capaks-sandbox"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: url, CertificateAuthority: s.authority.certFile}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: "default"}},
		CurrentContext: name,
	}, s.KubeconfigOf(program))
}

// startControllerManager runs the garbage collector, the namespace controller and one more.
// Nothing needs to wait for it: its work is all found in the API server.
func (s *Sandbox) startControllerManager(ctx context.Context, program, apiServer Program, controller string) error {
	return s.supervisor.add(ctx, program, launch{
		binary: s.binaries[toolchain.KubeControllerManager.Name],
		args: []string{
			"--kubeconfig=" + s.KubeconfigOf(apiServer),
			"--controllers=garbage-collector-controller,namespace-controller," + controller,
			"--leader-elect=false",
			"--secure-port=0",
			"--kube-api-qps=500",
			"--kube-api-burst=1000",
		},
		ready: func(context.Context) error { return nil },
	})
}

func (s *Sandbox) startManagementCluster(ctx context.Context, etcd string) error {
	// As on hardened clusters, setting an owner reference takes the permissions that it implies.
	args := []string{"--enable-admission-plugins=OwnerReferencesPermissionEnforcement"}
	if s.options.AuditLog {
		policy := s.path("audit-policy.yaml")
		if err := errors.Join(writeFile(policy, []byte(auditPolicy)), writeFile(s.LogPath(Audit), nil)); err != nil {
			return err
		}
		args = append(args, "--audit-policy-file="+policy, "--audit-log-path="+s.LogPath(Audit), "--audit-log-maxsize=0")
	}
	config, err := s.startAPIServer(ctx, APIServer, etcd, args...)
	if err != nil {
		return err
	}
	if err := s.install(ctx, config); err != nil {
		return err
	}
	// Only now, or the garbage collector would not know of the new kinds for half a minute.
	return s.startControllerManager(ctx, ControllerManager, APIServer, "clusterrole-aggregation-controller")
}

// proxyEnvironment sends a program's HTTPS requests, except those to loopback, to a proxy, and makes it
// trust one authority only.
func proxyEnvironment(proxy, caFile string) []string {
	return []string{
		"HTTPS_PROXY=" + proxy,
		"HTTP_PROXY=" + proxy,
		"SSL_CERT_FILE=" + caFile,
		// Go would otherwise add the system's authorities.
		"SSL_CERT_DIR=" + filepath.Join(filepath.Dir(caFile), "none"),
	}
}
