package plan

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// closeWindow gives the cluster a window that opens at noon. A world begins at midnight.
func (w *world) closeWindow() {
	w.ControlPlane.Spec.ChangeWindow = &infrav1.ChangeWindow{Schedule: "0 12 * * *", Duration: metav1.Duration{Duration: 4 * time.Hour}}
}

func (w *world) setClock(hour int) { w.Now = time.Date(2030, 1, 1, hour, 0, 0, 0, time.UTC) }

func (w *world) joinRollout(name string) {
	w.Rollouts = append(w.Rollouts, &infrav1.AzureRollout{
		ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: name}, Spec: infrav1.AzureRolloutSpec{Stages: []infrav1.RolloutStage{{Name: "prod"}}},
	})
}

// giveTurn allows what the cluster has reported.
func (w *world) giveTurn() {
	status := infrav1.RolloutCluster{Name: w.Key.Name}
	for _, change := range w.changes().Pending {
		status.Allowed = append(status.Allowed, change.ID)
	}
	w.Rollouts[0].Status.Stages = []infrav1.RolloutStageStatus{{Name: "prod", Clusters: []infrav1.RolloutCluster{status}}}
}

func (w *world) changes() infrav1.ChangesStatus { return *w.ControlPlane.Status.Changes }

// waits has each way to make changes wait, by its reason, with the way to end that.
var waits = map[string]struct{ begin, end func(*world) }{
	infrav1.WaitingForChangeWindowReason: {(*world).closeWindow, func(w *world) { w.setClock(12) }},
	infrav1.WaitingForRolloutReason:      {func(w *world) { w.joinRollout("fleet") }, (*world).giveTurn},
}

var healthy = infrav1.ChangesStatus{Health: infrav1.HealthHealthy}

func TestAWaitingPoolIsStillScaled(t *testing.T) {
	for name, disrupt := range disruptions {
		for reason, wait := range waits {
			t.Run(name+", "+reason, func(t *testing.T) {
				w := readyWorld(t)
				disrupt(w)
				wait.begin(w)
				w.live()
				assert.Check(t, is.Len(w.takeSent(), 0))
				assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", reason})
				assert.Assert(t, is.Len(w.changes().Pending, 1))
				assert.Check(t, is.Contains(readyOf(w.web()).Message, w.changes().Pending[0].Description+" waits"))
				assert.Check(t, !w.changes().Pending[0].Begun && w.changes().Health == infrav1.HealthHealthy)
				assert.Check(t, !isReplacing(w.web()) && w.web().Status.Operation == nil && w.web().Status.Ready)
				assert.Equal(t, w.limits.reads, 0, "nothing is checked before its turn")

				before, pending := w.properties(w.AgentPoolID("web")), w.changes().Pending
				w.PoolNamed("web").MachinePool.Spec.Replicas = new(int32(3))
				w.live()
				assert.DeepEqual(t, w.takeSent(), []string{"PUT agent pool web"})
				after := w.properties(w.AgentPoolID("web"))
				assert.Equal(t, after["count"], 3.0)
				for _, setting := range []string{"orchestratorVersion", "enableFIPS", "nodeImageVersion", "vmSize"} {
					assert.Equal(t, after[setting], before[setting])
				}
				assert.DeepEqual(t, w.changes().Pending, pending)

				wait.end(w)
				w.live()
				assert.Check(t, len(w.takeSent()) > 0)
				assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready"})
				assert.DeepEqual(t, w.changes(), healthy)
			})
		}
	}
}

var clusterDisruptions = map[string]func(*world){
	"an upgrade": func(w *world) { w.ControlPlane.Spec.Version = "v1.35.2" },
	"a proxy": func(w *world) {
		w.ControlPlane.Spec.HTTPProxyConfig = &infrav1.HTTPProxyConfig{HTTPProxy: "http://proxy.example.com:8080/"}
	},
	"an upgrade under a channel": func(w *world) {
		w.ControlPlane.Spec.Version, w.ControlPlane.Spec.AutoUpgradeProfile = "v1.36.1", &infrav1.AutoUpgradeProfile{UpgradeChannel: "patch"}
	},
}

