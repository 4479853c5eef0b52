package cluster

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// storeOwned gives a Secret or a ConfigMap its content with fill, makes a control plane its owner in place of any earlier
// one, and writes it if that has changed anything. stored is a copy of the stored object, or else has only its name.
func (p *pass) storeOwned(ctx context.Context, cp *infrav1.AzureManagedControlPlane, stored client.Object, fill func()) error {
	before := stored.DeepCopyObject()
	fill()
	stored.SetLabels(labels.Merge(stored.GetLabels(), labels.Set{clusterv1.ClusterNameLabel: p.key.Name, resource.SecretLabel: "true"}))
	stored.SetOwnerReferences(slices.DeleteFunc(stored.GetOwnerReferences(), func(owner metav1.OwnerReference) bool {
		return owner.Kind == infrav1.AzureManagedControlPlaneKind && owner.Name != cp.Name
	}))
	switch err := controllerutil.SetControllerReference(cp, stored, p.Client.Scheme()); {
	case err != nil:
		return err
	case stored.GetResourceVersion() == "":
		return p.Client.Create(ctx, stored)
	case !equality.Semantic.DeepEqual(before, stored):
		return p.Client.Update(ctx, stored)
	}
	return nil
}

// mayOwn reports whether a control plane may write a stored object. labelled says whether that has the cluster's labels,
// by which one is recognized that an earlier control plane wrote, or that a restore has left with no owner.
func mayOwn(cp *infrav1.AzureManagedControlPlane, stored client.Object, labelled bool) bool {
	if owner := metav1.GetControllerOf(stored); owner != nil {
		return owner.Kind == infrav1.AzureManagedControlPlaneKind && (labelled || owner.Name == cp.Name)
	}
	return labelled
}
