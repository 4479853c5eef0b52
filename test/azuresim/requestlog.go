package azuresim

import (
	"net/http"
	"net/url"
	"slices"
	"sort"
	"time"
)

// Request is a call that a program made to ARM.
type Request struct {
	Method string `json:"method"`
	// Path has no query.
	Path  string     `json:"path"`
	Query url.Values `json:"query,omitempty"`
	// Status is 0 until the call has been answered.
	Status int `json:"status"`
	// Body is what the program sent, nulls included.
	Body       Object    `json:"body"`
	Time       time.Time `json:"time"`
	APIVersion string    `json:"apiVersion"`
	// Code is the error code of a refusal.
	Code string `json:"code,omitempty"`
	// ClientID is the caller's, if its token was good.
	ClientID string `json:"clientId,omitempty"`
	// UserAgent tells apart programs that share a principal.
	UserAgent string `json:"userAgent,omitempty"`
}

// IsWrite reports whether the call asked for a change. The POSTs that fetch credentials do not.
func (r Request) IsWrite() bool {
	switch r.Method {
	case http.MethodGet, http.MethodHead:
		return false
	case http.MethodPost:
		return !matches("list*", lastSegment(r.Path))
	}
	return true
}

// SignIn is a program's request for a token.
type SignIn struct {
	ClientID string `json:"clientId"`
	// Credential is "secret", "certificate" or "federated".
	Credential string    `json:"credential"`
	Host       string    `json:"host"`
	Audience   string    `json:"audience"`
	Status     int       `json:"status"`
	Time       time.Time `json:"time"`
}

func (request *call) clientID() string {
	if request.caller == nil {
		return ""
	}
	return request.caller.ClientID
}

// logRequest logs a call on arrival, so that a call is in the log before its effect can be seen.
func (c *cloud) logRequest(request *call) int {
	c.requests = append(c.requests, Request{
		Method: request.method, Path: request.path, Body: request.body, Time: time.Now(),
		Query: request.query, APIVersion: request.query.Get("api-version"), ClientID: request.clientID(), UserAgent: request.userAgent,
	})
	return len(c.requests) - 1
}

func (c *cloud) serveRequests(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	prefix, methods, writesOnly := query.Get("prefix"), query["method"], query.Get("writes") == "true"
	after, _ := time.Parse(time.RFC3339Nano, query.Get("after")) // Without it, the whole log is meant.
	selected := []Request{}
	c.locked(func() {
		first := sort.Search(len(c.requests), func(i int) bool { return c.requests[i].Time.After(after) })
		for _, request := range c.requests[first:] {
			if within(request.Path, prefix) && (len(methods) == 0 || oneOf(request.Method, methods...)) && (!writesOnly || request.IsWrite()) {
				selected = append(selected, request)
			}
		}
	})
	success(selected).send(w)
}

func (c *cloud) serveSignIns(w http.ResponseWriter, r *http.Request) {
	selected := []SignIn{}
	c.locked(func() { selected = append(selected, c.signIns...) })
	if clientID := r.URL.Query().Get("clientId"); clientID != "" {
		selected = slices.DeleteFunc(selected, func(s SignIn) bool { return !oneOf(s.ClientID, clientID) })
	}
	success(selected).send(w)
}
