package kinds

import (
	"encoding/json"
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
