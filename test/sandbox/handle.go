package sandbox

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// Program names one of a sandbox's processes, and its log.
type Program string

// The programs of a sandbox.
const (
	Manager           Program = "manager"
	ASO               Program = "aso"
	ClusterAPI        Program = "cluster-api"
	KubeadmBootstrap  Program = "kubeadm-bootstrap"
	Etcd              Program = "etcd"
	APIServer         Program = "kube-apiserver"
	ControllerManager Program = "kube-controller-manager"

	// These two hold the Nodes and Pods of all simulated clusters.
	WorkloadAPIServer         Program = "workload-kube-apiserver"
	WorkloadControllerManager Program = "workload-kube-controller-manager"

	// Audit is only a log. See Options.AuditLog.
	Audit Program = "audit"
)

// IdentityName is the name of the ready AzureClusterIdentity in the namespace "default".
// Every namespace may use it.
const IdentityName = "cluster-identity"

// Handle is all that is needed to use a running sandbox. It survives encoding as JSON, so that other
// processes, such as Ginkgo's parallel ones, can share a sandbox that one of them started.
type Handle struct {
	// Dir holds the sandbox's files.
	Dir string
	// LogDir holds a log for each Program.
	LogDir string
	// ManagerPath is the binary that runs as Manager.
	ManagerPath string
	// ManagerLaunch is for SpawnManager.
	ManagerLaunch Launch
	// Azure is the simulator. It is empty for a management cluster that uses the real Azure.
	Azure Azure
	// Metrics has a plain HTTP URL for each of Manager, ASO and ClusterAPI.
	Metrics map[Program]string
}

// Azure says how to reach a simulator.
type Azure struct {
	// URL is for azuresim.NewClient, and for people.
	URL string
	// ProxyURL, CACert and FederatedToken are what a program needs to take the simulator for Azure.
	ProxyURL       string
	CACert         []byte
	FederatedToken string
	// DetourDir has a file for each Detour, and DetourEnd is the URL at which one rejoins its simulated cluster.
	DetourDir, DetourEnd string
}

// Simulated is false for a management cluster that uses the real Azure.
func (h Handle) Simulated() bool {
	return h.Azure.ProxyURL != ""
}

// Kubeconfig is the path of the management cluster's administrator's kubeconfig.
func (h Handle) Kubeconfig() string {
	return h.KubeconfigOf(APIServer)
}

// RESTConfig administers the management cluster, with no rate limit.
func (h Handle) RESTConfig() (*rest.Config, error) {
	return loadConfig(h.Kubeconfig())
}

// WorkloadConfig reaches a simulated cluster, given the content of its kubeconfig.
func (h Handle) WorkloadConfig(kubeconfig []byte) (*rest.Config, error) {
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil || !h.Simulated() {
		return config, err
	}
	proxy, err := url.Parse(h.Azure.ProxyURL)
	if err != nil {
		return nil, err
	}
	config.Proxy, config.QPS = http.ProxyURL(proxy), -1
	return config, nil
}

// LogPath is where a program's output goes. A restarted program adds to it.
func (h Handle) LogPath(program Program) string {
	return filepath.Join(h.LogDir, string(program)+".log")
}

// ToolPath is the path of "kubectl", "clusterctl" or, with Options.CLI, "capaks". These reach simulated
// Azure and its clusters, but leave the choice of kubeconfig to the caller.
func (h Handle) ToolPath(name string) string {
	return h.path("bin", name)
}

// Command prepares to run a tool against the management cluster, with only Variables in its environment.
func (h Handle) Command(ctx context.Context, tool string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, h.ToolPath(tool), args...)
	cmd.Env = append(environment(h.Variables()), "HOME="+h.Dir, "PATH="+h.path("bin")+":"+os.Getenv("PATH"))
	return cmd
}

// Variables returns the kubeconfig's path, the simulator's URL, and values for cluster templates.
func (h Handle) Variables() map[string]string {
	if !h.Simulated() {
		return map[string]string{"KUBECONFIG": h.Kubeconfig()}
	}
	return map[string]string{
		"KUBECONFIG":         h.Kubeconfig(),
		"AZURESIM_URL":       h.Azure.URL,
		"AZURESIM_PROXY_URL": h.Azure.ProxyURL,

		"AZURE_SUBSCRIPTION_ID":                  azuresim.SubscriptionID,
		"AZURE_TENANT_ID":                        azuresim.TenantID,
		"AZURE_CLIENT_ID":                        azuresim.ClientID,
		"AZURE_CLIENT_ID_USER_ASSIGNED_IDENTITY": azuresim.ClientID,
		"AZURE_LOCATION":                         azuresim.Location,
		"AZURE_NODE_MACHINE_TYPE":                azuresim.VMSize,
		"CLUSTER_IDENTITY_NAME":                  IdentityName,
		"CLUSTER_NAME":                           "my-cluster",
		// The oldest that is supported, which leaves room to upgrade.
		"KUBERNETES_VERSION": "v" + azuresim.InitialVersion,
		// Left unset, "clusterctl generate cluster" would make it 0, whatever the template's default.
		"WORKER_MACHINE_COUNT": "2",
	}
}

func (h Handle) path(elements ...string) string {
	return filepath.Join(h.Dir, filepath.Join(elements...))
}

// KubeconfigOf is the path of the kubeconfig that a program signs in with or, for an API server, of its
// administrator's.
func (h Handle) KubeconfigOf(program Program) string {
	return h.path(string(program), "kubeconfig")
}

func loadConfig(kubeconfig string) (*rest.Config, error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	return config, nil
}

func environment(variables map[string]string) []string {
	var entries []string
	for name, value := range variables {
		entries = append(entries, name+"="+value)
	}
	return entries
}

const handleFile = "handle.json"

// Save writes the handle into its folder, for LoadHandle.
func (h Handle) Save() error {
	content, err := json.Marshal(h)
	if err != nil {
		return err
	}
	return writeFile(h.path(handleFile), content)
}

// LoadHandle reads the handle that was saved in a folder.
func LoadHandle(dir string) (Handle, error) {
	var h Handle
	content, err := os.ReadFile(filepath.Join(dir, handleFile))
	if err != nil {
		return h, err
	}
	err = json.Unmarshal(content, &h)
	return h, err
}
