// Package support knows until when AKS supports each Kubernetes version and each retiring feature. It is one table,
// in table.go, and is pure: the day is an input. AKS moves these dates, so callers warn and leave the verdict to Azure.
package support

import (
	"fmt"
	"time"
)

// Day is a date such as 2030-01-31. Days compare as text, and the empty one is before all others.
type Day string

const (
	// noticeDays is how long before an end it counts as near. AKS has moved ends by up to a month.
	noticeDays = 60
	// shelfDays is how long the table can be trusted: about two Kubernetes releases.
	shelfDays = 270
)

// TodayVariable names the environment variable that stands in for the real date, for tests and for looking ahead.
const TodayVariable = "CAPAKS_TODAY"

// ParseToday checks a value of TodayVariable, which may be empty.
func ParseToday(text string) (Day, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil && text != "" {
		return "", fmt.Errorf("%s is %q: use a date such as 2030-01-31, or unset it", TodayVariable, text)
	}
	return Day(text), nil
}

// DayOf returns the day of a moment, in UTC.
func DayOf(moment time.Time) Day {
	return Day(moment.UTC().Format(time.DateOnly))
}

// StartOr returns the moment at which the day begins, in UTC, or now if the day is empty.
func (d Day) StartOr(now time.Time) time.Time {
	if start, err := time.Parse(time.DateOnly, string(d)); err == nil {
		return start
	}
	return now
}

func (d Day) plus(days int) Day {
	start, _ := time.Parse(time.DateOnly, string(d)) // The empty day stays before all others.
	return DayOf(start.AddDate(0, 0, days))
}

// DaysSince returns the number of whole days from a moment to the start of the day.
func (d Day) DaysSince(moment time.Time) int {
	const day = 24 * time.Hour
	start, _ := time.Parse(time.DateOnly, string(d)) // As above.
	return int(start.Sub(moment) / day)
}

// Near reports whether a last day has passed, or soon will.
func (d Day) Near(last Day) bool {
	return d.plus(noticeDays) > last
}

// Caveat says that the table is old, once it is.
func (d Day) Caveat() string {
	if d <= Published.plus(shelfDays) {
		return ""
	}
	return fmt.Sprintf("this release knows AKS's support dates as of %s, and they may have changed: upgrade the provider, or see `az aks get-versions`", Published)
}

// ends puts a last day in the tense that suits today.
func (d Day) ends(last Day) string {
	if d > last {
		return "ended on " + string(last)
	}
	return "ends on " + string(last)
}