func TestAWaitingClusterTakesItsOtherEdits(t *testing.T) {
	for name, disrupt := range clusterDisruptions {
		for reason, wait := range waits {
			t.Run(name+", "+reason, func(t *testing.T) {
				w := readyWorld(t)
				wait.begin(w)
				disrupt(w)
				w.ControlPlane.Spec.SKU, w.ControlPlane.Spec.RotateCertificatesAfter = &infrav1.AKSSku{Tier: "Standard"}, w.in(0)
				w.addPool("batch", infrav1.PoolModeUser)
				w.live()
				assert.DeepEqual(t, w.reasons(), []string{reason, "Ready", "Ready", "Ready"})
				cluster := w.properties(w.ClusterID())
				assert.Check(t, cluster["kubernetesVersion"] == "1.35.1" && cluster["httpProxyConfig"] == nil)
				assert.Check(t, w.operations.rotations == 1 && slices.Contains(w.takeSent(), "PUT AKS cluster shop"))
				assert.Check(t, conditions.IsTrue(w.ControlPlane, infrav1.AvailableCondition) && conditions.IsFalse(w.ControlPlane, infrav1.RollingOutCondition))

				wait.end(w)
				w.live()
				assert.Check(t, is.Contains(w.takeSent(), "PUT AKS cluster shop"))
				assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready", "Ready"})
				assert.DeepEqual(t, w.changes(), healthy)
			})
		}
	}
}

func TestRevertingAWaitingEditCostsNothing(t *testing.T) {
	all := maps.Clone(disruptions)
	all["an upgrade"] = func(w *world) {
		w.ControlPlane.Spec.Version, w.PoolNamed("web").MachinePool.Spec.Template.Spec.Version = "v1.35.2", "v1.35.2"
	}
	all["a proxy"] = clusterDisruptions["a proxy"]
	for name, disrupt := range all {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.closeWindow()
			cluster, pool := *w.ControlPlane.Spec.DeepCopy(), *w.web().Spec.DeepCopy()
			disrupt(w)
			w.live()
			assert.Check(t, len(w.changes().Pending) > 0 && w.changes().WindowClosed)
			w.ControlPlane.Spec, w.web().Spec, w.PoolNamed("web").MachinePool.Spec.Template.Spec.Version = cluster, pool, ""
			w.setClock(12)
			w.live()
			assert.Check(t, is.Len(w.takeSent(), 0))
			assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready"})
			assert.DeepEqual(t, w.changes(), healthy)
		})
	}
}

func TestAClusterIsCreatedAndDeletedOutsideItsWindow(t *testing.T) {
	w := newWorld(t)
	w.closeWindow()
	w.joinRollout("fleet")
	w.pass()
	assert.Equal(t, w.changes().Health, infrav1.HealthInactive)
	w.settle()
	assert.DeepEqual(t, w.changes(), healthy)

	w.replaceWeb(infrav1.CreateBeforeDelete)
	w.live()
	w.takeSent()
	w.web().DeletionTimestamp, w.PoolNamed("web").MachinePool.DeletionTimestamp = w.in(0), w.in(0)
	w.live()
	assert.Check(t, is.Contains(w.takeSent(), "DELETE agent pool web"))
	assert.DeepEqual(t, w.changes(), healthy)
}

func TestWhatHasBegunFinishesAfterTheWindowHasClosed(t *testing.T) {
	for _, strategy := range []infrav1.ReplacementStrategy{infrav1.CreateBeforeDelete, infrav1.DeleteBeforeCreate} {
		t.Run(string(strategy), func(t *testing.T) {
			w := readyWorld(t)
			w.closeWindow()
			w.setClock(16)
			w.Now = w.Now.Add(-time.Second)
			w.replaceWeb(strategy)
			w.pass()
			assert.Assert(t, is.Len(w.sent, 1))
			w.setClock(16)
			w.pass()
			assert.Check(t, w.changes().Pending[0].Begun && w.changes().Health == infrav1.HealthProgressing)
			w.live()
			assert.Equal(t, w.properties(w.web().Status.ResourceID)["vmSize"], "Standard_D4s_v5")
			assert.DeepEqual(t, w.changes(), healthy)
		})
	}
	t.Run("an upgrade that has failed", func(t *testing.T) {
		w := readyWorld(t)
		w.upgradeWeb()
		w.closeWindow()
		w.setClock(12)
		w.operations.busy = "Upgrading"
		w.settle()
		w.setClock(16)
		w.finish(w.AgentPoolID("web"), kinds.Failed)
		w.takeSent()
		w.pass()
		w.pass()
		assert.Check(t, w.changes().Pending[0].Begun && w.changes().Health == infrav1.HealthFailed, "%+v", w.changes())
		w.live()
		assert.DeepEqual(t, w.takeSent(), []string{"PUT agent pool web"})
		assert.DeepEqual(t, w.changes(), healthy)
	})
}

