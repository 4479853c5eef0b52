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

func (p Placement) groupID(name string) string {
	return fmt.Sprintf("/subscriptions/%s/resourceGroups/%s", p.SubscriptionID, name)
}
