package plan

import (
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"
	"sigs.k8s.io/cluster-api/util/conditions"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func TestCreationWritesEachResourceOnceParentsFirst(t *testing.T) {
	w := newWorld(t)
	w.settle()
	assert.DeepEqual(t, w.sent, []string{
		"PUT resource group shop", "PUT virtual network shop", "PUT subnet shop", "PUT AKS cluster shop", "PUT " + subnetRole, "PUT agent pool web",
	})
	assert.DeepEqual(t, w.PoolNamed("web").Infra.Spec.ProviderIDList, []string{"web0", "web1"})
	for _, tracked := range w.Tracked {
		for _, r := range tracked {
			assert.Check(t, r.Record.Attempt == nil, r.ID)
		}
	}
}

func TestAPassAtRestReadsOnlyWhatIsDue(t *testing.T) {
	w := readyWorld(t)
	w.reads = 0
	assert.Equal(t, w.pass(), 0)
	assert.Equal(t, w.reads, 0)
	w.Now = w.Now.Add(w.PollInterval)
	assert.Equal(t, w.pass(), 0)
	assert.Equal(t, w.reads, 1, "the cluster, with its pools")
}

func TestPlanningChangesNothingInItsSnapshot(t *testing.T) {
	w := readyWorld(t)
	w.PoolNamed("web").MachinePool.Spec.Replicas = new(int32(3))
	w.Access[RefTo(w.ControlPlane)] = Access{Tried: true}
	for _, o := range w.Azure {
		o.At = w.Now
	}
	before := resource.JSON([]any{w.Objects, w.Manifests, w.Tracked[Ref{infrav1.AzureManagedMachinePoolKind, "web"}]})
	assert.Check(t, cmp.Len(Cluster(w.Snapshot).Updates[2].Steps, 1))
	assert.Equal(t, resource.JSON([]any{w.Objects, w.Manifests, w.Tracked[Ref{infrav1.AzureManagedMachinePoolKind, "web"}]}), before)
}

func deleted(o metav1.Object) { o.SetDeletionTimestamp(new(metav1.Now())) }

func deleteCluster(w *world) {
	deleted(w.Cluster)
	for _, o := range w.Objects {
		deleted(o)
	}
}

func stop(w *world) { w.properties(w.ClusterID())["powerState"] = fields{"code": "Stopped"} }

func scale(w *world) { w.PoolNamed("web").MachinePool.Spec.Replicas = new(int32(3)) }

func TestWhatFollowsAChange(t *testing.T) {
	const ready = infrav1.ReadyReason
	for name, c := range map[string]struct {
		change        func(w *world)
		sent, reasons []string
		event         string
	}{
		"nothing": {change: func(*world) {}},
		"a scale": {change: scale, sent: []string{"PUT agent pool web"}},
		"an upgrade, the control plane first": {
			change: func(w *world) {
				w.ControlPlane.Spec.Version, w.PoolNamed("web").MachinePool.Spec.Template.Spec.Version = "v1.36.0", "v1.36.0"
			},
			sent: []string{"PUT AKS cluster shop", "PUT agent pool web"},
		},
		"a setting that no manifest mentions": {
			change: func(w *world) { w.azure[resource.Canonical(w.ClusterID())]["tags"].(fields)["theirs"] = "kept" },
		},
		"an upgrade by AKS": {
			change: func(w *world) {
				w.properties(w.ClusterID())["kubernetesVersion"], w.properties(w.ClusterID())["currentKubernetesVersion"] = "1.35.9", "1.35.9"
			},
		},
		"drift": {
			change: func(w *world) { w.properties(w.AgentPoolID("web"))["count"] = 0.0 },
			sent:   []string{"PUT agent pool web"}, event: infrav1.DriftedReason,
		},
		"drift that is only reported": {
			change: func(w *world) {
				w.ControlPlane.Spec.Management.Drift, w.properties(w.AgentPoolID("web"))["count"] = infrav1.DriftReport, 5.0
			},
			event: infrav1.DriftedReason,
		},
		"an upgrade of a pool whose size has drifted": {
			change: func(w *world) {
				w.ControlPlane.Spec.Management.Drift, w.properties(w.AgentPoolID("web"))["count"] = infrav1.DriftReport, 5.0
				w.ControlPlane.Spec.Version, w.PoolNamed("web").MachinePool.Spec.Template.Spec.Version = "v1.36.0", "v1.36.0"
			},
			sent: []string{"PUT AKS cluster shop", "PUT agent pool web"},
		},
		"an edit of a stopped cluster": {
			change:  func(w *world) { stop(w); scale(w); w.ControlPlane.Spec.Version = "v1.36.0" },
			reasons: []string{infrav1.StoppedReason, infrav1.StoppedReason, infrav1.StoppedReason},
		},
		"a pool that someone has stopped": {
			change:  func(w *world) { w.properties(w.AgentPoolID("web"))["powerState"] = fields{"code": "Stopped"} },
			reasons: []string{ready, ready, infrav1.StoppedReason},
		},
		"an edit during someone's operation": {
			change:  func(w *world) { scale(w); w.properties(w.ClusterID())["provisioningState"] = "Upgrading" },
			reasons: []string{ready, ready, infrav1.WaitingReason},
		},
		"an edit while paused": {change: func(w *world) { scale(w); w.Cluster.Spec.Paused = new(true) }},
		"a lost pool":          {change: func(w *world) { w.remove(w.AgentPoolID("web")) }, sent: []string{"PUT agent pool web"}, event: infrav1.LostReason},
		"a lost cluster": {
			change: func(w *world) { w.remove(w.ClusterID()) },
			sent:   []string{"PUT AKS cluster shop", "PUT agent pool web"}, event: infrav1.LostReason,
		},
		"a cluster that another has taken over": {
			change: func(w *world) {
				w.azure[resource.Canonical(w.ClusterID())]["tags"].(fields)[resource.OwnerTag] = "other/shop"
				scale(w)
			},
			reasons: []string{infrav1.OwnershipConflictReason, infrav1.WaitingForControlPlaneReason, infrav1.WaitingForControlPlaneReason},
		},
		"another's cluster in place of ours, in another region": {
			change: func(w *world) {
				cluster := w.azure[resource.Canonical(w.ClusterID())]
				cluster["location"], cluster["tags"] = "eastus", fields{resource.OwnerTag: "other/shop"}
				w.remove(w.AgentPoolID("web"))
			},
			reasons: []string{infrav1.OwnershipConflictReason, infrav1.WaitingForControlPlaneReason, infrav1.WaitingForControlPlaneReason},
		},
		"an upgrade of a cluster that shows a setting which ASO lacks": {
			change: func(w *world) {
				w.properties(w.ClusterID())["novel"], w.ControlPlane.Spec.Version = fields{"mode": "Fast"}, "v1.36.0"
			},
			sent: []string{"PUT AKS cluster shop"},
		},
		"a refused sign-in": {
			change: func(w *world) {
				w.outage = &Answer{Error: &lifecycle.Error{Code: "SignInFailed", Message: "AADSTS7000215"}}
			},
			reasons: []string{infrav1.AzureErrorReason, infrav1.AzureErrorReason, infrav1.AzureErrorReason},
		},
		"a brief outage": {change: func(w *world) { w.outage = &Answer{Error: &lifecycle.Error{Code: "BadGateway"}, Transient: true} }},
		"a new VM size": {
			change: func(w *world) {
				w.PoolNamed("web").Infra.Spec.SKU, w.PoolNamed("web").Infra.Spec.Replacement.Strategy = "Standard_D4s_v5", infrav1.CreateBeforeDelete
			},
			sent: []string{"PUT agent pool web" + resource.Hash("web", "web", "0")[:4], "drain web", "DELETE agent pool web"},
		},
		"a new VM size, with no leave to replace the pool": {
			change:  func(w *world) { w.PoolNamed("web").Infra.Spec.SKU = "Standard_D4s_v5" },
			reasons: []string{ready, ready, infrav1.ReplacementNeededReason},
		},
		"a deleted pool": {
			change: func(w *world) { deleted(w.PoolNamed("web").Infra) },
			sent:   []string{"DELETE agent pool web"}, reasons: []string{ready, ready},
		},
		"the deletion of the last System pool": {
			change:  func(w *world) { deleted(w.PoolNamed("system").Infra) },
			reasons: []string{ready, infrav1.LastSystemPoolReason, ready},
		},
		"a deleted cluster": {
			change: deleteCluster, reasons: []string{},
			sent: []string{"DELETE AKS cluster shop", "DELETE " + subnetRole, "DELETE subnet shop", "DELETE virtual network shop", "DELETE resource group shop"},
		},
		"a deleted cluster in whose group someone has put a disk": {
			change: func(w *world) {
				id := strings.Split(w.ClusterID(), "/providers/")[0] + "/providers/Microsoft.Compute/disks/theirs"
				w.azure[resource.Canonical(id)] = fields{"id": id}
				deleteCluster(w)
			},
			sent:    []string{"DELETE AKS cluster shop", "DELETE " + subnetRole, "DELETE subnet shop", "DELETE virtual network shop"},
			reasons: []string{}, event: infrav1.LeftStandingReason,
		},
		"an orphaned cluster": {
			change:  func(w *world) { w.ControlPlane.Spec.Management.OnDelete = infrav1.OnDeleteOrphan; deleteCluster(w) },
			reasons: []string{},
		},
		"a held cluster": {
			change:  func(w *world) { w.ControlPlane.Spec.Management.OnDelete = infrav1.OnDeleteHold; deleteCluster(w) },
			reasons: []string{infrav1.HeldReason, infrav1.HeldReason, infrav1.HeldReason},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			c.change(w)
			w.wait()
			w.settle()
			if c.reasons == nil {
				c.reasons = []string{ready, ready, ready}
			}
			assert.Check(t, cmp.DeepEqual(w.sent, c.sent))
			assert.Check(t, slices.Equal(w.reasons(), c.reasons), "%v", w.reasons())
			assert.Check(t, c.event == "" || slices.Contains(w.events, c.event), "%v", w.events)
		})
	}
}

