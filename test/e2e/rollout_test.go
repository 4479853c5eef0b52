package e2e

import (
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// rolloutStory takes a commit through a fleet, in which the first cluster of staging fails for a while.
type rolloutStory struct {
	commit func() *commit
	// refuses has Azure refuse that cluster's write. Its operation fails otherwise.
	refuses bool
	approve func()
	// crash, if set, kills the manager.
	crash func()
}

func (s rolloutStory) tell(f *fleet) {
	GinkgoHelper()
	const code = "QuotaExceeded"
	crash := func() {
		if s.crash != nil {
			s.crash()
		}
	}
	limit := f.Rollout.Spec.Stages[1].MaxConcurrent.IntValue()
	failing, alongside, behind := f.Staging[0], f.Staging[1:limit], slices.Concat(f.Staging[limit:], f.Prod)
	fault := azuresim.Fail(http.MethodPut, failing.ID()+"/agentPools/*", code, "No cores are left.")
	if s.refuses {
		fault = azuresim.Refuse(http.MethodPut, fault.Path, http.StatusBadRequest, code, fault.Message)
	}
	mend := inject(fault)
	// These must not make room for another before the failure has come.
	var finishes []func()
	for _, c := range alongside {
		finishes = append(finishes, inject(azuresim.Hold(http.MethodPut, c.ID()+"/agentPools/*")))
	}
	m := f.Begin(s.commit)

	By("halting at the failure, while those that have begun finish")
	awaitNotReady(f.Rollout, infrav1.HaltedReason, failing.Name, code)
	crash()
	for i, c := range alongside {
		finishes[i]()
		m.awaitMade(c)
	}

	By("scaling a cluster that waits")
	waiting := f.Prod[0]
	declared := &waiting.Cluster.Spec.Topology.Workers.MachinePools[0]
	edit(waiting.Cluster, func() { declared.Replicas = new(*declared.Replicas + 1) })
	Eventually(waiting.System.AgentPools).Should(ConsistOf(haveAt("properties.count", *declared.Replicas)))
	m.ExpectWaiting(behind)

	By("going on once the cause is removed, as far as the approval")
	mend()
	awaitNotReady(f.Rollout, infrav1.ApprovalNeededReason, "stage prod")
	m.ExpectWaiting(f.Prod)
	s.approve()
	Eventually(m.Writes).WithArguments(waiting).ShouldNot(BeEmpty())
	crash()
	m.ExpectMadeInTurn()
}

// closedWindow returns the manual's change window, with today among its excluded dates.
func closedWindow() *infrav1.ChangeWindow {
	GinkgoHelper()
	var example infrav1.AzureManagedControlPlane
	readRolloutsPage("Give a cluster a change window", &example)
	window := example.Spec.ChangeWindow
	day := func(fromToday int) string { return time.Now().AddDate(0, 0, fromToday).Format(time.DateOnly) }
	window.NotAllowedDates = append(window.NotAllowedDates, infrav1.DateSpan{Start: day(-2), End: day(2)})
	return window
}

// SetWindow edits the control plane's change window.
func (c *fixture) SetWindow(window *infrav1.ChangeWindow) {
	GinkgoHelper()
	edit(c.ControlPlane, func() { c.ControlPlane.Spec.ChangeWindow = window })
}

var _ = Describe("A rollout of 4 clusters", Ordered, startFirst, Label("ecosystem"), func() {
	var (
		f   *fleet
		you *reader
	)
	BeforeAll(func() {
		f = newFleet(newNamespace(), stageSize{1, 1}, stageSize{2, 1}, stageSize{1, 1})
		you = newReader(f.Prod[0])
		you.names = strings.NewReplacer("prod-1", f.Prod[0].Name)
	})

	It("holds an upgrade for a change window, and takes it back with no write", func() {
		c, start := f.Dev[0], time.Now()
		c.SetWindow(closedWindow())
		c.SetVersion(nextVersion)
		awaitNotReady(c.ControlPlane, infrav1.WaitingForChangeWindowReason, "the upgrade of the control plane", "opens on")
		awaitNotReady(f.Rollout, infrav1.RollingOutReason, c.Name, "change window")
		capaks("unblock", c.Name, "--namespace="+c.Namespace, "--version="+initialVersion)
		c.AwaitVersion(initialVersion)
		awaitReady(f.Rollout)
		Expect(c.Requests().Since(start).Writes()).To(BeEmpty())
	})

	It("lets one cluster through in an emergency", func() {
		c := f.Prod[0]
		c.System.Edit(func(spec *infrav1.AzureManagedMachinePoolSpec) { spec.OSSKU = "AzureLinux" })
		awaitNotReady(c.System.Managed, infrav1.WaitingForRolloutReason, "stage prod of AzureRollout fleet")
		you.Run("rollouts.md", "Let one cluster through in an emergency")
		awaitInAzure(c.System.ID(), haveAt("properties.osSKU", "AzureLinux"))
		awaitWarning(c.ControlPlane, infrav1.BypassedReason)
		kubectl("annotate", "cluster", c.Name, "--namespace="+c.Namespace, infrav1.BypassUntilAnnotation+"-")
		awaitReady(f.Rollout)
	})

	It("takes a version through the stages once the window is open, although the commit mistypes a label", func() {
		mistyped := f.Prod[0].Cluster
		labels := mistyped.Labels
		rolloutStory{
			commit: func() *commit {
				edit(mistyped, func() { mistyped.Labels = map[string]string{"env": "prd"} })
				m := f.Upgrade()
				awaitWarning(f.Rollout, infrav1.NoLongerSelectedReason)
				awaitNotReady(f.Dev[0].ControlPlane, infrav1.WaitingForChangeWindowReason)
				m.ExpectWaiting(f.Clusters())
				always := &infrav1.ChangeWindow{Schedule: "0 * * * *", Duration: *duration(2 * time.Hour)}
				f.Dev[0].SetWindow(always)
				return m
			},
			approve: func() {
				Expect(you.Run("rollouts.md", "Follow and steer a rollout")).To(containAll(infrav1.ApprovalNeededReason, f.Prod[0].Name))
			},
		}.tell(f)
		awaitReady(f.Rollout)
		Expect(you.NotRun()).To(BeEmpty())
		edit(mistyped, func() { mistyped.Labels = labels })
		awaitCondition(f.Rollout, infrav1.ClustersSelectedCondition, beTrue())
	})

	It("takes a VM size through the stages although it has been deleted, and then goes", func() {
		remove(f.Rollout)
		rolloutStory{commit: f.Resize, refuses: true, approve: f.Approve}.tell(f)
		awaitGone(f.Rollout)
	})
})

var _ = It("A rollout takes 12 clusters through three stages, a failure and crashes of the manager", Label("chaos"), func() {
	manager := startManager(newNamespace())
	f := newFleet(manager.Namespace, stageSize{2, 1}, stageSize{4, 2}, stageSize{6, 3})
	By("a version")
	rolloutStory{commit: f.Upgrade, approve: f.Approve, crash: manager.Kill}.tell(f)
	By("a VM size")
	rolloutStory{commit: f.Resize, refuses: true, approve: f.Approve, crash: manager.Kill}.tell(f)
	awaitReady(f.Rollout)
})

var _ = It("A rollout goes on after clusterctl move, with its turns and its approvals", Label("chaos"), func(ctx SpecContext) {
	namespace := startManager(newNamespace()).Namespace
	f := newFleet(namespace, stageSize{1, 1}, stageSize{2, 1}, stageSize{1, 1})
	target, err := sandbox.Start(ctx, sandbox.Options{Progress: GinkgoWriter, SharedAzure: &box.Azure, Manager: box.ManagerPath, Kubeadm: true})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(target.Stop)
	changing := f.Staging[0]
	finish := inject(azuresim.Hold(http.MethodPut, changing.ID()+"/agentPools/*"))
	m := f.Begin(f.Resize)
	Eventually(m.Writes).WithArguments(changing).ShouldNot(BeEmpty())
	f.Approve()

	clusterctl("move", "--namespace="+namespace, "--to-kubeconfig="+target.Kubeconfig())
	awaitGone(f.Rollout)
	// The harness acts on the target from here on.
	source := box
	box, management = target.Handle, administer(target.Handle)
	DeferCleanup(func() { box, management = source, administer(source) })

	f.AwaitCluster(changing, "State", infrav1.RolloutChanging)
	f.AwaitCluster(f.Staging[1], "State", infrav1.RolloutWaiting)
	m.ExpectWaiting(slices.Concat(f.Staging[1:], f.Prod))
	finish()
	m.ExpectMadeInTurn()
	awaitReady(f.Rollout)
})
