package render

import (
	"fmt"
	"path"
	"strings"
)

// SubscriptionOf returns the subscription in an ARM ID, or "".
func SubscriptionOf(id string) string {
	if parts := strings.Split(id, "/"); len(parts) > 2 {
		return parts[2]
	}
	return ""
}

// ownerOfID returns the ID of the group that holds a top-level resource, or of a child resource's parent.
func ownerOfID(id string) string {
	owner := path.Dir(path.Dir(id))
	if strings.EqualFold(path.Base(path.Dir(owner)), "providers") {
		return path.Dir(path.Dir(owner))
	}
	return owner
}

// VnetOfSubnet returns the ID of a subnet's virtual network, or "" for an empty ID.
func VnetOfSubnet(id string) string {
	if id == "" {
		return ""
	}
	return path.Dir(path.Dir(id))
}

// subnetBeside returns the ID of a subnet in the same network as another, or "" if that one is unknown.
func subnetBeside(otherID, name string) string {
	if otherID == "" {
		return ""
	}
	return path.Dir(otherID) + "/" + name
}

// spelledAs returns a subnet's ID as the first of known that names the same subnet spells it, or else the same network.
// AKS compares its pools' subnets with case, although the rest of Azure does not.
func spelledAs(id string, known ...string) string {
	for _, other := range known {
		if strings.EqualFold(id, other) {
			return other
		}
	}
	for _, other := range known {
		if id != "" && strings.EqualFold(path.Dir(id), path.Dir(other)) {
			return subnetBeside(other, path.Base(id))
		}
	}
	return id
}

func (p Placement) groupID(name string) string {
	return fmt.Sprintf("/subscriptions/%s/resourceGroups/%s", p.SubscriptionID, name)
}
