package webhooks

import (
	"context"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

func (w *webhooks) validateIdentity(_ context.Context, old, proposed *infrav1.AzureClusterIdentity) (rules.Findings, error) {
	findings := rules.CheckIdentity(proposed)
	if old != nil {
		findings = findings.Since(rules.CheckIdentity(old))
	}
	for _, file := range [][2]string{
		{"certPath", proposed.Spec.CertPath}, {"userAssignedIdentityCredentialsPath", proposed.Spec.UserAssignedIdentityCredentialsPath},
	} {
		if err := w.IdentityLimits.CheckFile(file[1], proposed.Namespace); file[1] != "" && err != nil {
			findings = append(findings, forbidden(infrav1.AzureClusterIdentityKind, proposed, file[0], err))
		}
	}
	if field, err := w.IdentityLimits.CheckIdentity(proposed); err != nil {
		findings = append(findings, forbidden(infrav1.AzureClusterIdentityKind, proposed, field, err))
	}
	return findings, nil
}
