package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/secret"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

// absentCAKey stands where Cluster API expects the CA's private key, which AKS never hands out. The kubeadm
// bootstrap provider, which a ClusterClass must name, refuses an empty one.
const absentCAKey = "AKS keeps this key"

// userKubeconfig ends the name of the Secret with the kubeconfig for people, who sign in with Entra ID.
const userKubeconfig secret.Purpose = "kubeconfig-user"

// publishKubeconfig copies ASO's export to the Secrets that Cluster API and people read. Its outcome is ready once
// there is a kubeconfig, and has the timer for its renewal.
func (p *provider) publishKubeconfig(ctx context.Context, m render.Manifests, session *identity.Session) (outcome, error) {
	export, err := find[corev1.Secret](ctx, p.objects, m.ControlPlane.Namespace, m.ExportSecretName())
	if export == nil || len(export.Data[render.AdminKubeconfigKey])+len(export.Data[render.UserKubeconfigKey]) == 0 {
		return waiting(infrav1.WaitingForKubeconfigReason, "waiting for ASO to write Secret %s", m.ExportSecretName()), err
	}
	forPeople := export.Data[render.UserKubeconfigKey]
	if len(forPeople) > 0 {
		if err := p.storeSecret(ctx, m, userKubeconfig, map[string][]byte{secret.KubeconfigDataName: forPeople}, nil); err != nil {
			return outcome{}, err
		}
	}
	config := kubeconfig{content: export.Data[render.AdminKubeconfigKey]}
	if len(config.content) == 0 {
		stored, err := find[corev1.Secret](ctx, p.objects, m.Cluster.Namespace, secret.Name(m.Cluster.Name, secret.Kubeconfig))
		if err == nil {
			config, err = withToken(ctx, session, forPeople, stored)
		}
		if refusal, ok := errors.AsType[*arm.Error](err); ok {
			return waiting(infrav1.AzureErrorReason, "getting a token for the kubeconfig: %s", refusal).recheckWithin(p.RetryInterval), nil
		} else if err != nil {
			return outcome{}, err
		}
	}
	result := ready
	if config.tokenFor != "" {
		result = result.recheckWithin(max(time.Until(config.renewAt), soon))
	}
	return result, p.storeKubeconfig(ctx, m, config)
}

func (p *provider) storeKubeconfig(ctx context.Context, m render.Manifests, config kubeconfig) error {
	parsed, err := parseKubeconfig(config.content)
	if err != nil {
		return err
	}
	annotations := map[string]string{}
	if config.tokenFor != "" {
		annotations[renewAtAnnotation], annotations[tokenForAnnotation] = config.renewAt.UTC().Format(time.RFC3339), config.tokenFor
	}
	if err := p.storeSecret(ctx, m, secret.Kubeconfig, map[string][]byte{secret.KubeconfigDataName: config.content}, annotations); err != nil {
		return err
	}
	certificate := parsed.Clusters[parsed.Contexts[parsed.CurrentContext].Cluster].CertificateAuthorityData
	return p.storeSecret(ctx, m, secret.ClusterCA, map[string][]byte{secret.TLSCrtDataName: certificate, secret.TLSKeyDataName: []byte(absentCAKey)}, nil)
}

// storeSecret writes a Secret that the control plane owns. It takes over one that CAPZ wrote for the same cluster.
func (p *provider) storeSecret(ctx context.Context, m render.Manifests, purpose secret.Purpose, data map[string][]byte, annotations map[string]string) error {
	name := secret.Name(m.Cluster.Name, purpose)
	before, err := find[corev1.Secret](ctx, p.objects, m.Cluster.Namespace, name)
	if err == nil && before == nil {
		before, err = find[corev1.Secret](ctx, p.uncached, m.Cluster.Namespace, name) // The cache has only our own.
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
	stored.Data = data
	delete(stored.Annotations, renewAtAnnotation)
	delete(stored.Annotations, tokenForAnnotation)
	for key, value := range annotations {
		metav1.SetMetaDataAnnotation(&stored.ObjectMeta, key, value)
	}
	metav1.SetMetaDataLabel(&stored.ObjectMeta, clusterv1.ClusterNameLabel, m.Cluster.Name)
	metav1.SetMetaDataLabel(&stored.ObjectMeta, resource.SecretLabel, "true")
	switch err = controllerutil.SetControllerReference(m.ControlPlane, stored, p.client.Scheme()); {
	case err != nil:
		return err
	case before == nil:
		err = p.client.Create(ctx, stored)
	case !equality.Semantic.DeepEqual(before, stored):
		err = p.client.Update(ctx, stored)
	default:
		return nil
	}
	if purpose == secret.Kubeconfig && (before != nil || m.ControlPlane.Status.Ready) {
		// Their connection must follow the new credential, which an error may only have lost the reply to.
		p.wakePools(ctx, client.ObjectKeyFromObject(m.Cluster), "")
	}
	return err
}

func belongsTo(stored *corev1.Secret, m render.Manifests) bool {
	if owner := metav1.GetControllerOf(stored); owner != nil {
		return owner.Kind == infrav1.AzureManagedControlPlaneKind && owner.Name == m.ControlPlane.Name
	}
	return stored.Labels[clusterv1.ClusterNameLabel] == m.Cluster.Name
}

// workload connects to the cluster's own API server.
func (p *provider) workload(ctx context.Context, cluster client.ObjectKey) (*nodes.Cluster, error) {
	stored, err := find[corev1.Secret](ctx, p.objects, cluster.Namespace, secret.Name(cluster.Name, secret.Kubeconfig))
	if stored == nil {
		return nil, cmp.Or(err, errors.New("the cluster has no kubeconfig yet"))
	}
	return p.nodes.Connect(cluster, stored.Data[secret.KubeconfigDataName])
}
