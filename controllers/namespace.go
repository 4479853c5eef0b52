package controllers

import (
	"context"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// CacheOf makes the cache of a manager that watches one namespace. Such a manager still admits objects in the
// others, and its clusters may use an identity there, but a plain cache answers every such read with an error.
func CacheOf(namespace string) cache.NewCacheFunc {
	return func(config *rest.Config, options cache.Options) (cache.Cache, error) {
		options.DefaultNamespaces = map[string]cache.Config{namespace: {}}
		watched, err := cache.New(config, options)
		if err != nil {
			return nil, err
		}
		direct, err := client.New(config, client.Options{HTTPClient: options.HTTPClient, Scheme: options.Scheme, Mapper: options.Mapper})
		return namespaceCache{Cache: watched, namespace: namespace, direct: direct}, err
	}
}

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
