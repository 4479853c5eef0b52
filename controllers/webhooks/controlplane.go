package webhooks

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

func (w *webhooks) validateControlPlane(ctx context.Context, old, proposed *infrav1.AzureManagedControlPlane) (rules.Findings, error) {
	before, err := w.gatherAround(ctx, proposed)
	if err != nil {
		return nil, err
	}
	records, err := w.recordsOf(ctx, proposed)
	if err != nil {
		return nil, err
	}
	after := before
	before.ControlPlane, after.ControlPlane = old, proposed
	before, after = records.InEffect(before), records.InEffect(after)
	findings := rules.CheckChange(before, after)
	findings = append(findings, w.Karpenter.Admit(proposed).Since(w.Karpenter.Admit(old))...)
	if old == nil || !equality.Semantic.DeepEqual(old.Spec.CloudEndpoints, proposed.Spec.CloudEndpoints) {
		if err := w.IdentityLimits.CheckCloud(identity.Cloud{}.With(proposed.Spec.CloudEndpoints)); err != nil {
			findings = append(findings, forbidden(infrav1.AzureManagedControlPlaneKind, proposed, "cloudEndpoints", err))
		}
	}
	unreadable, err := w.validateSentSecrets(ctx, before, after)
	if findings = append(findings, unreadable...); err != nil || old == nil {
		return findings, err
	}
	findings = append(findings, rules.CheckModeChange(old, proposed)...)
	return append(findings, records.ForRules(after).CheckControlPlaneUpdate(before.ControlPlane, after)...), nil
}
