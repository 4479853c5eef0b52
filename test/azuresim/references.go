package azuresim

import (
	"cmp"
	"slices"
	"strings"
)

// reference is one resource's use of another.
type reference struct {
	// target is the ID that is referred to, and armType the type that it must have.
	// A reference without a type is indexed but not checked.
	target, armType string
	// shownAs is the property in which the target lists its users, if it does.
	shownAs string
	// users are the IDs that the target lists, such as IP configurations. Nil means the referrer's own.
	users []string
	// privateIP is the address that is taken, if the target is a subnet.
	privateIP string
	// loose references may cross regions, and do not stop the target from being deleted.
	loose bool
}

// Targets list their users in these properties. The first two hold one user, the others a list.
const (
	asIPConfiguration  = "ipConfiguration"
	asNATGateway       = "natGateway"
	asIPConfigurations = "ipConfigurations"
	asSubnets          = "subnets"
	asEndpoints        = "privateEndpoints"
)

// present leaves out the references that have no target.
func present(references ...reference) []reference {
	return slices.DeleteFunc(references, func(ref reference) bool { return ref.target == "" })
}

// referencesTo returns a reference for each {"id": ...} in a list.
func referencesTo(armType, shownAs string, items []Object) []reference {
	var references []reference
	for _, item := range items {
		references = append(references, reference{target: item.ID(), armType: armType, shownAs: shownAs})
	}
	return references
}

// use is a reference seen from its target.
type use struct {
	reference
	by *resource
}

func (c *cloud) usesOf(id string) []use {
	var uses []use
	for r := range c.referrers[strings.ToLower(id)] {
		for _, ref := range r.references {
			if strings.EqualFold(ref.target, id) {
				uses = append(uses, use{ref, r})
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(a.by.id, b.by.id) })
	return uses
}

func (c *cloud) showReferrers(r *resource, out Object) {
	lists := map[string][]Object{}
	for _, u := range c.usesOf(r.id) {
		if u.users == nil {
			u.users = []string{u.by.id}
		}
		for _, id := range u.users {
			lists[u.shownAs] = append(lists[u.shownAs], Object{"id": id})
		}
	}
	for property, users := range lists {
		switch property {
		case "":
		case asIPConfiguration, asNATGateway:
			out.Set("properties."+property, users[0])
		default:
			out.Set("properties."+property, users)
		}
	}
}

// inUse refuses to delete a resource while something outside it uses it or one of its children.
func (c *cloud) inUse(r *resource) *Error {
	for _, part := range r.tree() {
		for _, u := range c.usesOf(part.id) {
			if !u.loose && !within(u.by.id, r.id) {
				code := cmp.Or(part.kind.inUseCode, "InUseResourceCannotBeDeleted")
				return badRequest(code, "Resource %s is in use by %s and cannot be deleted.", part.id, u.by.id)
			}
		}
	}
	return nil
}

// checkReferences checks the references that a write adds.
func (w *write) checkReferences() *Error {
	if w.target.kind.references == nil {
		return nil
	}
	proposed := *w.target
	proposed.body = w.next
	for _, ref := range w.target.kind.references(&proposed) {
		known := slices.ContainsFunc(w.target.references, func(old reference) bool { return strings.EqualFold(old.target, ref.target) })
		if known || ref.armType == "" {
			continue
		}
		if err := w.checkReference(ref); err != nil {
			return err
		}
	}
	return nil
}

func (w *write) checkReference(ref reference) *Error {
	id := w.target.id
	if addressOf(ref.target).name == "" {
		return badRequest("LinkedInvalidPropertyId", "Property id '%s' is invalid. Expect a fully qualified resource ID.", ref.target)
	}
	if err := w.authorizeLink(ref); err != nil {
		return err
	}
	target := w.cloud.findA(ref.armType, ref.target)
	if w.target.is(typePublicIP) && (target == nil || target.operation != nil) {
		return notFound("NotFound", "Resource %s not found.", ref.target)
	}
	if target == nil {
		return badRequest("InvalidResourceReference", "Resource %s referenced by resource %s was not found.", ref.target, id)
	}
	if !ref.loose && target.location() != w.location() {
		return badRequest("InvalidResourceReference", "Resource %s referenced by resource %s is in another region.", ref.target, id)
	}
	for _, part := range target.tree() {
		if part.operation != nil && oneOf(target.provider(), providerNetwork) && oneOf(w.target.provider(), providerNetwork) && !target.is(typeZone) {
			return retryable("ReferencedResourceNotProvisioned",
				"Cannot proceed with operation because resource %s used by resource %s is in %s state.", part.id, id, part.body.State())
		}
	}
	for _, u := range w.cloud.usesOf(target.id) {
		if target.is(typePublicIP) && u.by != w.target {
			return badRequest("PublicIPAddressInUse", "Resource %s refers to public IP address %s, which is allocated to %s.", id, target.id, u.by.id)
		}
	}
	return nil
}
