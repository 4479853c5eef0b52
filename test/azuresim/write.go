package azuresim

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// write is a PUT on its way in. Nothing is stored until all of it has been admitted.
type write struct {
	cloud   *cloud
	request *call
	target  *resource
	// old is nil on creation. next starts as the request's body and ends as what is stored.
	old, next Object
	// outer is the parent's write, for a child that is written inline.
	outer *write
	// inner are the writes of inline children, and dropped the children that the PUT deletes.
	inner   []*write
	dropped []*resource
	// state replaces the protocol's provisioningState.
	state string
	// effects run once the write is stored.
	effects []func()
}

func (c *cloud) newWrite(request *call, parent *resource, a address, body Object) *write {
	w := &write{cloud: c, request: request, target: c.find(a.id), next: body.clone()}
	if w.target == nil {
		w.target = c.newResource(parent, a)
	}
	w.old = w.target.body
	w.next.drop("id", "name", "type", "etag", "eTag", "systemData", statePath)
	w.next.Set("properties", w.next.Object("properties"))
	for _, path := range w.target.kind.readOnly {
		w.next.Set(path, w.old.Get(path))
	}
	return w
}

func (w *write) creates() bool { return w.old == nil }

func (w *write) properties() Object { return w.next.Object("properties") }

func (w *write) oldProperties() Object { return w.old.Object("properties") }

func (w *write) switchedOn(s Switch) bool { return w.cloud.switchedOn(s, w.target.id) }

func (w *write) then(effect func()) { w.effects = append(w.effects, effect) }

// parentBody is the parent as it will be after this request.
func (w *write) parentBody() Object {
	if w.outer != nil {
		return w.outer.next
	}
	return w.target.parent.body
}

func (w *write) location() string {
	return cmp.Or(w.next.Text("location"), w.parentBody().Text("location"))
}

// siblings returns the properties of the parent's other children of this type, by name, as they
// will be after this request.
func (w *write) siblings() map[string]Object {
	siblings := map[string]Object{}
	for _, r := range w.target.parent.childrenOf(w.target.armType) {
		if w.outer == nil || !slices.Contains(w.outer.dropped, r) {
			siblings[r.name] = r.properties()
		}
	}
	if w.outer != nil {
		for _, other := range w.outer.inner {
			if other.target.is(w.target.armType) {
				siblings[other.target.name] = other.properties()
			}
		}
	}
	delete(siblings, w.target.name)
	return siblings
}

// changes reports whether an update changes the value at a path.
func (w *write) changes(path string) bool {
	return !w.creates() && !equivalent(w.old.Get(path), w.next.Get(path))
}

// fixed refuses an update that changes one of the paths.
func (w *write) fixed(code string, paths ...string) *Error {
	for _, path := range paths {
		if w.changes(path) {
			return badRequest(code, "Changing property '%s' is not allowed.", path)
		}
	}
	return nil
}

// child prepares the write of an inline child.
func (w *write) child(armType, name string, body Object) (*write, *Error) {
	a := addressOf(w.target.id + "/" + lastSegment(armType) + "/" + name)
	if name == "" || a.name != name {
		return nil, badRequest("InvalidRequestFormat", "'%s' is not a valid name for an item of %s.", name, lastSegment(armType))
	}
	if slices.ContainsFunc(w.inner, func(other *write) bool { return oneOf(other.target.id, a.id) }) {
		return nil, badRequest("DuplicateResourceName", "Resource %s has two children named %s.", w.target.id, name)
	}
	child := w.cloud.newWrite(w.request, w.target, a, body)
	child.outer, w.inner = w, append(w.inner, child)
	return child, nil
}

func (w *write) admit() *Error {
	k := w.target.kind
	if k.names != nil && !k.names(w.target.name) {
		code := "InvalidResourceName"
		if k.bareErrors {
			code = invalidParameter
		}
		return k.own(badRequest(code, "The name '%s' is not valid for %s.", w.target.name, k.armType))
	}
	if k.tracked {
		w.cloud.applyTagPolicies(w)
		if err := cmp.Or(w.admitLocation(), checkTags(w.next.StringMap("tags"), k)); err != nil {
			return err
		}
	}
	if err := w.takeInlineChildren(); err != nil {
		return err
	}
	if k.admit != nil {
		if err := k.admit(w); err != nil {
			err.bare = k.bareErrors && err.Status != http.StatusForbidden
			return err
		}
	}
	for _, child := range w.inner {
		if err := child.admit(); err != nil {
			return err
		}
	}
	return w.checkReferences()
}

func (w *write) admitLocation() *Error {
	location := strings.ToLower(strings.ReplaceAll(w.next.Text("location"), " ", ""))
	w.next["location"] = location
	switch {
	case location == "":
		return badRequest("LocationRequired", "The location property is required for this definition.")
	case w.changes("location") && w.target.is(typeGroup):
		return conflict("InvalidResourceGroupLocation", "The resource group already exists in location '%s'.", w.old.Text("location"))
	case w.changes("location"):
		return conflict("InvalidResourceLocation", "The resource '%s' already exists in location '%s'.", w.target.name, w.old.Text("location"))
	case w.target.kind.global && location == "global":
		return nil
	case w.target.kind.global || !w.request.environment.offers(location):
		code := "LocationNotAvailableForResourceType"
		if w.target.is(typeGroup) {
			code = "LocationNotAvailableForResourceGroup"
		}
		return badRequest(code, "The provided location '%s' is not available for %s.", location, w.target.armType)
	}
	return nil
}

// takeInlineChildren moves listed children out of the body. Those that are not listed get deleted.
func (w *write) takeInlineChildren() *Error {
	for _, inline := range w.target.kind.inline {
		path := "properties." + inline.property
		if inline.keptIfOmitted && !w.next.Has(path) {
			continue
		}
		listed := w.next.Objects(path)
		w.next.drop(path)
		for _, body := range listed {
			if _, err := w.child(inline.armType, body.Name(), body); err != nil {
				return err
			}
		}
		for _, child := range w.target.childrenOf(inline.armType) {
			if !slices.ContainsFunc(listed, func(body Object) bool { return body.is("name", child.name) }) {
				if err := w.cloud.inUse(child); err != nil {
					return err
				}
				w.dropped = append(w.dropped, child)
			}
		}
	}
	return nil
}

// store saves the write and returns the resources that it wrote, the target first.
func (w *write) store(state string) []*resource {
	state = cmp.Or(w.state, state)
	w.cloud.save(w.target, w.next)
	w.target.setState(state)
	written := []*resource{w.target}
	for _, child := range w.dropped {
		w.cloud.erase(child)
	}
	for _, child := range w.inner {
		written = append(written, child.store(state)...)
	}
	for _, effect := range w.effects {
		effect()
	}
	return written
}
