// Package resource describes a declared Azure resource, and makes every generated name. Package render produces
// such resources, and packages lifecycle and plan decide what to do about them.
package resource

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
)

// Object is an ASO object.
type Object = genruntime.ARMMetaObject

// ASOPaths are the parts of a spec that only ASO reads: the resource's name, its parent, and what to export.
var ASOPaths = []string{"/azureName", "/owner", "/operatorSpec"}

// IfForeign says what to do when a resource exists and is not ours.
type IfForeign int

const (
	// Conflict reports the clash and writes nothing.
	Conflict IfForeign = iota
	// Use builds on the resource as it is.
	Use
	// Adopt takes the resource over.
	Adopt
)

// Resource is one Azure resource that manifests declare. Its spec comes in layers, all of one kind, because what
// is sent depends on how the resource came to be ours.
type Resource struct {
	// ID is the ARM ID.
	ID string

	// Object holds what the manifests say, and always applies. It names its owner and references by ARM ID. Its
	// annotations are stored with the spec.
	Object Object
	// Preview, if set, is Object in a preview version of its kind, with the settings that only that version has.
	// The resource is then written in that version.
	Preview Object
	// Defaults lies under Object for a resource that we create. A default never replaces what someone has set in Azure.
	Defaults Object
	// Off holds explicit "off" values for settings that Azure keeps when they are omitted. Each is sent once its
	// setting has been declared and then removed. A map key "*" stands for any key.
	Off Object
	// Emptied lists the paths of lists whose "off" is to be empty, which Off cannot express.
	Emptied []string
	// AtCreation lies over Object only while Azure has no such resource.
	AtCreation Object
	// Unset lists the paths (see Settings) of lower layers' settings that Object contradicts.
	Unset []string
	// Pinned lists the paths that stay as they are, whatever the layers say. "" pins them all.
	Pinned []string

	// After lists the IDs that must be Ready first, besides the owner and whatever Object refers to.
	After []string
	// CannotCreate, if set, is what creation waits for. A resource that exists is not held up.
	CannotCreate string
	// CannotTakeOver lists what render knows to speak against taking the live resource over.
	CannotTakeOver []string
	// For lists the resources that this one is a part of, or is attached to. It is not created if none of them is
	// ours, as it could then have no effect.
	For []string
	// Implied marks a resource that is only our default. It is not created for what we took over either.
	Implied bool

	// IfForeign applies when the resource exists and is not ours.
	IfForeign IfForeign
	// ReadOnly resources are observed, and never created, changed or deleted.
	ReadOnly bool
	// Alone marks a part of a parent that is not ours, such as a pool on an observed cluster. It does not wait for
	// that parent to be taken over.
	Alone bool
	// Permanent resources go only with their owner: an edit that would drop one is refused.
	Permanent bool
	// Retired resources are deleted, even if Permanent.
	Retired bool
}

// ParentOf returns the canonical ID of an object's parent, which a resource group lacks.
func ParentOf(object Object) string {
	if owner := object.Owner(); owner != nil {
		return Canonical(owner.ARMID)
	}
	return ""
}

// Declared returns what the manifests say.
func (r Resource) Declared() Settings {
	declared := SettingsOf(r.Object)
	maps.Copy(declared, SettingsOf(r.Preview))
	return declared
}

// Layers returns Object laid over Defaults and, if creating, under AtCreation: what is sent for a resource of our
// own making.
func (r Resource) Layers(creating bool) Settings {
	settings := SettingsOf(r.Defaults).Without(r.Unset...).With(r.Declared())
	if creating {
		return settings.With(SettingsOf(r.AtCreation))
	}
	return settings
}

// FirstCreation returns the ASO object that creates the resource.
func (r Resource) FirstCreation() (Object, error) {
	object, err := r.Layers(true).Into(cmp.Or(r.Preview, r.Object))
	if err != nil {
		return nil, fmt.Errorf("rendering %s: %w", r.ID, err)
	}
	return object, nil
}
