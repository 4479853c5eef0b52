package azuresim

import (
	"context"
	"strings"
)

// SetPrincipalID chooses the ID that Azure drew for a managed identity, or for a cluster's system-assigned one.
// It is for rebuilding a recorded Azure, and must come before anything refers to the ID.
func (c *Client) SetPrincipalID(ctx context.Context, id, principalID string) error {
	return c.control(ctx, "principal-id", drift{ID: id, PrincipalID: principalID})
}

func (c *cloud) setPrincipalID(r *resource, d drift) *Error {
	path := "identity.principalId"
	if r.is(typeIdentity) {
		path = "properties.principalId"
	}
	if !r.body.Has(path) || !isGUID(d.PrincipalID) {
		return badRequest("InvalidControlRequest", "This needs a GUID, and a resource that has a principal of its own.")
	}
	delete(c.managedIdentities, r.body.Text(path))
	c.managedIdentities[strings.ToLower(d.PrincipalID)] = true
	r.body.Set(path, d.PrincipalID)
	return nil
}
