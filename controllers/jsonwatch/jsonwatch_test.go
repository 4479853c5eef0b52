package jsonwatch

import (
	"fmt"
	"io"
	"math/rand"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	jsonv2 "github.com/go-json-experiment/json"
	"gotest.tools/v3/assert"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/apitesting/fuzzer"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metafuzzer "k8s.io/apimachinery/pkg/apis/meta/fuzzer"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/randfill"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
)

func eventsOf(t *testing.T, status int, stream string) ([]watch.Event, error) {
	return typedEventsOf(t, status, stream, &corev1.Node{}, Skip[corev1.NodeSpec]())
}

func typedEventsOf(t *testing.T, status int, stream string, blank runtime.Object, skipped ...*jsonv2.Unmarshalers) ([]watch.Event, error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, stream)
	}))
	defer server.Close()
	watcher, err := Watch(t.Context(), corev1client.NewForConfigOrDie(&rest.Config{Host: server.URL}).RESTClient().Get().Resource("any"), blank, skipped...)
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
{"object":{"spec":{"taints":[{}]},"metadata":{"name":"b"}},"type":"DELETED"}
{"type":"ERROR","object":{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure","reason":"Expired","code":410}}
{"type":"MODIFIED","object":{"metadata":{"name":"cut o`, long))
	assert.NilError(t, err)
	assert.Equal(t, len(events), 3)
	assert.Equal(t, events[0].Object.(*corev1.Node).Annotations["long"], long)
	assert.Equal(t, events[1].Type, watch.Deleted)
	assert.DeepEqual(t, events[1].Object, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "b"}})
	assert.Assert(t, apierrors.IsResourceExpired(apierrors.FromObject(events[2].Object)))
}

// Lists and replies go through client-go's decoder, and a difference would look like an edit.
func TestEachKindIsDecodedAsClientGoWould(t *testing.T) {
	scheme := runtime.NewScheme()
	kinds := runtime.NewSchemeBuilder(clusterv1.AddToScheme, infrav1.AddToScheme, aso.AddToScheme)
	assert.NilError(t, kinds.AddToScheme(scheme))
	filler := fuzzer.FuzzerFor(metafuzzer.Funcs, rand.NewSource(1), serializer.NewCodecFactory(scheme)).NilChance(0.2).MaxDepth(16).Funcs(
		func(raw *apiextensionsv1.JSON, _ randfill.Continue) { raw.Raw = []byte(`{"a":[1,null]}`) },
		func(raw *runtime.RawExtension, _ randfill.Continue) { raw.Raw = []byte(`{"a":[1,null]}`) },
	)
	for gvk := range scheme.AllKnownTypes() {
		blank, err := scheme.New(gvk)
		assert.NilError(t, err)
		if _, stored := blank.(metav1.Object); !stored {
			continue
		}
		for range 3 {
			filled, want := blank.DeepCopyObject(), blank.DeepCopyObject()
			filler.Fill(filled)
			encoded, err := json.Marshal(filled)
			assert.NilError(t, err, gvk)
			assert.NilError(t, json.Unmarshal(encoded, want), gvk)
			events, err := typedEventsOf(t, http.StatusOK, fmt.Sprintln(`{"type":"ADDED","object":`, string(encoded), "}"), blank)
			assert.NilError(t, err, gvk)
			assert.Assert(t, reflect.DeepEqual(events, []watch.Event{{Type: watch.Added, Object: want}}), gvk)
		}
	}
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
