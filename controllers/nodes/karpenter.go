package nodes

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
)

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
