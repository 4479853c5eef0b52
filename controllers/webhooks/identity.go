package webhooks

import (
	"context"
	"fmt"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

func (w *webhooks) validateIdentity(ctx context.Context, old, proposed *infrav1.AzureClusterIdentity) (rules.Findings, error) {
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
	// Any edit counts: a credential is copied to the namespaces that the identity allows, where it can be read.
	secret, reads := identity.SecretOf(proposed)
	if !reads {
		return findings, nil
	}
	allowed, err := w.authorMayRead(ctx, secret)
	if err == nil && !allowed {
		findings = append(findings, forbidden(infrav1.AzureClusterIdentityKind, proposed, "clientSecret",
			fmt.Errorf("you may not get Secret %s, so no identity of yours may use it: ask for that right, or name another Secret", secret)))
	}
	return findings, err
}
