// Package nodes watches the Nodes of workload clusters. Cluster API's ClusterCache would keep whole Nodes, and waits
// half a minute after its first failed attempt.
package nodes

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

const (
	// PoolLabel is where AKS names a Node's agent pool.
	PoolLabel = "kubernetes.azure.com/agentpool"
	// poolNodes leaves out Karpenter's Nodes, which belong to no agent pool.
	poolNodes = PoolLabel + ",!karpenter.sh/nodepool"
	// shutdownTaint is how the cloud controller marks a Node whose VM is stopped.
	shutdownTaint = "node.cloudprovider.kubernetes.io/shutdown"
)

// Node is what we keep of a Node.
type Node struct {
	metav1.ObjectMeta
	Pool       string
	ProviderID string
	Ready      bool
	// ShutDown is set on what a deallocated VM leaves behind.
	ShutDown      bool
	Unschedulable bool
	// DrainingSince, Cordoned and Drained are what Drain has done to it.
	DrainingSince     time.Time
	Cordoned, Drained bool
}

// Watcher keeps one watch for each workload cluster that it is asked about.
type Watcher struct {
	ctx context.Context
	// changed is told the cluster and the pool, or "" for all of its pools.
	changed func(cluster types.NamespacedName, pool string)

	mu       sync.Mutex
	clusters map[types.NamespacedName]*Cluster
}

// NewWatcher returns a Watcher whose watches end with ctx.
func NewWatcher(ctx context.Context, changed func(cluster types.NamespacedName, pool string)) *Watcher {
	return &Watcher{ctx: ctx, changed: changed, clusters: map[types.NamespacedName]*Cluster{}}
}

// Cluster is a connection to a workload cluster.
type Cluster struct {
	Client kubernetes.Interface

	kubeconfig []byte
	informer   cache.SharedIndexInformer
	stop       context.CancelFunc

	mu      sync.Mutex
	failure error
}

// Connect returns at once, and starts or restarts the watch if the kubeconfig is new.
func (w *Watcher) Connect(key types.NamespacedName, kubeconfig []byte) (*Cluster, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	old := w.clusters[key]
	if old != nil && bytes.Equal(old.kubeconfig, kubeconfig) {
		return old, nil
	}
	cluster, err := w.start(kubeconfig, func(pool string) { w.changed(key, pool) })
	if err != nil {
		return nil, err
	}
	if old != nil {
		old.stop()
	}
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

func (w *Watcher) start(kubeconfig []byte, changed func(pool string)) (*Cluster, error) {
	client, err := clientFor(kubeconfig)
	if err != nil {
		return nil, err
	}
	cluster := &Cluster{Client: client, kubeconfig: kubeconfig}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.LabelSelector = poolNodes
			list, err := client.CoreV1().Nodes().List(ctx, options)
			return list, cluster.note(err, changed)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.LabelSelector = poolNodes
			stream, err := client.CoreV1().Nodes().Watch(ctx, options)
			return stream, cluster.note(err, changed)
		},
	}
	cluster.informer = cache.NewSharedIndexInformer(source, &corev1.Node{}, 0, cache.Indexers{
		PoolLabel: func(object any) ([]string, error) { return []string{object.(*Node).Pool}, nil },
	})
	if err := cluster.informer.SetTransform(reduce); err != nil {
		return nil, err
	}
	if _, err := cluster.informer.AddEventHandler(notify(changed)); err != nil {
		return nil, err
	}

	ctx, stop := context.WithCancel(w.ctx)
	cluster.stop = stop
	go cluster.informer.RunWithContext(ctx)
	go func() {
		if cache.WaitForCacheSync(ctx.Done(), cluster.informer.HasSynced) {
			changed("")
		}
	}()
	return cluster, nil
}

// clientFor refuses a kubeconfig that would make the manager run a program or read its own files: anyone who can
// write Secrets in the cluster's namespace can write one.
func clientFor(kubeconfig []byte) (kubernetes.Interface, error) {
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
	config.QPS, config.Burst = 20, 50
	return kubernetes.NewForConfig(config)
}

// note remembers how the latest request went.
func (c *Cluster) note(err error, changed func(pool string)) error {
	cause := err
	if transport, ok := errors.AsType[*url.Error](err); ok {
		cause = transport.Err // The URL has a random timeout in it, which would keep changing the condition.
	}
	c.mu.Lock()
	turned := (c.failure == nil) != (cause == nil)
	if turned {
		c.failure = cause
	}
	c.mu.Unlock()
	if turned {
		changed("")
	}
	return err
}

// Nodes returns a pool's Nodes, or an error until the whole list is known.
func (c *Cluster) Nodes(pool string) ([]*Node, error) {
	c.mu.Lock()
	failure := c.failure
	c.mu.Unlock()
	if failure != nil {
		return nil, fmt.Errorf("the cluster's API server does not answer: %w", failure)
	}
	if !c.informer.HasSynced() {
		return nil, errors.New("connecting to the cluster's API server")
	}
	objects, err := c.informer.GetIndexer().ByIndex(PoolLabel, pool)
	nodes := make([]*Node, len(objects))
	for i, object := range objects {
		nodes[i] = object.(*Node)
	}
	slices.SortFunc(nodes, func(a, b *Node) int { return cmp.Compare(a.ProviderID, b.ProviderID) })
	return nodes, err
}

func reduce(object any) (any, error) {
	node, ok := object.(*corev1.Node)
	if !ok {
		return object, nil
	}
	ready := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
	since, _ := time.Parse(time.RFC3339, node.Annotations[drainingAnnotation]) // It stays zero without a drain.
	return &Node{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name, ResourceVersion: node.ResourceVersion},
		Pool:       node.Labels[PoolLabel],
		ProviderID: node.Spec.ProviderID,
		Ready:      ready,
		ShutDown:   !ready && slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == shutdownTaint }),

		Unschedulable: node.Spec.Unschedulable,
		DrainingSince: since,
		Cordoned:      metav1.HasAnnotation(node.ObjectMeta, cordonedAnnotation),
		Drained:       metav1.HasAnnotation(node.ObjectMeta, drainedAnnotation),
	}, nil
}

func notify(changed func(pool string)) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(object any) { changed(object.(*Node).Pool) },
		UpdateFunc: func(oldObject, newObject any) {
			before, after := *oldObject.(*Node), newObject.(*Node)
			before.ResourceVersion = after.ResourceVersion
			if !reflect.DeepEqual(&before, after) { // Most updates are heartbeats.
				changed(after.Pool)
			}
		},
		DeleteFunc: func(object any) {
			if node, ok := object.(*Node); ok {
				changed(node.Pool)
			} else {
				changed("")
			}
		},
	}
}
