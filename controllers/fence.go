package controllers

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/utils/clock"
)

var errLeaseExpired = errors.New("not sent, as this manager's lease has expired")

// Fence keeps a leader from writing once its lease has expired. One that wakes from a long pause would otherwise
// act on its old view, beside its successor, until its next renewal has timed out.
type Fence struct {
	Lease time.Duration
	Clock clock.PassiveClock
	// renewed is nil in a manager that has never led.
	renewed atomic.Pointer[time.Time]
}

// Check returns an error if the lease has expired.
func (f *Fence) Check() error {
	if renewed := f.renewed.Load(); renewed != nil && f.Clock.Since(*renewed) > f.Lease {
		return errLeaseExpired
	}
	return nil
}

// Wrap checks each write to the management cluster, and notes the renewals of the lease among them.
func (f *Fence) Wrap(next http.RoundTripper) http.RoundTripper {
	return fenced{Fence: f, next: next}
}

type fenced struct {
	*Fence
	next http.RoundTripper
}

func (f fenced) RoundTrip(request *http.Request) (*http.Response, error) {
	now := f.Clock.Now()
	writes, isLease := request.Method != http.MethodGet, strings.Contains(request.URL.Path, "/apis/coordination.k8s.io/")
	if err := f.Check(); err != nil && writes && !isLease {
		if request.Body != nil {
			_ = request.Body.Close() // It is in memory.
		}
		return nil, err
	}
	response, err := f.next.RoundTrip(request)
	if writes && isLease && err == nil && response.StatusCode < http.StatusMultipleChoices {
		f.renewed.Store(&now)
	}
	return response, err
}
