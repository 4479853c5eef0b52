package azuresim

import (
	"net/http"
	"net/netip"
	"regexp"
	"slices"
)

var networkName = regexp.MustCompile(`^[a-zA-Z0-9]([\w.-]{0,78}\w)?$`)

// networkKind gives a kind what the types of Microsoft.Network have in common.
func networkKind(k kind) *kind {
	k.create = protocol{status: http.StatusCreated, state: stateUpdating, async: true}
	k.update = protocol{status: http.StatusOK, state: stateUpdating, async: true}
	k.remove = protocol{status: http.StatusAccepted, state: stateDeleting, async: true, location: true}
	if k.names == nil {
		k.names = networkName.MatchString
	}
	if k.busy == nil {
		k.busy = networkBusy
	}
	return &k
}

// runningIn returns a resource that is busy among a top-level resource and its children.
func runningIn(parent, existing *resource) *resource {
	root := parent
	if parent.is(typeGroup) {
		root = existing
	}
	if root != nil {
		for _, r := range root.tree() {
			if r.operation != nil {
				return r
			}
		}
	}
	return nil
}

func networkBusy(_ string, parent, existing *resource) *Error {
	if r := runningIn(parent, existing); r != nil {
		return conflict("AnotherOperationInProgress", "Another operation on this or a dependent resource is in progress: %s is %s.", r.id, r.body.State())
	}
	return nil
}

func networkBusyRetryable(_ string, parent, existing *resource) *Error {
	r := runningIn(parent, existing)
	if r == nil {
		return nil
	}
	err := retryable("RetryableErrorDueToAnotherOperation", "Operation %s is updating resource %s now. The call can be retried.", r.operation.id, r.id)
	err.retryAfter = pollInterval
	return err
}

const resourceGUID = "properties.resourceGuid"

// ipConfigurationReferences returns the subnet and public IP that one IP configuration uses.
func ipConfigurationReferences(id string, config Object) []reference {
	return present(
		reference{
			target: config.Text("properties.subnet.id"), armType: typeSubnet, shownAs: asIPConfigurations,
			users: []string{id}, privateIP: config.Text("properties.privateIPAddress"),
		},
		reference{target: config.Text("properties.publicIPAddress.id"), armType: typePublicIP, shownAs: asIPConfiguration, users: []string{id}},
	)
}

// identify gives the items of a list within a resource the ID and type that Azure gives them.
func (w *write) identify(items []Object, segment string) *Error {
	var names []string
	for _, item := range items {
		if item.Name() == "" || oneOf(item.Name(), names...) {
			return badRequest("InvalidRequestFormat", "Each item of %s needs a name of its own; '%s' is not.", segment, item.Name())
		}
		names = append(names, item.Name())
		item["id"], item["type"] = w.target.id+"/"+segment+"/"+item.Name(), w.target.kind.armType+"/"+segment
		item.Set(statePath, stateSucceeded)
	}
	return nil
}

func parsePrefixes(texts []string) ([]netip.Prefix, *Error) {
	var prefixes []netip.Prefix
	for _, text := range texts {
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, badRequest("InvalidAddressPrefixFormat", "Address prefix %s is not formatted correctly. It should follow CIDR notation, for example 10.0.0.0/24.", text)
		}
		if prefix != prefix.Masked() {
			return nil, badRequest("InvalidCIDRNotation", "The address prefix %s has an invalid CIDR notation. For its length, it should be %s.", text, prefix.Masked())
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}

// prefixesOf parses ranges that were checked when they were written.
func prefixesOf(texts ...string) []netip.Prefix {
	var prefixes []netip.Prefix
	for _, text := range texts {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}

func overlap(a, b []netip.Prefix) bool {
	return slices.ContainsFunc(a, func(prefix netip.Prefix) bool { return slices.ContainsFunc(b, prefix.Overlaps) })
}

// covered reports whether each inner range lies within one of the outer ones.
func covered(inner, outer []netip.Prefix) bool {
	for _, i := range inner {
		if !slices.ContainsFunc(outer, func(o netip.Prefix) bool { return o.Bits() <= i.Bits() && o.Contains(i.Addr()) }) {
			return false
		}
	}
	return true
}

// singleOrPlural reads a field that may be given as name or as a list under pluralName.
func singleOrPlural(o Object, name, pluralName string) []string {
	if list := o.Strings(pluralName); len(list) > 0 || o.Text(name) == "" {
		return list
	}
	return []string{o.Text(name)}
}
