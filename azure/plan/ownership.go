package plan

import (
	"cmp"
	"slices"
	"strings"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// claimOf says whose a declared resource is, or will be once it is created.
func (s *set) claimOf(key string) (claim, error) {
	c, known := s.claims[key]
	if known {
		return c, nil
	}
	c, err := s.decideClaim(key)
	if err == nil {
		s.claims[key] = c
	}
	return c, err
}

func (s *set) decideClaim(key string) (claim, error) {
	r, t := s.declared[key], s.tracked[key]
	var record lifecycle.Record
	if t != nil {
		record = t.Record
	}
	if r.ReadOnly {
		return claim{}, nil
	}
	if record.Armed() {
		return claim{origin: record.Origin}, nil
	}
	if !record.Manages() {
		if needed, err := s.isNeeded(r); err != nil || !needed {
			return claim{unneeded: true}, err
		}
	}
	live, err := s.live(key, false)
	if record.Manages() && live == nil {
		return claim{origin: lifecycle.KeptOrigin(r, record.Origin, lifecycle.Evidence{})}, nil // A failed read is for the resource itself to report.
	}
	if err != nil {
		return claim{}, err
	}
	evidence, err := s.evidence(r, live, record.Manages())
	switch {
	case err != nil:
		return claim{}, err
	case record.Manages() && lifecycle.StillOurs(kinds.Of(r.Object), record, live, evidence):
		return claim{origin: lifecycle.KeptOrigin(r, record.Origin, evidence)}, nil
	case record.Manages():
		return claim{whose: s.whose(lifecycle.MarkOn(kinds.Of(r.Object), live)), disowned: true}, nil
	}
	for _, other := range s.otherHolders(r.ID) {
		if other.Manages && kinds.GrantOf(r.Object) == "" {
			return claim{whose: "is claimed by " + other.String()}, nil
		}
	}
	if origin := lifecycle.OriginOf(r, record, live, evidence); origin != lifecycle.Foreign {
		return claim{origin: origin}, nil
	}
	return s.foreignClaim(r, record, live, evidence), nil
}

// foreignClaim says who has a resource, and what would make it ours if it is this Cluster's in name.
func (s *set) foreignClaim(r resource.Resource, record lifecycle.Record, live *kinds.Live, evidence lifecycle.Evidence) claim {
	kind := kinds.Of(r.Object)
	c := claim{whose: s.whose(cmp.Or(lifecycle.MarkOn(kind, live), evidence.ListedBy, record.LostTo))}
	asked := evidence.Recover
	record.MayRetake, evidence.Recover = true, true
	switch origin := lifecycle.OriginOf(r, record, live, evidence); {
	case origin == lifecycle.Foreign, kind.Outlives, r.IfForeign == resource.Use && s.management.Mode == infrav1.ModeAdopt:
	case asked:
		c.remedy = "it was taken from this object, and is taken back only if you ask anew: remove the annotation " + infrav1.RecoverAnnotation +
			" (or the manager's --recover) and add it again or, in mode Adopt, set spec.management.mode to Observe and back"
	case origin == lifecycle.Inherited:
		c.whose, c.remedy = "belongs to CAPZ's cluster "+s.Key.Name, s.recoveryRemedy()
	case record.Restored:
		c.whose, c.remedy = "belongs to the Cluster "+s.Key.String()+" that these objects were restored or copied from", s.recoveryRemedy()
	default:
		c.remedy = s.recoveryRemedy()
	}
	return c
}

// isNeeded is false if all that a resource would be attached to is someone else's.
func (s *set) isNeeded(r resource.Resource) (bool, error) {
	for _, id := range r.For {
		key := resource.Canonical(id)
		target, err := s.claimOf(key)
		if err != nil {
			return false, err
		}
		origin := target.origin
		if s.tracked[key] == nil && origin == lifecycle.Created && s.declared[key].CannotCreate != "" {
			origin = lifecycle.Foreign
		}
		if needs(origin, r) {
			return true, nil
		}
	}
	return len(r.For) == 0, nil
}

// needs reports whether an attachment is to be created for a target with that origin. What is only our default is
// not added to a resource that we took over.
func needs(origin lifecycle.Origin, attachment resource.Resource) bool {
	return origin == lifecycle.Created || origin == lifecycle.Recovered || origin != lifecycle.Foreign && !attachment.Implied
}

// evidence gathers what says whose an existing resource is. The owns tags matter only for one that we do not manage.
func (s *set) evidence(r resource.Resource, live *kinds.Live, managed bool) (e lifecycle.Evidence, err error) {
	e.Cluster, e.Claims, e.Recover = s.Key, s.ownClaims, s.asksToRecover() || r.IfForeign == resource.Adopt
	if live == nil {
		return e, nil
	}
	kind := kinds.Of(r.Object)
	if !managed || kind.Marker == kinds.ByParent {
		if e.Parent, err = s.originOf(resource.ParentOf(r.Object)); err != nil {
			return e, err
		}
	}
	switch {
	case kind.StandsFor != "":
		e.Referent, err = s.originOf(resource.Canonical(live.Text(kind.StandsFor)))
	case kind.Marker == kinds.ByOwnsTag && !managed:
		e.ListedBy, err = s.listedBy(r.ID)
	}
	return e, err
}

// originOf says how a resource came to be this cluster's, whichever of its objects has it.
func (s *set) originOf(key string) (lifecycle.Origin, error) {
	if r, declared := s.declared[key]; declared && !r.ReadOnly {
		c, err := s.claimOf(key)
		return c.origin, err
	}
	for _, tracked := range s.Tracked {
		if t := tracked[key]; t != nil && t.Record.Ours() {
			return t.Record.Origin, nil
		}
	}
	return lifecycle.Foreign, nil
}

// ownsTagCandidates returns the declared resources that could carry the owns tags, best first.
func (s *set) ownsTagCandidates() []string {
	candidates := slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool {
		r, declared := s.declared[key]
		return !declared || r.ReadOnly || kinds.Of(r.Object).Marker != kinds.ByTag
	})
	slices.SortStableFunc(candidates, func(a, b string) int { return kinds.Compare(s.declared[a].Object, s.declared[b].Object) })
	return candidates
}

