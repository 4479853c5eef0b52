// Package management reads a management cluster.
package management

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

const requestTimeout = time.Minute

// Cluster is a management cluster.
type Cluster struct {
	client.Reader
}

// Connect prepares to read the cluster that a kubeconfig names.
func Connect(kubeconfig clientcmd.ClientConfig) (Cluster, error) {
	reader, err := NewClient(kubeconfig)
	return Cluster{reader}, err
}

// NewClient returns a client that can also write.
func NewClient(kubeconfig clientcmd.ClientConfig) (client.Client, error) {
	config, err := ConfigOf(kubeconfig)
	if err != nil {
		return nil, err
	}
	return client.New(config, client.Options{Scheme: manifest.Scheme})
}

// ConfigOf returns the settings with which the CLI reaches the cluster that a kubeconfig names.
func ConfigOf(kubeconfig clientcmd.ClientConfig) (*rest.Config, error) {
	config, err := kubeconfig.ClientConfig()
	if err == nil {
		config.QPS, config.Timeout, config.WarningHandler = -1, requestTimeout, rest.NoWarnings{}
	}
	return config, err
}

// Load adds the objects of some kinds in a namespace, or in all if it is empty, to a set.
func (c Cluster) Load(ctx context.Context, set *manifest.Set, namespace string, kinds ...string) error {
	for _, kind := range kinds {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(listOf(manifest.Kinds[kind]))
		if err := c.List(ctx, list, client.InNamespace(namespace)); err != nil {
			return fmt.Errorf("listing the management cluster's %s objects: %w", kind, err)
		}
		for _, item := range list.Items {
			o := decode(ctx, item.Object)
			if o == nil {
				continue
			}
			o.WrittenLabels = appliedLabels(&item)
			var lastApplied map[string]any
			// Of a MachinePool, Cluster API also writes fields that no plan works out.
			if json.Unmarshal([]byte(o.Typed.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &lastApplied) != nil && kind != rules.MachinePoolKind {
				lastApplied = writtenByTopology(&item)
			}
			if lastApplied != nil {
				if written := decode(ctx, lastApplied); written != nil && written.Kind == o.Kind {
					o.Written = written.Typed
				}
			}
			set.Put(o)
		}
	}
	return nil
}

// LoadClusters returns the objects of a namespace that belong in a cluster.
func (c Cluster) LoadClusters(ctx context.Context, namespace string) (*manifest.Set, error) {
	set := &manifest.Set{}
	return set, c.Load(ctx, set, namespace, slices.DeleteFunc(manifest.KindNames(), func(kind string) bool { return !manifest.BelongsInCluster(kind) })...)
}

func listOf(kind schema.GroupVersionKind) schema.GroupVersionKind {
	return kind.GroupVersion().WithKind(kind.Kind + "List")
}

// decode reports no problems, as the API server has accepted the object.
func decode(ctx context.Context, fields map[string]any) *manifest.Object {
	o, _ := manifest.Decode(ctx, input.DocumentOf(fields), "")
	if o != nil {
		o.Unfilled = false
	}
	return o
}

// Tracked returns what the provider's ASO objects say of a Cluster's resources.
func (c Cluster) Tracked(ctx context.Context, cluster manifest.Key) ([]*lifecycle.Tracked, error) {
	objects, err := aso.List(ctx, c, manifest.Scheme, kinds.All, client.InNamespace(cluster.Namespace), client.MatchingLabels{clusterv1.ClusterNameLabel: cluster.Name})
	tracked := make([]*lifecycle.Tracked, len(objects))
	for i, object := range objects {
		tracked[i] = aso.Read(object)
	}
	return tracked, err
}
