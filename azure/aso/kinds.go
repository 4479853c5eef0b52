package aso

import (
	"path"
	"slices"
	"strings"

	azarm "github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// kind is what this package needs to know about a type of Azure resource.
type kind struct {
	object resource.Object
	list   client.ObjectList
	// noun is what messages call it.
	noun string

	proof proof
	// container types delete whatever others put in them, so they are never deleted unexamined.
	container bool
	// content types are part of their parent: they go when it goes, and stay when it is left standing.
	content bool
	// serial types take one write at a time across a parent and its children.
	serial bool
	// rationed types take about one write a minute. The owner's Drifted looks after them, and no patrol.
	rationed bool
	// shownIn is the ARM property in which the parent shows its children of this type.
	shownIn string
	// occupants are the ARM properties that list what lies in, or relies on, a resource.
	occupants []string
	// collections are the types of children that count as occupants, and that no property lists.
	collections []string
	// excused are the reasons for not being Ready that only someone else can mend, and that hold nothing up.
	excused []string
	// volatile are the paths of settings that no baseline keeps.
	volatile []string
	// holdsData types are deleted with their owner, and not by an edit.
	holdsData bool
	// standsFor is the ARM property of a type that is ours when the resource that it names is.
	standsFor string
	takeover  takeover
}

// proof is how an existing resource shows that it is ours.
type proof int

const (
	// byTag is the resource's own tag.
	byTag proof = iota
	// byLedger is an entry in a tag on something else of ours.
	byLedger
	// byParent is a parent of ours, or else the ledger.
	byParent
	// byName is a name that only this cluster would generate.
	byName
)

var kinds = slices.Concat(networkKinds, clusterKinds, identityKinds)

// AddToScheme registers the ASO kinds in use.
func AddToScheme(scheme *runtime.Scheme) error {
	schemes := runtime.NewSchemeBuilder(slices.Concat(networkSchemes, clusterSchemes, identitySchemes)...)
	return schemes.AddToScheme(scheme)
}

// Kinds returns an empty object of each ASO kind in use.
func Kinds() []client.Object {
	objects := make([]client.Object, len(kinds))
	for i, kind := range kinds {
		objects[i] = resource.Blank(kind.object)
	}
	return objects
}

func kindOf(object resource.Object) *kind {
	return kindOfType(object.GetType())
}

// kindOfID returns nil for a type that we do not use.
func kindOfID(id string) *kind {
	parsed, err := azarm.ParseResourceID(id)
	if err != nil {
		return nil
	}
	return kindOfType(parsed.ResourceType.String())
}

func kindOfType(armType string) *kind {
	for _, kind := range kinds {
		if strings.EqualFold(kind.object.GetType(), armType) {
			return kind
		}
	}
	return nil
}

// parentOf returns the canonical ID of an object's parent, which a resource group lacks.
func parentOf(object resource.Object) string {
	if owner := object.Owner(); owner != nil {
		return resource.Canonical(owner.ARMID)
	}
	return ""
}

// Describe names a resource for people.
func Describe(id string) string {
	if kind := kindOfID(id); kind != nil {
		return kind.noun + " " + path.Base(id)
	}
	return id
}