func TestTheRetryOfAnotherWriteCarriesNoWaitingChange(t *testing.T) {
	w := readyWorld(t)
	w.upgradeWeb()
	w.closeWindow()
	w.properties(w.AgentPoolID("web"))["provisioningState"] = kinds.Failed
	w.wait()
	w.live()
	assert.DeepEqual(t, w.takeSent(), []string{"PUT agent pool web"})
	assert.Equal(t, w.properties(w.AgentPoolID("web"))["orchestratorVersion"], "1.35.1")
}

func TestATurnCoversOnlyTheChangesThatWereReported(t *testing.T) {
	w := readyWorld(t)
	w.joinRollout("fleet")
	w.replaceWeb(infrav1.CreateBeforeDelete)
	w.settle()
	w.giveTurn()
	w.web().Spec.SKU = "Standard_D8s_v5"
	w.live()
	assert.Check(t, is.Len(w.takeSent(), 0))

	// Nor does a replacement that has begun take a later edit along.
	w.giveTurn()
	w.pass()
	assert.Assert(t, is.Len(w.takeSent(), 1))
	w.web().Spec.SKU = "Standard_D4s_v5"
	w.live()
	for _, pool := range w.children(w.ClusterID(), "agentPools") {
		assert.Check(t, pool["properties"].(fields)["vmSize"] != "Standard_D4s_v5")
	}
	assert.Equal(t, readyOf(w.web()).Reason, infrav1.WaitingForRolloutReason)
	w.giveTurn()
	w.live()
	assert.Equal(t, w.properties(w.web().Status.ResourceID)["vmSize"], "Standard_D4s_v5")
	assert.Check(t, is.Len(w.children(w.ClusterID(), "agentPools"), 2))
}

func TestAClusterOfTwoRolloutsWaits(t *testing.T) {
	w := readyWorld(t)
	w.joinRollout("a")
	w.joinRollout("b")
	w.web().Spec.EnableFIPS = new(true)
	w.settle()
	w.giveTurn()
	w.live()
	assert.Check(t, is.Len(w.takeSent(), 0))
	assert.Check(t, is.Contains(readyOf(w.web()).Message, "AzureRollout a or b"))
}

func TestTheAnnotationLetsAClusterThroughUntilItsTime(t *testing.T) {
	w := readyWorld(t)
	w.closeWindow()
	w.joinRollout("fleet")
	w.Cluster.Annotations = map[string]string{infrav1.BypassUntilAnnotation: w.in(time.Hour).Format(time.RFC3339)}
	w.replaceWeb(infrav1.CreateBeforeDelete)
	w.live()
	assert.DeepEqual(t, w.changes(), healthy)
	assert.Check(t, is.Len(slices.DeleteFunc(w.events, func(reason string) bool { return reason != infrav1.BypassedReason }), 1))

	w.takeSent()
	w.setClock(2)
	w.web().Spec.EnableFIPS = new(true)
	w.live()
	assert.Check(t, is.Len(w.takeSent(), 0))
}

func TestDriftWhoseCorrectionWaitsIsReported(t *testing.T) {
	w := readyWorld(t)
	w.web().Spec.EnableFIPS = new(true)
	w.settle()
	w.takeSent()
	w.closeWindow()
	w.properties(w.AgentPoolID("web"))["enableFIPS"] = false
	w.live()
	assert.Check(t, is.Len(w.takeSent(), 0))
	assert.Check(t, is.Len(w.web().Status.Drift, 1))
	w.setClock(12)
	w.live()
	assert.Equal(t, w.properties(w.AgentPoolID("web"))["enableFIPS"], true)
}

func TestATopologyHasItsWholeUpgradePendingAndIsStillScaled(t *testing.T) {
	w := readyWorld(t)
	underAClass(w)
	for _, pool := range w.Pools {
		pool.MachinePool.Spec.Template.Spec.Version = "v1.35.1"
		pool.MachinePool.Labels = map[string]string{clusterv1.ClusterTopologyOwnedLabel: "", clusterv1.ClusterTopologyMachinePoolNameLabel: pool.Name()}
	}
	w.Cluster.Spec.Topology.Workers.MachinePools = []clusterv1.MachinePoolTopology{
		{Name: "web", Replicas: new(int32(3))},
		{Name: "system", Metadata: clusterv1.ObjectMeta{Annotations: map[string]string{clusterv1.ClusterTopologyDeferUpgradeAnnotation: ""}}},
	}
	w.joinRollout("fleet")
	w.Cluster.Spec.Topology.Version, w.ControlPlane.Spec.Version = "v1.35.2", "v1.35.2"
	w.live()
	assert.DeepEqual(t, w.takeSent(), []string{"PUT agent pool web"})
	assert.Equal(t, w.properties(w.AgentPoolID("web"))["count"], 3.0)
	assert.DeepEqual(t, w.reasons(), []string{infrav1.WaitingForRolloutReason, "Ready", "Ready"})
	assert.Check(t, is.Len(w.changes().Pending, 2))

	w.giveTurn()
	w.live()
	assert.Assert(t, is.Len(w.changes().Pending, 1))
	assert.Equal(t, w.changes().Pending[0].Description, "the upgrade of pool web to v1.35.2")
	w.PoolNamed("web").MachinePool.Spec.Template.Spec.Version = "v1.35.2"
	w.live()
	assert.DeepEqual(t, w.changes(), healthy)
}

