// Package describe shows a cluster's Azure resources as a tree, from what the management cluster knows of them.
package describe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/management"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// Node is one line of the tree, and those below it.
type Node struct {
	Name, State, Message string
	Created              time.Time
	Children             []*Node
}

// Cluster returns the tree of a cluster, or nil if there is no such cluster.
func Cluster(ctx context.Context, source management.Cluster, key manifest.Key) (*Node, error) {
	set := &manifest.Set{}
	kinds := slices.DeleteFunc(manifest.KindNames(), func(kind string) bool { return !manifest.BelongsInCluster(kind) })
	if err := source.Load(ctx, set, key.Namespace, kinds...); err != nil {
		return nil, err
	}
	if set.Get(key) == nil {
		return nil, nil
	}
	held, err := source.Held(ctx, key)
	if err != nil {
		return nil, err
	}
	root := objectNode(set.Get(key), clusterv1.AvailableCondition)
	root.Message = "" // Cluster API's message repeats those below it.
	for _, cluster := range set.Clusters() {
		for _, o := range cluster.Members {
			if cluster.Key == key && manifest.Kinds[o.Kind].Group == infrav1.GroupVersion.Group {
				node := objectNode(o, infrav1.ReadyCondition)
				node.addResources(slices.DeleteFunc(slices.Clone(held), func(r resource.Object) bool { return !isOwner(o, r) }))
				root.Children = append(root.Children, node)
			}
		}
	}
	return root, nil
}

func isOwner(o *manifest.Object, held resource.Object) bool {
	return held.GetName() == resource.ObjectName(o.Kind, o.Name, aso.IDOf(held))
}

func objectNode(o *manifest.Object, conditionType string) *Node {
	node := &Node{Name: o.String(), State: "Pending", Created: o.Typed.GetCreationTimestamp().Time}
	conditions := o.Typed.(interface{ GetConditions() []metav1.Condition }).GetConditions()
	if condition := meta.FindStatusCondition(conditions, conditionType); condition != nil {
		node.State, node.Message = condition.Reason, condition.Message
	}
	switch {
	case meta.IsStatusConditionTrue(conditions, infrav1.PausedCondition):
		node.State = "Paused"
	case o.Typed.GetDeletionTimestamp() != nil:
		node.State = "Deleting"
	}
	return node
}

var states = map[aso.Phase]string{
	aso.Ready: "Ready", aso.Queued: "Waiting", aso.Waiting: "Waiting", aso.Deleting: "Deleting",
	aso.Updating: "Updating", aso.Creating: "Creating", aso.Failed: "Failed", aso.Blocked: "Blocked", aso.Conflicted: "Conflict",
}

// addResources nests each resource under the nearest of its parents in Azure.
func (n *Node) addResources(held []resource.Object) {
	slices.SortFunc(held, func(a, b resource.Object) int {
		return cmp.Compare(resource.Canonical(aso.IDOf(a)), resource.Canonical(aso.IDOf(b)))
	})
	nodes := map[string]*Node{}
	for _, object := range held {
		state, id := aso.StateOf(object), resource.Canonical(aso.IDOf(object))
		node := &Node{Name: aso.Describe(state.ID), State: states[state.Phase], Created: object.GetCreationTimestamp().Time}
		if state.Phase == aso.Failed || state.Phase == aso.Waiting {
			node.Message = strings.TrimLeft(strings.TrimPrefix(state.Message, node.Name), ": ")
		}
		if state.Message != "" && n.Message == state.Message {
			n.Message = ""
		}
		if aso.OriginOf(object) == aso.Foreign {
			node.Name += " (not ours)"
		}
		parent := n
		for ancestor := id; ancestor != "" && parent == n; {
			ancestor = ancestor[:max(0, strings.LastIndex(ancestor, "/"))]
			parent = cmp.Or(nodes[ancestor], n)
		}
		nodes[id], parent.Children = node, append(parent.Children, node)
	}
}

// Table draws the tree, with ages as of now.
func (n *Node) Table(now time.Time) string {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	rows := append([]string{"NAME\tSTATE\tAGE\tMESSAGE"}, n.rows("", "", now)...)
	_, _ = fmt.Fprintln(columns, strings.Join(rows, "\n")) // A strings.Builder does not fail.
	_ = columns.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(table.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

func (n *Node) rows(branch, indent string, now time.Time) []string {
	message := input.Printable(strings.Join(strings.Fields(n.Message), " "))
	rows := []string{strings.Join([]string{branch + input.Printable(n.Name), input.Printable(n.State), duration.HumanDuration(now.Sub(n.Created)), message}, "\t")}
	for i, child := range n.Children {
		if i < len(n.Children)-1 {
			rows = append(rows, child.rows(indent+"├─ ", indent+"│  ", now)...)
		} else {
			rows = append(rows, child.rows(indent+"└─ ", indent+"   ", now)...)
		}
	}
	return rows
}
