package kinds

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// The provisioning states that decisions depend on.
const (
	Creating  = "Creating"
	Deleting  = "Deleting"
	Succeeded = "Succeeded"
	Failed    = "Failed"
	Canceled  = "Canceled"
)

// Live is a resource as Azure reports it. It is shared between passes, and must not be changed.
type Live struct {
	ID   string            `json:"id"`
	Type string            `json:"type"`
	Tags map[string]string `json:"tags"`
	// Properties is keyed by ARM's property names.
	Properties map[string]json.RawMessage `json:"properties"`

	// Status and Settings are the resource in ASO's terms. An item of a list has neither.
	Status   genruntime.ConvertibleStatus `json:"-"`
	Settings resource.Settings            `json:"-"`
	// Children are those that the resource shows in itself, by canonical ID.
	Children map[string]*Live `json:"-"`

	like resource.Object
	body []byte
}

// Parse reads Azure's answer about a resource. like is an ASO object of the API version that was asked for. What is
// unchanged since an earlier answer, which may be nil, is not decoded again.
func Parse(id string, like resource.Object, body []byte, earlier *Live) (*Live, error) {
	if earlier != nil && bytes.Equal(earlier.body, body) {
		return earlier, nil
	}
	live := &Live{like: like, body: body}
	if err := live.decode(id); err != nil {
		return nil, fmt.Errorf("decoding %s: %w", id, err)
	}
	return live, live.parseChildren(cmp.Or(earlier, &Live{}).Children)
}

func (l *Live) decode(id string) (err error) {
	if err := json.Unmarshal(l.body, l); err != nil {
		return err
	}
	kind := Of(l.like)
	if l.ID = id; kind == AgentPool {
		l.Property("tags", &l.Tags)
	}
	if l.Status, err = decodeStatus(kind.Object, l.body); err != nil {
		return err
	}
	if l.Settings, err = settingsOf(kind.Object, l.Status); err != nil {
		return err
	}
	if l.like.GetAPIVersion() != kind.Object.GetAPIVersion() {
		status, err := decodeStatus(l.like, l.body)
		if err != nil {
			return err
		}
		preview, err := settingsOf(l.like, status)
		if err != nil {
			return err
		}
		l.Settings = preview.Without("/type", "/identity").With(l.Settings)
	}
	l.tidy(kind)
	return nil
}

func (l *Live) tidy(kind *Kind) {
	if kind == Cluster {
		delete(l.Settings, "/"+AgentPool.ShownIn)
	}
	if kind.correct != nil {
		l.Settings = kind.correct(l)
	}
}

func (l *Live) parseChildren(earlier map[string]*Live) error {
	l.Children = map[string]*Live{}
	for _, kind := range All {
		if kind.ShownIn == "" || path.Dir(kind.Object.GetType()) != l.like.GetType() {
			continue
		}
		var items []json.RawMessage
		l.Property(kind.ShownIn, &items)
		for _, item := range items {
			id, like, body := l.child(kind, item)
			child, err := Parse(id, like, body, earlier[resource.Canonical(id)])
			if err != nil {
				return err
			}
			l.Children[resource.Canonical(id)] = child
		}
	}
	return nil
}

// child returns an item of a parent's list as Azure would answer a read of that child.
func (l *Live) child(kind *Kind, item json.RawMessage) (id string, like resource.Object, body []byte) {
	var named struct{ Name string }
	_ = json.Unmarshal(item, &named) // It is part of an answer that has been decoded.
	id = l.ID + "/" + path.Base(kind.Object.GetType()) + "/" + named.Name
	if kind != AgentPool {
		return id, kind.Object, item
	}
	// A cluster lists only the properties of its pools, each with its name among them.
	var properties map[string]json.RawMessage
	_ = json.Unmarshal(item, &properties)
	delete(properties, "name")
	like = kind.Object
	if l.like.GetAPIVersion() != like.GetAPIVersion() {
		like = resource.PreviewOf(like)
	}
	return id, like, []byte(resource.JSON(map[string]any{"id": id, "name": named.Name, "properties": properties}))
}

// FromStatus returns what ASO last read of a resource, or nil if it has not seen it. It is for callers that cannot
// read Azure themselves.
func FromStatus(id string, object resource.Object) (*Live, error) {
	live := &Live{ID: id, Status: object.GetStatus()}
	if err := json.Unmarshal([]byte(resource.JSON(live.Status)), &live.Properties); err != nil || live.Properties["id"] == nil {
		return nil, err
	}
	live.Property("tags", &live.Tags)
	var err error
	if live.Settings, err = settingsOf(object, live.Status); err != nil {
		return nil, fmt.Errorf("reading the status of %s: %w", Describe(id), err)
	}
	live.tidy(Of(object))
	return live, nil
}

// Property decodes a property into a value, which an absent property leaves as it is.
func (l *Live) Property(name string, into any) {
	if raw := l.Properties[name]; raw != nil {
		_ = json.Unmarshal(raw, into) // A property of another shape says nothing either.
	}
}

// Name returns the resource's name.
func (l *Live) Name() string {
	return path.Base(l.ID)
}

// Text returns a property that is a string, or "".
func (l *Live) Text(name string) (text string) {
	l.Property(name, &text)
	return text
}

// Tag returns a tag's value. Azure ignores the case of keys.
func (l *Live) Tag(key string) string {
	for name, value := range l.Tags {
		if strings.EqualFold(name, key) {
			return value
		}
	}
	return ""
}

// State returns the provisioning state. It is "" for a type that has none, and for a missing resource.
func (l *Live) State() string {
	if l == nil {
		return ""
	}
	return l.Text("provisioningState")
}

// Busy reports whether an operation is running on the resource.
func (l *Live) Busy() bool {
	state := l.State()
	return state != "" && state != Succeeded && state != Failed && state != Canceled
}

// Instance returns what tells the resource from a later one of the same name. It is "" if nothing does.
func (l *Live) Instance(kind *Kind) string {
	var parts []string
	for _, name := range kind.Instance {
		if value := l.Properties[name]; value != nil {
			parts = append(parts, strings.ToLower(string(value)))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return resource.Hash(parts...)
}

// Links returns the IDs in a property that is one link to a resource, or a list of them.
func (l *Live) Links(name string) []string {
	type link struct{ ID string }
	var one link
	if l.Property(name, &one); one.ID != "" {
		return []string{one.ID}
	}
	var many []link
	l.Property(name, &many)
	ids := make([]string, len(many))
	for i, item := range many {
		ids[i] = item.ID
	}
	return ids
}
