package controllers

import (
	"context"
	"encoding/json"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// A pool's size and version are on Cluster API's MachinePool. Other providers' MachinePools must not depend on this
// manager, so the webhook fails open; the controller applies the same rules.
// +kubebuilder:webhook:name=machinepool.aks.infrastructure.cluster.x-k8s.io,path=/validate-machinepool,groups=cluster.x-k8s.io,versions=v1beta2,resources=machinepools;machinepools/scale,verbs=create;update,mutating=false,failurePolicy=ignore,timeoutSeconds=5,sideEffects=None,admissionReviewVersions=v1

const machinePoolWebhookPath = "/validate-machinepool"

func (p *provider) admitMachinePool(ctx context.Context, request admission.Request) admission.Response {
	proposed, err := p.proposedMachinePool(ctx, request)
	if err != nil {
		return admission.Allowed("").WithWarnings("not checked against AKS's rules: " + err.Error())
	}
	if proposed == nil || proposed.Spec.Template.Spec.InfrastructureRef.Kind != infrav1.AzureManagedMachinePoolKind {
		return admission.Allowed("")
	}
	findings, err := p.judgeMachinePool(ctx, proposed)
	return failOpen(rules.MachinePoolKind, proposed.Name, findings, err)
}

func (p *provider) proposedMachinePool(ctx context.Context, request admission.Request) (*clusterv1.MachinePool, error) {
	if request.SubResource == "" {
		proposed := &clusterv1.MachinePool{}
		return proposed, json.Unmarshal(request.Object.Raw, proposed)
	}
	var scale autoscalingv1.Scale
	if err := json.Unmarshal(request.Object.Raw, &scale); err != nil {
		return nil, err
	}
	proposed, err := find[clusterv1.MachinePool](ctx, p.client, request.Namespace, request.Name)
	if proposed != nil {
		proposed.Spec.Replicas = &scale.Spec.Replicas
	}
	return proposed, err
}

func (p *provider) judgeMachinePool(ctx context.Context, proposed *clusterv1.MachinePool) (rules.Findings, error) {
	infra, err := find[infrav1.AzureManagedMachinePool](ctx, p.client, proposed.Namespace, proposed.Spec.Template.Spec.InfrastructureRef.Name)
	if infra == nil {
		return nil, err
	}
	before, err := p.gather(ctx, client.ObjectKey{Namespace: proposed.Namespace, Name: proposed.Spec.ClusterName})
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
	if old := before.Pools[i].MachinePool; old != nil && !slices.Equal(old.Spec.FailureDomains, proposed.Spec.FailureDomains) {
		pool.Members, err = p.membersForAdmission(ctx, after, pool)
		findings = append(findings, rules.CheckMachinePoolUpdate(old, pool, after)...)
	}
	return findings, err
}

func (p *provider) judgePool(ctx context.Context, old, proposed *infrav1.AzureManagedMachinePool) (rules.Findings, error) {
	before, err := p.gatherAround(ctx, infrav1.AzureManagedMachinePoolKind, proposed)
	if err != nil {
		return nil, err
	}
	after, pool, err := p.withPool(ctx, before, proposed)
	if err != nil || old == nil {
		return rules.CheckChange(before, after), err
	}
	if before, _, err = p.withPool(ctx, before, old); err != nil {
		return nil, err
	}
	pool.Members, err = p.membersForAdmission(ctx, after, pool)
	return append(rules.CheckChange(before, after), rules.CheckPoolUpdate(old, pool, after)...), err
}

// membersForAdmission returns the agent pools that are there to stay, so that an edit is judged against what they have.
func (p *provider) membersForAdmission(ctx context.Context, m render.Manifests, pool render.Pool) ([]render.Member, error) {
	if m.ControlPlane == nil {
		return nil, nil
	}
	held, err := heldMembers(ctx, &aso.Manager{Client: p.client}, m, pool, asoOwner(pool.Infra, infrav1.AzureManagedMachinePoolKind, client.ObjectKeyFromObject(m.Cluster)))
	var members []render.Member
	for _, member := range held {
		if !member.deleting() && (member.Sent != nil || member.Live != nil) {
			members = append(members, member.Member)
		}
	}
	return members, err
}