func TestAnOutageThatLastsIsReported(t *testing.T) {
	w := readyWorld(t)
	w.outage = &Answer{Error: &lifecycle.Error{Code: "BadGateway"}, Transient: true}
	for range toleratedPolls + 2 {
		w.Now = w.Now.Add(w.PollInterval)
		w.pass()
	}
	assert.Check(t, cmp.Contains(readyOf(w.ControlPlane).Message, "cannot be read: BadGateway"))
}

func TestARefusedWriteIsRetriedAtWaitsThatDouble(t *testing.T) {
	w := readyWorld(t)
	scale(w)
	w.refusals[resource.Canonical(w.AgentPoolID("web"))] = &lifecycle.Error{Code: "QuotaExceeded", Message: "no cores"}
	var at []int
	for second := range 40 {
		before := len(w.sent)
		if w.settle(); len(w.sent) > before {
			at = append(at, second)
		}
		assert.Equal(t, readyOf(w.PoolNamed("web").Infra).Message, "agent pool web: QuotaExceeded: no cores")
		w.Now = w.Now.Add(time.Second)
	}
	assert.DeepEqual(t, at, []int{0, 2, 6, 14, 30})
}

func TestALostClusterGivesItsClusterTheNewEndpoint(t *testing.T) {
	w := readyWorld(t)
	old := w.ControlPlane.Spec.ControlPlaneEndpoint.Host
	w.Cluster.Spec.ControlPlaneEndpoint = clusterv1.APIEndpoint{Host: old, Port: apiServerPort}
	w.remove(w.ClusterID())
	w.wait()
	w.settle()
	assert.Check(t, w.Cluster.Spec.ControlPlaneEndpoint.Host != old)
	assert.Equal(t, w.Cluster.Spec.ControlPlaneEndpoint.Host, w.properties(w.ClusterID())["fqdn"])
}

