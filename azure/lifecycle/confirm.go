package lifecycle

import (
	"maps"
	"time"

	"k8s.io/utils/ptr"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// pickUpTimeout is how long an armed body may wait for ASO. After that it is too old a picture of the resource.
const pickUpTimeout = 5 * time.Minute

// confirmed returns the record of a resource that Azure holds as desired.
func confirmed(kind *kinds.Kind, record Record, desired Desired, live *kinds.Live) Record {
	before := ptr.Deref(record.Applied, Desired{})
	earlier, settings := record.Confirmed, respelled(live.Settings, desired.Declared)
	record.Confirmed = resource.Settings{}
	for path, value := range desired.Defaults.With(desired.Declared) {
		has := settings[path]
		_, wasRespelled := earlier[path]
		switch {
		case agrees(value, has), kind.IsSecret(path), desired.Declared[path] == nil && has != nil:
		case resource.Equal(before.Declared[path], value), desired.Declared[path] == nil && resource.Equal(before.Defaults[path], value):
			// What Azure made of this value is known, so any other value is drift, even just after a write.
			if wasRespelled {
				record.Confirmed[path] = earlier[path]
			}
		case has == nil || !isNumberOrSwitch(value):
			record.Confirmed[path] = has
		}
	}
	record.Applied, record.Attempt, record.TakenFrom, record.Instance = &desired, nil, "", live.Instance(kind)
	return record
}

// dropLaterChanges keeps a change that someone has made since a write from passing for Azure's spelling. ASO read the
// resource as soon as the write had ended, which may be long before we did.
func dropLaterChanges(record *Record, t *Tracked) {
	if len(record.Confirmed) == 0 {
		return
	}
	if written, _ := kinds.FromStatus(t.ID, t.Object); written != nil { // A status that cannot be decoded says nothing.
		desired, settings := record.Applied.Defaults.With(record.Applied.Declared), respelled(written.Settings, record.Applied.Declared)
		maps.DeleteFunc(record.Confirmed, func(path string, _ any) bool { return agrees(desired[path], settings[path]) })
	}
}

// isNumberOrSwitch reports whether a value has only one spelling.
func isNumberOrSwitch(value any) bool {
	switch value.(type) {
	case bool, int, int64:
		return true
	}
	return false
}

// Disarm ends a write once ASO has answered, or at once if stop is set. live is a fresh read, which confirms a write
// that is Done. Without one the write stays unconfirmed, and a later read shows whether it has to be made again.
func Disarm(t *Tracked, live *kinds.Live, stop bool, now time.Time) (step Step, after time.Duration) {
	step = Step{Action: Store, Resource: resource.Resource{ID: t.ID, Object: t.Object}, Current: t, Record: t.Record}
	if t.Record.Attempt == nil {
		return Step{}, 0
	}
	kind, attempt := kinds.Of(t.Object), *t.Record.Attempt
	step.Record.Attempt = &attempt
	if !attempt.Armed {
		if attempt.Absent || !attempt.Creates || t.Result != NotFound || kind.Marker == kinds.ByName || stop {
			return Step{}, 0
		}
		attempt.Absent, step.Reason = true, "the failed creation has left nothing"
		return step, 0
	}
	switch waited := now.Sub(attempt.At); {
	case t.Result == Done && live.State() == kinds.Failed:
		attempt.Error, step.Reason = FailureOf(live), "the write has left the resource failed"
	case t.Result == Done && live != nil:
		step.Record, step.Reason = confirmed(kind, t.Record, attempt.Desired, live), "the write has succeeded"
		dropLaterChanges(&step.Record, t)
		return step, 0
	case t.Result == Refused:
		attempt.Error, step.Reason = t.Error, "the write has failed: "+t.Error.Error()
	case t.Result != Pending && t.Result != Running, stop:
		attempt.Error, step.Reason = nil, "the write has ended with no known result"
	case t.Result == Running:
		return Step{}, 0
	case waited < pickUpTimeout:
		return Step{}, pickUpTimeout - waited
	default:
		attempt.Error = &Error{Message: "Azure Service Operator has not taken up the write: check that it runs, and serves this namespace"}
		step.Reason = attempt.Error.Message
	}
	// ASO may have begun another try. Its answer to a new generation shows that this is over too.
	attempt.Armed, attempt.At, step.Wake = false, now, true
	return step, 0
}

// sameRecord reports whether storing b in place of a would change nothing.
func sameRecord(a, b Record) bool {
	sameApplied := a.Applied == b.Applied || a.Applied != nil && b.Applied != nil && a.Applied.equal(*b.Applied)
	return sameApplied && a.Attempt == b.Attempt && a.Origin == b.Origin && a.Permanent == b.Permanent && a.Observed == b.Observed &&
		a.Ceded == b.Ceded && a.LostTo == b.LostTo && a.Restored == b.Restored && a.Claim == b.Claim && a.Corrections == b.Corrections &&
		maps.EqualFunc(a.Removed, b.Removed, resource.Equal)
}
