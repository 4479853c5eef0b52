// Package unblock frees a Cluster whose topology Cluster API will not let anyone correct by editing. It changes only
// objects in the management cluster.
package unblock

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

// Steps are what it takes to free one Cluster.
type Steps struct {
	cluster *clusterv1.Cluster
	// restore lists the deleted objects that are to be made again.
	restore []plan.Object
	// version is the one that the topology is to have, or "" if it keeps its own.
	version string
	// edits bring the Cluster to that version, and the generated objects to what Azure runs.
	edits []edit
	// effects say what comes of the edits in Azure.
	effects []string
}

// edit changes the version of one object.
type edit struct {
	object               client.Object
	kind, path, from, to string
}

func (e edit) isOfCluster() bool { return e.kind == rules.ClusterKind }

// String describes the edit to the user.
func (e edit) String() string {
	return fmt.Sprintf("%s %s: change %s from %s to %s", e.kind, e.object.GetName(), e.path, e.from, e.to)
}

// For returns the steps for a cluster. wanted is the version that its topology is to have, or "" to leave that alone.
func For(m render.Manifests, wanted string) (Steps, error) {
	switch {
	case !m.Cluster.Spec.Topology.IsDefined():
		return Steps{}, fmt.Errorf("the Cluster %s has no ClusterClass: edit its objects instead", m.Cluster.Name)
	case m.Cluster.DeletionTimestamp != nil:
		return Steps{}, fmt.Errorf("the Cluster %s is being deleted", m.Cluster.Name)
	case m.ControlPlane == nil:
		return Steps{}, fmt.Errorf("the Cluster %s has no AzureManagedControlPlane: see its condition TopologyReconciled", m.Cluster.Name)
	}
	s := Steps{cluster: m.Cluster, restore: plan.HeldInTopology(m)}
	switch {
	case wanted != "":
		err := s.setVersion(m, wanted)
		return s, err
	case len(s.restore) == 0 && conditions.IsTrue(m.ControlPlane, infrav1.TopologyBlockedCondition):
		return Steps{}, errors.New("this needs --version: " + conditions.GetMessage(m.ControlPlane, infrav1.TopologyBlockedCondition))
	}
	return s, nil
}

// setVersion never has a generated object ask for more than Azure runs, so any upgrade is Cluster API's, in its order
// and with its hooks. Only a cluster that is yet to be created gets the new version at once.
func (s *Steps) setVersion(m render.Manifests, wanted string) error {
	parsed, err := version.ParseSemantic(wanted)
	if err != nil || parsed.Major() != 1 || parsed.PreRelease()+parsed.BuildMetadata() != "" {
		return fmt.Errorf("--version is %q: give one in the form v1.<minor>.<patch>, as `az aks get-versions` lists them", wanted)
	}
	s.version = "v" + parsed.String()
	s.add(m.Cluster, rules.ClusterKind, "spec.topology.version", m.Cluster.Spec.Topology.Version, s.version)
	cp, running := m.ControlPlane, s.version
	exists := cp.Status.ResourceID != "" && cp.Status.Version != ""
	if exists {
		running = cp.Status.Version
	}
	floor := running
	switch upgrade := (render.Upgrade{From: running, To: s.version}); {
	case !exists:
		s.effects = append(s.effects, "The cluster is created at "+s.version+".")
	case upgrade.Skips():
		return fmt.Errorf("--version %s skips a minor version, as the control plane runs %s: give v1.%d or less, and edit the topology afterwards",
			s.version, running, support.Minor(running)+1)
	case upgrade.Raises():
		s.effects = append(s.effects, fmt.Sprintf("The control plane is upgraded from %s to %s.", running, s.version))
	case render.Newer(running, s.version):
		floor, s.effects = s.version, append(s.effects, fmt.Sprintf("The control plane stays at %s, as AKS cannot downgrade.", running))
	}
	s.add(cp, infrav1.AzureManagedControlPlaneKind, "spec.version", cp.Spec.Version, floor)
	upgrades := render.Newer(s.version, running)
	for _, pool := range m.TopologyPools() {
		name, nodes := pool.MachinePool.Name, pool.Infra.Status.Version
		if render.Newer(nodes, s.version) {
			return fmt.Errorf("the Nodes of MachinePool %s run %s, and AKS cannot downgrade: give --version %[2]s or later", name, nodes)
		}
		if nodes != "" && render.Newer(s.version, nodes) {
			upgrades, s.effects = true, append(s.effects, fmt.Sprintf("MachinePool %s is upgraded from %s to %s, which replaces its Nodes.", name, nodes, s.version))
		}
		// A pool whose creation is under way keeps its version if it can.
		if nodes == "" && exists && render.Newer(floor, pool.Version()) {
			continue
		}
		s.add(pool.MachinePool, rules.MachinePoolKind, "spec.template.spec.version", pool.Version(), cmp.Or(nodes, floor))
	}
	if exists && !upgrades {
		s.effects = append(s.effects, "No upgrade starts, and none that AKS has begun is undone. A cluster or pool whose upgrade was aborted takes no edit until you ask for that version again.")
	}
	return nil
}

// add leaves out an object that already asks for the topology's new version, so that a second run changes nothing.
func (s *Steps) add(object client.Object, kind, path, from, to string) {
	if from != to && from != s.version {
		s.edits = append(s.edits, edit{object: object, kind: kind, path: path, from: from, to: to})
	}
}

// String describes the steps to the user.
func (s Steps) String() string {
	var text strings.Builder
	for _, o := range s.restore {
		fmt.Fprintf(&text, "%s %s: restore it, and recover its resources, while the Cluster is paused for a moment\n", plan.RefTo(o).Kind, o.GetName())
	}
	for _, e := range s.edits {
		fmt.Fprintln(&text, e)
	}
	switch {
	case len(s.edits) > 0:
		fmt.Fprintf(&text, "\nIn Azure:\n  %s\n\nThe Cluster's manifest must say %s too.\n", strings.Join(s.effects, "\n  "), s.version)
	case len(s.restore) > 0:
		text.WriteString("\nNothing is deleted in Azure.\n")
	default:
		fmt.Fprintf(&text, "There is nothing to change for Cluster %s.\n", s.cluster.Name)
		if s.version == "" {
			text.WriteString("To take back an upgrade that is waiting, give --version with the version that the cluster runs.\n")
		}
	}
	return text.String()
}
