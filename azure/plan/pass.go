package plan

import (
	"maps"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// soon is the wait for a pass that only has to see what this one has stored.
const soon = 50 * time.Millisecond

// commitWindow is how long a step that cannot be taken back waits for the other objects of its commit, which are applied
// and pruned one by one.
const commitWindow = 10 * time.Second

// pass is one plan in the making. Its manifests and records are as they will be once the steps so far are taken, so
// each object is planned against what the earlier ones have decided.
type pass struct {
	Snapshot
	plan Plan
	// deleting holds the canonical IDs of the resources that this plan deletes.
	deleting map[string]bool
	// posting holds the PostKey of each operation that this plan sends.
	posting map[string]bool
	// stopped is set once the control plane has found the AKS cluster stopped, or on its way there or back. stop says which.
	stopped bool
	stop    Result
	// upgradeAwaitsPool is set if a pool must change before the control plane's version can be raised.
	upgradeAwaitsPool bool
	// begun holds, by pool, the version that AKS has at least begun to give its Nodes.
	begun map[string]string
	// creating is set if the AKS cluster's creation had not been confirmed when the pass began.
	creating bool
	// bypassed lists the changes that wait for nothing only because of an annotation.
	bypassed []infrav1.Change
	// releasesPools is set once nothing but its pools keeps a deleted control plane from going on.
	releasesPools bool
	// leavesCluster is set once a deleted control plane has let go of an AKS cluster that stays.
	leavesCluster bool
	// writtenModes holds the modes in whose place Adopt applies.
	writtenModes map[*infrav1.ManagementMode]infrav1.ManagementMode
	// successors holds, for an object whose records are being handed over, the one that takes them.
	successors map[Ref]Ref
	findings   *rules.Findings
	// assume, if set, answers for Azure in a forecast.
	assume func(id string) *kinds.Live
}

// recheck asks for another pass within a time. Zero asks for none.
func (p *pass) recheck(after time.Duration) {
	if after > 0 && (p.plan.After == 0 || after < p.plan.After) {
		p.plan.After = after
	}
}

// observe returns the answer to a read, or asks for it. A failed read is not repeated before its back-off has passed.
func (p *pass) observe(read Read, fresh bool) (*Observation, error) {
	o := p.Azure[read]
	if o == nil || !o.At.Equal(p.Now) && (!o.Expires.After(p.Now) || fresh && o.Error == nil) {
		if p.plan.Needs.Reads == nil {
			p.plan.Needs.Reads = map[Read]bool{}
		}
		routine, asked := p.plan.Needs.Reads[read]
		p.plan.Needs.Reads[read] = !fresh && (routine || !asked)
		return nil, errUnanswered
	}
	p.recheck(o.Expires.Sub(p.Now))
	if o.Error != nil {
		return nil, readFailure{o.Error}
	}
	return o, nil
}

// get returns a resource of one of our kinds, or nil if Azure has none.
func (p *pass) get(signer Ref, id string, kind *kinds.Kind, fresh bool) (*kinds.Live, error) {
	like := kind.Object
	if kind == kinds.Cluster && p.ControlPlane != nil && ptr.Deref(p.ControlPlane.Spec.EnablePreviewFeatures, false) {
		like = resource.PreviewOf(like)
	}
	o, err := p.observe(Read{Signer: signer, Path: id, APIVersion: like.GetAPIVersion()}, fresh)
	if err != nil {
		return nil, err
	}
	return o.Live, nil
}

// getCluster returns the AKS cluster, with all of its pools, or nil if Azure has none.
func (p *pass) getCluster(fresh bool) (*kinds.Live, error) {
	return p.get(RefTo(p.ControlPlane), p.ClusterID(), kinds.Cluster, fresh)
}

// trackedCluster returns the AKS cluster's record, or nil.
func (p *pass) trackedCluster() *lifecycle.Tracked {
	return p.Tracked[RefTo(p.ControlPlane)][resource.Canonical(p.ClusterID())]
}

// trackedPools returns the records of the agent pools of all the cluster's pools.
func (p *pass) trackedPools() map[string]*lifecycle.Tracked {
	all := map[string]*lifecycle.Tracked{}
	for _, pool := range p.Pools {
		maps.Copy(all, p.Tracked[RefTo(pool.Infra)])
	}
	return all
}

// isPosting reports whether an operation of ours is known to be under way. After a restart, only the resource shows that.
func (p *pass) isPosting(id, name string) bool {
	return p.posting[PostKey(id, name)] || p.Posts[PostKey(id, name)].Running
}

// isChanging reports whether a write, an operation or a deletion of ours is under way for a resource. t may be nil.
func (p *pass) isChanging(key string, t *lifecycle.Tracked) bool {
	if t != nil && p.isOperating(t) {
		return true
	}
	writing := t != nil && t.Record.Armed() && (t.Result == lifecycle.Pending || t.Result == lifecycle.Running)
	return writing || p.deleting[key] || p.Deletions[key].Running
}

func (p *pass) isOperating(t *lifecycle.Tracked) bool {
	for name := range t.Record.Operations {
		if p.isPosting(t.ID, name) {
			return true
		}
	}
	return false
}

func isOursOrObserved(t *lifecycle.Tracked) bool {
	return t != nil && (t.Record.Manages() || t.Record.Observed)
}

// controlPlaneSignIn is the request of a control plane and of its pools, which share its credential.
func controlPlaneSignIn(m render.Manifests) SignIn {
	return SignIn{Owner: m.ControlPlane, Placement: m.Placement(), Endpoints: m.ControlPlane.Spec.CloudEndpoints}
}

// waitForControlPlane is the Result of an object whose Cluster has no working control plane. The message is the same before and
// after that object is applied, which saves a write of the status.
func (p *pass) waitForControlPlane() Result {
	var name string
	switch ref := orEmpty(p.Cluster).Spec.ControlPlaneRef; {
	case p.ControlPlane != nil:
		name = p.ControlPlane.Name
	case ref.Kind == infrav1.AzureManagedControlPlaneKind:
		name = ref.Name
	default:
		return Waiting(infrav1.WaitingForControlPlaneReason, "waiting for an AzureManagedControlPlane in the Cluster's spec.controlPlaneRef")
	}
	return Waiting(infrav1.WaitingForControlPlaneReason, "waiting for AzureManagedControlPlane %s", name)
}

func (p *pass) namespaceIsGoing() bool {
	return p.Namespace != nil && p.Namespace.DeletionTimestamp != nil
}

// problems returns the errors in the cluster's manifests.
func (p *pass) problems() rules.Findings {
	if p.findings == nil {
		p.findings = new(rules.Check(p.Manifests).Errors())
	}
	return *p.findings
}

// withCluster returns manifests that can be rendered, also for an object that has outlived its Cluster.
func withCluster(m render.Manifests, key types.NamespacedName) render.Manifests {
	if m.Cluster == nil {
		m.Cluster = &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	}
	return m
}

// statusOf returns a live resource in ASO's type. A missing one is empty.
func statusOf[T any](live *kinds.Live) *T {
	if live == nil {
		return new(T)
	}
	return any(live.Status).(*T)
}

var clusterStatus = statusOf[containerservice.ManagedCluster_STATUS]

func orEmpty[T any](block *T) T {
	var empty T
	return ptr.Deref(block, empty)
}
