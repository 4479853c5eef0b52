package aso

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	azarm "github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const (
	skip   = annotations.ReconcilePolicySkip
	detach = annotations.ReconcilePolicyDetachOnDelete
	manage = annotations.ReconcilePolicyManage
)

// build returns the ASO object that should be stored: the held one, if any, with a new spec and our metadata.
func (p *pass) build(r resource.Resource, settings resource.Settings, record record) (resource.Object, error) {
	object, err := settings.Into(r.Object)
	if err != nil {
		return nil, fmt.Errorf("rendering %s: %w", r.ID, err)
	}
	if held := p.held[resource.Canonical(r.ID)]; held != nil {
		metaOf(held).DeepCopyInto(metaOf(object))
	}
	if err := notePreview(object, r.Preview, settings); err != nil {
		return nil, fmt.Errorf("rendering %s: %w", r.ID, err)
	}
	record.Permanent, record.Observed = r.Permanent && !r.ReadOnly, r.ReadOnly
	encoded, err := json.Marshal(record)
	if err != nil {
		return nil, err
	}
	id, err := azarm.ParseResourceID(r.ID)
	if err != nil {
		return nil, err
	}

	meta := metaOf(object)
	for key, value := range r.Object.GetAnnotations() {
		metav1.SetMetaDataAnnotation(meta, key, value)
	}
	metav1.SetMetaDataLabel(meta, OwnerLabel, p.owner.label())
	metav1.SetMetaDataLabel(meta, clusterv1.ClusterNameLabel, p.owner.Cluster)
	metav1.SetMetaDataAnnotation(meta, idAnnotation, r.ID)
	metav1.SetMetaDataAnnotation(meta, recordAnnotation, string(encoded))
	metav1.SetMetaDataAnnotation(meta, annotations.PerResourceSecret, p.owner.Credential(id.SubscriptionID))
	setPolicy(object, p.restingPolicy(r, record))
	if p.owner.Object.GetDeletionTimestamp() != nil {
		return object, nil // In a foreground deletion, a new dependent would be collected at once.
	}
	return object, controllerutil.SetControllerReference(p.owner.Object, object, p.Client.Scheme())
}

// restingPolicy decides what happens if someone else deletes the ASO object, as deleting a namespace does. What
// can be in use must not go unexamined, or before its users.
func (p *pass) restingPolicy(r resource.Resource, record record) annotations.ReconcilePolicyValue {
	switch kind := kindOf(r.Object); {
	case record.Origin == Foreign, r.ReadOnly:
		return skip
	case p.owner.Protected, kind.container, kind.content && !r.Alone, len(kind.occupants) > 0:
		return detach
	}
	return manage
}

// setPolicy also makes clusterctl move wait for as long as ASO may write.
func setPolicy(object resource.Object, policy annotations.ReconcilePolicyValue) {
	meta := metaOf(object)
	metav1.SetMetaDataAnnotation(meta, annotations.ReconcilePolicy, string(policy))
	if policy == skip {
		delete(meta.Annotations, clusterctlv1.BlockMoveAnnotation)
	} else {
		meta.Annotations[clusterctlv1.BlockMoveAnnotation] = "true"
	}
}

func policyOf(object resource.Object) annotations.ReconcilePolicyValue {
	return annotations.ReconcilePolicyValue(object.GetAnnotations()[annotations.ReconcilePolicy])
}

func skipped(object resource.Object) bool {
	return policyOf(object) == skip
}

// write stores an object from build, if it differs from the held one, and returns what is then stored.
func (p *pass) write(ctx context.Context, object resource.Object) (resource.Object, error) {
	key := resource.Canonical(IDOf(object))
	held := p.held[key]
	if held != nil && sameSpec(held, object) && equality.Semantic.DeepEqual(metaOf(held), metaOf(object)) {
		return held, nil
	}
	if err := p.store(ctx, object, held == nil); err != nil {
		return nil, fmt.Errorf("writing the ASO object of %s: %w", Describe(IDOf(object)), err)
	}
	p.held[key] = object
	return object, nil
}

// changePolicy leaves the spec alone.
func (m *Manager) changePolicy(ctx context.Context, object resource.Object, policy annotations.ReconcilePolicyValue) error {
	before := object.DeepCopyObject().(resource.Object)
	setPolicy(object, policy)
	if maps.Equal(before.GetAnnotations(), object.GetAnnotations()) {
		return nil
	}
	return client.IgnoreNotFound(m.patchMetadata(ctx, before, object))
}

func sameSpec(a, b resource.Object) bool {
	if inA, inB := a.GetAnnotations()[previewAnnotation], b.GetAnnotations()[previewAnnotation]; inA != "" || inB != "" {
		return inA == inB
	}
	// The first test is the quick one, but tells an empty list from none.
	return reflect.DeepEqual(a.GetSpec(), b.GetSpec()) || reflect.DeepEqual(resource.SettingsOf(a), resource.SettingsOf(b))
}

func metaOf(object resource.Object) *metav1.ObjectMeta {
	return object.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}
