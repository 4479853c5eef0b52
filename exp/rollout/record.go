package rollout

import (
	"slices"
	"time"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// record is all that a rollout remembers. Users' clusters store it, so a field never changes its meaning.
type record struct {
	Clusters map[string]progress `json:"clusters,omitempty"`
	// Gzipped stands for Clusters in the annotation, which has no room for a large fleet's as plain JSON.
	Gzipped []byte `json:"clustersGzip,omitempty"`
	// EditedAt is when a cluster was last seen to get a new change.
	EditedAt time.Time `json:"editedAt,omitzero"`
	// RevertWaitEnds is when clusters may begin again, after one was seen to have a change reverted.
	RevertWaitEnds time.Time `json:"revertWaitEnds,omitzero"`
	// PausedAt is when a cluster was last seen to be paused or unpaused.
	PausedAt time.Time `json:"pausedAt,omitzero"`
}

// progress is what a rollout remembers of one cluster. Changes are named by their IDs.
type progress struct {
	// Seen are the changes that it had when it last reported, which tells a new one.
	Seen []string `json:"seen,omitempty"`
	// Allowed are the changes that may begin.
	Allowed []string `json:"allowed,omitempty"`
	// Made has the changes that it has been allowed or has begun, for as long as any cluster has them pending. One that comes again
	// after that may have been taken back meanwhile, and so counts as new.
	Made []string `json:"made,omitempty"`
	// LastMade keeps those that have left Made, as they may still turn out to harm it. It forgets them at the next turn that finds it
	// well.
	LastMade []string `json:"lastMade,omitempty"`
	// Changed is set from its first change on.
	Changed bool `json:"changed,omitempty"`
	// Changing is set for as long as it has its turn.
	Changing bool `json:"changing,omitempty"`
	// Failed is set from a failure during its turn until its changes have been made or taken back. An error that comes and goes
	// with each retry would otherwise let other clusters through.
	Failed bool `json:"failed,omitempty"`
	// Unwell is set if it was failing or unhealthy when that was last known.
	Unwell bool `json:"unwell,omitempty"`
	// HealthySince is when its soak began. Soaked is set once that is over, so that later trouble does not start it again.
	HealthySince time.Time `json:"healthySince,omitzero"`
	Soaked       bool      `json:"soaked,omitempty"`
	Paused       bool      `json:"paused,omitempty"`
	// StoppedAt is set from a stop during its soak until it is healthy again. HealthySince then moves on by that time.
	StoppedAt time.Time `json:"stoppedAt,omitzero"`
	// UnselectedAt is when it was first seen that no stage selects the cluster any more.
	UnselectedAt time.Time `json:"unselectedAt,omitzero"`
}

// begin notes that the cluster makes a change.
func (p *progress) begin(change infrav1.Change) {
	if !p.Changing && !p.Unwell {
		p.LastMade = nil
	}
	p.Changed, p.Changing, p.Soaked, p.HealthySince, p.StoppedAt = true, true, false, time.Time{}, time.Time{}
	if !slices.Contains(p.Made, change.ID) {
		p.Made = slices.DeleteFunc(slices.Clone(p.Made), func(id string) bool { return infrav1.Change{ID: id}.Subject() == change.Subject() })
		p.Made = append(p.Made, change.ID)
	}
}

// keepMade moves the changes that are no longer pending from Made to LastMade.
func (p *progress) keepMade(isPending func(id string) bool) {
	p.LastMade = union(p.LastMade, slices.DeleteFunc(slices.Clone(p.Made), isPending))
	p.Made = slices.DeleteFunc(slices.Clone(p.Made), func(id string) bool { return !isPending(id) })
}
