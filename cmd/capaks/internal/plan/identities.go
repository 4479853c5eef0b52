package plan

import (
	"cmp"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

const identitiesSection = "Identities"

// identityChanges lists the AzureClusterIdentities that come, go or change, or whose password or certificate does.
func (c Comparison) identityChanges(secrets *secretComparison) (changes []Change, _ error) {
	for _, o := range c.After.Objects(infrav1.AzureClusterIdentityKind) {
		change := Change{Action: Access, Resource: o.String() + " in namespace " + o.Namespace, section: identitiesSection}
		switch earlier := c.Before.Get(o.Key); {
		case earlier == nil:
			change.Notes = []string{"it is new: the clusters that name it can sign in with it"}
		case !o.Same(earlier):
			edits, err := editsTo(earlier, o)
			if err != nil {
				return nil, err
			}
			for _, e := range edits {
				if change.Fields = append(change.Fields, e.Difference); !c.isLive() && manifest.Within(e.Path, "spec.allowedGrants") {
					change.Notes = []string{"roles come and go with this in all the clusters of other namespaces that use it, also those that are not in these files"}
				}
			}
		}
		secret := o.Typed.(*infrav1.AzureClusterIdentity).Spec.ClientSecret
		if key := (manifest.Key{Kind: manifest.SecretKind, Namespace: cmp.Or(secret.Namespace, o.Namespace), Name: secret.Name}); secrets.changes(key) {
			change.Notes = append(change.Notes, key.String()+", with which it signs in, changes")
		}
		if len(change.Fields)+len(change.Notes) > 0 {
			changes = append(changes, change.redacted())
		}
	}
	for _, o := range c.Before.Objects(infrav1.AzureClusterIdentityKind) {
		if c.After.Get(o.Key) == nil {
			changes = append(changes, Change{Action: Access, Resource: o.String() + " in namespace " + o.Namespace, section: identitiesSection,
				Notes: []string{"it is deleted: the clusters that name it can no longer sign in"}})
		}
	}
	return changes, nil
}
