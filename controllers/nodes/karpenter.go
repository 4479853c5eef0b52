package nodes

import (
	"context"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

// KarpenterLabel is on every Node that Karpenter creates, whether AKS runs it or not.
const KarpenterLabel = "karpenter.sh/nodepool"

// OfKarpenter names the first few of Karpenter's Nodes, and returns "" if it has none.
func OfKarpenter(ctx context.Context, client kubernetes.Interface) (string, error) {
	const (
		mostNamed = 3
		timeout   = 10 * time.Second
	)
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
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "and more")
	}
	return strings.Join(names, ", "), nil
}
