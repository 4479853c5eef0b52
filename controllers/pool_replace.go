package controllers

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
	"github.com/capaks/cluster-api-provider-aks/controllers/replacement"
)

// turnAnnotation is on the one pool of a cluster that is being replaced. It is not the replacement's state, which is
// derived on every pass. Its value is an ASO spec with the version and the undeclared settings to inherit, as
// DeleteBeforeCreate leaves no ASO object to keep them on.
const turnAnnotation = "aks.infrastructure.cluster.x-k8s.io/replacing"

const (
	versionPath = "/orchestratorVersion"
	// drainRecheck is the time between evictions that a budget refuses, or looks at Pods that are terminating.
	drainRecheck = 2 * time.Second
	// drainTimeout bounds one pass's requests to the workload cluster, as it occupies the cluster's turn.
	drainTimeout = 15 * time.Second
)

func hasTurn(infra *infrav1.AzureManagedMachinePool) bool {
	return metav1.HasAnnotation(infra.ObjectMeta, turnAnnotation)
}

// plan decides from the cache and, before a step that cannot be taken back, again from a fresh read of Azure.
func (p *poolPass) plan(ctx context.Context) (replacement.Plan, error) {
	plan, err := p.decide(ctx, false)
	if err == nil && p.fresh == nil && (plan.Create || p.replacementEnds(plan) || p.autoscalerHandsBack(plan)) {
		return p.decide(ctx, true)
	}
	return plan, err
}

func (p *poolPass) decide(ctx context.Context, askAzure bool) (replacement.Plan, error) {
	if err := p.survey(ctx, askAzure); err != nil {
		return replacement.Plan{}, err
	}
	p.listNodes(ctx)
	situation := replacement.Situation{Strategy: p.pool.Infra.Spec.Replacement.Strategy}
	for _, m := range p.members {
		if p.observed() {
			return replacement.Plan{Target: m.Name, Serving: m.Name}, nil
		}
		var err error
		if m.fit, err = p.m.PoolFit(p.pool, p.live(m)); err != nil {
			return replacement.Plan{}, err
		}
		_, readyNodes := m.running()
		situation.Members = append(situation.Members, replacement.Member{
			Name: m.Name, Fits: len(m.fit.Differences) == 0, Extras: m.fit.Extras, Held: m.Sent != nil,
			InService: p.inService(m), Up: p.up(m), Deleting: m.deleting(),
			Working:  readyNodes > 0 && m.state != provisioningFailed,
			Draining: slices.ContainsFunc(m.nodes, func(node *nodes.Node) bool { return !node.DrainingSince.IsZero() }),
		})
	}
	plan := replacement.Decide(situation)
	if !plan.Disturbs {
		return plan, nil
	}
	var err error
	p.obstacle, err = p.findObstacle(ctx, plan)
	situation.Obstructed = p.obstacle != ""
	return replacement.Decide(situation), err
}

// up is true of a member that can take another's Pods.
func (p *poolPass) up(m *member) bool {
	ids, ready := m.running()
	size, _ := m.Size()
	return m.settled() && !aso.InCreation(m.held) && p.seen.drift(m.held) == "" &&
		p.nodesErr == nil && ready == len(ids) && ready >= p.wantedNodes(m, size)
}

// findObstacle says what a replacement waits for before it may disturb a member in service.
func (p *poolPass) findObstacle(ctx context.Context, plan replacement.Plan) (string, error) {
	infra := p.pool.Infra
	if p.nodesErr != nil {
		return "the cluster's Nodes, which it has to drain: " + p.nodesErr.Error(), nil //nolint:nilerr // It is something to wait for.
	}
	for _, other := range p.m.Pools {
		if !hasTurn(infra) && hasTurn(other.Infra) && other.Infra.DeletionTimestamp == nil {
			return "the replacement of AzureManagedMachinePool " + other.Infra.Name, nil
		}
	}
	// A pool that is to give up the System role must not take the turn from the one that is to take the role.
	serving := p.member(plan.Serving)
	leavesNone := infra.Spec.Replacement.Strategy == infrav1.DeleteBeforeCreate && plan.Serving != plan.Target ||
		infra.Spec.Mode == infrav1.PoolModeUser && !hasTurn(infra)
	if !leavesNone || !serving.System() {
		return "", nil
	}
	if last, err := p.isLastSystemPool(ctx, serving.Name); err != nil || !last {
		return "", err
	}
	return "another System pool, as AKS keeps its last one: add one, or keep mode System and use CreateBeforeDelete", nil
}

