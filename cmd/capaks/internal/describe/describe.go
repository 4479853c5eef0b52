// Package describe shows a cluster's Azure resources as a tree, from what the management cluster knows of them.
package describe

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/fleet"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/management"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// Node is one line of the tree, and those below it.
type Node struct {
	Name string `json:"name"`
	// ID is set for a resource in Azure.
	ID string `json:"id,omitempty"`
	// NotOurs is true of a resource that the provider only reads.
	NotOurs  bool      `json:"notOurs,omitempty"`
	State    string    `json:"state"`
	Message  string    `json:"message,omitempty"`
	Created  time.Time `json:"created,omitzero"`
	Children []*Node   `json:"children,omitempty"`
}

// Cluster returns the tree of a cluster, or nil if there is no such cluster.
func Cluster(ctx context.Context, source management.Cluster, key manifest.Key) (*Node, error) {
	set, err := source.LoadClusters(ctx, key.Namespace)
	if err != nil {
		return nil, err
	}
	if set.Get(key) == nil {
		return nil, nil
	}
	tracked, err := source.Tracked(ctx, key)
	if err != nil {
		return nil, err
	}
	root := objectNode(set.Get(key), clusterv1.AvailableCondition)
	for _, cluster := range set.Clusters() {
		for _, o := range cluster.Members {
			if cluster.Key == key && manifest.Kinds[o.Kind].Group == infrav1.GroupVersion.Group {
				node := objectNode(o, infrav1.ReadyCondition)
				if node.Message != "" {
					root.Message = "" // Cluster API's message repeats it.
				}
				node.addResources(slices.DeleteFunc(slices.Clone(tracked), func(t *lifecycle.Tracked) bool { return !isOwner(o, t) }))
				node.addFeatures(o.Typed)
				root.Children = append(root.Children, node)
			}
		}
	}
	root.Message = cmp.Or(fleet.TopologyProblem(manifest.Find[*clusterv1.Cluster](set, key)), root.Message)
	return root, nil
}

func isOwner(o *manifest.Object, t *lifecycle.Tracked) bool {
	return t.Object.GetName() == resource.ObjectName(o.Kind, o.Name, t.ID)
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

var states = map[lifecycle.Phase]string{
	lifecycle.Ready: "Ready", lifecycle.Queued: "Waiting", lifecycle.Waiting: "Waiting", lifecycle.Deleting: "Deleting",
	lifecycle.Updating: "Updating", lifecycle.Creating: "Creating", lifecycle.Failed: "Failed", lifecycle.Blocked: "Blocked", lifecycle.Conflicted: "Conflict",
}

// addResources nests each resource under the nearest of its parents in Azure.
func (n *Node) addResources(tracked []*lifecycle.Tracked) {
	slices.SortFunc(tracked, func(a, b *lifecycle.Tracked) int {
		return cmp.Compare(resource.Canonical(a.ID), resource.Canonical(b.ID))
	})
	nodes := map[string]*Node{}
	for _, t := range tracked {
		state, id := t.State(), resource.Canonical(t.ID)
		node := &Node{Name: kinds.Describe(t.ID), ID: t.ID, State: states[state.Phase], Created: t.Object.GetCreationTimestamp().Time}
		if grant := render.GrantIn(t.Object); grant != "" {
			node.Name = "role assignment (" + grant + ")"
		}
		// No record says that a DELETE is under way, so only the owner's message does.
		if strings.Contains(n.Message, node.Name+" is being deleted") {
			node.State = states[lifecycle.Deleting]
		}
		if state.Phase == lifecycle.Failed || state.Phase == lifecycle.Waiting {
			node.Message = strings.TrimLeft(strings.TrimPrefix(state.Message, node.Name), ": ")
		}
		if state.Message != "" && n.Message == state.Message {
			n.Message = ""
		}
		node.NotOurs = t.Record.Origin == lifecycle.Foreign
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
	return input.Table(append([]string{"NAME\tSTATE\tAGE\tMESSAGE"}, n.rows("", "", now)...))
}

func (n *Node) rows(branch, indent string, now time.Time) []string {
	message := input.Printable(input.OneLine(n.Message))
	var age string
	if !n.Created.IsZero() {
		age = duration.HumanDuration(now.Sub(n.Created))
	}
	name := input.Printable(n.Name)
	if n.NotOurs {
		name += " (not ours)"
	}
	rows := []string{strings.Join([]string{branch + name, input.Printable(n.State), age, message}, "\t")}
	for i, child := range n.Children {
		if i < len(n.Children)-1 {
			rows = append(rows, child.rows(indent+"├─ ", indent+"│  ", now)...)
		} else {
			rows = append(rows, child.rows(indent+"└─ ", indent+"   ", now)...)
		}
	}
	return rows
}
