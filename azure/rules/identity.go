package rules

import (
	"regexp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

var tenantFormat = format{regexp.MustCompile(`^[A-Za-z0-9][-.A-Za-z0-9]*$`), "the tenant's GUID or domain name"}

// CheckIdentity applies the rules for an identity, which belongs to no one cluster.
func CheckIdentity(identity *infrav1.AzureClusterIdentity) Findings {
	var findings Findings
	s, spec := findings.about(infrav1.AzureClusterIdentityKind, identity), identity.Spec
	if spec.TenantID == "" {
		s.required(specPath.Child("tenantID"), "set it to %s", tenantFormat.wants)
	}
	if spec.ClientID == "" {
		s.required(specPath.Child("clientID"), "set it to the client ID of the application or managed identity")
	}
	s.checkFormat(specPath.Child("tenantID"), spec.TenantID, tenantFormat)
	s.checkFormat(specPath.Child("clientID"), spec.ClientID, guidFormat)

	secretPath := specPath.Child("clientSecret")
	switch {
	case spec.Type == infrav1.WorkloadIdentity && spec.ClientSecret.Name != "":
		s.warn(secretPath, "has no effect with type WorkloadIdentity: remove it")
	case spec.Type != infrav1.WorkloadIdentity && spec.ClientSecret.Name == "":
		s.required(secretPath.Child("name"), "name the Secret that holds the password under the key clientSecret")
	case spec.ClientSecret.Namespace != "" && spec.ClientSecret.Namespace != identity.Namespace:
		s.invalid(secretPath.Child("namespace"), spec.ClientSecret.Namespace, "put the Secret in the identity's own namespace, %s", identity.Namespace)
	}

	allowedPath := specPath.Child("allowedNamespaces")
	if spec.AllowedNamespaces == nil {
		s.warn(allowedPath, "is not set, so no cluster may use this identity: list namespaces, or write {} to allow all")
	} else if _, err := metav1.LabelSelectorAsSelector(spec.AllowedNamespaces.Selector); err != nil {
		s.invalid(allowedPath.Child("selector"), spec.AllowedNamespaces.Selector, "use a label selector: %s", err)
	}
	return findings
}
