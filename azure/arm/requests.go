package arm

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
)

// Requests counts the requests of all Clients, for whoever registers it. ASO counts its own.
var Requests = prometheus.NewCounterVec(prometheus.CounterOpts{
	Name: "capaks_azure_requests_total",
	Help: "The manager's own requests to Azure Resource Manager, by result.",
}, []string{"result"})

// Each result is exported from the start, so that its first occurrence shows as an increase.
var (
	succeeded    = Requests.WithLabelValues("success")
	notFound     = Requests.WithLabelValues("not_found")
	throttled    = Requests.WithLabelValues("throttled")
	denied       = Requests.WithLabelValues("denied")
	rejected     = Requests.WithLabelValues("rejected")
	serverError  = Requests.WithLabelValues("server_error")
	signInFailed = Requests.WithLabelValues("sign_in_failed")
	noAnswer     = Requests.WithLabelValues("no_answer")
)

func refusals(status int) prometheus.Counter {
	switch {
	case status == http.StatusTooManyRequests:
		return throttled
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return denied
	case status >= http.StatusInternalServerError:
		return serverError
	}
	return rejected
}

// countUnanswered is Unanswered, for a request to ARM.
func countUnanswered(err error) *Error {
	failure := Unanswered(err)
	if failure.Code == SignInFailedCode {
		signInFailed.Inc()
	} else {
		noAnswer.Inc()
	}
	return failure
}
