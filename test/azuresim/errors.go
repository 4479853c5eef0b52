package azuresim

import (
	"errors"
	"fmt"
	"net/http"
)

// Error is a refusal by Azure, or the failure of an operation.
type Error struct {
	// Status is the HTTP status; it is 0 for an operation that was accepted and then failed.
	Status  int     `json:"-"`
	Code    string  `json:"code"`
	Message string  `json:"message"`
	Details []Error `json:"details,omitempty"`

	// bare errors come without ARM's {"error": ...} wrapper, as AKS sends its own.
	bare       bool
	retryAfter int
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// IsNotFound reports whether err says that a resource, its parent or its group does not exist.
func IsNotFound(err error) bool {
	var refusal *Error
	return errors.As(err, &refusal) && refusal.Status == http.StatusNotFound
}

func refuse(status int, code, format string, args ...any) *Error {
	return &Error{Status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

func badRequest(code, format string, args ...any) *Error {
	return refuse(http.StatusBadRequest, code, format, args...)
}

func conflict(code, format string, args ...any) *Error {
	return refuse(http.StatusConflict, code, format, args...)
}

func notFound(code, format string, args ...any) *Error {
	return refuse(http.StatusNotFound, code, format, args...)
}

// refuseIf is one rule in a list of them: cmp.Or then gives the first that is broken.
func refuseIf(broken bool, code, format string, args ...any) *Error {
	if !broken {
		return nil
	}
	return badRequest(code, format, args...)
}

// retryable is how Microsoft.Network says "not now". Despite its status, it is not throttling.
func retryable(code, format string, args ...any) *Error {
	e := refuse(http.StatusTooManyRequests, "RetryableError", "A retryable error occurred.")
	e.Details = []Error{{Code: code, Message: fmt.Sprintf(format, args...)}}
	return e
}

func (e *Error) reply() reply {
	r := reply{status: e.Status, body: Object{"error": e}, retryAfter: e.retryAfter, code: e.Code}
	if e.bare {
		r.body = e
	}
	return r
}

// bounds limit the number at a path.
type bounds struct {
	path     string
	min, max int
}

func checkBounds(o Object, code string, all ...bounds) *Error {
	for _, b := range all {
		if value := o.Int(b.path); o.Has(b.path) && (value < b.min || value > b.max) {
			return badRequest(code, "The value %v of %s is outside the range %d to %d.", o.Get(b.path), b.path, b.min, b.max)
		}
	}
	return nil
}

func checkChoice(o Object, code, path string, choices ...string) *Error {
	return refuseIf(o.Has(path) && !o.is(path, choices...), code, "The value '%v' of %s is not one of %v.", o.Get(path), path, choices)
}
