package plan

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
)

const clusterVersionPath = "/kubernetesVersion"

// upgradeIn returns what a write of a cluster does to its version.
func upgradeIn(body resource.Settings, cluster *kinds.Live) render.Upgrade {
	target, _ := body[clusterVersionPath].(string)
	channel, _ := body["/autoUpgradeProfile/upgradeChannel"].(string)
	return render.Upgrade{From: cluster.Text("currentKubernetesVersion"), To: target, LongTerm: hasLongTermSupport(cluster), Channel: render.RaisesVersion(channel)}
}

// awaitedByUpgrade says what must happen to a pool before a write may raise the cluster's version.
func (p *pass) awaitedByUpgrade(body resource.Settings, cluster *kinds.Live) string {
	upgrade := upgradeIn(body, cluster)
	if !upgrade.Raises() {
		return ""
	}
	declaredBy := p.declaredAgentPools()
	for _, live := range poolsOf(cluster) {
		pool, declared := declaredBy[resource.Canonical(live.ID)]
		name, running, sku := kinds.Describe(live.ID), live.Text("currentOrchestratorVersion"), support.SKU(live.Text("osSKU"))
		switch {
		case !declared && !upgrade.TakesPools():
		case sku.Strands(upgrade.From, upgrade.To) && !render.Forced(body, p.judgedAt()):
			return fmt.Sprintf("%s to leave %s, which ends with Kubernetes 1.%d, before the upgrade to v%s: change its osSKU to %s, or restore spec.version",
				name, live.Text("osSKU"), sku.Last, upgrade.To, sku.Successor)
		case !upgrade.TakesPools() && render.LeftBehind(running, upgrade.To):
			return fmt.Sprintf("an upgrade of %s, which at %s would be more than %d minor versions behind v%s", name, running, render.MostSkew, upgrade.To)
		case !upgrade.AsksPools():
		case !declared || p.PoolManagement(pool).Mode == infrav1.ModeObserve:
			return fmt.Sprintf("%s to be adopted, as AKS goes from v%s to v%s only together with every pool: declare it in mode Adopt, or upgrade with `az aks upgrade`",
				name, upgrade.From, upgrade.To)
		case pool.StaysBelow(upgrade.To):
			return fmt.Sprintf("MachinePool %s to ask for v%s too, as AKS goes there from v%s only together with every pool: raise its spec.template.spec.version",
				pool.MachinePool.Name, upgrade.To, upgrade.From)
		}
	}
	return ""
}

// declaredAgentPools returns, by canonical ID, the pool that each agent pool with a record stands for.
func (p *pass) declaredAgentPools() map[string]render.Pool {
	declaredBy := map[string]render.Pool{}
	for _, pool := range p.Pools {
		for key := range p.Tracked[RefTo(pool.Infra)] {
			declaredBy[key] = pool
		}
	}
	return declaredBy
}

// takePoolsAlong lists the agent pools in this pass's write of the cluster, if that is an upgrade which AKS makes only
// together with them. They are listed as they have just been read, and are no part of what the cluster declares.
func (c *controlPlane) takePoolsAlong(cluster *kinds.Live) error {
	for i := range c.Steps {
		step := &c.Steps[i]
		if cluster == nil || step.Action != lifecycle.Write || step.Resource.ID != c.ClusterID() {
			continue
		}
		upgrade := upgradeIn(step.Spec, cluster)
		if cluster.State() != kinds.Succeeded && upgrade.To == render.Newest(c.object.Spec.Version) {
			// AKS shows the new version also after the upgrade has failed, which may have left pools behind.
			upgrade.From = cmp.Or(lastVersion(c.object), upgrade.From)
		}
		if !upgrade.TakesPools() {
			continue
		}
		like := kinds.AgentPool.Object
		if step.Resource.Preview != nil {
			like = resource.PreviewOf(like)
		}
		var profiles []any
		for _, pool := range poolsOf(cluster) {
			object, err := pool.Settings.Without("/nodeImageVersion", "/virtualMachineNodesStatus").With(resource.Settings{versionPath: upgrade.To}).Into(like)
			if err != nil {
				return err
			}
			// A pool and its inline form share their JSON names.
			profile, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.GetSpec())
			if err != nil {
				return err
			}
			profile["name"], profiles = pool.Name(), append(profiles, profile)
		}
		step.Spec = step.Spec.With(resource.Settings{"/" + kinds.AgentPool.ShownIn: profiles})
		step.Reason += ", which AKS applies to every pool too"
	}
	return nil
}
