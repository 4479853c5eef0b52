package management

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// Other returns what tells one version of an object of another kind from the next, and keeps none of a Secret's values. It is
// empty if there is no such object.
func (c Cluster) Other(ctx context.Context, kind schema.GroupVersionKind, key manifest.Key) (manifest.Other, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	if err := c.Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: key.Name}, object); err != nil {
		return manifest.Other{}, client.IgnoreNotFound(err)
	}
	return manifest.OtherOf(input.DocumentOf(object.Object)), nil
}
