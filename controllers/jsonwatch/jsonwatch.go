// Package jsonwatch watches custom resources at a third of client-go's cost. client-go finds out each event's format
// and kind anew, which takes nine scans of its JSON. Here both are known, and two scans do.
package jsonwatch

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
)

// Watch is request.Watch for objects of the type of blank, which must be empty.
func Watch(ctx context.Context, request *rest.Request, blank runtime.Object) (watch.Interface, error) {
	body, err := request.SetHeader("Accept", runtime.ContentTypeJSON).Stream(ctx)
	if err != nil {
		return nil, err
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	return watch.NewStreamWatcher(&decoder{body: body, lines: bufio.NewReader(body), blank: blank}, reporter), nil
}

// decoder reads one event from each line.
type decoder struct {
	body  io.Closer
	lines *bufio.Reader
	blank runtime.Object
}

func (d *decoder) Decode() (watch.EventType, runtime.Object, error) {
	line, err := d.lines.ReadBytes('\n')
	if errors.Is(err, io.EOF) && len(line) > 0 {
		return "", nil, io.ErrUnexpectedEOF
	} else if err != nil {
		return "", nil, err
	}
	event := struct {
		Type   watch.EventType `json:"type"`
		Object runtime.Object  `json:"object"`
	}{Object: d.blank.DeepCopyObject()}
	if err = json.Unmarshal(line, &event); event.Type == watch.Error {
		event.Object = &metav1.Status{}
		err = json.Unmarshal(line, &event)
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