// listedBy returns the mark on the resource of this Cluster whose owns tags list a resource, or "" if none does.
func (s *set) listedBy(id string) (lifecycle.Mark, error) {
	for _, candidate := range s.ownsTagCandidates() {
		live, err := s.live(candidate, false)
		if err != nil {
			return "", err
		}
		if live == nil || !lifecycle.InOwnsTags(live.Tags, id) {
			continue
		}
		if mark := lifecycle.MarkOn(kinds.Of(s.declared[candidate].Object), live); mark.Cluster() == s.Key.String() {
			return mark, nil
		}
	}
	return "", nil
}

// confirmProof reads the resource whose tags prove an untagged one to be ours, before that one is written or deleted. It
// stands down, and returns false, if someone has taken the first.
func (s *set) confirmProof(key string) (stands bool, _ error) {
	object := s.resource(key).Object
	var proof string
	switch kind := kinds.Of(object); {
	case kind.Marker == kinds.ByOwnsTag:
		proof = s.trackedCarrier()
	case kind.Marker == kinds.ByParent:
		proof = resource.ParentOf(object)
	case kind.StandsFor != "" && s.ControlPlane != nil:
		proof = resource.Canonical(s.ClusterID())
	}
	before := s.tracked[proof]
	err := s.standDownIfTaken(before, func(bool) (*kinds.Live, error) { return s.live(proof, true) })
	if s.tracked[proof] != before {
		clear(s.claims)
	}
	return err == nil && s.tracked[proof] == before, err
}

// unclaimable returns the state of a declared resource that we do not manage and may not start to, and false if we may.
func (s *set) unclaimable(key string) (lifecycle.State, bool, error) {
	r := s.declared[key]
	c, err := s.claimOf(key)
	if err != nil {
		return lifecycle.State{}, true, err
	}
	if c.origin == lifecycle.Foreign {
		return conflict(r, c), true, nil
	}
	live, err := s.live(key, false)
	if err != nil {
		return lifecycle.State{}, true, err
	}
	if live == nil && r.IfForeign == resource.Adopt && r.CannotCreate != "" {
		return lifecycle.NewState(r.ID, lifecycle.Waiting, " waits for %s", r.CannotCreate), true, nil
	}
	if found := lifecycle.Obstacles(r, live, c.origin); len(found) > 0 {
		return lifecycle.NewState(r.ID, lifecycle.Blocked, " is not taken over, and nothing is written, until the manifest agrees with it: %s", strings.Join(found, "; ")), true, nil
	}
	return lifecycle.State{}, false, nil
}

func conflict(r resource.Resource, c claim) lifecycle.State {
	remedy := "choose another name or, once nothing else manages it, set spec.management.mode to Adopt"
	if r.IfForeign == resource.Adopt {
		remedy = "release it there first, with spec.management.onDelete set to Orphan"
	}
	return lifecycle.NewState(r.ID, lifecycle.Conflicted, " %s. Nothing is written to it: %s (%s)", c.whose, cmp.Or(c.remedy, remedy), r.ID)
}
