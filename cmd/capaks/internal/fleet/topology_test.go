package fleet

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

func TestTopologyProblem(t *testing.T) {
	const (
		dryRun = "error reconciling the Cluster topology: failed to create patch helper for AzureManagedControlPlane default/win: " +
			"server side apply dry-run failed for modified object: "
		cause = `spec.changeWindow.timeZone: Invalid value: "Europe/Berln"`
	)
	for name, c := range map[string]struct{ reason, message, want string }{
		"a webhook refuses an edit": {
			"ReconcileFailed",
			dryRun + `admission webhook "azuremanagedcontrolplane.aks.infrastructure.cluster.x-k8s.io" denied the request: ` +
				`AzureManagedControlPlane.infrastructure.cluster.x-k8s.io "win" is invalid: ` + cause,
			"AzureManagedControlPlane default/win: " + cause,
		},
		"a creation is refused": {
			"ReconcileFailed",
			"error reconciling the Cluster topology: failed to create AzureManagedControlPlane.infrastructure.cluster.x-k8s.io: FieldValueInvalid: " + cause,
			"failed to create AzureManagedControlPlane.infrastructure.cluster.x-k8s.io: " + cause,
		},
		"another message stays whole": {"ClusterClassNotReconciled", "ClusterClass not reconciled.", "ClusterClass not reconciled."},
		"an upgrade is no problem":    {"ClusterUpgrading", "Cluster is upgrading", ""},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := &clusterv1.Cluster{}
			cluster.Status.Conditions = []metav1.Condition{
				{Type: clusterv1.ClusterTopologyReconciledCondition, Status: metav1.ConditionFalse, Reason: c.reason, Message: c.message},
			}
			NewWithT(t).Expect(TopologyProblem(cluster)).To(Equal(c.want))
		})
	}
}