func TestWhatAClusterTellsItsRollout(t *testing.T) {
	for name, c := range map[string]struct {
		happen func(*world)
		health infrav1.Health
	}{
		"a refused write": {func(w *world) {
			w.refuse(w.AgentPoolID("web"), "no")
			w.web().Spec.NodeLabels = map[string]string{"a": "b"}
		}, infrav1.HealthFailed},
		"a needed replacement": {func(w *world) { w.replaceWeb("") }, infrav1.HealthFailed},
		"an invalid pool":      {func(w *world) { w.web().Spec.SKU = "" }, infrav1.HealthUnknown},
		"unreachable Nodes":    {func(w *world) { w.nodesForbidden = true }, infrav1.HealthUnhealthy},
		"a restart":            {func(w *world) { w.connecting = true }, infrav1.HealthHealthy},
		"a stop":               {func(w *world) { w.ControlPlane.Spec.PowerState = &infrav1.PowerState{Code: infrav1.PowerStopped} }, infrav1.HealthInactive},
		"mode Observe":         {func(w *world) { w.ControlPlane.Spec.Management.Mode = infrav1.ModeObserve }, infrav1.HealthInactive},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.joinRollout("fleet")
			w.settle()
			c.happen(w)
			w.settle()
			assert.Equal(t, w.changes().Health, c.health, w.changes().Message)
		})
	}
}

func TestAClusterThatIsStoppedInThePortalIsNeverReportedUnhealthy(t *testing.T) {
	w := readyWorld(t)
	w.joinRollout("fleet")
	w.settle()
	w.setPowerInPortal(infrav1.PowerStopped)
	w.nodesForbidden = true
	w.pass()
	assert.Equal(t, w.changes().Health, infrav1.HealthInactive, w.changes().Message)
}

func TestANewSizeForSingleVMsWaits(t *testing.T) {
	for reason, wait := range waits {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t)
			w.ControlPlane.Spec.VirtualNetwork, w.web().Spec.Type = &infrav1.ManagedVirtualNetwork{ManagedByAKS: true}, infrav1.PoolTypeVirtualMachines
			w.live()
			sizes := func() string { return resource.JSON(w.properties(w.AgentPoolID("web"))["virtualMachinesProfile"]) }
			before := sizes()
			wait.begin(w)
			w.web().Spec.SKU, w.web().Spec.NodeLabels = "Standard_D4s_v5", map[string]string{"a": "b"}
			w.live()
			assert.Equal(t, sizes(), before)
			assert.Check(t, w.properties(w.AgentPoolID("web"))["nodeLabels"] != nil)
			pending := w.changes().Pending
			assert.Assert(t, is.Len(pending, 1))

			w.PoolNamed("web").MachinePool.Spec.Replicas = new(int32(3))
			w.live()
			assert.Equal(t, sizes(), strings.Replace(before, `"count":2`, `"count":3`, 1))
			assert.DeepEqual(t, w.changes().Pending, pending)

			wait.end(w)
			w.live()
			assert.Check(t, is.Contains(sizes(), `{"count":3,"size":"Standard_D4s_v5"}`))
		})
	}
}

func TestAReplacementTakesNoLaterRollAlong(t *testing.T) {
	w := readyWorld(t)
	w.joinRollout("fleet")
	w.replaceWeb(infrav1.CreateBeforeDelete)
	w.settle()
	w.giveTurn()
	w.web().Spec.EnableFIPS = new(true)
	w.live()
	assert.Check(t, is.Len(w.takeSent(), 0))
	w.giveTurn()
	w.live()
	assert.Equal(t, w.properties(w.web().Status.ResourceID)["enableFIPS"], true)
}

