package plan

import (
	"path"
	"slices"
	"strings"

	authorization "github.com/Azure/azure-service-operator/v2/api/authorization/v20220401"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// needsRole reports whether a role assignment that is no longer declared must stay: it is what grants a declared role,
// or an agent pool still runs in its scope. cluster is nil if Azure has none.
func needsRole(t *lifecycle.Tracked, declared []resource.Resource, cluster *kinds.Live) bool {
	role, isRole := t.Object.(*authorization.RoleAssignment)
	if !isRole {
		return false
	}
	if slices.ContainsFunc(declared, func(r resource.Resource) bool { return kinds.GrantOf(r.Object) == kinds.GrantOf(role) }) {
		return true
	}
	if cluster == nil || !strings.EqualFold(orEmpty(role.Spec.PrincipalId), orEmpty(clusterIdentityOf(clusterStatus(cluster))).PrincipalID) {
		return false
	}
	for _, pool := range cluster.Children {
		if slices.Contains(pool.Settings.References(), resource.ParentOf(role)) {
			return true
		}
	}
	return false
}

// shareRoles gives the object a record of each role assignment that another cluster has made, and that grants a role
// which it declares too. Azure allows only one, so the last of the clusters to go deletes it.
func (s *set) shareRoles() error {
	for _, key := range s.keys {
		r, refusal := s.declared[key], s.states[key].Warning
		if t := s.tracked[key]; t != nil && t.Record.Manages() && t.Record.Attempt == nil && !t.Record.Shared && len(s.otherUsers(kinds.GrantOf(t.Object))) > 0 {
			record := t.Record
			record.Shared = true
			s.take(lifecycle.Step{Action: lifecycle.Store, Reason: "another cluster needs it too", Resource: s.resource(key), Current: t, Record: record}, nil)
		}
		if r.Object == nil || refusal == nil || refusal.Code != kinds.RoleAssignmentExists {
			continue
		}
		for _, other := range s.otherHolders(kinds.GrantOf(r.Object)) {
			if !other.Confirmed || other.Leaving || s.has(resource.Canonical(other.ID)) {
				continue
			}
			spec := r.Declared().With(resource.Settings{"/azureName": path.Base(other.ID)})
			object, err := spec.Into(r.Object)
			if err != nil {
				return err
			}
			object.SetName(resource.ObjectName(RefTo(s.After).Kind, s.After.GetName(), other.ID))
			s.take(lifecycle.Step{
				Action: lifecycle.Store, Reason: "it is shared with " + other.String(), Resource: resource.Resource{ID: other.ID, Object: object},
				Record: lifecycle.Record{Origin: lifecycle.Recovered, Shared: true, Applied: &lifecycle.Desired{}}, Spec: spec,
			}, nil)
		}
	}
	return nil
}

// roleUsers names who else needs a role assignment. A cluster that shared it may have been orphaned since, and then shows
// only in its nodes.
func (s *set) roleUsers(t *lifecycle.Tracked) ([]string, error) {
	users, scope := s.otherUsers(kinds.GrantOf(t.Object)), resource.ParentOf(t.Object)
	if len(users) > 0 || !t.Record.Shared || kinds.OfID(scope) != kinds.Subnet {
		return users, nil
	}
	subnet, err := s.get(s.Signer, scope, kinds.Subnet, true)
	if hasNodes(subnet) {
		return []string{"the nodes in " + kinds.Describe(scope)}, nil
	}
	return nil, err
}

// inNodeResourceGroup reports whether a resource lies in the group that AKS deletes with a cluster. Our rights there go
// with that group, after which Azure would not even say that the resource has gone.
func inNodeResourceGroup(t, cluster *lifecycle.Tracked) bool {
	group, _ := cluster.Spec["/nodeResourceGroup"].(string)
	id := "/subscriptions/" + render.SubscriptionOf(cluster.ID) + "/resourceGroups/" + group
	return group != "" && resource.Within(resource.Canonical(t.ID), resource.Canonical(id))
}
