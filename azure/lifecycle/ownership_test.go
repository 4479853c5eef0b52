package lifecycle

import (
	"testing"

	"gotest.tools/v3/assert"
	"k8s.io/apimachinery/pkg/types"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

const (
	ourTag    = "tags: {" + resource.OwnerTag + ": team/shop}"
	theirTag  = "tags: {" + resource.OwnerTag + ": other/shop}"
	capzTag   = "tags: {" + resource.CAPZTagPrefix + "shop: owned}"
	untagged  = "{}"
	theirName = "other/shop"
)

var asShop = Evidence{Cluster: types.NamespacedName{Namespace: "team", Name: "shop"}}

func TestOriginOf(t *testing.T) {
	for name, c := range map[string]struct {
		live      string
		ifForeign resource.IfForeign
		record    Record
		want      Origin
	}{
		"missing":                {want: Created},
		"untagged":               {live: untagged},
		"another Cluster's":      {live: theirTag},
		"with our tag":           {live: ourTag, want: Recovered},
		"with CAPZ's tag":        {live: capzTag, want: Inherited},
		"adopted":                {live: theirTag, ifForeign: resource.Adopt, want: Adopted},
		"not adopted back":       {live: theirTag, ifForeign: resource.Adopt, record: Record{LostTo: theirName}},
		"observed, and now ours": {live: ourTag, record: Record{Origin: Created, Observed: true}, want: Created},
	} {
		t.Run(name, func(t *testing.T) {
			var live *kinds.Live
			if c.live != "" {
				live = liveCluster(t, c.live)
			}
			assert.Equal(t, OriginOf(resource.Resource{Object: kinds.Cluster.Object, IfForeign: c.ifForeign}, c.record, live, asShop), c.want)
		})
	}
}

func TestStillOurs(t *testing.T) {
	first := liveCluster(t, "properties: {resourceUID: first}").Instance(kinds.Cluster)
	for name, c := range map[string]struct {
		live   string
		record Record
		want   bool
	}{
		"with our tag":                       {live: ourTag, want: true},
		"with its tags wiped":                {live: "properties: {resourceUID: first}", record: Record{Instance: first}, want: true},
		"made again by someone else":         {live: "properties: {resourceUID: second}", record: Record{Instance: first}},
		"taken over":                         {live: theirTag},
		"adopted, and not yet marked":        {live: theirTag, record: Record{TakenFrom: theirName}, want: true},
		"made by another while we could not": {live: untagged, record: Record{Attempt: &Attempt{Creates: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, StillOurs(kinds.Cluster, c.record, liveCluster(t, c.live), asShop), c.want)
		})
	}
}
