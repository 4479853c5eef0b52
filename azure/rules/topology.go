package rules

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

var topologyVersionPath = specPath.Child("topology", "version")

// UnblockCommand returns the command that frees a Cluster's topology, and gives it a version unless that is empty.
func UnblockCommand(cluster *clusterv1.Cluster, version string) string {
	command := "capaks unblock " + cluster.Name + " --namespace " + cluster.Namespace
	if version != "" {
		command += " --version " + version
	}
	return command
}

// skipsVersionChecks reports whether a Cluster has told Cluster API to admit any version of its topology.
func skipsVersionChecks(cluster *clusterv1.Cluster) bool {
	return metav1.HasAnnotation(cluster.ObjectMeta, clusterv1.ClusterTopologyUnsafeUpdateVersionAnnotation)
}

// CheckTopologyVersion refuses a version that the cluster is known not to reach, as Cluster API would not let it be
// corrected. Where Cluster API itself refuses the edit, it adds the way out as a warning. m has the edited Cluster.
func CheckTopologyVersion(before *clusterv1.Cluster, m render.Manifests) Findings {
	cp, was, is := m.ControlPlane, before.Spec.Topology.Version, m.Cluster.Spec.Topology.Version
	if cp == nil || was == "" || was == is || skipsVersionChecks(m.Cluster) {
		return nil
	}
	var findings Findings
	s, upgrade := findings.about(ClusterKind, before), render.Upgrade{From: cp.Status.Version, To: is}
	switch {
	case conditions.IsTrue(cp, infrav1.TopologyBlockedCondition):
		s.warn(topologyVersionPath, "%s", conditions.GetMessage(cp, infrav1.TopologyBlockedCondition))
	case render.Newer(was, is):
		s.warn(topologyVersionPath, "to take back a version that no pool runs yet, run `%s`", UnblockCommand(m.Cluster, is))
	case upgrade.Raises() && cp.Spec.Management.Mode != infrav1.ModeObserve:
		if s.checkPoolsCanFollow(upgrade, m) {
			s.checkOffered(upgrade, m)
		}
	}
	return findings
}

// checkPoolsCanFollow reports whether each pool's operating system runs the new version. Once an upgrade has begun,
// Cluster API holds back the edit that would replace it.
func (s subject) checkPoolsCanFollow(upgrade render.Upgrade, m render.Manifests) bool {
	if declared, _ := m.ClusterSettings(); render.Forced(declared, m.JudgedAt) {
		return true
	}
	for _, pool := range m.TopologyPools() {
		if name := m.OSSKU(pool); support.SKU(name).Strands(upgrade.From, upgrade.To) {
			s.invalid(topologyVersionPath, upgrade.To, "%s ends with Kubernetes 1.%d: first give MachinePool %s another osSKU, such as %s, in an edit of its own",
				name, support.SKU(name).Last, pool.MachinePool.Name, support.SKU(name).Successor)
			return false
		}
	}
	return true
}

// checkOffered refuses only a patch of a minor version that is on offer. Another minor version may be a preview, may come
// with a support plan that the same edit sets, or may lie at the end of a chain.
func (s subject) checkOffered(upgrade render.Upgrade, m render.Manifests) {
	offered := m.ControlPlane.Status.AvailableUpgrades
	if offered == nil || slices.Contains(*offered, upgrade.To) || upgrade.Skips() {
		return
	}
	patches := slices.DeleteFunc(slices.Clone(*offered), func(version string) bool { return support.Minor(version) != support.Minor(upgrade.To) })
	if len(patches) == 0 {
		s.warn(topologyVersionPath, "%s is not among the control plane's status.availableUpgrades: if Azure refuses it, its condition %s has the way back",
			upgrade.To, infrav1.TopologyBlockedCondition)
		return
	}
	s.invalid(topologyVersionPath, upgrade.To, "AKS does not offer it to this cluster: use one of %s or, if it has come out in the last hours, run `%s`",
		strings.Join(patches, ", "), UnblockCommand(m.Cluster, upgrade.To))
}
