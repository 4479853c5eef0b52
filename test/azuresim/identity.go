package azuresim

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"
)

func identityKind() *kind {
	return &kind{
		armType:   typeIdentity,
		tracked:   true,
		stateless: true,
		names:     regexp.MustCompile(`^[a-zA-Z0-9][\w-]{2,127}$`).MatchString,
		create:    protocol{status: http.StatusCreated, location: true},
		update:    protocol{status: http.StatusOK},
		remove:    protocol{status: http.StatusOK},
		readOnly:  []string{"properties.tenantId", "properties.principalId", "properties.clientId"},
		settle: func(c *cloud, r *resource) {
			if !r.body.Has("properties.principalId") {
				r.body.fill(Object{"properties.tenantId": TenantID, "properties.principalId": c.newManagedIdentity(), "properties.clientId": newGUID()})
			}
			r.body.fill(Object{"tags": Object{}})
		},
		show: showLowerCaseGroups,
	}
}

// newManagedIdentity returns the principal ID of a new managed identity.
func (c *cloud) newManagedIdentity() string {
	id := newGUID()
	c.managedIdentities[id] = true
	return id
}

// showLowerCaseGroups spells an ID as AKS and the identity service do.
func showLowerCaseGroups(_ *cloud, r *resource, out Object) { out["id"] = lowerCaseGroups(r.id) }

func lowerCaseGroups(id string) string {
	return strings.Replace(id, "/resourceGroups/", "/resourcegroups/", 1)
}

func federatedCredentialKind() *kind {
	return &kind{
		armType:   typeFederatedCredential,
		stateless: true,
		names:     regexp.MustCompile(`^[a-zA-Z0-9][\w-]{2,119}$`).MatchString,
		create:    protocol{status: http.StatusCreated, location: true},
		update:    protocol{status: http.StatusOK},
		remove:    protocol{status: http.StatusOK},
		admit:     admitFederatedCredential,
		show:      showLowerCaseGroups,
	}
}

func admitFederatedCredential(w *write) *Error {
	p, siblings := w.properties(), w.siblings()
	for name, other := range siblings {
		if other.Text("issuer") == p.Text("issuer") && other.Text("subject") == p.Text("subject") {
			return conflict("Conflict", "Federated identity credential %s already has this issuer and subject.", name)
		}
	}
	return cmp.Or(
		refuseIf(!strings.HasPrefix(p.Text("issuer"), "https://"), "BadRequest", "The issuer must be an HTTPS URL."),
		refuseIf(p.Text("subject") == "", "BadRequest", "The subject is required."),
		refuseIf(len(p.Strings("audiences")) != 1, "BadRequest", "Exactly one audience is required."),
		refuseIf(len(siblings) >= 20, "BadRequest", "An identity can have at most 20 federated identity credentials."),
	)
}
