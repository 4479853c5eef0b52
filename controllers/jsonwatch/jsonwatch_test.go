package jsonwatch

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

func eventsOf(t *testing.T, status int, stream string) ([]watch.Event, error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, stream)
	}))
	defer server.Close()
	watcher, err := Watch(t.Context(), corev1client.NewForConfigOrDie(&rest.Config{Host: server.URL}).RESTClient().Get().Resource("nodes"), &corev1.Node{})
	if err != nil {
		return nil, err
	}
	var events []watch.Event
	for event := range watcher.ResultChan() {
		events = append(events, event)
	}
	return events, nil
}

func TestEventsAreTypedAndAnExpiredWatchSaysSo(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	events, err := eventsOf(t, http.StatusOK, fmt.Sprintf(`{"type":"ADDED","object":{"metadata":{"name":"a","annotations":{"long":%q}}}}
{"object":{"metadata":{"name":"b"}},"type":"DELETED"}
{"type":"ERROR","object":{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure","reason":"Expired","code":410}}
{"type":"MODIFIED","object":{"metadata":{"name":"cut o`, long))
	assert.NilError(t, err)
	assert.Equal(t, len(events), 3)
	assert.Equal(t, events[0].Object.(*corev1.Node).Annotations["long"], long)
	assert.Equal(t, events[1].Type, watch.Deleted)
	assert.Equal(t, len(events[1].Object.(*corev1.Node).Annotations), 0)
	assert.Assert(t, apierrors.IsResourceExpired(apierrors.FromObject(events[2].Object)))
}

func TestGarbageAndRefusalsAreErrors(t *testing.T) {
	for _, line := range []string{"<html>\n", `{"type":"ADDED","object":null}` + "\n"} {
		events, err := eventsOf(t, http.StatusOK, line)
		assert.NilError(t, err)
		assert.Equal(t, len(events), 1)
		assert.Equal(t, events[0].Type, watch.Error)
	}
	_, err := eventsOf(t, http.StatusForbidden, "")
	assert.Assert(t, apierrors.IsForbidden(err))
}
