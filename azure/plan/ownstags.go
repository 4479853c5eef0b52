package plan

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// ownsTags mark as ours what Azure cannot tag, such as subnets. They are a list of hashed IDs in the tags of one resource
// of the same owner, and an entry is written before its resource is created.
type ownsTags struct {
	// carrier is the resource that has the tags. It is "" if the owner has nothing of its own that takes tags.
	carrier string
	entries []string
	// err is set if a read is missing, without which the list cannot be told.
	err error
}

func (l ownsTags) tags() resource.Settings {
	const entriesPerTag = 23 // A tag's value has at most 256 characters.
	hashes := make([]string, len(l.entries))
	for i, key := range l.entries {
		hashes[i] = resource.Hash(key)
	}
	slices.Sort(hashes)
	tags := resource.Settings{}
	for chunk := range slices.Chunk(hashes, entriesPerTag) {
		tags["/tags/"+resource.OwnsTag+strconv.Itoa(len(tags))] = strings.Join(chunk, " ")
	}
	return tags
}

// planOwnsTags chooses the carrier and lists the entries.
func (s *set) planOwnsTags() (l ownsTags) {
	listed := slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool {
		return !s.has(key) || s.keeps(key) || kinds.Of(s.resource(key).Object).Marker != kinds.ByOwnsTag
	})
	if len(listed) == 0 {
		return l
	}
	if l.carrier, l.err = s.ownsTagCarrier(); l.carrier == "" {
		return l
	}
	for _, key := range listed {
		ours, err := s.belongsInOwnsTags(key, l.carrier)
		if l.err = errors.Join(l.err, err); ours {
			l.entries = append(l.entries, key)
		}
	}
	return l
}

func (s *set) ownsTagCarrier() (string, error) {
	for _, key := range s.ownsTagCandidates() {
		// One that is there for another's sake, or is not ours to create, may never come to be.
		if r := s.declared[key]; s.tracked[key] == nil && (len(r.For) > 0 || r.CannotCreate != "" && !r.Permanent) {
			continue
		}
		if c, err := s.claimOf(key); err != nil || c.origin != lifecycle.Foreign {
			return key, err
		}
	}
	return "", nil
}

func (s *set) belongsInOwnsTags(key, carrier string) (bool, error) {
	r, declared := s.declared[key]
	var c claim
	var err error
	if t := s.tracked[key]; t != nil && t.Record.Manages() {
		c.origin, r.CannotCreate = t.Record.Origin, ""
	} else if declared {
		c, err = s.claimOf(key)
	}
	// A failed read is for the resource itself to report. What is adopted gets no entry, which would have a recovery take
	// it for one of our making. Either keeps the entry that it has.
	if _, failed := errors.AsType[readFailure](err); failed || c.origin == lifecycle.Adopted {
		live, err := s.live(carrier, false)
		return live != nil && lifecycle.InOwnsTags(live.Tags, key), err
	}
	return c.origin != lifecycle.Foreign && (c.origin != lifecycle.Created || r.CannotCreate == ""), err
}
