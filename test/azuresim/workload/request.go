package workload

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes/scheme"
)

// translateRequest turns a request to the cluster into one to the backing server.
func (c call) translateRequest(r *http.Request) error {
	if c.Namespace != "" {
		r.URL.Path = strings.Replace(r.URL.Path, "/namespaces/", "/namespaces/"+c.tenant.prefix(), 1)
		r.URL.RawPath = ""
	}
	r.Header.Set("Accept", onlyJSON(r.Header.Get("Accept")))
	if err := c.translateQuery(r); err != nil {
		return err
	}
	hasObject := c.Verb == "create" || c.Verb == "update" || c.Verb == "patch"
	if !hasObject || r.Header.Get("Content-Type") == string(types.JSONPatchType) {
		return nil
	}
	return c.translateBody(r)
}

// onlyJSON keeps the JSON forms of an Accept header, such as tables and bare metadata. Clients go by
// the answer's content type, so those that prefer protobuf take JSON too.
func onlyJSON(accept string) string {
	forms := slices.DeleteFunc(strings.Split(accept, ","), func(form string) bool {
		return !strings.HasPrefix(strings.TrimSpace(form), runtime.ContentTypeJSON)
	})
	return strings.Join(append(forms, runtime.ContentTypeJSON), ",")
}

// namespaceFields are the paths at which the call's objects name a namespace.
func (c call) namespaceFields() []string {
	switch {
	case c.isFor("namespaces"):
		return []string{"metadata.name"}
	case c.Resource == "events":
		return []string{"metadata.namespace", "involvedObject.namespace", "regarding.namespace"}
	default:
		return []string{"metadata.namespace"}
	}
}

func (c call) translateQuery(r *http.Request) error {
	query := r.URL.Query()
	if query.Has("fieldSelector") {
		selector, err := fields.ParseAndTransformSelector(query.Get("fieldSelector"), func(field, value string) (string, string, error) {
			if value != "" && slices.Contains(c.namespaceFields(), field) {
				value = c.tenant.prefix() + value
			}
			return field, value, nil
		})
		if err != nil {
			return err
		}
		query.Set("fieldSelector", selector.String())
	}
	if c.isFor("nodes") && (c.readsMany() || c.Verb == "deletecollection") {
		query.Set("labelSelector", strings.TrimPrefix(query.Get("labelSelector")+","+tenantLabel+"="+c.tenant.key, ","))
	}
	r.URL.RawQuery = query.Encode()
	return nil
}

func (c call) translateBody(r *http.Request) error {
	object, err := readObject(r)
	if err != nil {
		return err
	}
	for _, field := range c.namespaceFields() {
		path := strings.Split(field, ".")
		if name, _, _ := unstructured.NestedString(object, path...); name != "" {
			if err := unstructured.SetNestedField(object, c.tenant.prefix()+name, path...); err != nil {
				return err
			}
		}
	}
	if name, _, _ := unstructured.NestedString(object, "metadata", "generateName"); name != "" && c.isFor("namespaces") {
		(&unstructured.Unstructured{Object: object}).SetGenerateName(c.tenant.prefix() + name)
	}
	if c.isFor("nodes") {
		if err := unstructured.SetNestedField(object, c.tenant.key, "metadata", "labels", tenantLabel); err != nil {
			return err
		}
	}

	body, err := json.Marshal(object)
	if err != nil {
		return err
	}
	if c.Verb != "patch" {
		r.Header.Set("Content-Type", runtime.ContentTypeJSON)
	}
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return nil
}

// readObject decodes a request's protobuf, JSON or YAML body.
func readObject(r *http.Request) (map[string]any, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	if r.Header.Get("Content-Type") == runtime.ContentTypeProtobuf {
		typed, _, err := scheme.Codecs.UniversalDeserializer().Decode(body, nil, nil)
		if err != nil {
			return nil, err
		}
		return runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	}
	object := map[string]any{}
	if err := yaml.Unmarshal(body, &object); err != nil {
		return nil, err
	}
	return object, nil
}
