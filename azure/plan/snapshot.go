// Package plan decides what happens to one cluster: in which order its resources are written, what each write waits
// for, how a pool is replaced, and what each object reports. It is pure. What it needs and has not been given, such as
// a fresh read of Azure, it asks for, and its caller then plans again.
package plan

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/cluster-api/util/annotations"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

// Object is one of our kinds.
type Object interface {
	client.Object
	GetConditions() []metav1.Condition
	SetConditions([]metav1.Condition)
	SetObservedGeneration(int64)
}

// Ref names one of a cluster's objects.
type Ref struct {
	Kind, Name string
}

// RefTo returns the Ref of one of our objects.
func RefTo(o client.Object) Ref {
	ref := Ref{Name: o.GetName()}
	switch o.(type) {
	case *infrav1.AzureCluster:
		ref.Kind = infrav1.AzureClusterKind
	case *infrav1.AzureClusterIdentity:
		ref.Kind = infrav1.AzureClusterIdentityKind
	case *infrav1.AzureManagedCluster:
		ref.Kind = infrav1.AzureManagedClusterKind
	case *infrav1.AzureManagedControlPlane:
		ref.Kind = infrav1.AzureManagedControlPlaneKind
	case *infrav1.AzureManagedMachinePool:
		ref.Kind = infrav1.AzureManagedMachinePoolKind
	}
	return ref
}

// KindsOf returns the kinds of resource that one of our objects can have.
func KindsOf(o client.Object) []*kinds.Kind {
	switch o.(type) {
	case *infrav1.AzureManagedMachinePool:
		return []*kinds.Kind{kinds.AgentPool}
	case *infrav1.AzureManagedCluster:
		return nil
	}
	return kinds.All
}

// Options are the manager's settings that bear on a plan.
type Options struct {
	// PollInterval is the time between reads of each AKS cluster.
	PollInterval time.Duration
	// RetryInterval is the longest wait before a request that has failed is made again.
	RetryInterval time.Duration
	// StartDelay is the least time between the end of a cluster's stop and its start.
	StartDelay time.Duration
	// Recover stands for the annotation recover on every Cluster.
	Recover bool
	// FixedDay, if set, stands in for the real date where the ends of support and of a forced upgrade are concerned.
	FixedDay support.Day
	// MissingKinds are those that ASO lacked when the manager started.
	MissingKinds kinds.Missing
}

// Snapshot is all that is known about one cluster. Planning changes none of it.
type Snapshot struct {
	Options
	Now time.Time
	// Key is the Cluster's. It has no name for an object that no Cluster has ever referred to.
	Key types.NamespacedName
	// Manifests are the Cluster and what it refers to.
	render.Manifests
	// Objects are those to plan for, also if the Cluster no longer refers to them, or has gone.
	Objects   []Object
	Namespace *corev1.Namespace
	// Machines are those of all the cluster's pools.
	Machines []Machine
	// Tracked holds each object's resources by canonical ID.
	Tracked map[Ref]map[string]*lifecycle.Tracked
	// Holders is an index of the whole management cluster: it returns the objects that track a resource.
	Holders func(id string) []Holder
	// Namesakes is another: it returns the manifests around each control plane that gives its AKS cluster a name.
	Namesakes func(name string) []render.Manifests
	// Offers, which the whole fleet shares, returns what AKS was last seen to offer.
	Offers func(OfferKey) (_ Offer, known bool)
	// StillReferred names, for a deleted object to which two Clusters or MachinePools refer, the one that is not being deleted.
	StillReferred map[Ref]string
	// EditedAt is when the Cluster, its control plane or its network was last seen to change.
	EditedAt time.Time
	// LastKarpenter is the last spec.karpenter that took effect, for as long as the workload cluster holds its settings.
	LastKarpenter *infrav1.Karpenter

	// Deletions holds the DELETEs that have been sent, by canonical ID.
	Deletions map[string]lifecycle.Request
	// Posts holds the operations that have been sent, by PostKey.
	Posts map[string]lifecycle.Request
	// Drains says, by agent pool, what the latest eviction or uncordoning left to wait for.
	Drains map[string]Result

	// The rest answers a plan's Needs.
	Access     map[Ref]Access
	Azure      map[Read]*Observation
	Kubeconfig Kubeconfig
	Nodes      Nodes
	// AutoProvisioned names the Nodes that Karpenter has made. It is nil until it has been asked for.
	AutoProvisioned *string
}

