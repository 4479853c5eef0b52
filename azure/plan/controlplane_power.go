package plan

import (
	"cmp"
	"time"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// keepPower stops or starts the cluster as spec.powerState asks.
func (c *controlPlane) keepPower(s *set, key string, cluster *kinds.Live, aborted bool) (lifecycle.State, error) {
	t, state := c.tracked[key], lifecycle.State{ID: c.ClusterID(), Phase: lifecycle.Ready}
	declared := c.m.ClusterPower(c.Now).Code
	d := lifecycle.PowerDecision{Target: declared}
	if c.powerChange(cluster) == "" {
		d = lifecycle.DecidePower(t.Record, declared, powerCode(cluster), c.management.Drift == infrav1.DriftReport, c.Now)
		if d.Record.Power != t.Record.Power {
			if _, err := s.live(key, true); err != nil {
				return state, err
			}
			c.store(key, d.Record, "its power state has changed", nil)
		}
	}
	if state.Recurring = d.Recurring; d.Drifted {
		state.Drift = []lifecycle.Drift{{Path: "/powerState/code", Declared: declared, Live: powerCode(cluster)}}
	}
	stop := operation{name: lifecycle.StopOperation, what: "its stop", awaited: func() string {
		return cmp.Or(c.awaitedAfterAbort(cluster, aborted), c.awaitedOperation(cluster), c.awaitedCreation())
	}}
	start := operation{name: startOperation, what: "its start", awaited: c.awaitedRest}
	switch c.starting = d.Target == infrav1.PowerRunning; {
	case c.powerChange(cluster) != "":
	case d.Target == infrav1.PowerStopped:
		stop.request = d.Target
	case d.Target == infrav1.PowerRunning:
		start.request = d.Target
	}
	for _, op := range []operation{stop, start} {
		op.repeats, op.shows = true, func(live *kinds.Live) (string, error) { return powerCode(live), nil }
		changing, err := s.operate(key, op)
		if err != nil {
			return state, err
		}
		state = worse(state, changing)
		c.powerFailed = c.powerFailed || changing.Phase == lifecycle.Failed
	}
	c.stopped = c.stopped || c.powerChange(cluster) != ""
	return state, nil
}

// awaitedAfterAbort keeps a schedule from stopping a cluster in which an upgrade was aborted halfway. After the start, AKS
// would show that upgrade as finished, and whatever was to follow it would go on.
func (c *controlPlane) awaitedAfterAbort(cluster *kinds.Live, aborted bool) string {
	if orEmpty(c.object.Spec.PowerState).Schedule == nil {
		return ""
	}
	if aborted && cluster.State() == kinds.Canceled {
		return awaitedEdit
	}
	for _, pool := range c.Pools {
		if readyOf(pool.Infra).Reason == infrav1.AbortedReason && pool.Infra.Status.ProvisioningState == kinds.Canceled {
			return "the next edit of AzureManagedMachinePool " + pool.Infra.Name + ", as its upgrade has been aborted"
		}
	}
	return ""
}

// awaitedRest keeps a start from coming too soon after a stop, which AKS allows, and which can damage the cluster.
func (c *controlPlane) awaitedRest() string {
	at := c.trackedCluster().Record.Power.StoppedAt.Add(c.StartDelay)
	if !at.After(c.Now) {
		return ""
	}
	c.recheck(at.Sub(c.Now))
	return at.UTC().Format(time.RFC3339) + ", as AKS needs a while to finish a stop"
}

// awaitedCreation keeps a new cluster running until it has its kubeconfig and its pools, unless they are stuck.
func (c *controlPlane) awaitedCreation() string {
	if !c.object.Status.Initialization.ControlPlaneInitialized && c.Kubeconfig.Reason == infrav1.WaitingForKubeconfigReason {
		return "its kubeconfig"
	}
	for _, pool := range c.Pools {
		if pool.MachinePool != nil && pool.Infra.DeletionTimestamp == nil && !c.Pauses(pool.Infra) && len(c.Tracked[RefTo(pool.Infra)]) == 0 {
			if reason := readyOf(pool.Infra).Reason; !isWarning[reason] {
				c.recheck(answerRecheck)
				return "the creation of AzureManagedMachinePool " + pool.Infra.Name
			}
		}
	}
	return ""
}

// explainStop returns the Result of a cluster that is stopped, or on its way there or back. result is that of its resources.
func (c *controlPlane) explainStop(cluster *kinds.Live, result Result) Result {
	name, power := c.m.ClusterName(), c.declaredPower()
	switch change := c.powerChange(cluster); {
	case change == stopping:
		c.stop = Waiting(infrav1.StoppingReason, "AKS cluster %s is being stopped, so edits wait", name)
	case change != "":
		c.stop = Waiting(infrav1.StartingReason, "AKS cluster %s is being started, so edits wait", name)
	case c.starting:
		c.stop = Waiting(infrav1.StartingReason, "AKS cluster %s is stopped, and its start waits for %s", name, cmp.Or(c.awaitedRest(), "Azure"))
	case power.Code == infrav1.PowerStopped && !power.Until.IsZero():
		c.stop = Waiting(infrav1.StoppedReason, "AKS cluster %s is stopped until %s, so edits wait. To have it run sooner, set the annotation %s",
			name, power.Until.Format(time.RFC3339), infrav1.KeepRunningUntilAnnotation)
	case power.Code == "" && orEmpty(c.trackedCluster()).Record.Manages(), power.Code == infrav1.PowerStopped:
		c.stop = Waiting(infrav1.StoppedReason, "AKS cluster %s is stopped, so edits wait: to start it, set spec.powerState.code to Running", name)
	default:
		c.stop = Waiting(infrav1.StoppedReason, "AKS cluster %s is stopped, so edits wait: start it with `az aks start`", name)
	}
	c.stop.expected = power.Code == infrav1.PowerStopped
	switch result.Reason {
	case infrav1.ReadyReason, infrav1.WaitingReason, infrav1.UpdatingReason:
		return c.stop
	case infrav1.AzureErrorReason, infrav1.AbortedReason:
		if c.stop.expected && !c.powerFailed {
			return c.stop // An error from before the stop is not tried again until the start.
		}
	}
	return result
}

// declaredPower asks for nothing of a cluster that we do not manage.
func (c *controlPlane) declaredPower() render.Power {
	if !orEmpty(c.trackedCluster()).Record.Manages() {
		return render.Power{}
	}
	return c.m.ClusterPower(c.Now)
}
