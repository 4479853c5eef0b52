package controllers

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/jsonwatch"
)

// NewCache makes the manager's cache, of one namespace or, if that is empty, of all. It keeps other people's Secrets
// and ASO objects out of memory.
func NewCache(namespace string) cache.NewCacheFunc {
	return func(config *rest.Config, options cache.Options) (cache.Cache, error) {
		ours, err := labels.Parse(aso.OwnerLabel)
		if err != nil {
			return nil, err
		}
		options.ByObject = map[client.Object]cache.ByObject{
			&corev1.Secret{}: {Label: labels.SelectorFromSet(labels.Set{resource.SecretLabel: "true"})},
		}
		for _, object := range aso.Kinds() {
			options.ByObject[object] = cache.ByObject{Label: ours}
		}
		options.DefaultTransform, options.NewInformer = dropUnread, informers{config, options, namespace}.new
		if namespace == "" {
			return cache.New(config, options)
		}
		options.DefaultNamespaces = map[string]cache.Config{namespace: {}}
		watched, err := cache.New(config, options)
		if err != nil {
			return nil, err
		}
		direct, err := client.New(config, client.Options{HTTPClient: options.HTTPClient, Scheme: options.Scheme, Mapper: options.Mapper})
		return namespaceCache{Cache: watched, namespace: namespace, direct: direct}, err
	}
}

// dropUnread may take more from Cluster API's objects than from others, as they are only ever patched.
func dropUnread(object any) (any, error) {
	switch o := object.(type) {
	case *clusterv1.Cluster:
		o.Status = clusterv1.ClusterStatus{}
	case *clusterv1.MachinePool:
		o.Status, o.Spec.ProviderIDList = clusterv1.MachinePoolStatus{}, nil
	}
	return cache.TransformStripManagedFields()(object)
}

// informers gives custom resources a cheaper watch. Kubernetes' own kinds come as protobuf, and need none.
type informers struct {
	config    *rest.Config
	options   cache.Options
	namespace string
}

func (i informers) new(usual toolscache.ListerWatcher, blank runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	source := usual
	if gvk, err := apiutil.GVKForObject(blank, i.options.Scheme); err == nil && gvk.Group != corev1.GroupName {
		source = &toolscache.ListWatch{
			ListWithContextFunc: toolscache.ToListerWatcherWithContext(usual).ListWithContext,
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				return i.watch(ctx, gvk, options)
			},
		}
	}
	return relistAware{toolscache.NewSharedIndexInformer(source, blank, resync, indexers)}
}

func (i informers) watch(ctx context.Context, gvk schema.GroupVersionKind, options metav1.ListOptions) (watch.Interface, error) {
	mapping, mappingErr := i.options.Mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	blank, blankErr := i.options.Scheme.New(gvk)
	server, serverErr := apiutil.RESTClientForGVK(gvk, true, false, i.config, serializer.NewCodecFactory(i.options.Scheme), i.options.HTTPClient)
	if err := errors.Join(mappingErr, blankErr, serverErr); err != nil {
		return nil, err
	}
	if _, isASO := blank.(resource.Object); isASO {
		options.LabelSelector = aso.OwnerLabel
	}
	options.Watch = true
	request := server.Get().NamespaceIfScoped(i.namespace, i.namespace != "").Resource(mapping.Resource.Resource)
	return jsonwatch.Watch(ctx, request.SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion), blank,
		// dropUnread would drop these, and they are most of an event.
		jsonwatch.Skip[[]metav1.ManagedFieldsEntry](), jsonwatch.Skip[clusterv1.ClusterStatus](), jsonwatch.Skip[clusterv1.MachinePoolStatus]())
}

// namespaceCache is for a manager that watches one namespace. Such a manager still admits objects in the others, and
// its clusters may use an identity there, but a plain cache answers every such read with an error.
type namespaceCache struct {
	cache.Cache
	namespace string
	direct    client.Reader
}

func (c namespaceCache) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	if c.elsewhere(key.Namespace) {
		return c.direct.Get(ctx, key, object, options...)
	}
	return c.Cache.Get(ctx, key, object, options...)
}

// List finds nothing elsewhere, as the API server lacks our indexes. An object there is admitted on its own merits,
// and the manager that watches it applies the rules across objects.
func (c namespaceCache) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	if c.elsewhere(new(client.ListOptions).ApplyOptions(options).Namespace) {
		return nil
	}
	return c.Cache.List(ctx, list, options...)
}

func (c namespaceCache) elsewhere(namespace string) bool {
	return namespace != "" && namespace != c.namespace
}
