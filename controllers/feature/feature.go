// Package feature is the seam between the control plane's controller and the feature-gated capabilities in exp,
// neither of which imports the other.
package feature

import (
	"context"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

// Feature takes part in the life of every control plane.
type Feature interface {
	// Admit adds to the rules what depends on how the manager runs. The control plane may be nil.
	Admit(controlPlane *infrav1.AzureManagedControlPlane) rules.Findings
	// Reconcile runs just before the control plane is rendered, and at least once in each poll interval. An error
	// keeps Azure from being written to, and a Pending only keeps the control plane from being Ready.
	Reconcile(ctx context.Context, cluster *Cluster) (*Pending, error)
}

// Cluster is one cluster, for the length of a reconcile.
type Cluster struct {
	Host

	// Manifests and Live are what will be rendered. A Feature may put a changed copy in place of the control plane.
	Manifests render.Manifests
	Live      render.LiveCluster
	// Status is the control plane's, and is stored afterwards.
	Status *infrav1.AzureManagedControlPlaneStatus

	// AKS is the latest account of the cluster. It is nil before the cluster exists, and just after a move.
	AKS   *containerservice.ManagedCluster_STATUS
	Azure arm.Reader
}

// Host is what the controller does for a Feature.
type Host interface {
	// Workload connects to the cluster's own API server.
	Workload(ctx context.Context) (nodes.Client, error)
	// Held returns the control plane's ASO objects by canonical ID.
	Held(ctx context.Context) (map[string]resource.Object, error)
	// Remember keeps a record in Secret <cluster>-<topic>, which moves and goes with the control plane.
	Remember(ctx context.Context, topic string, record []byte) error
	// Recall returns nil if there is no such record.
	Recall(ctx context.Context, topic string) ([]byte, error)
	// Forget deletes a record.
	Forget(ctx context.Context, topic string) error
}

// Pending is what a Feature waits for, as the Ready condition is to say it.
type Pending struct {
	Reason, Message string
}