func TestAMoveWaitsUntilNoWriteIsArmed(t *testing.T) {
	w := readyWorld(t)
	scale(w)
	w.pass()
	web := Ref{infrav1.AzureManagedMachinePoolKind, "web"}
	key := resource.Canonical(w.AgentPoolID("web"))
	w.Tracked[web][key].Result, w.Cluster.Spec.Paused = lifecycle.Running, new(true)
	blocks := func() bool {
		return metav1.HasAnnotation(w.PoolNamed("web").Infra.ObjectMeta, clusterctlv1.BlockMoveAnnotation)
	}

	w.pass()
	assert.Check(t, !w.Tracked[web][key].Record.Armed() && blocks())
	w.pass()
	assert.Check(t, !blocks() && conditions.IsTrue(w.PoolNamed("web").Infra, infrav1.PausedCondition))
}

func TestARevokedIdentityStopsEveryWrite(t *testing.T) {
	w := readyWorld(t)
	scale(w)
	w.pass()
	web := w.Tracked[Ref{infrav1.AzureManagedMachinePoolKind, "web"}][resource.Canonical(w.AgentPoolID("web"))]
	web.Result = lifecycle.Running
	w.Access = map[Ref]Access{RefTo(w.ControlPlane): {Tried: true, Revoked: true, Refusal: Waiting(infrav1.IdentityNotAllowedReason, "no")}}
	updates := Cluster(w.Snapshot).Updates
	assert.Check(t, updates[0].Withdraw)
	assert.Check(t, len(updates[2].Steps) == 1 && !updates[2].Steps[0].Record.Armed())
}

