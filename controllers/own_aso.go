package controllers

import (
	"context"

	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"
	corev1 "k8s.io/api/core/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// warnOfUnsafeMove matters beside an ASO whose default policy is to manage. A move erases each ASO object's own
// policy before it deletes the object, so only the namespace's then keeps ASO from deleting the resource.
func (p *provider) warnOfUnsafeMove(ctx context.Context, o object) error {
	danger := caveats{applies: p.OwnASO}
	if p.OwnASO {
		namespace, err := find[corev1.Namespace](ctx, p.client, "", o.GetNamespace())
		if namespace == nil {
			return err
		}
		if namespace.Annotations[annotations.ReconcilePolicy] != string(annotations.ReconcilePolicySkip) {
			danger.note("run `kubectl annotate namespace %s %s=%s --overwrite`", namespace.Name, annotations.ReconcilePolicy, annotations.ReconcilePolicySkip)
		}
	}
	p.publishCaveat(o, infrav1.SafeToMoveCondition, infrav1.NamespaceNotAnnotatedReason,
		"clusterctl move could make your ASO delete this object's resources in Azure. Before any move, ", danger)
	return nil
}
