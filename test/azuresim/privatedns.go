package azuresim

import "slices"

func (c *cloud) linked(zone *resource, vnetID string) bool {
	return slices.ContainsFunc(c.usesOf(vnetID), func(u use) bool { return u.by.parent == zone })
}