func TestKarpenterKeepsItsIdentityUntilItsSettingsAreWithdrawn(t *testing.T) {
	w := readyWorld(t)
	w.ControlPlane.Spec.Karpenter = &infrav1.Karpenter{}
	w.settle()
	assert.Check(t, cmp.Contains(w.sent, "PUT managed identity shop-karpenter"))

	w.sent, w.LastKarpenter = nil, w.ControlPlane.Spec.Karpenter
	w.ControlPlane.Spec.Karpenter = nil
	w.settle()
	assert.Check(t, cmp.Len(w.sent, 0))
	assert.Check(t, w.ControlPlane.Spec.Karpenter == nil, "the spec is the user's")

	w.LastKarpenter = nil
	w.settle()
	assert.Check(t, cmp.Contains(w.sent, "DELETE managed identity shop-karpenter"))
}

func TestAPoolThatAnotherHasJustTakenIsNotDrained(t *testing.T) {
	w := readyWorld(t)
	w.properties(w.AgentPoolID("web"))["tags"].(fields)[resource.OwnerTag] = "other/shop"
	web := w.PoolNamed("web").Infra
	web.Spec.SKU, web.Spec.Replacement.Strategy = "Standard_D4s_v5", infrav1.DeleteBeforeCreate
	w.settle()
	assert.Check(t, cmp.Len(w.sent, 0))
	assert.Check(t, !isReplacing(w.PoolNamed("web").Infra))
}

func TestAPoolWithItsAutoscalerOffIsAlwaysSentItsCount(t *testing.T) {
	w := readyWorld(t)
	w.ControlPlane.Spec.Management.Drift = infrav1.DriftReport
	w.PoolNamed("web").Infra.Spec.Scaling = &infrav1.PoolScaling{MinSize: new(1), MaxSize: new(10)}
	w.settle()
	live := w.properties(w.AgentPoolID("web"))
	live["enableAutoScaling"], live["count"], live["minCount"], live["maxCount"] = false, 9.0, nil, nil
	w.PoolNamed("web").Infra.Spec.NodeLabels = map[string]string{"tier": "web"}
	w.settle()
	sent := w.Tracked[Ref{infrav1.AzureManagedMachinePoolKind, "web"}][resource.Canonical(w.AgentPoolID("web"))].Spec
	assert.Equal(t, resource.JSON(sent.Only("/count", "/enableAutoScaling")), `{"/count":9,"/enableAutoScaling":false}`)
}

