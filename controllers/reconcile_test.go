package controllers

import (
	"context"
	"testing"

	"gotest.tools/v3/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func TestConditionsClaimTheGenerationThatTheirPassMade(t *testing.T) {
	scheme := runtime.NewScheme()
	assert.NilError(t, infrav1.AddToScheme(scheme))
	pool := &infrav1.AzureManagedMachinePool{ObjectMeta: metav1.ObjectMeta{Name: "web", Generation: 1, Finalizers: []string{infrav1.Finalizer}}}
	setCondition(pool, infrav1.OverdueCondition, false, infrav1.OnTimeReason, "")
	pool.Generation = 2
	server := fake.NewClientBuilder().WithScheme(scheme).WithObjects(pool).WithStatusSubresource(pool).WithInterceptorFuncs(interceptor.Funcs{
		Patch: func(ctx context.Context, c client.WithWatch, o client.Object, patch client.Patch, options ...client.PatchOption) error {
			o.SetGeneration(o.GetGeneration() + 1)
			return c.Patch(ctx, o, patch, options...)
		},
	}).Build()
	p := &provider{client: server, pace: newPace(t.Context(), 1), events: &events.FakeRecorder{}}

	_, err := p.run(t.Context(), pool, contender{}, func() (outcome, error) {
		pool.Spec.ProviderIDList = []string{"azure:///node"}
		setCondition(pool, infrav1.ReplacingCondition, false, infrav1.NotReplacingReason, "")
		return ready, nil
	})
	assert.NilError(t, err)

	assert.NilError(t, server.Get(t.Context(), client.ObjectKeyFromObject(pool), pool))
	observed := map[string]int64{}
	for _, condition := range pool.Status.Conditions {
		observed[condition.Type] = condition.ObservedGeneration
	}
	assert.DeepEqual(t, observed, map[string]int64{
		infrav1.ReplacingCondition: 3, infrav1.ReadyCondition: 3, infrav1.PausedCondition: 3,
		infrav1.OverdueCondition: 1, // The pass did not look at it.
	})
}
