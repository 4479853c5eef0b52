package lifecycle

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Evidence is what says whose a resource is, besides the resource itself.
type Evidence struct {
	// Cluster is the Cluster that asks.
	Cluster types.NamespacedName
	// Parent is the origin of the resource's parent, and Referent that of the resource that it stands for.
	Parent, Referent Origin
	// InOwnsTags is set if a resource of ours lists it in its tags.
	InOwnsTags bool
}

// OriginOf says on what grounds a declared resource that we do not manage can become ours. live is nil if it is missing.
func OriginOf(r resource.Resource, record Record, live *kinds.Live, e Evidence) Origin {
	if live == nil {
		return Created
	}
	origin := Foreign
	if !record.Ceded {
		origin = markedOrigin(r.Object, live, e)
	}
	lost := record.LostTo != "" && record.LostTo == live.Tag(resource.OwnerTag)
	switch {
	case record.Observed && record.Origin != Foreign && StillOurs(kinds.Of(r.Object), record, live, e):
		return record.Origin
	case r.IfForeign == resource.Adopt && !lost && (origin == Foreign || origin == Created):
		return Adopted
	}
	return origin
}

func markedOrigin(object resource.Object, live *kinds.Live, e Evidence) Origin {
	switch kind := kinds.Of(object); {
	case kind.StandsFor != "" && e.Referent == Foreign:
		return Foreign
	case kind.Marker == kinds.ByName, kind.Marker == kinds.ByParent && e.Parent != Foreign, e.InOwnsTags:
		return Recovered
	case kind.Marker == kinds.ByTag:
		origin := TaggedOrigin(live, e.Cluster)
		if origin == Recovered && kind.Content && e.Parent == Created {
			return Created // It was created inline with its parent.
		}
		if origin != Foreign || live.Tag(resource.OwnerTag) != "" {
			return origin
		}
	}
	// CAPZ tags neither pools nor subnets. A group's tag says nothing about its contents.
	if e.Parent == Inherited && kinds.OfID(resource.ParentOf(object)) != kinds.Group {
		return Inherited
	}
	return Foreign
}

// TaggedOrigin says whether a resource's tags mark it as a Cluster's. Our tag outranks CAPZ's.
func TaggedOrigin(live *kinds.Live, cluster types.NamespacedName) Origin {
	switch owner := live.Tag(resource.OwnerTag); {
	case owner == cluster.String():
		return Recovered
	case owner == "" && live.Tag(resource.CAPZTagPrefix+cluster.Name) == resource.CAPZOwned:
		return Inherited
	}
	return Foreign
}

// StillOurs reports whether an existing resource is the one that a record is about. It is not if another Cluster has
// taken it over, or if someone has made their own under its name. Tags that were merely wiped change nothing.
func StillOurs(kind *kinds.Kind, record Record, live *kinds.Live, e Evidence) bool {
	switch owner := live.Tag(resource.OwnerTag); {
	case kind.Marker == kinds.ByName:
		return true
	case kind.Marker == kinds.ByParent:
		return e.Parent != Foreign
	case kind.Marker == kinds.ByTag && owner != "":
		return owner == e.Cluster.String() || owner == record.TakenFrom
	case !record.Creating():
		return record.Instance == "" || record.Instance == live.Instance(kind)
	case kind.Marker == kinds.ByTag, record.Attempt.Absent:
		return false
	}
	// A creation that seemed to fail may only have lost its reply. The resource is then as we sent it.
	for path, sent := range record.Attempt.Defaults.With(record.Attempt.Declared) {
		if has := live.Settings[path]; has != nil && !agreesBy(sent, has, strings.EqualFold) {
			return false
		}
	}
	return true
}

// Disowned returns the record of a resource that is no longer ours.
func Disowned(live *kinds.Live) Record {
	owner := live.Tag(resource.OwnerTag)
	return Record{Ceded: owner == "", LostTo: owner}
}

// InOwnsTags reports whether the tags of a resource list a resource.
func InOwnsTags(tags map[string]string, id string) bool {
	entry := resource.Hash(resource.Canonical(id))
	for key, entries := range tags {
		if strings.HasPrefix(key, resource.OwnsTag) && slices.Contains(strings.Fields(entries), entry) {
			return true
		}
	}
	return false
}
