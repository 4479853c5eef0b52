package plan

import (
	"maps"
	"reflect"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Standing corrects what was declared before to what stands in Azure: without what is still to be created, and with
// what is still to be deleted. after tells which of the latter is declared again.
func (f Forecast) Standing(before, after Declaration) Declaration {
	var standing Declaration
	for _, r := range before {
		t := f.Records[r.Key]
		switch {
		case !f.IsBehind(r.Owner):
		case t != nil && t.Record.Ours() && t.Record.Applied != nil:
			ours := *r
			ours.ReadOnly = t.Record.Observed
			r = &ours
		case !r.ReadOnly && !r.Unneeded && (t == nil || t.Record.Origin == lifecycle.Created) && !f.hasGrant(r):
			continue
		}
		standing = append(standing, r)
	}
	for _, key := range slices.Sorted(maps.Keys(f.Records)) {
		t := f.Records[key]
		owner, found := f.ownerOf(t)
		isDeclaredGrant := slices.ContainsFunc(before, func(r *Declared) bool { return sameGrant(r.Object, t.Object) })
		// What was dropped while its object only observed is kept or forgotten, and its record says which.
		if found && before.Find(key) == nil && f.applied(owner, key) != nil && !isDeclaredGrant {
			r := &Declared{Resource: resource.Resource{ID: t.ID, Object: t.Object, Permanent: t.Record.Permanent}, Key: key, Owner: owner}
			if again := after.Find(key); again != nil {
				r.Resource = again.Resource
			}
			standing = append(standing, r)
		}
	}
	return standing
}

// ownerOf finds the network or the control plane that a record belongs to. A pool's are part of its state.
func (f Forecast) ownerOf(t *lifecycle.Tracked) (Ref, bool) {
	for _, kind := range []string{infrav1.AzureClusterKind, infrav1.AzureManagedControlPlaneKind} {
		if o, _ := objectIn(f.Before, Ref{Kind: kind}); o != nil && t.Object.GetLabels()[ownerLabel] == resource.HolderLabel(kind, o.GetName()) {
			return RefTo(o), true
		}
	}
	return Ref{}, false
}

// hasGrant finds a grant's record under another ID, as a forecast does not know the ID of every role.
func (f Forecast) hasGrant(r *Declared) bool {
	for _, t := range f.Records {
		if sameGrant(r.Object, t.Object) {
			return true
		}
	}
	return false
}

func sameGrant(a, b resource.Object) bool {
	return render.GrantIn(a) != "" && render.GrantIn(a) == render.GrantIn(b) && resource.ParentOf(a) == resource.ParentOf(b)
}

// HasUnsentEdit reports whether Azure has not been given an earlier edit of a resource, as when that waits for a change window.
// What the earlier manifests say of the resource is then no place to measure the next edit from.
func (f Forecast) HasUnsentEdit(before *Declared) bool {
	if f.applied(before.Owner, before.Key) == nil {
		return false
	}
	from, to := f.Settings(before, before)
	return !maySucceed(f.Records[before.Key]) && !reflect.DeepEqual(from, to) || len(f.Replacement(before, f.Before).Differences) > 0
}
