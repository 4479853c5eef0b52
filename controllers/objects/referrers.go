package objects

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
)

// Referrers returns the Clusters or MachinePools that refer to one of our objects, oldest first.
func (g Gatherer) Referrers(ctx context.Context, namespace string, ref plan.Ref) ([]client.Object, error) {
	var found client.ObjectList = &clusterv1.ClusterList{}
	if ref.Kind == infrav1.AzureManagedMachinePoolKind {
		found = &clusterv1.MachinePoolList{}
	}
	if err := g.Reader.List(ctx, found, client.InNamespace(namespace), client.MatchingFields{refersToIndex: refKey(ref.Kind, ref.Name)}); err != nil {
		return nil, err
	}
	var referrers []client.Object
	err := meta.EachListItem(found, func(item runtime.Object) error {
		referrers = append(referrers, item.(client.Object))
		return nil
	})
	slices.SortFunc(referrers, func(a, b client.Object) int { return plan.Older(a, b) })
	return referrers, err
}

// OtherLiveReferrer names a referrer of an object that is not being deleted, if the object has several. Cluster API deletes
// all that a deleted referrer names, also if that is only a copy of another.
func (g Gatherer) OtherLiveReferrer(ctx context.Context, object client.Object) (string, error) {
	referrers, err := g.Referrers(ctx, object.GetNamespace(), plan.RefTo(object))
	isDeleted := func(o client.Object) bool { return o.GetDeletionTimestamp() != nil }
	if !slices.ContainsFunc(referrers, isDeleted) {
		return "", err
	}
	if live := slices.DeleteFunc(referrers, isDeleted); len(live) > 0 {
		return DescribeReferrer(live[0]), err
	}
	return "", err
}

// DescribeReferrer names a Cluster or a MachinePool for people.
func DescribeReferrer(referrer client.Object) string {
	if _, isPool := referrer.(*clusterv1.MachinePool); isPool {
		return "MachinePool " + referrer.GetName()
	}
	return "Cluster " + referrer.GetName()
}
