package plan

import (
	"path"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	is "gotest.tools/v3/assert/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/preflight"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// worldLimits is what a world's preflight checks find. The zero value is room for everything.
type worldLimits struct {
	// noQuota leaves no vCPU free, and pinned names an agent pool with a Pod that its budget keeps there.
	noQuota bool
	pinned  string
	reads   int
}

func (w *world) answerPreflight(read Read) Answer {
	w.limits.reads++
	if read.Source == DisruptionBudgets {
		if w.connecting {
			return Answer{Error: &lifecycle.Error{Message: "connecting"}, Transient: true}
		}
		if read.Path != w.limits.pinned {
			return Answer{}
		}
		ready := corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
		return Answer{Budgets: []preflight.Budget{{Pods: []corev1.Pod{{Status: ready}}}}}
	}
	room := preflight.Usage{Limit: 1000}
	list := preflight.List{Usages: map[string]preflight.Usage{"cores": room}}
	for _, subnet := range w.children(path.Dir(read.Path), "subnets") {
		list.Usages[strings.ToLower(subnet["id"].(string))] = room
	}
	if w.limits.noQuota {
		list.Sizes = map[string]preflight.Size{"standard_d2s_v5": {VCPUs: 2}, "standard_d4s_v5": {VCPUs: 4}}
		list.Usages["cores"] = preflight.Usage{Used: 8, Limit: 8}
	}
	return Answer{List: list}
}

func (w *world) replaceWeb(strategy infrav1.ReplacementStrategy) {
	w.web().Spec.SKU, w.web().Spec.Replacement.Strategy = "Standard_D4s_v5", strategy
}

// upgradeWeb raises the control plane's version, and then the pool's.
func (w *world) upgradeWeb() {
	w.ControlPlane.Spec.Version = "v1.35.2"
	w.settle()
	w.takeSent()
	w.PoolNamed("web").MachinePool.Spec.Template.Spec.Version = "v1.35.2"
}

var disruptions = map[string]func(*world){
	"an upgrade":     (*world).upgradeWeb,
	"a rolling edit": func(w *world) { w.web().Spec.EnableFIPS = new(true) },
	"a new image": func(w *world) {
		w.operations.latestImage, w.web().Spec.NodeImage = "AKSUbuntu-2204-202602.11.0", &infrav1.PoolNodeImage{UpgradeAfter: w.in(0)}
	},
	"a rollback": func(w *world) {
		w.web().Spec.NodeImage = &infrav1.PoolNodeImage{RollbackTo: "AKSUbuntu-2204-202512.10.0"}
	},
	"CreateBeforeDelete": func(w *world) { w.replaceWeb(infrav1.CreateBeforeDelete) },
	"DeleteBeforeCreate": func(w *world) { w.replaceWeb(infrav1.DeleteBeforeCreate) },
}

func TestAFailedCheckHoldsBackOnlyTheDisruption(t *testing.T) {
	for name, disrupt := range disruptions {
		for phrase, limits := range map[string]worldLimits{"0 of 8 vCPUs free": {noQuota: true}, "allows no eviction": {pinned: "web"}} {
			t.Run(name+", "+phrase, func(t *testing.T) {
				w := readyWorld(t)
				w.limits = limits
				disrupt(w)
				w.live()
				assert.Check(t, is.Len(w.takeSent(), 0))
				assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "PreflightFailed"})
				assert.Check(t, is.Contains(readyOf(w.web()).Message, phrase))
				assert.Check(t, !isReplacing(w.web()) && w.web().Status.Operation == nil && w.web().Status.Ready)

				reads := w.reads
				assert.Equal(t, w.pass(), 0)
				assert.Equal(t, w.reads, reads, "a pass that brings no news reads nothing")

				before := w.properties(w.AgentPoolID("web"))
				w.PoolNamed("web").MachinePool.Spec.Replicas = new(int32(3))
				w.live()
				assert.DeepEqual(t, w.takeSent(), []string{"PUT agent pool web"})
				after := w.properties(w.AgentPoolID("web"))
				assert.Equal(t, after["count"], 3.0)
				for _, setting := range []string{"orchestratorVersion", "enableFIPS", "nodeImageVersion", "vmSize"} {
					assert.Equal(t, after[setting], before[setting])
				}
				assert.Equal(t, readyOf(w.web()).Reason, infrav1.PreflightFailedReason)

				w.limits = worldLimits{}
				w.live()
				assert.Check(t, len(w.takeSent()) > 0)
				assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready"})
			})
		}
	}
}

