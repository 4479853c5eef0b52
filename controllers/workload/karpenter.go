package workload

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// Karpenter keeps a self-hosted Karpenter's settings current in its cluster. It is feature-gated, and so lives in exp.
type Karpenter interface {
	// Admit adds to the rules what depends on the feature gate. The control plane may be nil.
	Admit(controlPlane *infrav1.AzureManagedControlPlane) rules.Findings
	// LastSpec returns the spec.karpenter in a record.
	LastSpec(record []byte) *infrav1.Karpenter
	// Reconcile returns what keeps the control plane from being Ready, or else Ready.
	Reconcile(ctx context.Context, cluster *KarpenterCluster) plan.Result
}

// KarpenterCluster is one cluster, for the length of a pass.
type KarpenterCluster struct {
	plan.Karpenter
	KarpenterHost
	// Record is what Remember was last given, or nil.
	Record []byte
	// Status is the control plane's, and is stored afterwards.
	Status *infrav1.AzureManagedControlPlaneStatus
	Azure  arm.Reader
}

// KarpenterHost is what the controller does for Karpenter.
type KarpenterHost interface {
	// Workload connects to the cluster's own API server.
	Workload(ctx context.Context) (Client, error)
	// Remember keeps a record in the Secret <cluster>-karpenter, which moves and goes with the control plane. A nil
	// record deletes it.
	Remember(ctx context.Context, record []byte) error
}

// KarpenterLabel is on every Node that Karpenter creates, whether AKS runs it or not.
const KarpenterLabel = "karpenter.sh/nodepool"

const mostNamed = 3

// OfKarpenter names the first few of Karpenter's Nodes or, failing those, of the VMs that are yet to become one. It
// returns "" if it has none.
func OfKarpenter(ctx context.Context, client Client) (string, error) {
	const timeout = 10 * time.Second
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	list, err := client.CoreV1().Nodes().List(ctx, metav1.ListOptions{LabelSelector: KarpenterLabel, Limit: mostNamed + 1})
	if err != nil {
		return "", fmt.Errorf("listing Karpenter's Nodes: %w", err)
	}
	var names []string
	for _, node := range list.Items {
		names = append(names, node.Name)
	}
	if len(names) == 0 {
		if names, err = nodeClaims(ctx, client); err != nil {
			return "", fmt.Errorf("listing Karpenter's NodeClaims: %w", err)
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "and more")
	}
	return strings.Join(names, ", "), nil
}

// nodeClaims returns none where Karpenter's CRDs are not installed.
func nodeClaims(ctx context.Context, client Client) ([]string, error) {
	body, err := client.Discovery().RESTClient().Get().AbsPath("/apis/karpenter.sh/v1/nodeclaims").
		Param("limit", strconv.Itoa(mostNamed+1)).SetHeader("Accept", runtime.ContentTypeJSON).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	var list metav1.PartialObjectMetadataList
	if err == nil {
		err = json.Unmarshal(body, &list)
	}
	var names []string
	for _, claim := range list.Items {
		names = append(names, "NodeClaim "+claim.Name)
	}
	return names, err
}
