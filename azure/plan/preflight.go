package plan

import (
	"cmp"
	"errors"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/preflight"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// awaitedPreflight is what a roll waits for while a check fails. The owner's Result says more.
const awaitedPreflight = "its preflight checks to pass"

// errConnecting stands for the budgets of a cluster whose API server is about to answer, or to fail.
var errConnecting = errors.New("connecting to the cluster's API server")

// disruption is a roll or a replacement of one agent pool that is about to begin.
type disruption struct {
	cluster, agentPool *kinds.Live
	// after are the settings that the agent pool is to have, or its successor. clusterAfter are the cluster's.
	after, clusterAfter resource.Settings
	// replacement is set if we drain the agent pool for a successor, and not AKS for a roll.
	replacement infrav1.ReplacementStrategy
}

// passesPreflight reports whether disruptions may begin, and else notes why not. Only a certain failure stops them, so each
// is checked as if it were alone: one that lacks room only beside another is refused by Azure, and tried again.
func (o *owner) passesPreflight(what string, disruptions ...disruption) (bool, error) {
	var findings preflight.Findings
	for _, d := range disruptions {
		found, err := o.check(d)
		if err != nil {
			return false, err
		}
		findings = append(findings, found...)
	}
	var failures, unread []string
	var brief bool
	for _, f := range findings {
		failure, failed := errors.AsType[readFailure](f.Err)
		brief = brief || errors.Is(f.Err, errConnecting) || failed && failure.Tolerated && !o.readsAfresh()
		switch {
		case errors.Is(f.Err, errUnanswered):
			return false, errUnanswered
		case f.Err != nil:
			unread = append(unread, f.String())
		case f.Result == preflight.Fail:
			failures = append(failures, f.String())
		}
	}
	switch {
	case len(failures) > 0:
		o.preflightFailure = Waiting(infrav1.PreflightFailedReason, "%s has not begun, as it would fail: %s", what, lifecycle.Some(failures, "; "))
	case brief:
		// A restart or a short outage is no news, so the last failure stands.
		if was := readyOf(o.Before); !o.readsAfresh() {
			o.preflightFailure = Result{Reason: was.Reason, Message: was.Message}
		}
	case len(unread) > 0:
		o.Events = append(o.Events, Event{Reason: infrav1.PreflightIncompleteReason, Message: what + " begins without some checks: " + lifecycle.Some(unread, "; ")})
	}
	return len(failures) == 0 && !brief, nil
}

func (o *owner) check(d disruption) (preflight.Findings, error) {
	place := o.Placement()
	change := preflight.PoolChange{
		Cluster: o.Key.String(), Name: d.agentPool.Name(), Region: preflight.Region{Subscription: place.SubscriptionID, Name: render.Region(place.Location)},
		Rolls: d.replacement == "", Replacement: d.replacement,
	}
	var errBefore, errAfter error
	change.Before, errBefore = preflight.PoolOf(d.agentPool.Settings, d.cluster.Settings)
	change.After, errAfter = preflight.PoolOf(d.after, d.clusterAfter)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, err
	}
	changes := preflight.Changes{Pools: []preflight.PoolChange{change}}
	// A pool can always have its control plane's version, and keep its own.
	version, _ := d.after[versionPath].(string)
	isNew := d.replacement != "" || render.Newer(version, d.agentPool.Text("currentOrchestratorVersion"))
	if version != "" && isNew && version != d.cluster.Text("currentKubernetesVersion") {
		plan, _ := d.clusterAfter["/supportPlan"].(string)
		changes.Versions = []preflight.Version{{
			Cluster: change.Cluster, Region: change.Region, Number: version, SupportPlan: plan,
			Running: version == d.agentPool.Text("currentOrchestratorVersion"), DeletesFirst: d.replacement == infrav1.DeleteBeforeCreate,
		}}
	}
	return append(changes.Check(o.readList), o.checkBudgets(d)...), nil
}

// readsAfresh is false while an object reports a failed check and has no new edit, when the checks are repeated only as their reads expire.
func (o *owner) readsAfresh() bool {
	was := readyOf(o.Before)
	return was.Reason != infrav1.PreflightFailedReason || was.ObservedGeneration != o.Before.GetGeneration()
}

func (o *owner) readList(r preflight.Request) (preflight.List, error) {
	read := Read{Signer: o.Signer, Path: r.Path, APIVersion: r.APIVersion, Filter: r.Filter, Source: PreflightList}
	seen, err := o.observe(read, preflight.ListsUsage(r.Path) && o.readsAfresh())
	return orEmpty(seen).List, err
}

// checkBudgets finds nothing where the user has said that budgets are not to stop the drain.
func (o *owner) checkBudgets(d disruption) preflight.Findings {
	name := d.agentPool.Name()
	read, remedy := Read{Signer: o.Signer, Path: name, Source: DisruptionBudgets}, "force the upgrade with the control plane's spec.upgradeSettings.overrideSettings"
	switch {
	case o.Nodes.Problem == "" && o.Nodes.Pools[name].Count == 0:
		return nil
	case d.replacement != "":
		read.Filter, remedy = o.After.GetName(), "set the MachinePool's spec.template.spec.deletion.nodeDrainTimeoutSeconds"
	case render.Forced(d.clusterAfter, o.judgedAt()), d.after["/upgradeSettings/undrainableNodeBehavior"] == "Cordon":
		return nil
	}
	seen, err := new(Observation), errConnecting
	if !o.Nodes.Connecting {
		seen, err = o.observe(read, o.readsAfresh())
	}
	if err != nil {
		return preflight.Findings{preflight.About(preflight.BudgetCheck, o.Key.String()).Unread("the cluster's PodDisruptionBudgets", err)}
	}
	return preflight.CheckBudgets(o.Key.String(), name, seen.Budgets, remedy)
}

// explainPreflight puts a failed check in place of a Result that only says that something is still to be done.
func (o *owner) explainPreflight(result Result) Result {
	if slices.Contains([]string{infrav1.ReadyReason, infrav1.WaitingReason, infrav1.ReplacementNeededReason}, result.Reason) {
		return cmp.Or(o.preflightFailure, result)
	}
	return result
}

// changesAny reports whether a write changes a setting at or below one of some paths.
func changesAny(step lifecycle.Step, paths []string) bool {
	return slices.ContainsFunc(step.Changes, func(path string) bool { return resource.WithinAny(path, paths) })
}

// awaitedByClusterRoll says what a write of the cluster waits for if AKS would roll every pool for it, and fail. cluster may be nil.
func (o *owner) awaitedByClusterRoll(step lifecycle.Step, cluster *kinds.Live) (string, error) {
	if step.Action != lifecycle.Write || step.Resource.ID != o.ClusterID() || cluster.State() != kinds.Succeeded {
		return "", nil
	}
	upgrade := upgradeIn(step.Spec, cluster)
	if !upgrade.TakesPools() && !changesAny(step, render.ClusterRollPaths) {
		return "", nil
	}
	var disruptions []disruption
	for _, pool := range poolsOf(cluster) {
		d := disruption{cluster: cluster, agentPool: pool, after: pool.Settings, clusterAfter: step.Spec}
		if upgrade.TakesPools() {
			d.after = d.after.With(resource.Settings{versionPath: upgrade.To})
		}
		disruptions = append(disruptions, d)
	}
	if passes, err := o.passesPreflight("the roll of every agent pool", disruptions...); !passes {
		return awaitedPreflight, err
	}
	return "", nil
}
