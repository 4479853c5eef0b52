package rules_test

import (
	"testing"

	"gotest.tools/v3/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

func TestAnIdentityWarnsOfNamespacesThatCannotHaveItsPassword(t *testing.T) {
	const password = "type: ServicePrincipal, clientSecret: {name: a}, "
	for fields, want := range map[string]string{
		password + "allowedNamespaces: {list: [home]}":                              "",
		password + "allowedNamespaces: {list: [team]}":                              "?spec.allowCredentialCopies",
		password + "allowedNamespaces: {list: [team]}, allowCredentialCopies: true": "",
		"type: WorkloadIdentity, allowedNamespaces: {list: [team]}":                 "",
	} {
		t.Run(fields, func(t *testing.T) {
			identity := &infrav1.AzureClusterIdentity{ObjectMeta: metav1.ObjectMeta{Namespace: "home"}}
			assert.NilError(t, yaml.UnmarshalStrict([]byte("{tenantID: t, clientID: "+someGUID+", "+fields+"}"), &identity.Spec))
			expectOnly(t, rules.CheckIdentity(identity), want)
		})
	}
}
