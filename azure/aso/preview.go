package aso

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// ASO talks to Azure in the API version that an object was last written in, and any write in another version, even
// of an annotation, drops the settings that this one lacks. We read every object in its stable version, so one in a
// preview version carries its real spec in an annotation, and is written from that.
const previewAnnotation = keyPrefix + "preview"

type previewForm struct {
	APIVersion string         `json:"apiVersion"`
	Kind       string         `json:"kind"`
	Spec       map[string]any `json:"spec"`
}

// notePreview stores settings on object in the version of like, which is nil for the stable version.
func notePreview(object, like resource.Object, settings resource.Settings) error {
	if like == nil {
		delete(metaOf(object).Annotations, previewAnnotation)
		return nil
	}
	preview, err := settings.Into(like)
	if err != nil {
		return err
	}
	var form previewForm
	form.APIVersion, form.Kind = preview.(genruntime.GroupVersionKindAware).OriginalGVK().ToAPIVersionAndKind()
	if form.Spec, err = runtime.DefaultUnstructuredConverter.ToUnstructured(preview.GetSpec()); err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(metaOf(object), previewAnnotation, shown(form))
	return nil
}

func previewOf(object resource.Object) (form previewForm, ok bool) {
	return form, json.Unmarshal([]byte(object.GetAnnotations()[previewAnnotation]), &form) == nil
}

// settingsOf returns an ASO object's spec as it was written.
func settingsOf(object resource.Object) resource.Settings {
	if form, ok := previewOf(object); ok {
		return resource.Flatten(form.Spec)
	}
	return resource.SettingsOf(object)
}

// store creates or updates an object, in the version that it asks for.
func (m *Manager) store(ctx context.Context, object resource.Object, create bool) error {
	_, isPreview := previewOf(object)
	switch {
	case isPreview && create:
		return m.inPreview(ctx, object, func(o client.Object) error { return m.Client.Create(ctx, o, client.DisableReadYourWritesConsistency) })
	case isPreview:
		return m.inPreview(ctx, object, func(o client.Object) error { return m.Client.Update(ctx, o, client.DisableReadYourWritesConsistency) })
	case create:
		return m.Client.Create(ctx, object)
	}
	return m.Client.Update(ctx, object)
}

// patchMetadata stores how an object's metadata differs from before.
func (m *Manager) patchMetadata(ctx context.Context, before, object resource.Object) error {
	if _, isPreview := previewOf(object); !isPreview {
		return m.Client.Patch(ctx, object, client.MergeFrom(before))
	}
	patch := client.MergeFrom(before)
	data, err := patch.Data(object)
	if err != nil {
		return err
	}
	return m.inPreview(ctx, object, func(o client.Object) error {
		return m.Client.Patch(ctx, o, client.RawPatch(patch.Type(), data), client.DisableReadYourWritesConsistency)
	})
}

// inPreview hands write the preview form of object, and then waits for the cache, which the client cannot do across
// versions.
func (m *Manager) inPreview(ctx context.Context, object resource.Object, write func(client.Object) error) error {
	const step, patience = 10 * time.Millisecond, 10 * time.Second
	form, _ := previewOf(object)
	metadata, err := runtime.DefaultUnstructuredConverter.ToUnstructured(metaOf(object))
	if err != nil {
		return err
	}
	written := &unstructured.Unstructured{Object: map[string]any{"apiVersion": form.APIVersion, "kind": form.Kind, "metadata": metadata, "spec": form.Spec}}
	if err := write(written); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, step, patience, true, func(ctx context.Context) (bool, error) {
		cached := resource.Blank(object)
		if err := m.Client.Get(ctx, client.ObjectKeyFromObject(object), cached); err != nil {
			return object.GetDeletionTimestamp() != nil, client.IgnoreNotFound(err)
		}
		order, err := resourceversion.CompareResourceVersion(cached.GetResourceVersion(), written.GetResourceVersion())
		if err != nil {
			return false, fmt.Errorf("waiting for the cache: %w", err)
		}
		metaOf(cached).DeepCopyInto(metaOf(object))
		return order >= 0, nil
	})
}
