package diagnostics

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/go-logr/logr"
	"gotest.tools/v3/assert"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"
)

// reviewer stands in for an API server at which the group scrapers may get /metrics.
func reviewer(t *testing.T) *httptest.Server {
	mux := http.NewServeMux()
	answer := func(w http.ResponseWriter, review any) {
		w.Header().Set("Content-Type", "application/json")
		assert.Check(t, json.NewEncoder(w).Encode(review))
	}
	mux.HandleFunc("POST /apis/authentication.k8s.io/v1/tokenreviews", func(w http.ResponseWriter, r *http.Request) {
		var review authenticationv1.TokenReview
		assert.Check(t, json.NewDecoder(r.Body).Decode(&review))
		if review.Spec.Token == "outage" {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		review.Status.Authenticated, review.Status.User.Groups = review.Spec.Token != "expired", []string{review.Spec.Token}
		answer(w, review)
	})
	mux.HandleFunc("POST /apis/authorization.k8s.io/v1/subjectaccessreviews", func(w http.ResponseWriter, r *http.Request) {
		var review authorizationv1.SubjectAccessReview
		assert.Check(t, json.NewDecoder(r.Body).Decode(&review))
		review.Status.Allowed = slices.Contains(review.Spec.Groups, "scrapers") &&
			*review.Spec.NonResourceAttributes == authorizationv1.NonResourceAttributes{Verb: "get", Path: "/metrics"}
		answer(w, review)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server
}

func TestOnlyAuthorizedCallersAreServed(t *testing.T) {
	options, err := (&Flags{minVersion: "VersionTLS12"}).Server()
	assert.NilError(t, err)
	assert.Assert(t, options.SecureServing)
	server := reviewer(t)
	filter, err := options.FilterProvider(&rest.Config{Host: server.URL, ContentConfig: rest.ContentConfig{ContentType: "application/json"}}, server.Client())
	assert.NilError(t, err)
	handler, err := filter(logr.Discard(), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) }))
	assert.NilError(t, err)

	for _, c := range []struct {
		method, path, authorization string
		want                        int
	}{
		{http.MethodGet, "/metrics", "Bearer scrapers", http.StatusTeapot},
		{http.MethodGet, "/metrics", "", http.StatusUnauthorized},
		{http.MethodGet, "/metrics", "Basic scrapers", http.StatusUnauthorized},
		{http.MethodGet, "/metrics", "Bearer expired", http.StatusUnauthorized},
		{http.MethodGet, "/metrics", "Bearer outage", http.StatusInternalServerError},
		{http.MethodGet, "/metrics", "Bearer others", http.StatusForbidden},
		{http.MethodGet, "/debug/pprof/heap", "Bearer scrapers", http.StatusForbidden},
		{http.MethodPut, "/metrics", "Bearer scrapers", http.StatusForbidden},
	} {
		request, response := httptest.NewRequest(c.method, c.path, nil), httptest.NewRecorder()
		request.Header.Set("Authorization", c.authorization)
		handler.ServeHTTP(response, request)
		assert.Equal(t, response.Code, c.want, "%v", c)
	}
}
