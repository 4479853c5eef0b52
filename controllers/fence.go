package controllers

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/client-go/transport"
	"k8s.io/utils/clock"
)

var errLeaseExpired = errors.New("not sent, as this manager's lease has expired")

// Fence keeps a leader from writing once its lease has expired. One that wakes from a long pause would otherwise
// act on its old view, beside its successor, until its next renewal has timed out.
func Fence(lease time.Duration, clock clock.PassiveClock) transport.WrapperFunc {
	renewed := new(atomic.Pointer[time.Time])
	return func(next http.RoundTripper) http.RoundTripper {
		return fence{next: next, lease: lease, clock: clock, renewed: renewed}
	}
}

type fence struct {
	next  http.RoundTripper
	lease time.Duration
	clock clock.PassiveClock
	// renewed is nil in a manager that has never led.
	renewed *atomic.Pointer[time.Time]
}

func (f fence) RoundTrip(request *http.Request) (*http.Response, error) {
	now, renewed := f.clock.Now(), f.renewed.Load()
	writes, isLease := request.Method != http.MethodGet, strings.Contains(request.URL.Path, "/apis/coordination.k8s.io/")
	if writes && !isLease && renewed != nil && now.Sub(*renewed) > f.lease {
		if request.Body != nil {
			_ = request.Body.Close() // It is in memory.
		}
		return nil, errLeaseExpired
	}
	response, err := f.next.RoundTrip(request)
	if writes && isLease && err == nil && response.StatusCode < http.StatusMultipleChoices {
		f.renewed.Store(&now)
	}
	return response, err
}
