package arm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	azarm "github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/fake"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"gotest.tools/v3/assert"
)

func clientOf(t *testing.T, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	client, err := azarm.NewClient("test", "v1.0.0", &fake.TokenCredential{}, &azarm.ClientOptions{ClientOptions: azcore.ClientOptions{
		Transport: server.Client(),
		Retry:     policy.RetryOptions{MaxRetries: -1},
		Cloud: cloud.Configuration{Services: map[cloud.ServiceName]cloud.ServiceConfiguration{
			cloud.ResourceManager: {Endpoint: server.URL, Audience: server.URL},
		}},
	}})
	assert.NilError(t, err)
	return &Client{client: client}
}

// Taking an error for absence would let a resource that is someone else's be overwritten.
func TestOnlyAMissingResourceIsAbsent(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{http.StatusNotFound, `{"error":{"code":"ResourceGroupNotFound","message":"no group"}}`, ""},
		{http.StatusNotFound, `{"code":"NotFound","message":"no pool"}`, ""},
		{http.StatusNotFound, `{"error":{"code":"SubscriptionNotFound","message":"no such"}}`, "SubscriptionNotFound: no such"},
		{http.StatusForbidden, `{"error":{"code":"AuthorizationFailed","message":"denied"}}`, "AuthorizationFailed: denied"},
		{http.StatusTooManyRequests, `{"code":"Throttled","message":"slow down"}`, "Throttled: slow down"},
		{http.StatusBadGateway, `<html>`, "BadGateway: Azure gave no details"},
	} {
		client := clientOf(t, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, c.body, c.status) })
		found, err := client.Get(context.Background(), "/subscriptions/s/resourceGroups/g", "2020-06-01")
		assert.Assert(t, found == nil)
		if c.want == "" {
			assert.NilError(t, err)
		} else {
			assert.Error(t, err, c.want)
		}
	}
}

// A deletion gives up on a cluster that Azure has turned down, and waits for one that Azure has not answered about.
func TestOnlyARefusalIsNotTransient(t *testing.T) {
	answer := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
	}
	for name, c := range map[string]struct {
		handler   http.HandlerFunc
		transient bool
	}{
		"denied":    {answer(http.StatusForbidden), false},
		"throttled": {answer(http.StatusTooManyRequests), true},
		"broken":    {answer(http.StatusBadGateway), true},
		"cut off":   {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, true},
	} {
		_, err := clientOf(t, c.handler).Get(t.Context(), "/subscriptions/s/resourceGroups/g", "2020-06-01")
		failure, ok := errors.AsType[*Error](err)
		assert.Assert(t, ok, name)
		assert.Equal(t, failure.Transient, c.transient, name)
	}
}

func TestListReadsEveryPage(t *testing.T) {
	client := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
		page := `{"value":[{"id":"second"}]}`
		if r.URL.Path != "/more" {
			page = fmt.Sprintf(`{"value":[],"nextLink":"https://%s/more"}`, r.Host)
		}
		_, _ = fmt.Fprint(w, page)
	})
	listed, err := client.List(context.Background(), "/subscriptions/s/resourceGroups/g/resources", "2020-06-01")
	assert.NilError(t, err)
	assert.DeepEqual(t, listed, []Resource{{ID: "second"}})
}

func TestEachRequestIsCountedByItsResult(t *testing.T) {
	const hangUp = 0
	for status, result := range map[int]string{
		http.StatusOK: "success", http.StatusNotFound: "not_found", http.StatusTooManyRequests: "throttled", http.StatusForbidden: "denied",
		http.StatusBadRequest: "rejected", http.StatusServiceUnavailable: "server_error", hangUp: "no_answer",
	} {
		client := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
			if status == hangUp {
				panic(http.ErrAbortHandler)
			}
			http.Error(w, "{}", status)
		})
		before := testutil.ToFloat64(Requests.WithLabelValues(result))
		_, _ = client.Get(context.Background(), "/subscriptions/s/resourceGroups/g", "2020-06-01")
		assert.Equal(t, testutil.ToFloat64(Requests.WithLabelValues(result)), before+1, result)
	}
}
