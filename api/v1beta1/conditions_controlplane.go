package v1beta1

// Reasons of the Ready condition that concern what Azure already holds.
const (
	// AdoptionBlockedReason means that a takeover would change an immutable setting, or lose one. Nothing is written.
	AdoptionBlockedReason = "AdoptionBlocked"
	// RemovalNotAppliedReason means that a setting was removed from the manifest, and Azure has kept it.
	RemovalNotAppliedReason = "RemovalNotApplied"
)
