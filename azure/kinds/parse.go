package kinds

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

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
