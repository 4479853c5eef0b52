// Package jsonwatch watches custom resources at a fraction of client-go's cost. client-go finds out each event's format
// and kind anew, which takes nine scans of its JSON. Here both are known, and one scan does.
package jsonwatch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
)

// Watch is request.Watch for objects of the type of blank, which must be empty. It leaves out the parts whose
// types Skip was given.
func Watch(ctx context.Context, request *rest.Request, blank runtime.Object, skipped ...*json.Unmarshalers) (watch.Interface, error) {
	body, err := request.SetHeader("Accept", runtime.ContentTypeJSON).Stream(ctx)
	if err != nil {
		return nil, err
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, math.MaxInt)
	// A line that the end of the stream has cut short is no event.
	lines.Split(func(data []byte, _ bool) (int, []byte, error) { return bufio.ScanLines(data, false) })
	// The API server sends no name twice, and checking that is costly.
	options := json.JoinOptions(jsontext.AllowDuplicateNames(true), json.WithUnmarshalers(json.JoinUnmarshalers(skipped...)))
	return watch.NewStreamWatcher(&decoder{body: body, lines: lines, blank: blank, options: options}, reporter), nil
}

// Skip has Watch leave each T empty.
func Skip[T any]() *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(source *jsontext.Decoder, _ *T) error { return source.SkipValue() })
}

// decoder reads one event from each line.
type decoder struct {
	body    io.Closer
	lines   *bufio.Scanner
	blank   runtime.Object
	options json.Options
}

func (d *decoder) Decode() (watch.EventType, runtime.Object, error) {
	if !d.lines.Scan() {
		return "", nil, cmp.Or(d.lines.Err(), io.EOF)
	}
	event := struct {
		Type   watch.EventType `json:"type"`
		Object runtime.Object  `json:"object"`
	}{Object: d.blank.DeepCopyObject()}
	err := json.Unmarshal(d.lines.Bytes(), &event, d.options)
	if event.Type == watch.Error {
		event.Object = &metav1.Status{}
		err = json.Unmarshal(d.lines.Bytes(), &event, d.options)
	}
	if err == nil && event.Object == nil {
		err = errors.New("a watch event has no object")
	}
	if err != nil {
		return "", nil, err
	}
	event.Object.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{}) // As in a list's items.
	return event.Type, event.Object, nil
}

func (d *decoder) Close() {
	_ = d.body.Close() // It is only read.
}
