package controllers

import (
	"testing"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
	"gotest.tools/v3/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

func TestAStartingPoolListsItsNodesOnlyOnceAzureHasFinished(t *testing.T) {
	for name, c := range map[string]struct {
		listed, want []string
		operation    string
	}{
		"starting": {operation: conditions.ReasonReconciling.Name},
		"started":  {operation: conditions.ReasonSucceeded, want: []string{"a", "b"}},
		"growing":  {operation: conditions.ReasonReconciling.Name, listed: []string{"a"}, want: []string{"a", "b"}},
	} {
		t.Run(name, func(t *testing.T) {
			infra := &infrav1.AzureManagedMachinePool{}
			infra.Spec.ProviderIDList, infra.Status.Replicas = c.listed, new(int32(len(c.listed)))
			infra.Status.Initialization.Provisioned = true
			held := &containerservice.ManagedClustersAgentPool{ObjectMeta: metav1.ObjectMeta{
				Annotations: map[string]string{"aks.infrastructure.cluster.x-k8s.io/record": `{"origin":"created"}`},
			}}
			held.SetConditions(conditions.Conditions{{Type: conditions.ConditionTypeReady, Reason: c.operation}})
			serving := &member{held: held, nodes: []*nodes.Node{{ProviderID: "a"}, {ProviderID: "b"}}}

			(&poolPass{pool: render.Pool{Infra: infra}, members: []*member{serving}}).publishNodes(serving)

			assert.DeepEqual(t, infra.Spec.ProviderIDList, c.want)
			assert.Equal(t, int(*infra.Status.Replicas), len(c.want))
		})
	}
}
