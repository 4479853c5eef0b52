// Package workload watches and drains the Nodes of workload clusters. Cluster API's ClusterCache would keep whole
// Nodes, and waits half a minute after its first failed attempt.
package workload

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	appsv1client "k8s.io/client-go/kubernetes/typed/apps/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	storagev1client "k8s.io/client-go/kubernetes/typed/storage/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/flowcontrol"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
)

const (
	// PoolLabel is where AKS names a Node's agent pool.
	PoolLabel = "kubernetes.azure.com/agentpool"
	// poolNodes leaves out Karpenter's Nodes, which belong to no agent pool.
	poolNodes = PoolLabel + ",!karpenter.sh/nodepool"
	// connectTimeout is how long a cluster may take over its first list before it counts as not answering.
	connectTimeout = 30 * time.Second
)

// Watcher keeps one watch for each workload cluster that it is asked about.
type Watcher struct {
	ctx context.Context
	// changed is told when a cluster's Nodes, or the trouble with them, have changed.
	changed func(cluster types.NamespacedName)

	mu       sync.Mutex
	clusters map[types.NamespacedName]*Cluster
}

// NewWatcher returns a Watcher whose watches end with ctx.
func NewWatcher(ctx context.Context, changed func(cluster types.NamespacedName)) *Watcher {
	return &Watcher{ctx: ctx, changed: changed, clusters: map[types.NamespacedName]*Cluster{}}
}

// Cluster is a connection to a workload cluster.
type Cluster struct {
	core       corev1client.CoreV1Interface
	apps       appsv1client.AppsV1Interface
	storage    storagev1client.StorageV1Interface
	kubeconfig [sha256.Size]byte
	store      *store
	stop       func()
}

// Connect returns at once, and starts or restarts the watch if the kubeconfig is new.
func (w *Watcher) Connect(key types.NamespacedName, kubeconfig []byte) (*Cluster, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	old := w.clusters[key]
	if old != nil && old.kubeconfig == sha256.Sum256(kubeconfig) {
		return old, nil
	}
	cluster, err := clientFor(kubeconfig, &store{changed: func() { w.changed(key) }})
	if err != nil {
		return nil, err
	}
	if old != nil {
		old.stop()
	}
	cluster.watch(w.ctx)
	w.clusters[key] = cluster
	return cluster, nil
}

// Disconnect ends a cluster's watch.
func (w *Watcher) Disconnect(key types.NamespacedName) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if cluster := w.clusters[key]; cluster != nil {
		cluster.stop()
		delete(w.clusters, key)
	}
}

// clientFor refuses a kubeconfig that would make the manager run a program or read its own files: anyone who can
// write Secrets in the cluster's namespace can write one.
func clientFor(kubeconfig []byte, nodes *store) (*Cluster, error) {
	const perSecond, burst = 20, 50
	parsed, err := clientcmd.Load(kubeconfig)
	if err != nil {
		return nil, errors.New("the kubeconfig cannot be parsed")
	}
	for _, user := range parsed.AuthInfos {
		if user.Exec != nil || user.AuthProvider != nil || cmp.Or(user.TokenFile, user.ClientKey, user.ClientCertificate) != "" {
			return nil, errors.New("the kubeconfig must embed its credential")
		}
	}
	config, err := clientcmd.NewDefaultClientConfig(*parsed, nil).ClientConfig()
	if err != nil {
		return nil, err
	}
	config.RateLimiter, config.UserAgent = flowcontrol.NewTokenBucketRateLimiter(perSecond, burst), rest.DefaultKubernetesUserAgent()
	config.DisableCompression = true // Each open stream would keep a decompressor.
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return &outageDetector{next: next, store: nodes} })
	connection, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	core, coreErr := corev1client.NewForConfigAndClient(config, connection)
	apps, appsErr := appsv1client.NewForConfigAndClient(config, connection)
	storage, storageErr := storagev1client.NewForConfigAndClient(config, connection)
	return &Cluster{core: core, apps: apps, storage: storage, kubeconfig: sha256.Sum256(kubeconfig), store: nodes}, errors.Join(coreErr, appsErr, storageErr)
}

// Client is the part of a Clientset that the provider uses. A whole one would hold fifty clients for each cluster.
type Client interface {
	CoreV1() corev1client.CoreV1Interface
	AppsV1() appsv1client.AppsV1Interface
	Discovery() discovery.DiscoveryInterfaces
}

// CoreV1 implements Client.
func (c *Cluster) CoreV1() corev1client.CoreV1Interface { return c.core }

// AppsV1 implements Client.
func (c *Cluster) AppsV1() appsv1client.AppsV1Interface { return c.apps }

// Discovery implements Client.
func (c *Cluster) Discovery() discovery.DiscoveryInterfaces {
	return discovery.NewDiscoveryClient(c.core.RESTClient())
}

// Nodes sums up the cluster's Nodes.
func (c *Cluster) Nodes() plan.Nodes {
	return summarize(c.store.list())
}

// watch runs a bare reflector: an informer's queues and goroutines would cost more memory than the Nodes do.
func (c *Cluster) watch(ctx context.Context) {
	note := func(err error) error {
		if transport, ok := errors.AsType[*url.Error](err); ok {
			c.store.setFailure(transport.Err) // The URL has a random timeout in it, which would keep changing the condition.
		} else if err != nil {
			c.store.setFailure(err)
		}
		return err
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.LabelSelector = poolNodes
			list, err := c.core.Nodes().List(ctx, options)
			return list, note(err)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.LabelSelector = poolNodes
			stream, err := c.core.Nodes().Watch(ctx, options)
			return stream, note(err)
		},
	}
	ctx, cancel := context.WithCancel(ctx)
	overdue := time.AfterFunc(connectTimeout, c.store.setOverdue)
	c.stop = func() {
		cancel()
		overdue.Stop()
	}
	go cache.NewReflectorWithOptions(source, &corev1.Node{}, c.store, cache.ReflectorOptions{Name: "nodes"}).RunWithContext(ctx)
}

// outageDetector notes how the requests for the Nodes fare. After a timeout or a reset, client-go hands out an empty watch
// and no error, so the Nodes would seem to stand still.
type outageDetector struct {
	next   http.RoundTripper
	store  *store
	misses atomic.Int32
}

func (l *outageDetector) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.next.RoundTrip(request)
	switch {
	case request.URL.Query().Get("labelSelector") != poolNodes, request.Context().Err() != nil:
	case err != nil:
		if l.misses.Add(1) > 1 { // One may be a connection that had gone stale.
			l.store.setFailure(err)
		}
	case response.StatusCode == http.StatusOK:
		l.misses.Store(0)
		l.store.setFailure(nil)
	}
	return response, err
}