func TestAReplacedPoolThatWentBeforeARestartIsNotMadeAgain(t *testing.T) {
	w := readyWorld(t)
	web := w.PoolNamed("web").Infra
	web.Spec.SKU, web.Spec.Replacement.Strategy = "Standard_D4s_v5", infrav1.CreateBeforeDelete
	for passes := 0; !slices.Contains(w.sent, "DELETE agent pool web"); passes++ {
		assert.Assert(t, passes < 20)
		w.pass()
	}
	w.sent, w.Azure, w.Deletions, w.connecting = nil, map[Read]*Observation{}, map[string]lifecycle.Request{}, true
	w.settle()
	assert.Check(t, cmp.Len(w.sent, 0))
}

func TestAClusterThatIsBeingTakenOverIsNeverSaidToBeCreated(t *testing.T) {
	w := readyWorld(t)
	w.Tracked, w.Recover = map[Ref]map[string]*lifecycle.Tracked{}, true
	w.ControlPlane.Spec.Monitoring = &infrav1.Monitoring{Enabled: new(true)}
	for w.pass() > 0 {
		assert.Check(t, readyOf(w.ControlPlane).Message != "AKS cluster shop is being created")
	}
	assert.Check(t, cmp.Contains(w.sent, "PUT AKS cluster shop"))
}

func TestTheFirstPoolsStatusWaitsForTheFirstListOfNodes(t *testing.T) {
	for name, c := range map[string]struct {
		forbidden bool
		reason    string
	}{
		"which succeeds": {reason: infrav1.ReadyReason},
		"which fails":    {forbidden: true, reason: infrav1.WaitingForNodesReason},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.connecting = true
			w.pass()
			system := func() infrav1.AzureManagedMachinePoolStatus { return w.PoolNamed("system").Infra.Status }
			first := system()
			for range 20 {
				w.pass()
				now := system()
				now.ResourceID = "" // Admission goes by this, so it does not wait.
				assert.DeepEqual(t, now, first)
			}
			assert.Equal(t, system().ResourceID, w.AgentPoolID("system"))
			assert.Check(t, cmp.Contains(w.sent, "PUT agent pool web"))

			w.connecting, w.nodesForbidden = false, c.forbidden
			w.pass()
			assert.Check(t, system().Initialization.Provisioned)
			assert.Equal(t, readyOf(w.PoolNamed("system").Infra).Reason, c.reason)
		})
	}
}

func TestTheControlPlanesArrivalChangesNoOtherStatus(t *testing.T) {
	w := newWorld(t)
	infra, cp := &infrav1.AzureManagedCluster{ObjectMeta: w.Cluster.ObjectMeta}, w.ControlPlane
	w.ControlPlane, w.Objects = nil, append(w.Objects[1:], infra)
	messages := func() (all []string) {
		w.pass()
		for _, o := range w.Objects[:3] {
			all = append(all, readyOf(o).Message)
		}
		return all
	}
	w.Cluster.Spec.ControlPlaneRef.Kind = "KubeadmControlPlane"
	assert.DeepEqual(t, messages(), slices.Repeat([]string{"waiting for an AzureManagedControlPlane in the Cluster's spec.controlPlaneRef"}, 3))

	want := slices.Repeat([]string{"waiting for AzureManagedControlPlane shop"}, 3)
	w.Cluster.Spec.ControlPlaneRef.Kind = infrav1.AzureManagedControlPlaneKind
	assert.DeepEqual(t, messages(), want)
	w.ControlPlane, w.Objects = cp, append(w.Objects, cp)
	assert.DeepEqual(t, messages(), want)
}
