package cluster

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/secret"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// storeSecret writes a Secret that the control plane owns. It takes over one that CAPZ, or a control plane
// that this one has replaced, wrote for the same cluster.
func (p *pass) storeSecret(ctx context.Context, purpose secret.Purpose, data map[string][]byte, annotations map[string]string) error {
	m := p.snapshot.Manifests
	name := secret.Name(m.Cluster.Name, purpose)
	before, err := objects.Find[corev1.Secret](ctx, p.objects.Reader, m.Cluster.Namespace, name)
	if err == nil && before == nil {
		before, err = objects.Find[corev1.Secret](ctx, p.uncached, m.Cluster.Namespace, name) // The cache has only our own.
	}
	if err != nil {
		return err
	}
	stored := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: m.Cluster.Namespace, Name: name}, Type: clusterv1.ClusterSecretType}
	if before != nil {
		if !belongsTo(before, m) {
			return fmt.Errorf("someone else wrote Secret %s, so it is left alone: delete it to have it written anew", name)
		}
		stored = before.DeepCopy()
	}
	return p.storeOwned(ctx, m.ControlPlane, stored, func() {
		stored.Data = data
		delete(stored.Annotations, RenewAtAnnotation)
		delete(stored.Annotations, tokenForAnnotation)
		for key, value := range annotations {
			metav1.SetMetaDataAnnotation(&stored.ObjectMeta, key, value)
		}
	})
}

func belongsTo(stored *corev1.Secret, m render.Manifests) bool {
	return mayOwn(m.ControlPlane, stored, stored.Labels[clusterv1.ClusterNameLabel] == m.Cluster.Name)
}

// storeAzureJSON keeps the Secret <cluster>-azure-json for as long as it has content, unless the user has made one.
func (p *pass) storeAzureJSON(ctx context.Context, network client.Object, config []byte) error {
	name := p.key.Name + "-azure-json"
	stored, err := objects.Find[corev1.Secret](ctx, p.Client, p.key.Namespace, name)
	switch {
	case err != nil, stored != nil && !metav1.IsControlledBy(stored, network), stored == nil && config == nil:
		return err
	case config == nil:
		return client.IgnoreNotFound(p.Client.Delete(ctx, stored))
	}
	stored = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: p.key.Namespace, Name: name}}
	_, err = controllerutil.CreateOrUpdate(ctx, p.Client, stored, func() error {
		stored.Data = map[string][]byte{"azure.json": config, "control-plane-azure.json": config, "worker-node-azure.json": config}
		metav1.SetMetaDataLabel(&stored.ObjectMeta, resource.SecretLabel, "true")
		metav1.SetMetaDataLabel(&stored.ObjectMeta, clusterv1.ClusterNameLabel, p.key.Name)
		return controllerutil.SetControllerReference(network, stored, p.Client.Scheme())
	})
	if apierrors.IsAlreadyExists(err) {
		return nil // It is the user's, and so not in the cache.
	}
	return err
}
