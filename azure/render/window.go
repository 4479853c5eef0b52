package render

import (
	"cmp"
	"time"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// Window is how a change window stands at one moment.
type Window struct {
	Open bool
	// Until is when a closed window opens, and the earliest that an open one may close. It is zero if neither ever happens.
	Until time.Time
}

// ChangeWindow returns how the control plane's change window stands. A cluster without one can always be changed.
func (m Manifests) ChangeWindow(now time.Time) Window {
	if m.ControlPlane == nil || m.ControlPlane.Spec.ChangeWindow == nil {
		return Window{Open: true}
	}
	return WindowAt(*m.ControlPlane.Spec.ChangeWindow, now)
}

// WindowAt takes a window that it cannot read to be closed. The rules report that.
func WindowAt(window infrav1.ChangeWindow, now time.Time) Window {
	zone, errZone := ParseTimeZone(window.TimeZone)
	schedule, errSchedule := ParseCron(window.Schedule)
	if cmp.Or(errZone, errSchedule) != nil || window.Duration.Duration <= 0 {
		return Window{}
	}
	// Each round but the last moves to an opening or past a span of dates, and no span is passed twice.
	at := now.In(zone)
	for range 2 * (len(window.NotAllowedDates) + 1) {
		opening := schedule.Next(at.Add(-window.Duration.Duration))
		switch lastDay := lastDayNotAllowed(window.NotAllowedDates, at); {
		case opening.IsZero():
			return Window{}
		case opening.After(at):
			at = opening
		case !lastDay.IsZero():
			at = startOfNextDay(lastDay, zone)
		case at.After(now):
			return Window{Until: at}
		default:
			closing := opening.Add(window.Duration.Duration)
			if midnight := startOfNextDay(at, zone); midnight.Before(closing) {
				closing = midnight
			}
			return Window{Open: true, Until: closing}
		}
	}
	return Window{}
}

// OpensOnlyWhileStopped reports whether a schedule seems to keep a cluster stopped whenever its change window is open. It follows
// both for some weeks, and leaves out the excluded dates, so that the answer does not depend on today's date.
func OpensOnlyWhileStopped(window infrav1.ChangeWindow, schedule infrav1.PowerSchedule) bool {
	const steps = 60
	window.NotAllowedDates = nil
	at := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	for range steps {
		if w := WindowAt(window, at); !w.Open {
			at = w.Until
		}
		if at.IsZero() {
			return false // The window cannot be read.
		}
		power := scheduledAt(schedule, at)
		if power.Code != infrav1.PowerStopped {
			return false
		}
		at = power.Until
	}
	return true
}

// lastDayNotAllowed returns the end of a span that a moment lies in, or zero.
func lastDayNotAllowed(spans []infrav1.DateSpan, at time.Time) time.Time {
	day := at.Format(time.DateOnly)
	for _, span := range spans {
		if span.Start <= day && day <= span.End {
			end, _ := time.Parse(time.DateOnly, span.End) // The schema checks the format.
			return end
		}
	}
	return time.Time{}
}

// startOfNextDay also works where the clocks go forward at midnight, so that the day begins at 01:00.
func startOfNextDay(day time.Time, zone *time.Location) time.Time {
	start := time.Date(day.Year(), day.Month(), day.Day()+1, 0, 0, 0, 0, zone)
	if start.Day() == day.Day() {
		_, start = start.ZoneBounds()
	}
	return start
}

// BypassUntil returns the time until which the cluster's changes wait for nothing. It is zero if no annotation gives one.
func (m Manifests) BypassUntil() (latest time.Time) {
	for _, annotations := range m.clusterAnnotations() {
		if until, _ := TimeIn(annotations, infrav1.BypassUntilAnnotation); until.After(latest) { // The rules report a bad one.
			latest = until
		}
	}
	return latest
}
