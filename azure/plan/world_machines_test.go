package plan

import (
	"fmt"
	"path"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
)

// worldMachines is what a world needs for single VMs. Each is named after its agent pool and its number, as in web0.
type worldMachines struct {
	deleted []string
	// notReady holds the StartingSince of the Nodes that are not Ready.
	notReady map[string]time.Time
	// slowDrain keeps Cluster API's drains from ending.
	slowDrain bool
	cordoned  []string
}

func (w *world) vms(agentPool string) (names []string) {
	count, _ := w.properties(w.AgentPoolID(agentPool))["count"].(float64)
	for i := 0; len(names) < int(count); i++ {
		if name := fmt.Sprint(agentPool, i); !slices.Contains(w.machines.deleted, name) {
			names = append(names, name)
		}
	}
	return names
}

func (w *world) addNodes(summary *PoolNodes, agentPool string) {
	for _, name := range w.vms(agentPool) {
		since, down := w.machines.notReady[name]
		summary.ProviderIDs = append(summary.ProviderIDs, name)
		if summary.Running = append(summary.Running, Node{Name: name, ProviderID: name, Ready: !down, StartingSince: since, Unschedulable: slices.Contains(w.machines.cordoned, name)}); down {
			summary.Ready--
		}
	}
}

func (w *world) listVMs(at string) (answer Answer) {
	for _, name := range w.vms(path.Base(path.Dir(at))) {
		answer.Items = append(answer.Items, &kinds.Live{ID: at + "/" + name})
	}
	return answer
}

func (w *world) deleteVMs(properties fields, body any) {
	names := body.(map[string][]string)["machineNames"]
	w.machines.deleted, properties["count"] = append(w.machines.deleted, names...), properties["count"].(float64)-float64(len(names))
}

// updateMachines does what the controller does, and returns the number of changes.
func (w *world) updateMachines(updates []*MachineUpdate) (changes int) {
	for _, u := range updates {
		after := u.After
		if u.Delete {
			after.Core.DeletionTimestamp = w.in(0)
		}
		if after.Infra != nil && after.Infra.DeletionTimestamp != nil && len(after.Infra.Finalizers) == 0 {
			after.Infra = nil
		}
		w.Machines = slices.DeleteFunc(slices.Clone(w.Machines), func(m Machine) bool { return m.Name() == u.After.Name() })
		if !u.Release {
			w.Machines = append(w.Machines, after)
		}
		if u.Release || !equality.Semantic.DeepEqual(u.Before, after) {
			changes++
		}
	}
	return changes
}

// runClusterAPI takes the next step of each Machine as Cluster API does, and returns the number of changes.
func (w *world) runClusterAPI() (changes int) {
	var left []Machine
	for _, m := range w.Machines {
		switch {
		case w.Cluster != nil && ptr.Deref(w.Cluster.Spec.Paused, false), m.HasDrainHook():
		case m.Core == nil:
			m.Core = &clusterv1.Machine{ObjectMeta: metav1.ObjectMeta{Name: m.Name(), CreationTimestamp: *w.in(0)}}
			m.Core.Status.NodeRef.Name = m.Infra.Spec.NodeName
			changes++
		case !m.isDeleted():
		case m.Infra == nil:
			w.sent = append(w.sent, "delete Node "+m.Core.Status.NodeRef.Name)
			changes++
			continue
		case m.Infra.DeletionTimestamp == nil && !w.machines.slowDrain:
			w.sent, m.Infra.DeletionTimestamp = append(w.sent, "drain Node "+m.Infra.Spec.NodeName), w.in(0)
			w.machines.cordoned = append(w.machines.cordoned, m.Infra.Spec.NodeName)
			changes++
		}
		left = append(left, m)
	}
	w.Machines = left
	return changes
}

func (w *world) machineOf(node string) Machine {
	w.t.Helper()
	for _, m := range w.Machines {
		if m.Infra != nil && m.Infra.Spec.NodeName == node {
			return m
		}
	}
	w.t.Fatalf("Node %s has no Machine", node)
	return Machine{}
}

// nodesWithMachines is sorted.
func (w *world) nodesWithMachines() (nodes []string) {
	for _, m := range w.Machines {
		nodes = append(nodes, m.Core.Status.NodeRef.Name)
	}
	slices.Sort(nodes)
	return nodes
}
