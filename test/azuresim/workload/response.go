package workload

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// translateResponse takes other clusters' objects out of an answer, and gives namespaces their names
// back. A watch is a stream of documents; any other answer is a stream of one.
func (c call) translateResponse(response *http.Response) error {
	// The backing server has already selected the Nodes, and they name no namespace.
	if c.isFor("nodes") || !strings.HasPrefix(response.Header.Get("Content-Type"), runtime.ContentTypeJSON) {
		return nil
	}
	decoder := json.NewDecoder(response.Body)
	decoder.UseNumber()
	response.Body = &translatedBody{
		Closer: response.Body, call: c, documents: decoder,
		filter: c.readsMany() && response.StatusCode == http.StatusOK,
	}
	response.ContentLength = -1
	response.Header.Del("Content-Length")
	return nil
}

type translatedBody struct {
	io.Closer
	call      call
	documents *json.Decoder
	filter    bool
	pending   bytes.Buffer
}

func (b *translatedBody) Read(p []byte) (int, error) {
	for b.pending.Len() == 0 {
		var document map[string]any
		if err := b.documents.Decode(&document); err != nil {
			return 0, err
		}
		if b.filter && !b.call.filter(document) {
			continue
		}
		text, err := json.Marshal(document)
		if err != nil {
			return 0, err
		}
		// The prefix is random, so wherever it occurs (fields, messages, table cells) it is ours.
		b.pending.Write(bytes.ReplaceAll(text, []byte(b.call.tenant.prefix()), nil))
		b.pending.WriteByte('\n')
	}
	return b.pending.Read(p)
}

// filter drops what belongs to other clusters from a list or a watch event, and reports whether the
// rest is to be sent.
func (c call) filter(document map[string]any) bool {
	if c.Verb == "list" {
		c.filterCollection(document)
		return true
	}
	if document["type"] == string(watch.Bookmark) || document["type"] == string(watch.Error) {
		return true
	}
	object, _ := document["object"].(map[string]any)
	if object["kind"] == "Table" {
		return c.filterCollection(object) > 0
	}
	return c.owns(object)
}

// filterCollection leaves the cluster's own entries in a list or table, and counts them.
func (c call) filterCollection(collection map[string]any) int {
	field := "items"
	if collection["kind"] == "Table" {
		field = "rows"
	}
	entries, _ := collection[field].([]any)
	entries = slices.DeleteFunc(entries, func(entry any) bool {
		object, _ := entry.(map[string]any)
		if field == "rows" {
			object, _ = object["object"].(map[string]any)
		}
		return !c.owns(object)
	})
	collection[field] = entries
	unstructured.RemoveNestedField(collection, "metadata", "remainingItemCount")
	return len(entries)
}

func (c call) owns(object map[string]any) bool {
	meta := unstructured.Unstructured{Object: object}
	if c.isFor("namespaces") {
		return strings.HasPrefix(meta.GetName(), c.tenant.prefix())
	}
	return strings.HasPrefix(meta.GetNamespace(), c.tenant.prefix())
}
