package azuresim

import (
	"net/http"
	"regexp"
)

func fleetKind() *kind {
	return &kind{
		armType: typeFleet,
		tracked: true,
		create:  protocol{status: http.StatusCreated, state: stateCreating, async: true},
		update:  protocol{status: http.StatusOK, state: stateUpdating, async: true},
		remove:  protocol{status: http.StatusAccepted, state: stateDeleting, async: true, location: true},
	}
}

const memberCluster = "properties.clusterResourceId"

func fleetMemberKind() *kind {
	return &kind{
		armType: typeFleetMember,
		names:   regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,48}[a-z0-9])?$`).MatchString,
		create:  protocol{status: http.StatusCreated, state: "Joining", async: true},
		update:  protocol{status: http.StatusOK, state: stateUpdating, async: true},
		remove:  protocol{status: http.StatusAccepted, state: "Leaving", async: true, location: true},
		admit: func(w *write) *Error {
			for _, u := range w.cloud.usesOf(w.next.Text(memberCluster)) {
				if u.by.is(typeFleetMember) && u.by != w.target {
					return conflict("ClusterAlreadyJoined", "The cluster is already the fleet member %s.", u.by.id)
				}
			}
			return w.fixed(changeNotAllowed, memberCluster)
		},
		references: func(r *resource) []reference {
			return []reference{{target: r.body.Text(memberCluster), armType: typeCluster, loose: true}}
		},
	}
}
