package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
)

// A pool's size and version are on Cluster API's MachinePool. Other providers' MachinePools must not depend on this
// manager, so the webhook fails open; the controller applies the same rules.
// +kubebuilder:webhook:name=machinepool.aks.infrastructure.cluster.x-k8s.io,path=/validate-machinepool,groups=cluster.x-k8s.io,versions=v1beta2,resources=machinepools;machinepools/scale,verbs=create;update,mutating=false,failurePolicy=ignore,timeoutSeconds=5,sideEffects=None,admissionReviewVersions=v1

const machinePoolWebhookPath = "/validate-machinepool"

func (w *webhooks) admitMachinePool(ctx context.Context, request admission.Request) admission.Response {
	proposed, err := w.proposedMachinePool(ctx, request)
	if err != nil {
		return admission.Allowed("").WithWarnings("not checked against AKS's rules: " + err.Error())
	}
	if proposed == nil || proposed.Spec.Template.Spec.InfrastructureRef.Kind != infrav1.AzureManagedMachinePoolKind {
		return admission.Allowed("")
	}
	findings, err := w.validatePoolReference(ctx, request, proposed)
	if err == nil && len(findings) == 0 {
		findings, err = w.validateMachinePool(ctx, proposed)
	}
	return failOpen(rules.MachinePoolKind, proposed.Name, findings, err)
}

func (w *webhooks) proposedMachinePool(ctx context.Context, request admission.Request) (*clusterv1.MachinePool, error) {
	if request.SubResource == "" {
		proposed := &clusterv1.MachinePool{}
		return proposed, json.Unmarshal(request.Object.Raw, proposed)
	}
	var scale autoscalingv1.Scale
	if err := json.Unmarshal(request.Object.Raw, &scale); err != nil {
		return nil, err
	}
	proposed, err := objects.Find[clusterv1.MachinePool](ctx, w.client, request.Namespace, request.Name)
	if proposed != nil {
		proposed.Spec.Replicas = &scale.Spec.Replicas
	}
	return proposed, err
}

func (w *webhooks) validateMachinePool(ctx context.Context, proposed *clusterv1.MachinePool) (rules.Findings, error) {
	infra, err := objects.Find[infrav1.AzureManagedMachinePool](ctx, w.client, proposed.Namespace, proposed.Spec.Template.Spec.InfrastructureRef.Name)
	if infra == nil {
		return nil, err
	}
	before, err := w.gather(ctx, client.ObjectKey{Namespace: proposed.Namespace, Name: proposed.Spec.ClusterName})
	if err != nil {
		return nil, err
	}
	after := before
	after.Pools = slices.Clone(before.Pools)
	pool := render.Pool{MachinePool: proposed, Infra: infra}
	i := slices.IndexFunc(after.Pools, func(pool render.Pool) bool { return pool.Infra.Name == infra.Name })
	if i < 0 {
		after.Pools = append(after.Pools, pool)
		return rules.CheckChange(before, after), nil
	}
	after.Pools[i] = pool
	findings := rules.CheckChange(before, after)
	old := before.Pools[i].MachinePool
	if old == nil {
		return findings, nil
	}
	if findings = append(findings, rules.CheckPoolVersion(old, pool)...); !slices.Equal(old.Spec.FailureDomains, proposed.Spec.FailureDomains) {
		var live rules.Live
		pool.AgentPools, live, err = w.poolInAzure(ctx, after, pool)
		findings = append(findings, live.CheckMachinePoolUpdate(old, pool, after)...)
	}
	return findings, err
}

func (w *webhooks) validatePool(ctx context.Context, old, proposed *infrav1.AzureManagedMachinePool) (rules.Findings, error) {
	before, err := w.gatherAround(ctx, proposed)
	if err != nil {
		return nil, err
	}
	after, pool, err := w.objects.WithPool(ctx, before, proposed)
	if err != nil || old == nil {
		return rules.CheckChange(before, after), err
	}
	if before, _, err = w.objects.WithPool(ctx, before, old); err != nil {
		return nil, err
	}
	var live rules.Live
	pool.AgentPools, live, err = w.poolInAzure(ctx, after, pool)
	return append(rules.CheckChange(before, after), live.CheckPoolUpdate(old, pool, after)...), err
}

// poolInAzure returns the agent pools that stand for a pool, and what is known of their cluster.
func (w *webhooks) poolInAzure(ctx context.Context, m render.Manifests, pool render.Pool) ([]render.AgentPoolState, rules.Live, error) {
	own, errOwn := w.recordsOf(ctx, pool.Infra)
	cluster, errCluster := w.clusterRecord(ctx, m)
	return own.AgentPools(m, pool), cluster.ForRules(m), errors.Join(errOwn, errCluster)
}