// replacementEnds is true when the pool has the turn, and no more use for it.
func (p *poolPass) replacementEnds(plan replacement.Plan) bool {
	done := plan.Step == replacement.Steady && !plan.Create && p.up(p.member(plan.Target))
	return hasTurn(p.pool.Infra) && (done || plan.Step == replacement.Forbidden || p.observed())
}

// keepTurn takes the cluster's turn, or gives it up. Reconciles of one cluster never overlap, so two cannot take it.
func (p *poolPass) keepTurn(ctx context.Context, plan replacement.Plan) error {
	infra := p.pool.Infra
	changed := infra.DeepCopy()
	switch {
	case p.replacementEnds(plan):
		delete(changed.Annotations, turnAnnotation)
	case plan.Disturbs && plan.Step != replacement.Obstructed && p.member(plan.Serving).Sent != nil:
		serving := p.member(plan.Serving)
		object, err := serving.Bequest(p.pool).With(resource.Settings{versionPath: serving.version}).Into(serving.held)
		if err != nil {
			return err
		}
		bequest, err := json.Marshal(object.GetSpec())
		if err != nil {
			return err
		}
		metav1.SetMetaDataAnnotation(&changed.ObjectMeta, turnAnnotation, string(bequest))
	}
	if changed.Annotations[turnAnnotation] == infra.Annotations[turnAnnotation] {
		return nil
	}
	return p.client.Patch(ctx, changed, client.MergeFromWithOptions(infra, client.MergeFromWithOptimisticLock{}))
}

// bequest reads the turn's annotation. Admission does not check it, so it gets no further than a patch would.
func (p *poolPass) bequest() (settings resource.Settings, version string) {
	var left containerservice.ManagedClustersAgentPool
	if json.Unmarshal([]byte(p.pool.Infra.Annotations[turnAnnotation]), &left.Spec) != nil {
		return nil, ""
	}
	return resource.SettingsOf(&left).Without("/azureName", "/owner", "/operatorSpec", versionPath), ptr.Deref(left.Spec.OrchestratorVersion, "")
}

// newMember returns what is needed to render the agent pool that a plan creates.
func (p *poolPass) newMember(plan replacement.Plan) render.LivePool {
	predecessor := p.member(plan.Serving)
	live := p.live(predecessor)
	if predecessor == nil {
		live.Member.Notes.Inherited, live.Version = p.bequest()
		return live
	}
	live.Member = predecessor.Successor(p.pool, func(name string) bool {
		return p.member(name) != nil || sighting{cluster: p.fresh}.pool(name) != nil ||
			slices.ContainsFunc(p.m.Pools, func(pool render.Pool) bool { return pool.Name() == name })
	})
	return live
}

// declare renders the members as the plan has them. It also drains, and returns what that waits for.
func (p *poolPass) declare(ctx context.Context, plan replacement.Plan) ([]resource.Resource, outcome, error) {
	var declared []resource.Resource
	retired, draining := p.drain(ctx, plan)
	for _, m := range p.members {
		renderer, live := render.Predecessor, p.live(m)
		if m.Name == plan.Target {
			renderer = render.AgentPool
		}
		if m.Name == plan.Target && !m.created() {
			_, version := p.bequest()
			live.Size, live.Version = p.live(p.member(plan.Serving)).Size, render.Newest(live.Version, version)
		}
		r, err := renderer(p.m, p.pool, live)
		if err != nil {
			return nil, draining, err
		}
		r.Retired = slices.Contains(retired, m)
		declared = append(declared, r)
	}
	if !plan.Create {
		return declared, draining, nil
	}
	r, err := render.AgentPool(p.m, p.pool, p.newMember(plan))
	return append(declared, r), draining, err
}

