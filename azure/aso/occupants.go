package aso

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// occupants names what lies in a resource or relies on it, and would be lost or broken with it. Our own leaves go
// first, so whatever remains is someone else's, or was left standing for their sake.
func (p *pass) occupants(ctx context.Context, r resource.Resource, live *arm.Resource) ([]string, error) {
	kind := kindOf(r.Object)
	var ids []string
	for _, property := range kind.occupants {
		ids = append(ids, linkedIDs(live.Properties[property])...)
	}
	for _, collection := range kind.collections {
		children, err := p.owner.Azure.List(ctx, r.ID+"/"+collection, r.Object.GetAPIVersion())
		if err != nil {
			return nil, err
		}
		for _, child := range children {
			ids = append(ids, child.ID)
		}
	}
	if kind == groupKind {
		contents, err := p.groupContents(ctx, r)
		if err != nil {
			return nil, err
		}
		ids = append(ids, contents...)
	}
	var names []string
	for _, id := range ids {
		names = append(names, Describe(id))
	}

	// Another cluster may have declared it, and not have put anything in it yet.
	if kind.container || len(kind.occupants) > 0 {
		others, err := p.otherHolders(ctx, r.ID)
		if err != nil {
			return nil, err
		}
		for _, other := range others {
			if other.GetDeletionTimestamp() == nil {
				names = append(names, describeHolder(other))
			}
		}
	}
	slices.Sort(names)
	return names, nil
}

// linkedIDs reads a property that is one link to a resource, or a list of them.
func linkedIDs(property json.RawMessage) []string {
	type link struct {
		ID string `json:"id"`
	}
	var one link
	if json.Unmarshal(property, &one) == nil && one.ID != "" {
		return []string{one.ID}
	}
	var many []link
	_ = json.Unmarshal(property, &many) // An absent property links to nothing.
	ids := make([]string, len(many))
	for i, item := range many {
		ids[i] = item.ID
	}
	return ids
}

func (p *pass) groupContents(ctx context.Context, group resource.Resource) ([]string, error) {
	listed, err := p.owner.Azure.List(ctx, group.ID+"/resources", group.Object.GetAPIVersion())
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, item := range listed {
		// ARM's listing lags, and may still show what we have just deleted.
		if version := p.versionToConfirm(&item); version != "" {
			live, err := p.owner.Azure.Get(ctx, item.ID, version)
			if err != nil {
				return nil, err
			}
			if live == nil {
				continue
			}
		}
		ids = append(ids, item.ID)
	}
	return ids, nil
}

// versionToConfirm returns the API version for reading a listed resource, if it may be one that we have deleted.
func (p *pass) versionToConfirm(item *arm.Resource) string {
	if kind := kindOfType(item.Type); kind != nil && p.taggedOrigin(item) != Foreign {
		return kind.object.GetAPIVersion()
	}
	// Azure makes one for a private endpoint, without its tags, and deletes it with the endpoint.
	if strings.EqualFold(item.Type, "Microsoft.Network/networkInterfaces") {
		return (&network.PrivateEndpoint{}).GetAPIVersion()
	}
	return ""
}
