package azuresim

import (
	"strings"

	"github.com/google/uuid"
)

// SubscriptionScope is the resource ID of the ready subscription.
const SubscriptionScope = "/subscriptions/" + SubscriptionID

// GroupID returns the ID of a resource group in the ready subscription.
func GroupID(group string) string { return SubscriptionScope + "/resourceGroups/" + group }

// ResourceID returns the ID of a top-level resource; armType is like "Microsoft.Network/routeTables".
func ResourceID(group, armType, name string) string { return idIn(GroupID(group), armType, name) }

// ClusterID returns the ID of an AKS cluster.
func ClusterID(group, cluster string) string { return ResourceID(group, typeCluster, cluster) }

// PoolID returns the ID of an agent pool.
func PoolID(group, cluster, pool string) string {
	return ClusterID(group, cluster) + "/agentPools/" + pool
}

// VnetID returns the ID of a virtual network.
func VnetID(group, vnet string) string { return ResourceID(group, typeVnet, vnet) }

// SubnetID returns the ID of a subnet.
func SubnetID(group, vnet, subnet string) string { return VnetID(group, vnet) + "/subnets/" + subnet }

func idIn(scope, armType, name string) string { return scope + "/providers/" + armType + "/" + name }

// address is a parsed ARM path.
type address struct {
	id           string
	subscription string
	group        string
	armType      string
	// name is empty when the path ends in a collection or an action.
	name   string
	parent string
}

func parseAddress(path string) (address, bool) {
	path = "/" + strings.Trim(path, "/")
	segments := strings.Split(path, "/")[1:]
	if len(segments) < 2 || !oneOf(segments[0], "subscriptions") || strings.Contains(path, "//") {
		return address{}, false
	}
	a := address{id: "/subscriptions/" + segments[1], subscription: segments[1], armType: typeSubscription, name: segments[1]}
	for rest := segments[2:]; len(rest) > 0; {
		a.parent = a.id
		switch {
		case oneOf(rest[0], "providers") && len(rest) < 3:
			return address{}, false
		case oneOf(rest[0], "providers"):
			a.id += "/providers/" + rest[1]
			a.armType, rest = rest[1], rest[2:]
		case a.armType == typeSubscription || oneOf(a.armType, typeGroup):
			a.armType = "Microsoft.Resources"
		}
		a.armType += "/" + rest[0]
		a.id += "/" + rest[0]
		if a.name = ""; len(rest) == 1 {
			break
		}
		a.name, rest = rest[1], rest[2:]
		a.id += "/" + a.name
		if oneOf(a.armType, typeGroup) {
			a.group = a.name
		}
	}
	return a, true
}

// addressOf parses an ID that may be malformed, in which case every field is empty.
func addressOf(id string) address {
	a, _ := parseAddress(id)
	return a
}

func (a address) provider() string {
	provider, _, _ := strings.Cut(a.armType, "/")
	return provider
}

func (a address) subscriptionID() string { return "/subscriptions/" + a.subscription }

func (a address) groupID() string { return a.subscriptionID() + "/resourceGroups/" + a.group }

func lastSegment(path string) string { return path[strings.LastIndex(path, "/")+1:] }

// within reports whether id is scope or lies under it. The empty scope holds everything.
func within(id, scope string) bool {
	scope = strings.TrimSuffix(scope, "/")
	return len(id) >= len(scope) && strings.EqualFold(id[:len(scope)], scope) && (len(id) == len(scope) || id[len(scope)] == '/')
}

// matches compares ignoring case; "*" in the pattern stands for any text, slashes included.
func matches(pattern, text string) bool {
	head, rest, wild := strings.Cut(pattern, "*")
	if !wild {
		return strings.EqualFold(pattern, text)
	}
	if len(text) < len(head) || !strings.EqualFold(text[:len(head)], head) {
		return false
	}
	for i := len(head); i <= len(text); i++ {
		if matches(rest, text[i:]) {
			return true
		}
	}
	return false
}

func newGUID() string { return uuid.NewString() }

func isGUID(text string) bool { return uuid.Validate(text) == nil }
