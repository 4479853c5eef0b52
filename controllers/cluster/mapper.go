package cluster

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// mapper finds the keys that a changed object concerns.
type mapper struct {
	objects.Gatherer
}

func (m mapper) requestsFor(ctx context.Context, changed client.Object) []reconcile.Request {
	keys, err := m.keysFor(ctx, changed)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find what a changed object concerns", "object", client.ObjectKeyFromObject(changed))
	}
	var requests []reconcile.Request
	for _, key := range keys {
		if key.Name != "" {
			requests = append(requests, reconcile.Request{NamespacedName: key})
		}
	}
	return requests
}

func (m mapper) keysFor(ctx context.Context, changed client.Object) (keys []client.ObjectKey, err error) {
	inNamespace := func(name string) client.ObjectKey {
		return client.ObjectKey{Namespace: changed.GetNamespace(), Name: name}
	}
	var concerned []plan.Object
	switch o := changed.(type) {
	case *clusterv1.Cluster:
		keys = append(keys, inNamespace(o.Name))
	case *clusterv1.MachinePool:
		keys = append(keys, inNamespace(o.Spec.ClusterName))
	case *infrav1.AzureManagedMachine:
		keys = append(keys, inNamespace(o.Labels[clusterv1.ClusterNameLabel]))
	case *corev1.Namespace:
		if o.DeletionTimestamp != nil {
			concerned, err = objects.IdentityUsers(ctx, m.Reader, client.InNamespace(o.Name))
		}
	case *infrav1.AzureClusterIdentity:
		concerned, err = objects.UsersOf(ctx, m.Reader, o)
	case plan.Object:
		concerned = append(concerned, o)
		if o.GetDeletionTimestamp() != nil {
			keys = append(keys, ownerKey(o.GetNamespace(), objects.OwnerLabelOf(o)))
		}
	default:
		keys = append(keys, inNamespace(o.GetLabels()[clusterv1.ClusterNameLabel]))
		if label := cmp.Or(o.GetLabels()[aso.OwnerLabel], identity.CredentialOwner(o)[0]); label != "" && o.GetDeletionTimestamp() != nil {
			keys = append(keys, ownerKey(o.GetNamespace(), label))
		}
	}
	for _, o := range concerned {
		key := client.ObjectKey{Namespace: o.GetNamespace()}
		if key.Name, err = m.ClusterNameOf(ctx, o); key.Name == "" {
			key = ownerKey(o.GetNamespace(), objects.OwnerLabelOf(o))
		}
		keys = append(keys, key)
	}
	return keys, err
}