// PostKey names an operation on a resource.
func PostKey(id, name string) string {
	return resource.Canonical(id) + "/" + name
}

// Pauses reports whether nothing may be written for one of the cluster's objects.
func (s *Snapshot) Pauses(o Object) bool {
	return annotations.HasPaused(o) || s.Cluster != nil && annotations.IsPaused(s.Cluster, o) || isExternallyManaged(o)
}

// isExternallyManaged is true of an infrastructure cluster that says that another tool runs it.
func isExternallyManaged(o Object) bool {
	kind := RefTo(o).Kind
	return (kind == infrav1.AzureClusterKind || kind == infrav1.AzureManagedClusterKind) && annotations.IsExternallyManaged(o)
}

// Holder is an object, of any cluster, that tracks a resource.
type Holder struct {
	Cluster types.NamespacedName
	Owner   Ref
	// ID is the resource's.
	ID string
	// Manages is set if it writes the resource, and Confirmed once it has seen Azure hold what it wrote.
	Manages, Confirmed bool
	// Leaving is set if it is about to let go.
	Leaving bool
}

func (h Holder) String() string {
	return fmt.Sprintf("%s %s of Cluster %s", h.Owner.Kind, h.Owner.Name, h.Cluster)
}

// Access is the answer to a SignIn.
type Access struct {
	// Tried is false if the identity has only been checked for whether it allows the namespace.
	Tried bool
	// Refusal has no reason if the identity can be used.
	Refusal Result
	// Revoked is set if the namespace may not keep its copy of the credential.
	Revoked bool
	// LimitedBy names the AzureClusterIdentity if it is in another namespace, so that only its AllowedGrants may be made.
	LimitedBy     string
	AllowedGrants []infrav1.AllowedGrant
}

// Kubeconfig says how the Secrets that Cluster API reads stand.
type Kubeconfig struct {
	// Result is Ready if there is a kubeconfig.
	Result
	// RenewAt is set if it carries a token, or if getting one is to be tried again.
	RenewAt time.Time
	// Host is the API server's name in it. WasStored is set if the Secret had that name before.
	Host      string
	WasStored bool
	// Authority is a hash of the certificate authority in it.
	Authority string
}

// ForbiddenRemedy is what to do when the API server of a cluster with Entra ID refuses the provider's identity.
const ForbiddenRemedy = "give the identity the role Azure Kubernetes Service RBAC Cluster Admin on the cluster or, " +
	"without Azure RBAC, add it to a group in spec.aadProfile.adminGroupObjectIDs"

// Nodes is what the workload cluster says of its Nodes.
type Nodes struct {
	// Pools is by the agent pool's name. It means nothing if there is a Problem.
	Pools   map[string]PoolNodes
	Problem string
	// Connecting is set if a new connection has yet to succeed or fail.
	Connecting bool
	// Outdated is set if the Problem is one that a rotation of the cluster's certificates leads to.
	Outdated bool
	// Forbidden is set if the cluster knows who we are, and does not let us list Nodes.
	Forbidden bool
}

// PoolNodes sums up the Nodes of one agent pool.
type PoolNodes struct {
	// Count includes the Nodes of deallocated VMs, and those that the cloud controller has yet to identify.
	Count int
	// ProviderIDs are those of the others, of which Ready are Ready.
	ProviderIDs []string
	Ready       int
	// Running has the Node for each provider ID.
	Running []Node
	// Draining is the number that a drain of ours has marked, and Drained the number that it has emptied.
	Draining, Drained int
}

// Node is a Node whose VM runs.
type Node struct {
	Name, ProviderID     string
	Ready, Unschedulable bool
	// ScaledDown is set once the autoscaler has begun to remove it.
	ScaledDown bool
	// StartingSince is when it registered, until it has been seen to be Ready.
	StartingSince time.Time
}
