package lifecycle

import (
	"testing"

	network "github.com/Azure/azure-service-operator/v2/api/network/v20250301"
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

const (
	ownClaim   = "team/shop/0123456789"
	otherClaim = "team/shop/abcdefabcd"
)

var asShop = Evidence{Cluster: types.NamespacedName{Namespace: "team", Name: "shop"}, Claims: []Mark{ownClaim}}

func claimedBy(claim string) string {
	return "tags: {" + resource.OwnerTag + ": team/shop, " + resource.ClusterClaimTag + ": " + claim + "}"
}

func TestOriginOf(t *testing.T) {
	restored := Record{Origin: Created, Claim: otherClaim, Restored: true}
	for name, c := range map[string]struct {
		live           string
		adopt, recover bool
		record         Record
		want           Origin
	}{
		"missing":                             {want: Created},
		"untagged":                            {live: untagged, recover: true},
		"another Cluster's":                   {live: theirTag, recover: true},
		"with our tag":                        {live: ourTag},
		"with our tag, to be recovered":       {live: ourTag, recover: true, want: Recovered},
		"with CAPZ's tag":                     {live: capzTag},
		"with CAPZ's tag, to be recovered":    {live: capzTag, recover: true, want: Inherited},
		"with this object's claim":            {live: claimedBy(ownClaim), want: Recovered},
		"with a namesake's claim":             {live: claimedBy(otherClaim)},
		"adopted once, and to be recovered":   {live: claimedBy(otherClaim + adoptedSuffix), recover: true, want: Adopted},
		"restored":                            {live: claimedBy(otherClaim), record: restored},
		"restored, to be recovered":           {live: claimedBy(otherClaim), record: restored, recover: true, want: Created},
		"adopted":                             {live: theirTag, adopt: true, want: Adopted},
		"adopted, although it has our tag":    {live: ourTag, adopt: true, recover: true, want: Adopted},
		"not adopted back":                    {live: theirTag, adopt: true, record: Record{LostTo: theirName}},
		"not adopted back after a wipe":       {live: untagged, adopt: true, record: Record{LostTo: theirName}},
		"not recovered by a standing request": {live: claimedBy(otherClaim), recover: true, record: Record{LostTo: otherClaim}},
		"recovered by a new request":          {live: claimedBy(otherClaim), recover: true, record: Record{LostTo: otherClaim, MayRetake: true}, want: Recovered},
		"observed, and now ours":              {live: ourTag, record: Record{Origin: Created, Observed: true}, want: Created},
	} {
		t.Run(name, func(t *testing.T) {
			var live *kinds.Live
			if c.live != "" {
				live = liveCluster(t, c.live)
			}
			r, evidence := resource.Resource{Object: kinds.Cluster.Object}, asShop
			if evidence.Recover = c.recover; c.adopt {
				r.IfForeign = resource.Adopt
			}
			assert.Equal(t, OriginOf(r, c.record, live, evidence), c.want)
		})
	}
}

func TestTagsThatAKSHasCopiedProveNothing(t *testing.T) {
	table, recovering := &network.RouteTable{}, asShop
	recovering.Recover = true
	for _, cluster := range []string{"shop", "other"} {
		live := &kinds.Live{Tags: resource.OwnershipTags("team", cluster)}
		live.Tags[resource.ClusterClaimTag] = "team/" + cluster + "/abcdefabcd"
		assert.Check(t, StillOurs(kinds.Of(table), Record{Origin: Created, Claim: ownClaim}, live, asShop), cluster)
		assert.Equal(t, OriginOf(resource.Resource{Object: table}, Record{}, live, recovering), Foreign, cluster)
	}
}

func TestStillOurs(t *testing.T) {
	first := liveCluster(t, "properties: {resourceUID: first}").Instance(kinds.Cluster)
	for name, c := range map[string]struct {
		live   string
		record Record
		want   bool
	}{
		"with our tag":                        {live: ourTag, want: true},
		"with its tags wiped":                 {live: "properties: {resourceUID: first}", record: Record{Instance: first}, want: true},
		"made again by someone else":          {live: "properties: {resourceUID: second}", record: Record{Instance: first}},
		"recovered by a namesake":             {live: claimedBy(otherClaim), record: Record{Claim: ownClaim}},
		"recovered, since an earlier release": {live: claimedBy(otherClaim)},
		"taken over":                          {live: theirTag},
		"adopted, and not yet marked":         {live: theirTag, record: Record{TakenFrom: theirName}, want: true},
		"made by another while we could not":  {live: untagged, record: Record{Attempt: &Attempt{Creates: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, StillOurs(kinds.Cluster, c.record, liveCluster(t, c.live), asShop), c.want)
		})
	}
}
