// Package workload serves the Kubernetes API of every simulated AKS cluster from one real
// kube-apiserver. A proxy shows each cluster its own Nodes and namespaces, so evictions and
// disruption budgets are the real ones. Nothing schedules Pods or runs containers.
package workload

// Cluster is what Kubernetes shows of an AKS cluster.
type Cluster struct {
	// ID is the cluster's Azure resource ID. Its case does not matter.
	ID                string
	SubscriptionID    string
	Location          string
	NodeResourceGroup string
	// Version is the control plane's, with a patch and no "v": 1.33.2.
	Version string
	Pools   []Pool
}

// Pool is what Kubernetes shows of an agent pool.
type Pool struct {
	Name string
	Mode string
	// Version is the kubelets', with a patch and no "v": 1.33.2.
	Version          string
	VMSize           string
	OSType           string
	OSSKU            string
	Priority         string
	NodeImageVersion string
	Count            int
	Zones            []string
	Labels           map[string]string
	// Taints have the form key=value:Effect.
	Taints []string
	// NotReady makes the pool's Nodes register without becoming Ready.
	NotReady bool
	// Deallocates makes a Node that is scaled away stay registered, as one whose VM is stopped.
	Deallocates bool
}