func TestAnEditDuringABriefOutageIsNotTakenForNone(t *testing.T) {
	w := readyWorld(t)
	w.joinRollout("fleet")
	w.settle()
	w.outage, w.Now = &Answer{Error: &lifecycle.Error{Code: "BadGateway"}, Transient: true}, w.Now.Add(2*w.PollInterval)
	w.replaceWeb(infrav1.CreateBeforeDelete)
	w.settle()
	assert.Equal(t, readyOf(w.ControlPlane).Reason, infrav1.ReadyReason)
	assert.Equal(t, w.changes().Health, infrav1.HealthUnknown)
}

func TestTroubleThatMayPassFailsAClusterOnlyOnceItHasLasted(t *testing.T) {
	for name, happen := range map[string]func(*world){
		"throttling": refuseScale("SubscriptionRequestsThrottled", ""),
		"a budget that holds up a drain": func(w *world) {
			w.replaceWeb(infrav1.CreateBeforeDelete)
			w.Drains = map[string]Result{"web": Waiting(infrav1.DrainBlockedReason, "a budget allows no eviction")}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.closeWindow()
			w.setClock(12)
			happen(w)
			passes := func() {
				for range 10 {
					w.pass()
					clear(w.drained)
				}
			}
			passes()
			assert.Equal(t, w.changes().Health, infrav1.HealthProgressing, w.changes().Message)
			w.Now = w.Now.Add(usualRecovery)
			passes()
			assert.Equal(t, w.changes().Health, infrav1.HealthFailed)
		})
	}
}

// The control plane's status is stored before the pool's, and a rollout goes by both.
func TestAnUpgradeIsOverOnlyOnceThePoolShowsItsVersion(t *testing.T) {
	w := readyWorld(t)
	w.upgradeWeb()
	w.closeWindow()
	w.setClock(12)
	for range 10 {
		stored := w.web().Status.Version
		w.pass()
		assert.Check(t, len(w.changes().Pending) > 0 || stored == "v1.35.2")
	}
	assert.DeepEqual(t, w.changes(), healthy)
}

func TestAWaitingUpgradeHidesNoTroubleAndIsNotRollingOut(t *testing.T) {
	w := readyWorld(t)
	w.closeWindow()
	w.ControlPlane.Spec.Version = "v1.35.2"
	w.settle()
	w.Kubeconfig, w.Access = Kubeconfig{Result: Waiting(infrav1.WaitingForKubeconfigReason, "there is none")}, map[Ref]Access{RefTo(w.ControlPlane): {Tried: true}}
	assert.Check(t, is.Equal(Cluster(w.Snapshot).Updates[0].Result.Reason, infrav1.WaitingForKubeconfigReason))

	w.refuse(w.ClusterID(), "no")
	w.ControlPlane.Spec.SKU = &infrav1.AKSSku{Tier: "Standard"}
	w.settle()
	assert.Equal(t, readyOf(w.ControlPlane).Reason, infrav1.AzureErrorReason)
	assert.Check(t, conditions.IsFalse(w.ControlPlane, infrav1.RollingOutCondition))
}

func TestAReplacementThatAzureHasRefusedHasNotBegun(t *testing.T) {
	for name, c := range map[string]struct{ begin, overtake, release func(*world) }{
		"the window closes": {
			begin:    func(w *world) { w.closeWindow(); w.setClock(12) },
			overtake: func(w *world) { w.setClock(16) },
			release:  func(w *world) { w.setClock(36) },
		},
		"another edit comes": {
			begin:    func(w *world) { w.joinRollout("fleet"); w.settle(); w.giveTurn() },
			overtake: func(w *world) { w.web().Spec.EnableFIPS = new(true) },
			release:  (*world).giveTurn,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.refuse(w.AgentPoolID("web"+resource.Hash("web", "web", "0")[:4]), "no quota")
			w.replaceWeb(infrav1.CreateBeforeDelete)
			c.begin(w)
			w.live()
			assert.Check(t, len(w.takeSent()) > 1 && w.changes().Health == infrav1.HealthFailed, "it is tried again during its turn")

			c.overtake(w)
			clear(w.refusals)
			w.live()
			assert.Check(t, is.Len(w.takeSent(), 0))
			assert.Check(t, Result{Reason: readyOf(w.web()).Reason}.awaitsWindowOrRollout() && !isReplacing(w.web()), readyOf(w.web()).Message)

			c.release(w)
			w.live()
			assert.Equal(t, w.properties(w.web().Status.ResourceID)["vmSize"], "Standard_D4s_v5")
			assert.DeepEqual(t, w.changes(), healthy)
		})
	}
}
