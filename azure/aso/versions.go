package aso

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// TestedVersion is the release of ASO that the provider ships and is tested with.
const TestedVersion = "v2.23.0"

// BundledService is the Service of the ASO that the provider ships. A CRD that names another belongs to the user's own ASO.
const BundledService = "capaks-aso-webhook-service"

// VersionsOf returns the API versions in which we write a kind's objects, the stable one first.
func VersionsOf(kind *kinds.Kind) []schema.GroupVersionKind {
	versions := []schema.GroupVersionKind{*kindOf(kind.Object)}
	if kind == kinds.Cluster || kind == kinds.AgentPool {
		versions = append(versions, *kindOf(resource.PreviewOf(kind.Object)))
	}
	return versions
}

// MigrateStorage has the API server store all of a kind's objects in its CRD's storage version, and then says so in the
// CRD's status. Until then the API server refuses a CRD that drops an older version. ASO does this only for CRDs that it has
// installed itself. c must have MigrationScheme, and must not read from a cache.
func MigrateStorage(ctx context.Context, c client.Client, kind *kinds.Kind) error {
	written := VersionsOf(kind)[0]
	mapping, err := c.RESTMapper().RESTMapping(written.GroupKind(), written.Version)
	if err != nil {
		return err
	}
	crd := &slimCRD{}
	if err := c.Get(ctx, client.ObjectKey{Name: mapping.Resource.GroupResource().String()}, crd); err != nil {
		return err
	}
	var storage []string
	for _, version := range crd.Spec.Versions {
		if version.Storage {
			storage = append(storage, version.Name)
		}
	}
	if !isBundled(crd) || slices.Equal(crd.Status.StoredVersions, storage) {
		return nil
	}
	log.FromContext(ctx).Info("Migrating stored versions", "crd", crd.Name, "from", crd.Status.StoredVersions, "to", storage)
	if err := storeAgain(ctx, c, written.GroupKind().WithVersion(storage[0])); err != nil {
		return fmt.Errorf("migrating %s to %s: %w", crd.Name, storage[0], err)
	}
	before := crd.DeepCopyObject().(client.Object)
	crd.Status.StoredVersions = storage
	// The lock fails if the storage version has changed again meanwhile.
	return c.Status().Patch(ctx, crd, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

func isBundled(crd *slimCRD) bool {
	conversion := crd.Spec.Conversion
	if conversion == nil || conversion.Webhook == nil || conversion.Webhook.ClientConfig == nil {
		return false
	}
	service := conversion.Webhook.ClientConfig.Service
	return service != nil && service.Name == BundledService
}

// storeAgain sends an empty patch to each object of a kind, whoever's it is. In the storage version that changes neither
// its generation nor its originalVersion, so ASO does not even look at it.
func storeAgain(ctx context.Context, c client.Client, kind schema.GroupVersionKind) error {
	const pageSize = 200
	for next := ""; ; {
		page := &metav1.PartialObjectMetadataList{}
		page.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		if err := c.List(ctx, page, client.Limit(pageSize), client.Continue(next)); err != nil {
			return err
		}
		for i := range page.Items {
			object := &page.Items[i]
			object.SetGroupVersionKind(kind)
			if err := c.Patch(ctx, object, client.RawPatch(client.Merge.Type(), []byte("{}"))); client.IgnoreNotFound(err) != nil {
				return fmt.Errorf("%s: %w", client.ObjectKeyFromObject(object), err)
			}
		}
		if next = page.Continue; next == "" {
			return nil
		}
	}
}
