package karpenter

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

const (
	settingsName = "karpenter-settings"
	valuesName   = "karpenter-helm-values"
	valuesKey    = "values.yaml"

	// ownLabel is on all that we write in a workload cluster.
	ownLabel = "aks.infrastructure.cluster.x-k8s.io/karpenter"
	// revisionAnnotation, on a Pod template, says which settings its Pods started with.
	revisionAnnotation = "aks.infrastructure.cluster.x-k8s.io/karpenter-settings"
)

func ownMeta(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{ownLabel: "true"}}
}

func isOurs(object metav1.Object) bool {
	_, labelled := object.GetLabels()[ownLabel]
	return labelled
}

// installation is the namespace of a workload cluster in which Karpenter runs.
type installation struct {
	client    workload.Client
	namespace string
}

// publishedSettings returns nil if there are none of ours.
func (i installation) publishedSettings(ctx context.Context) (map[string][]byte, error) {
	secret, err := i.client.CoreV1().Secrets(i.namespace).Get(ctx, settingsName, metav1.GetOptions{})
	if err != nil || !isOurs(secret) {
		return nil, client.IgnoreNotFound(err)
	}
	return secret.Data, nil
}

func (i installation) publish(ctx context.Context, settings map[string]string, values map[string]any) error {
	encoded, err := yaml.Marshal(values)
	if err != nil {
		return err
	}
	data := map[string][]byte{}
	for name, setting := range settings {
		data[name] = []byte(setting)
	}
	core := i.client.CoreV1()
	secret, configMap := &corev1.Secret{ObjectMeta: ownMeta(i.namespace, settingsName)}, &corev1.ConfigMap{ObjectMeta: ownMeta(i.namespace, valuesName)}
	if err := write(ctx, i, core.Secrets(i.namespace), secret, func(o *corev1.Secret) { o.Data = data }); err != nil {
		return fmt.Errorf("writing Secret %s/%s: %w", i.namespace, settingsName, err)
	}
	// The hash is too short to give the token away, and fmt prints a map in the order of its keys.
	if err := i.restartReaders(ctx, resource.Hash(fmt.Sprintf("%q", settings))); err != nil {
		return fmt.Errorf("restarting Karpenter: %w", err)
	}
	fill := func(o *corev1.ConfigMap) { o.Data = map[string]string{valuesKey: string(encoded)} }
	if err := write(ctx, i, core.ConfigMaps(i.namespace), configMap, fill); err != nil {
		return fmt.Errorf("writing ConfigMap %s/%s: %w", i.namespace, valuesName, err)
	}
	return nil
}

// restartReaders rolls the Deployments that read the settings, as a container reads envFrom only when it starts.
func (i installation) restartReaders(ctx context.Context, revision string) error {
	deployments := i.client.AppsV1().Deployments(i.namespace)
	list, err := deployments.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	patch := fmt.Appendf(nil, `{"spec":{"template":{"metadata":{"annotations":{%q:%q}}}}}`, revisionAnnotation, revision)
	for _, deployment := range list.Items {
		template := deployment.Spec.Template
		if !slices.ContainsFunc(template.Spec.Containers, readsSettings) || template.Annotations[revisionAnnotation] == revision {
			continue
		}
		if _, err := deployments.Patch(ctx, deployment.Name, types.MergePatchType, patch, metav1.PatchOptions{}); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

func readsSettings(container corev1.Container) bool {
	whole := func(source corev1.EnvFromSource) bool { return value(source.SecretRef).Name == settingsName }
	part := func(variable corev1.EnvVar) bool {
		return value(value(variable.ValueFrom).SecretKeyRef).Name == settingsName
	}
	return slices.ContainsFunc(container.EnvFrom, whole) || slices.ContainsFunc(container.Env, part)
}

// withdraw leaves the namespace, which by now holds others' objects too.
func (i installation) withdraw(ctx context.Context) error {
	core := i.client.CoreV1()
	return errors.Join(deleteOurs(ctx, core.Secrets(i.namespace), settingsName), deleteOurs(ctx, core.ConfigMaps(i.namespace), valuesName))
}

// store is what the typed clients of Secrets and ConfigMaps have in common.
type store[T client.Object] interface {
	Get(ctx context.Context, name string, options metav1.GetOptions) (T, error)
	Create(ctx context.Context, object T, options metav1.CreateOptions) (T, error)
	Update(ctx context.Context, object T, options metav1.UpdateOptions) (T, error)
	Delete(ctx context.Context, name string, options metav1.DeleteOptions) error
}

// write creates blank, or updates its namesake, with what fill puts in. It writes nothing without a change.
func write[T client.Object](ctx context.Context, i installation, objects store[T], blank T, fill func(T)) error {
	current, err := objects.Get(ctx, blank.GetName(), metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		if err := i.ensureNamespace(ctx); err != nil {
			return err
		}
		fill(blank)
		_, err = objects.Create(ctx, blank, metav1.CreateOptions{})
		return err
	case err != nil:
		return err
	case !isOurs(current):
		return errors.New("someone else wrote it, so it is left alone: delete it to have it written anew")
	}
	before := current.DeepCopyObject()
	if fill(current); equality.Semantic.DeepEqual(before, current) {
		return nil
	}
	_, err = objects.Update(ctx, current, metav1.UpdateOptions{})
	return err
}

func (i installation) ensureNamespace(ctx context.Context) error {
	namespaces := i.client.CoreV1().Namespaces()
	_, err := namespaces.Get(ctx, i.namespace, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = namespaces.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: i.namespace}}, metav1.CreateOptions{})
	}
	return err
}

func deleteOurs[T client.Object](ctx context.Context, objects store[T], name string) error {
	current, err := objects.Get(ctx, name, metav1.GetOptions{})
	if err == nil && isOurs(current) {
		err = objects.Delete(ctx, name, metav1.DeleteOptions{})
	}
	return client.IgnoreNotFound(err)
}
