package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/secret"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

// absentCAKey stands where Cluster API expects the CA's private key, which AKS never hands out. The kubeadm
// bootstrap provider, which a ClusterClass must name, refuses an empty one.
const absentCAKey = "AKS keeps this key"

// publishKubeconfig copies ASO's export to the Secrets that Cluster API reads, and reports whether there is one.
func (p *provider) publishKubeconfig(ctx context.Context, m render.Manifests) (bool, error) {
	export, err := find[corev1.Secret](ctx, p.client, m.ControlPlane.Namespace, m.ExportSecretName())
	if export == nil || len(export.Data[render.AdminKubeconfigKey]) == 0 {
		return false, err
	}
	kubeconfig := export.Data[render.AdminKubeconfigKey]
	certificate, err := certificateAuthority(kubeconfig)
	if err != nil {
		return false, fmt.Errorf("reading Secret %s: %w", export.Name, err)
	}
	if err := p.storeSecret(ctx, m, secret.Name(m.Cluster.Name, secret.Kubeconfig), map[string][]byte{secret.KubeconfigDataName: kubeconfig}); err != nil {
		return false, err
	}
	return true, p.storeSecret(ctx, m, secret.Name(m.Cluster.Name, secret.ClusterCA),
		map[string][]byte{secret.TLSCrtDataName: certificate, secret.TLSKeyDataName: []byte(absentCAKey)})
}

// certificateAuthority keeps the parser's error to itself, as that may quote the credential.
func certificateAuthority(kubeconfig []byte) ([]byte, error) {
	if config, err := clientcmd.Load(kubeconfig); err == nil {
		if current := config.Contexts[config.CurrentContext]; current != nil && config.Clusters[current.Cluster] != nil {
			return config.Clusters[current.Cluster].CertificateAuthorityData, nil
		}
	}
	return nil, errors.New("it holds no kubeconfig with a current cluster")
}

// storeSecret writes a Secret that the control plane owns.
func (p *provider) storeSecret(ctx context.Context, m render.Manifests, name string, data map[string][]byte) error {
	stored := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: m.Cluster.Namespace, Name: name}, Type: clusterv1.ClusterSecretType}
	_, err := controllerutil.CreateOrUpdate(ctx, p.client, stored, func() error {
		stored.Data = data
		metav1.SetMetaDataLabel(&stored.ObjectMeta, clusterv1.ClusterNameLabel, m.Cluster.Name)
		metav1.SetMetaDataLabel(&stored.ObjectMeta, resource.SecretLabel, "true")
		return controllerutil.SetControllerReference(m.ControlPlane, stored, p.client.Scheme())
	})
	if apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("someone else wrote Secret %s, so it is left alone: delete it to have it written anew", name)
	}
	return err
}

// workload connects to the cluster's own API server.
func (p *provider) workload(ctx context.Context, cluster client.ObjectKey) (*nodes.Cluster, error) {
	stored, err := find[corev1.Secret](ctx, p.client, cluster.Namespace, secret.Name(cluster.Name, secret.Kubeconfig))
	if stored == nil {
		return nil, cmp.Or(err, errors.New("the cluster has no kubeconfig yet"))
	}
	return p.nodes.Connect(cluster, stored.Data[secret.KubeconfigDataName])
}