// drain returns the members that can be deleted now. The Nodes that stay are uncordoned first, to take the Pods.
func (p *poolPass) drain(ctx context.Context, plan replacement.Plan) (retired []*member, result outcome) {
	ctx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	result = ready
	for _, m := range p.members {
		if p.nodesErr != nil || p.observed() || slices.Contains(plan.Retire, m.Name) || plan.Paused && m.Name != plan.Target {
			continue
		}
		if err := p.workloadCluster.Uncordon(ctx, m.nodes); err != nil {
			result = waiting(infrav1.WaitingForNodesReason, "uncordoning agent pool %s: %s", m.Name, err).recheckWithin(drainRecheck)
		}
	}
	for _, name := range plan.Retire {
		switch m := p.member(name); {
		case m.deleting():
			retired = append(retired, m)
		case m.Sent == nil, !result.isReady():
		default:
			if result = p.drainMember(ctx, m); result.isReady() {
				retired = append(retired, m)
			}
		}
	}
	return retired, result
}

func (p *poolPass) drainMember(ctx context.Context, m *member) outcome {
	if p.nodesErr != nil {
		return ready // Only one that never served is retired then, and AKS drains what it deletes.
	}
	progress, err := p.workloadCluster.Drain(ctx, m.nodes)
	switch {
	case err != nil:
		return waiting(infrav1.DrainingReason, "draining agent pool %s: %s", m.Name, err).recheckWithin(drainRecheck)
	case progress.Refusal != "":
		return waiting(infrav1.DrainBlockedReason, "Node %s of agent pool %s keeps serving, as %s", progress.Node, m.Name, progress.Refusal).
			recheckWithin(drainRecheck)
	case progress.Node != "":
		return waiting(infrav1.DrainingReason, "draining Node %s of agent pool %s", progress.Node, m.Name).recheckWithin(drainRecheck)
	}
	return ready
}

// progressOf says what a replacement waits for. azure is the outcome of the writes.
func (p *poolPass) progressOf(plan replacement.Plan, azure, draining outcome) outcome {
	switch target := p.member(plan.Target); {
	case plan.Step == replacement.Obstructed:
		return waiting(infrav1.WaitingReason, "the replacement waits for %s", p.obstacle).recheckWithin(p.PollInterval)
	case !draining.isReady():
		return draining
	case !azure.isReady():
		return azure
	case target != nil && !p.up(target):
		ids, readyNodes := target.running()
		return waiting(infrav1.WaitingForNodesReason, "waiting for the Nodes of agent pool %s: it has %d, of which %d are Ready",
			target.Name, len(ids), readyNodes)
	}
	return waiting(infrav1.WaitingReason, "waiting for Azure").recheckWithin(p.PollInterval)
}

func (p *poolPass) setReplacing(replacing bool, progress outcome) {
	switch infra := p.pool.Infra; {
	case replacing:
		p.setAndAnnounce(infra, infrav1.ReplacingCondition, progress)
	case meta.FindStatusCondition(infra.Status.Conditions, infrav1.ReplacingCondition) != nil:
		setCondition(infra, infrav1.ReplacingCondition, false, infrav1.NotReplacingReason, "")
	}
}

// differencesOf says how a member contradicts the manifests.
func differencesOf(m *member) string {
	parts := make([]string, len(m.fit.Differences))
	for i, difference := range m.fit.Differences {
		parts[i] = difference.String()
	}
	return fmt.Sprintf("in agent pool %s, %s, and Azure fixes that at creation", m.Name, strings.Join(parts, "; "))
}