func TestWhatCannotBeReadHoldsNothing(t *testing.T) {
	for name, disrupt := range disruptions {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.limits.noQuota, w.forbidden = true, "Microsoft.Compute"
			disrupt(w)
			w.live()
			assert.Check(t, len(w.takeSent()) > 0)
			assert.Check(t, is.Contains(w.events, infrav1.PreflightIncompleteReason))
			assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready"})
		})
	}
}

func TestOtherChangesAreNotChecked(t *testing.T) {
	w := newWorld(t)
	w.limits = worldLimits{noQuota: true, pinned: "web"}
	w.live()
	w.addPool("batch", infrav1.PoolModeUser)
	w.web().Spec.NodeLabels, w.PoolNamed("web").MachinePool.Spec.Replicas = map[string]string{"a": "b"}, new(int32(5))
	w.ControlPlane.Spec.Version = "v1.35.2"
	w.live()
	w.web().Spec.NodeImage = &infrav1.PoolNodeImage{UpgradeAfter: w.in(0)} // It has the latest.
	w.live()
	assert.DeepEqual(t, w.reasons(), []string{"Ready", "Ready", "Ready", "Ready"})
	assert.Equal(t, w.limits.reads, 0)
}

func TestWhatAPoolThatFailsPreflightStillDoes(t *testing.T) {
	const put = "PUT agent pool web"
	force := func(w *world) {
		w.ControlPlane.Spec.UpgradeSettings = &infrav1.ClusterUpgradeSettings{OverrideSettings: &infrav1.UpgradeOverrideSettings{ForceUpgrade: new(true), Until: "2031-01-01T00:00:00Z"}}
	}
	label := func(w *world) { w.web().Spec.NodeLabels = map[string]string{"a": "b"} }
	for name, test := range map[string]struct {
		change string
		limits worldLimits
		then   func(*world)
		sent   []string
		reason string
	}{
		"a label goes on beside a roll":          {"an upgrade", worldLimits{noQuota: true}, label, []string{put}, "PreflightFailed"},
		"a label waits for the successor":        {"CreateBeforeDelete", worldLimits{noQuota: true}, label, nil, "PreflightFailed"},
		"a roll is taken back":                   {"a rolling edit", worldLimits{noQuota: true}, func(w *world) { w.web().Spec.EnableFIPS = nil }, nil, "Ready"},
		"a replacement is taken back":            {"DeleteBeforeCreate", worldLimits{noQuota: true}, func(w *world) { w.web().Spec.SKU = "Standard_D2s_v5" }, nil, "Ready"},
		"force overrides a budget":               {"an upgrade", worldLimits{pinned: "web"}, force, []string{"PUT AKS cluster shop", put}, "Ready"},
		"force makes no quota":                   {"an upgrade", worldLimits{noQuota: true}, force, []string{"PUT AKS cluster shop"}, "PreflightFailed"},
		"a roll that has failed is seen through": {"an upgrade", worldLimits{noQuota: true}, func(w *world) { w.finish(w.AgentPoolID("web"), kinds.Failed) }, []string{put}, "Ready"},
		"a roll needs no surge": {"an upgrade", worldLimits{noQuota: true}, func(w *world) {
			w.web().Spec.UpgradeSettings = &infrav1.PoolUpgradeSettings{MaxSurge: "0", MaxUnavailable: "1"}
		}, []string{put}, "Ready"},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.limits = test.limits
			disruptions[test.change](w)
			w.live()
			assert.Equal(t, readyOf(w.web()).Reason, infrav1.PreflightFailedReason)
			test.then(w)
			w.live()
			assert.DeepEqual(t, w.takeSent(), test.sent)
			assert.Equal(t, readyOf(w.web()).Reason, test.reason)
		})
	}
}

