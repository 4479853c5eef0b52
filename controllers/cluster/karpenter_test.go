package cluster

import (
	"context"
	"testing"

	"gotest.tools/v3/assert"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// karpenterWith always comes to the same result.
type karpenterWith struct {
	workload.Karpenter
	result plan.Result
}

func (k karpenterWith) Reconcile(context.Context, *workload.KarpenterCluster) plan.Result {
	return k.result
}

func TestWhenTheControlPlaneReportsKarpenter(t *testing.T) {
	const ready, trouble = infrav1.ReadyReason, infrav1.KarpenterNotConfiguredReason
	for _, row := range []struct{ planned, karpenter, want string }{
		{ready, ready, ready},
		{ready, trouble, trouble},
		{infrav1.WaitingForChangeWindowReason, trouble, trouble},
		{infrav1.WaitingForRolloutReason, trouble, trouble},
		{infrav1.WaitingForRolloutReason, ready, infrav1.WaitingForRolloutReason},
		{infrav1.AzureErrorReason, trouble, infrav1.AzureErrorReason},
	} {
		t.Run(row.planned+", "+row.karpenter, func(t *testing.T) {
			u := &plan.Update{After: &infrav1.AzureManagedControlPlane{}, Karpenter: &plan.Karpenter{}, Result: plan.Result{Reason: row.planned}}
			p := &pass{
				reconciler: &reconciler{Options: Options{Karpenter: karpenterWith{result: plan.Result{Reason: row.karpenter}}}},
				sessions:   map[plan.Ref]signedIn{u.Signer: {session: &identity.Session{}}},
			}
			p.keepKarpenter(t.Context(), u)
			assert.Equal(t, u.Result.Reason, row.want)
		})
	}
}
