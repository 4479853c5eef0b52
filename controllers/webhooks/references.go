package webhooks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

func (w *webhooks) validateClusterReferences(ctx context.Context, old, proposed *clusterv1.Cluster) (rules.Findings, error) {
	at := field.NewPath("spec")
	findings, err := w.validateReference(ctx, rules.ClusterKind, proposed, at.Child("controlPlaneRef"), old.Spec.ControlPlaneRef, proposed.Spec.ControlPlaneRef)
	more, moreErr := w.validateReference(ctx, rules.ClusterKind, proposed, at.Child("infrastructureRef"), old.Spec.InfrastructureRef, proposed.Spec.InfrastructureRef)
	return append(findings, more...), errors.Join(err, moreErr)
}

// validateReference refuses a new reference to an object of ours that another Cluster or MachinePool refers to. Cluster API
// would delete that object with either of them.
func (w *webhooks) validateReference(ctx context.Context, kind string, proposed client.Object, at *field.Path, was, is clusterv1.ContractVersionedObjectReference) (rules.Findings, error) {
	ours := slices.ContainsFunc(objects.ClusterKinds(), func(o plan.Object) bool { return plan.RefTo(o).Kind == is.Kind })
	if was == is || !ours {
		return nil, nil
	}
	referrers, err := w.objects.Referrers(ctx, proposed.GetNamespace(), plan.Ref{Kind: is.Kind, Name: is.Name})
	for _, other := range referrers {
		if other.GetName() != proposed.GetName() {
			return rules.Findings{{Kind: kind, Name: proposed.GetName(), Problem: field.Forbidden(at.Child("name"), fmt.Sprintf(
				"%s %s belongs to %s, and would be deleted with this one too: give this %s an object of its own", is.Kind, is.Name, objects.DescribeReferrer(other), kind))}}, nil
		}
	}
	return nil, err
}
