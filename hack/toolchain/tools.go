package toolchain

// Tool is a program built from a module that hack/tools/go.mod pins.
type Tool struct {
	// Name is the program's file name.
	Name string

	module string
	// folder is the main package's place in the module.
	folder string
	// versionPackages hold the gitVersion, gitMajor and gitMinor variables that the program's own
	// release build sets. Without them, Cluster API takes the API server to be too old.
	versionPackages []string
	// webhookFile is the file that sets up a controller's webhook server. See patchedModule.
	webhookFile string
	// forPod leaves that server listening on every address.
	forPod bool
}

// ForPod returns a controller as an image needs it, with webhooks that other Pods can reach.
func (tool Tool) ForPod() Tool {
	tool.Name, tool.forPod = tool.Name+"-for-pod", true
	return tool
}

// Modules whose files are used as well as their programs.
const (
	ASOModule        = "github.com/Azure/azure-service-operator/v2"
	ClusterAPIModule = "sigs.k8s.io/cluster-api"
)

// The pinned tools.
var (
	ASO                   = Tool{Name: "aso", module: ASOModule, folder: "cmd/controller", webhookFile: "cmd/controller/app/setup.go"}
	ClusterAPI            = Tool{Name: "cluster-api", module: ClusterAPIModule, folder: "core", versionPackages: clusterAPIVersion, webhookFile: "core/main.go"}
	Clusterctl            = Tool{Name: "clusterctl", module: ClusterAPIModule, folder: "cmd/clusterctl", versionPackages: clusterAPIVersion}
	ControllerGen         = Tool{Name: "controller-gen", module: "sigs.k8s.io/controller-tools", folder: "cmd/controller-gen"}
	Etcd                  = Tool{Name: "etcd", module: "go.etcd.io/etcd/server/v3"}
	Ginkgo                = Tool{Name: "ginkgo", module: "github.com/onsi/ginkgo/v2", folder: "ginkgo"}
	KubeAPIServer         = kubernetesTool("kube-apiserver")
	KubeControllerManager = kubernetesTool("kube-controller-manager")
	KubeadmBootstrap      = Tool{Name: "kubeadm-bootstrap", module: ClusterAPIModule, folder: "bootstrap/kubeadm", versionPackages: clusterAPIVersion, webhookFile: "bootstrap/kubeadm/main.go"}
	Kubectl               = kubernetesTool("kubectl")
)

// All lists every pinned tool.
var All = []Tool{ASO, ClusterAPI, Clusterctl, ControllerGen, Etcd, Ginkgo, KubeadmBootstrap, KubeAPIServer, KubeControllerManager, Kubectl}

var clusterAPIVersion = []string{ClusterAPIModule + "/version"}

func kubernetesTool(name string) Tool {
	return Tool{
		Name: name, module: "k8s.io/kubernetes", folder: "cmd/" + name,
		versionPackages: []string{"k8s.io/component-base/version", "k8s.io/client-go/pkg/version"},
	}
}
