package live

import (
	"context"
	"path"
	"sync"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/preflight"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Cluster is what a plan says of one cluster.
type Cluster struct {
	Key      types.NamespacedName
	Forecast plan.Forecast
	// Manifests are the later ones.
	render.Manifests
	Before, After plan.Declaration
	// Changes holds, by canonical ID, what happens to the resources that are written.
	Changes map[string]Change
	// Identity is the control plane's. It is nil if it is not at hand.
	Identity *infrav1.AzureClusterIdentity
	// Stage is set if its rolls and replacements wait for its turn in a rollout.
	Stage preflight.Stage
}

// Change is what happens to a resource that is written. The zero value is a change in place.
type Change struct {
	Creates, Adopts, Rolls, Replaces bool
}

// answer is a read of one resource, which is nil if Azure has none.
type answer struct {
	live *kinds.Live
	err  error
}

// view is a cluster, with what Azure holds under the IDs of its resources.
type view struct {
	Cluster
	// answers is by canonical ID.
	answers map[string]answer
	// corrected holds, by canonical ID, the settings that the manager puts back.
	corrected map[string]resource.Settings
}

// read reads resources side by side. Agent pools come with their cluster.
func (s *session) read(ctx context.Context, c Cluster, ids []string) view {
	const mostAtOnce = 8
	v, asked := view{Cluster: c, answers: map[string]answer{}}, map[string]bool{}
	var mu sync.Mutex
	var readers errgroup.Group
	readers.SetLimit(mostAtOnce)
	for _, id := range ids {
		kind := kinds.OfID(id)
		if kind == kinds.AgentPool {
			id, kind = clusterOf(id), kinds.Cluster
		}
		if kind == nil || asked[resource.Canonical(id)] {
			continue
		}
		like := kind.Object
		if kind == kinds.Cluster && c.ControlPlane != nil && ptr.Deref(c.ControlPlane.Spec.EnablePreviewFeatures, false) {
			like = resource.PreviewOf(like)
		}
		asked[resource.Canonical(id)] = true
		readers.Go(func() error {
			live, err := s.get(ctx, id, like)
			mu.Lock()
			defer mu.Unlock()
			v.answers[resource.Canonical(id)] = answer{live, err}
			return nil
		})
	}
	_ = readers.Wait() // Each answer has its own error.
	return v
}

func clusterOf(agentPoolID string) string {
	return path.Dir(path.Dir(agentPoolID))
}

func (v view) at(id string) answer {
	if kinds.OfID(id) != kinds.AgentPool {
		return v.answers[resource.Canonical(id)]
	}
	cluster := v.at(clusterOf(id))
	if cluster.live == nil {
		return cluster
	}
	return answer{live: cluster.live.Children[resource.Canonical(id)]}
}

// find also finds an agent pool by its tag, as files do not tell the name that a replacement has given it.
func (v view) find(r *plan.Declared) answer {
	found := v.at(r.ID)
	if cluster := v.at(clusterOf(r.ID)).live; r.Pool != nil && found.live == nil && cluster != nil {
		for _, pool := range cluster.Children {
			if pool.Tag(resource.PoolTag) == r.Pool.Name() && (found.live == nil || pool.ID < found.live.ID) {
				found.live = pool
			}
		}
	}
	return found
}

// origins returns, by canonical ID, on what grounds each resource would be ours if its tags were taken at their word.
func (v view) origins(all plan.Declaration) map[string]lifecycle.Origin {
	origins := map[string]lifecycle.Origin{}
	for _, r := range all {
		evidence := lifecycle.Evidence{Cluster: v.Key, Recover: true, Parent: origins[resource.ParentOf(r.Object)], Referent: lifecycle.Recovered}
		for _, other := range v.answers {
			if other.live != nil && lifecycle.InOwnsTags(other.live.Tags, r.ID) {
				evidence.ListedBy = lifecycle.MarkOn(kinds.OfID(other.live.ID), other.live)
			}
		}
		origins[r.Key] = lifecycle.OriginOf(r.Resource, lifecycle.Record{}, v.find(r).live, evidence)
	}
	return origins
}

// recordOf returns the record of a resource that was declared before. Without a management cluster, it is taken to have
// been applied as it was declared.
func (v view) recordOf(old *plan.Declared) lifecycle.Record {
	if t := v.Forecast.Records[old.Key]; t != nil {
		return t.Record
	}
	record := lifecycle.Record{Origin: lifecycle.Created}
	if old.IfForeign == resource.Adopt {
		record.Origin = lifecycle.Adopted
	}
	record.Applied = new(lifecycle.DesiredOf(old.Resource, record))
	return record
}

func isRoleAssignment(r *plan.Declared) bool {
	return kinds.GrantOf(r.Object) != ""
}
