package azuresim

import (
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"
)

var groupName = regexp.MustCompile(`^[-\pL\pN_.()]*[-\pL\pN_()]$`)

func groupKind() *kind {
	return &kind{
		armType: typeGroup,
		tracked: true,
		names:   func(name string) bool { return groupName.MatchString(name) && utf8.RuneCountInString(name) <= 90 },
		create:  protocol{status: http.StatusCreated},
		update:  protocol{status: http.StatusOK},
		remove:  protocol{status: http.StatusAccepted, state: stateDeleting, location: true},
		destroy: destroyGroup,
	}
}

// destroyGroup deletes whatever it can, in whichever order works, as ARM does. If something
// outside the group still uses a resource, that resource and the group stay.
func destroyGroup(c *cloud, group *resource) *Error {
	for {
		var blocked []string
		progress := false
		for _, r := range group.childrenOf("") {
			if r.is(typeRoleAssignment) {
				continue
			}
			if err := c.inUse(r); err != nil {
				blocked = append(blocked, err.Error())
				continue
			}
			c.erase(r)
			progress = true
		}
		switch {
		case len(blocked) == 0:
			c.erase(group)
			return nil
		case !progress:
			return conflict("ResourceGroupDeletionBlocked", "Deletion of resource group '%s' failed: %s", group.name, strings.Join(blocked, " "))
		}
	}
}
