package lifecycle

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Mark is what a resource's tags say of its owner. It is <namespace>/<cluster> from the owner tag or, if there is a claim
// tag, that followed by a hash which tells the owner from objects of the same names elsewhere. It is "" if they say nothing.
type Mark string

// adoptedSuffix ends the claim of an adopted resource, so that it stays adopted through a recovery.
const adoptedSuffix = "/adopted"

// NewClaim returns the mark that one of a Cluster's objects gives to what it creates or takes over.
func NewClaim(cluster types.NamespacedName, owner types.UID) Mark {
	return Mark(cluster.String() + "/" + resource.Hash(string(owner)))
}

// MarkOn returns a resource's mark.
func MarkOn(kind *kinds.Kind, live *kinds.Live) Mark {
	owner, claim := live.Tag(resource.OwnerTag), Mark(live.Tag(kind.ClaimTag()))
	switch {
	case claim != "" && (owner == "" || owner == claim.Cluster() || kind.TaggedByAKS):
		return claim
	case hasClustersTags(kind, live):
		return ""
	}
	return Mark(owner)
}

// hasClustersTags reports whether AKS has copied a cluster's tags to another resource, where they prove nothing.
func hasClustersTags(kind *kinds.Kind, live *kinds.Live) bool {
	return kind != kinds.Cluster && live.Tag(kinds.Cluster.ClaimTag()) != ""
}

// Cluster returns <namespace>/<cluster>.
func (m Mark) Cluster() string {
	parts := strings.Split(string(m), "/")
	return strings.Join(parts[:min(len(parts), 2)], "/")
}

// IsClaim reports whether the mark names an object, and not only its Cluster.
func (m Mark) IsClaim() bool {
	return string(m) != m.Cluster()
}

// Adopted reports whether the claim is that of an adoption.
func (m Mark) Adopted() bool {
	return m.IsClaim() && strings.HasSuffix(string(m), adoptedSuffix)
}

// Origin returns how a resource with the mark is ours once it has been recovered.
func (m Mark) Origin() Origin {
	if m.Adopted() {
		return Adopted
	}
	return Recovered
}

// AmongClaims reports whether the mark is the claim of the same object as one of claims.
func (m Mark) AmongClaims(claims []Mark) bool {
	return m != "" && slices.ContainsFunc(claims, func(own Mark) bool { return own.For(Created) == m.For(Created) })
}

// For returns the same object's claim on a resource with an origin.
func (m Mark) For(origin Origin) Mark {
	if m.Adopted() {
		m = m[:len(m)-len(adoptedSuffix)]
	}
	if origin == Adopted {
		return m + adoptedSuffix
	}
	return m
}

// Tags returns the tag that puts a claim on a resource. Resources from before there were claims have none.
func (m Mark) Tags(kind *kinds.Kind) resource.Settings {
	if !m.IsClaim() || kind.Marker != kinds.ByTag {
		return nil
	}
	return resource.Settings{resource.Child("/tags", kind.ClaimTag()): string(m)}
}
