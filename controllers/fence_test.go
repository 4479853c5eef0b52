package controllers

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/onsi/gomega"
	clocktesting "k8s.io/utils/clock/testing"
)

type answerWith int

func (status *answerWith) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: int(*status), Body: http.NoBody}, nil
}

func TestLeaderWritesOnlyWhileItsLeaseLasts(t *testing.T) {
	const lease, secret = "/apis/coordination.k8s.io/v1/namespaces/a/leases/b", "/api/v1/namespaces/a/secrets/b"
	g := gomega.NewWithT(t)
	clock, status := clocktesting.NewFakePassiveClock(time.Now()), answerWith(http.StatusOK)
	fence := &Fence{Lease: 15 * time.Second, Clock: clock}
	after := func(wait time.Duration, method, path string) error {
		clock.SetTime(clock.Now().Add(wait))
		_, err := fence.Wrap(&status).RoundTrip(httptest.NewRequest(method, path, nil)) // Each client has a transport of its own.
		return err
	}

	g.Expect(after(0, http.MethodGet, lease)).To(gomega.Succeed())
	g.Expect(after(time.Hour, http.MethodPut, secret)).To(gomega.Succeed(), "before any election")
	g.Expect(after(0, http.MethodPut, lease)).To(gomega.Succeed())
	g.Expect(after(14*time.Second, http.MethodDelete, secret)).To(gomega.Succeed())
	g.Expect(after(2*time.Second, http.MethodDelete, secret)).To(gomega.MatchError(errLeaseExpired))
	g.Expect(fence.Check()).To(gomega.MatchError(errLeaseExpired), "for a deletion in Azure")
	g.Expect(after(0, http.MethodGet, secret)).To(gomega.Succeed())

	status = http.StatusConflict
	g.Expect(after(0, http.MethodPut, lease)).To(gomega.Succeed())
	g.Expect(after(0, http.MethodPatch, secret)).To(gomega.MatchError(errLeaseExpired), "after losing the lease")
	status = http.StatusOK
	g.Expect(after(0, http.MethodPut, lease)).To(gomega.Succeed())
	g.Expect(after(0, http.MethodPatch, secret)).To(gomega.Succeed(), "after renewing it")
}
