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
	// ListedBy is the mark on the resource whose tags list it, if that mark is this Cluster's.
	ListedBy Mark
	// Claims are the marks that the object which asks has put on its resources.
	Claims []Mark
	// Recover is set if the user has asked for what carries this Cluster's tag, or CAPZ's.
	Recover bool
}

// OriginOf says on what grounds a declared resource that we do not manage can become ours. live is nil if it is missing.
// It is the one place that decides on a takeover, which needs the user's word: mode Adopt, or a request to recover.
func OriginOf(r resource.Resource, record Record, live *kinds.Live, e Evidence) Origin {
	if live == nil {
		return Created
	}
	kind := kinds.Of(r.Object)
	// What a manifest names by its ID is someone else's to provide.
	e.Recover = e.Recover && (r.IfForeign != resource.Use || r.CannotCreate == "")
	switch {
	case record.LostTo != "" && !record.MayRetake, kind.Marker == kinds.ByParent && e.Parent == Foreign:
		return Foreign
	case record.Origin != Foreign && (e.Recover || !record.Restored) && StillOurs(kind, record, live, e):
		return KeptOrigin(r, record.Origin, e)
	}
	origin := Foreign
	if !record.Ceded || kind.Marker != kinds.ByOwnsTag {
		origin = markedOrigin(r.Object, live, e)
	}
	if origin == Foreign && r.IfForeign == resource.Adopt {
		return Adopted
	}
	return KeptOrigin(r, origin, e)
}

// KeptOrigin returns the origin that a resource goes on with. One that we did not create is adopted for good once it is
// declared in mode Adopt, or is part of something adopted.
func KeptOrigin(r resource.Resource, origin Origin, e Evidence) Origin {
	adopts := r.IfForeign == resource.Adopt || kinds.Of(r.Object).Marker == kinds.ByParent && e.Parent == Adopted
	if adopts && (origin == Recovered || origin == Inherited) {
		return Adopted
	}
	return origin
}

func markedOrigin(object resource.Object, live *kinds.Live, e Evidence) Origin {
	kind, mark := kinds.Of(object), e.ListedBy
	if kind.Marker == kinds.ByTag {
		mark = MarkOn(kind, live)
	}
	switch own := mark.AmongClaims(e.Claims); {
	case kind.StandsFor != "" && e.Referent == Foreign:
		return Foreign
	case kind.Marker == kinds.ByName, kind.Marker == kinds.ByParent:
		return Recovered // These are ours if the cluster or the parent is, which has been decided before.
	case own && kind.Content && e.Parent == Created && !mark.Adopted():
		return Created // It was created inline with its parent.
	case own, e.Recover && mark.Cluster() == e.Cluster.String():
		return mark.Origin()
	case !e.Recover, mark != "":
		return Foreign
	case kind.Marker == kinds.ByTag && hasCAPZTag(kind, live, e.Cluster):
		return Inherited
	// CAPZ tags neither pools nor subnets. A group's tag says nothing about its contents.
	case e.Parent == Inherited && kinds.OfID(resource.ParentOf(object)) != kinds.Group:
		return Inherited
	}
	return Foreign
}

// hasCAPZTag reports whether CAPZ has tagged a resource as a Cluster's, and no mark of ours outranks that.
func hasCAPZTag(kind *kinds.Kind, live *kinds.Live, cluster types.NamespacedName) bool {
	return MarkOn(kind, live) == "" && !hasClustersTags(kind, live) && live.Tag(resource.CAPZTagPrefix+cluster.Name) == resource.CAPZOwned
}

// StillOurs reports whether an existing resource is the one that a record is about. It is not if another has taken it
// over, or if someone has made their own under its name. Tags that were wiped, or that AKS has written, change nothing.
func StillOurs(kind *kinds.Kind, record Record, live *kinds.Live, e Evidence) bool {
	var mark Mark
	if kind.Marker == kinds.ByTag {
		mark = MarkOn(kind, live)
	}
	sameCluster := mark.Cluster() == e.Cluster.String()
	switch {
	case kind.Marker == kinds.ByName:
		return kind.StandsFor == "" || e.Referent != Foreign
	case kind.Marker == kinds.ByParent:
		return e.Parent != Foreign
	case mark.AmongClaims([]Mark{record.Claim, record.TakenFrom}), sameCluster && !mark.IsClaim() && !record.Claim.IsClaim():
		return true
	case mark.IsClaim(), mark != "" && !sameCluster && !kind.TaggedByAKS:
		return false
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
func Disowned(kind *kinds.Kind, live *kinds.Live) Record {
	mark := MarkOn(kind, live)
	return Record{Ceded: mark == "", LostTo: mark}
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