func TestANewSizeForSingleVMsIsChecked(t *testing.T) {
	w := newWorld(t)
	w.ControlPlane.Spec.VirtualNetwork, w.Pools[1].Infra.Spec.Type = &infrav1.ManagedVirtualNetwork{ManagedByAKS: true}, infrav1.PoolTypeVirtualMachines
	w.live()
	w.takeSent()
	sizes := func() string { return resource.JSON(w.properties(w.AgentPoolID("web"))["virtualMachinesProfile"]) }
	before := sizes()

	w.limits.noQuota, w.web().Spec.SKU = true, "Standard_D4s_v5"
	w.live()
	assert.Check(t, is.Len(w.takeSent(), 0))
	assert.Equal(t, readyOf(w.web()).Reason, infrav1.PreflightFailedReason)

	w.web().Spec.NodeLabels = map[string]string{"a": "b"}
	w.live()
	assert.DeepEqual(t, w.takeSent(), []string{"PUT agent pool web"})
	assert.Equal(t, sizes(), before)

	w.limits = worldLimits{}
	w.live()
	assert.Check(t, is.Contains(sizes(), "Standard_D4s_v5"))
	assert.Check(t, readyOf(w.web()).Reason != infrav1.PreflightFailedReason)
}

func TestAPoolThatFailsPreflightCanBeDeleted(t *testing.T) {
	w := readyWorld(t)
	w.limits.noQuota = true
	w.replaceWeb(infrav1.CreateBeforeDelete)
	w.live()
	w.web().DeletionTimestamp = &metav1.Time{Time: w.Now}
	w.PoolNamed("web").MachinePool.DeletionTimestamp = w.web().DeletionTimestamp
	w.live()
	assert.DeepEqual(t, w.takeSent(), []string{"DELETE agent pool web"})
}

func TestAReplacementThatHasBegunGoesOn(t *testing.T) {
	w := readyWorld(t)
	w.replaceWeb(infrav1.DeleteBeforeCreate)
	w.pass()
	w.limits = worldLimits{noQuota: true, pinned: "web"}
	w.wait()
	w.live()
	assert.Equal(t, w.properties(w.AgentPoolID("web"))["vmSize"], "Standard_D4s_v5")
	assert.Check(t, !slices.Contains(w.events, infrav1.PreflightFailedReason))
}

func TestAWriteOfTheClusterThatRollsItsPoolsIsChecked(t *testing.T) {
	for name, edit := range map[string]func(*infrav1.AzureManagedControlPlaneSpec){
		"an upgrade under a channel": func(spec *infrav1.AzureManagedControlPlaneSpec) {
			spec.Version, spec.AutoUpgradeProfile = "v1.35.2", &infrav1.AutoUpgradeProfile{UpgradeChannel: "patch"}
		},
		"a network policy": func(spec *infrav1.AzureManagedControlPlaneSpec) { spec.NetworkPolicy = "calico" },
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.limits.pinned = "web"
			edit(&w.ControlPlane.Spec)
			w.live()
			assert.Check(t, is.Len(w.takeSent(), 0))
			assert.Equal(t, readyOf(w.ControlPlane).Reason, infrav1.PreflightFailedReason)
			w.limits.pinned = ""
			w.live()
			assert.Check(t, is.Contains(w.takeSent(), "PUT AKS cluster shop"))
		})
	}
}

func TestAHoldOutlastsARestartAndAShortOutage(t *testing.T) {
	for name, test := range map[string]struct {
		limits worldLimits
		mishap func(*world)
	}{
		"a restart": {worldLimits{pinned: "web"}, func(w *world) { w.Azure, w.connecting = map[Read]*Observation{}, true }},
		"an outage": {worldLimits{noQuota: true}, func(w *world) {
			w.outage, w.outageAt = &Answer{Error: &lifecycle.Error{Code: "Busy"}, Transient: true}, "/subscriptions/"+w.ControlPlane.Spec.SubscriptionID+"/providers"
			w.wait()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.limits = test.limits
			w.upgradeWeb()
			w.settle()
			failed := readyOf(w.web())
			test.mishap(w)
			w.settle()
			assert.Check(t, is.Len(w.takeSent(), 0))
			assert.Equal(t, readyOf(w.web()), failed)

			w.connecting, w.limits.pinned = false, ""
			w.live()
			assert.DeepEqual(t, w.takeSent(), []string{"PUT agent pool web"})
		})
	}
}
