// Package aso runs the life of ASO objects: it claims Azure resources, applies what changed, and deletes or
// releases them. It knows none of our kinds.
//
// An ASO object that may write is made only after a fresh read of Azure has shown that the resource is missing, or
// is ours. Objects name their parents by ARM ID, so ASO and the garbage collector order nothing; this package does.
package aso

import (
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Manager keeps ASO objects in line with declared resources.
type Manager struct {
	// Client must read its own writes, from a cache prepared by Index.
	Client client.Client
	// RetryInterval is how long an error may stand before ASO is made to try again.
	RetryInterval time.Duration
	// PollInterval is half the time between looks for resources that have gone missing.
	PollInterval time.Duration

	// finished holds, by owner UID, the IDs that a deletion in progress has dealt with. Losing it costs only reads.
	finished sync.Map
	patrols  patrols
}

// Owner is one of our objects, with what is needed to act for it.
type Owner struct {
	Object client.Object
	Kind   string
	// Cluster is the name of the Cluster, in Object's namespace, whose tags prove ownership.
	Cluster string

	// OnlyType, if set, is the one ARM type that the owner holds.
	OnlyType string

	// Azure reads with the owner's identity.
	Azure arm.Reader
	// Credential names ASO's credential Secret for a subscription.
	Credential func(subscriptionID string) string

	// Protected keeps every resource from being deleted along with its ASO object.
	Protected bool
	// Spares, if set, picks the resources that are let go, and not deleted, when they are no longer declared.
	Spares func(held resource.Object) bool
	// Gate, if set, can put off a write to Azure by saying what it waits for.
	Gate func(ctx context.Context, change Change) (waitsFor string, err error)
	// Drifted, if set, says what is wrong in Azure with a resource that ASO believes to be Ready.
	Drifted func(held resource.Object) string
}

// Change is a write that is about to be handed to ASO.
type Change struct {
	ID string
	// From is nil when there is no ASO object yet, and To is nil for a deletion.
	From, To resource.Object
}

const (
	ownerIndex = "aso.owner"
	idIndex    = "aso.id"
)

// Index prepares a cache for a Manager.
func Index(ctx context.Context, indexer client.FieldIndexer) error {
	for _, object := range Kinds() {
		err := indexer.IndexField(ctx, object, ownerIndex, func(o client.Object) []string {
			return []string{o.GetLabels()[OwnerLabel]}
		})
		if err != nil {
			return err
		}
		err = indexer.IndexField(ctx, object, idIndex, func(o client.Object) []string {
			return []string{resource.Canonical(o.GetAnnotations()[idAnnotation])}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (o Owner) label() string {
	return resource.HolderLabel(o.Kind, o.Object.GetName())
}

// Held returns the owner's ASO objects by canonical ID.
func (m *Manager) Held(ctx context.Context, owner Owner) (map[string]resource.Object, error) {
	held := map[string]resource.Object{}
	its := []client.ListOption{client.InNamespace(owner.Object.GetNamespace()), client.MatchingFields{ownerIndex: owner.label()}}
	for _, kind := range kinds {
		if owner.OnlyType != "" && owner.OnlyType != kind.object.GetType() {
			continue
		}
		objects, err := m.list(ctx, kind, its...)
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			held[resource.Canonical(IDOf(object))] = object
		}
	}
	return held, nil
}

// holders returns the ASO objects of all owners, in all namespaces, for one resource. They must not be changed.
func (m *Manager) holders(ctx context.Context, id string) ([]resource.Object, error) {
	kind := kindOfID(id)
	if kind == nil {
		return nil, nil
	}
	return m.list(ctx, kind, client.MatchingFields{idIndex: resource.Canonical(id)}, client.UnsafeDisableDeepCopy)
}

func (m *Manager) list(ctx context.Context, kind *kind, options ...client.ListOption) ([]resource.Object, error) {
	list := kind.list.DeepCopyObject().(client.ObjectList)
	if err := m.Client.List(ctx, list, options...); err != nil {
		return nil, fmt.Errorf("listing ASO's %s objects: %w", kind.noun, err)
	}
	var objects []resource.Object
	err := meta.EachListItem(list, func(item runtime.Object) error {
		objects = append(objects, item.(resource.Object))
		return nil
	})
	return objects, err
}
