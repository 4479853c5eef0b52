package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// longestLag is several times what ASO takes for a resource, so a lagging view misses whole operations.
const longestLag = 1500 * time.Millisecond

var election = []string{"--leader-elect", "--leader-elect-lease-duration=8s", "--leader-elect-renew-deadline=6s", "--leader-elect-retry-period=1s"}

var _ = Describe("Faults of the management cluster", Label("chaos"), func() {
	lagOf := func(resources ...string) func(*ownManager) {
		return func(m *ownManager) { m.LagWatchesOn(longestLag, resources...) }
	}
	lagAll := func(m *ownManager) { m.LagWatches(seeded("lag"), longestLag) }
	loseReplies := func(m *ownManager) {
		lost := m.LoseReplies(seeded("losses"), 0.5)
		DeferCleanup(func() { Expect(lost.Load()).NotTo(BeZero()) })
	}

	DescribeTable("change no outcome:", func(tale story, faults ...func(*ownManager)) {
		t := newTelling()
		for _, fault := range faults {
			fault(t.managers[0])
		}
		t.Tell(tale, t.Perform)
	},
		Entry("lagging watches on ASO's clusters and pools", onePoolLife, lagOf("managedclusters", "managedclustersagentpools")),
		Entry("lagging watches on Cluster API's kinds, Secrets and Nodes", twoPoolLife, lagOf("clusters", "machinepools", "secrets", "nodes")),
		Entry("lost replies", onePoolLife, loseReplies),
		Entry("lost replies and lagging watches", twoPoolLife, loseReplies, lagAll),
		Entry("lost replies and lagging watches, in an adoption", adoption, loseReplies, lagAll),
	)

	DescribeTable("change no outcome, with a change of leader in each step:", changeLeaders,
		Entry("the leader is killed", (*ownManager).Stop, (*ownManager).Start),
		Entry("the leader is frozen, and wakes when the other has done its work",
			(*ownManager).Freeze, (*ownManager).WakeDeposed),
	)

	DescribeTable("change no outcome, with a restart during an operation of each step:", Serial, func(program sandbox.Program) {
		t := newTelling()
		t.SlowDown()
		t.Tell(onePoolLife, func(s step) {
			start := time.Now()
			s.act()
			// Every step takes at least two.
			operation := 1 + seeded(s.name).IntN(2)
			Eventually(func() int { return len(t.Requests().Since(start).Writes()) }).WithPolling(100 * time.Millisecond).Should(BeNumerically(">=", operation))
			programs.KillProgram(program)
			Expect(programs.StartProgram(ctx, program)).To(Succeed())
			t.Settle(s)
		})
	},
		Entry("ASO", sandbox.ASO),
		Entry("the API server", sandbox.APIServer),
	)
})

// changeLeaders has fail befall the leader in the midst of each step, and revive bring it back after that step.
func changeLeaders(fail, revive func(*ownManager)) {
	// Every step takes at least so many writes.
	const midst = 6
	t := newTelling(election...)
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: "capaks-system", Name: resource.LeaseName(t.Namespace, "")}}
	awaitObject(lease)
	leader := t.managers[0]
	standby := startManager(t.Namespace, leader.args...)
	t.managers = append(t.managers, standby)

	t.Tell(onePoolLife, func(s step) {
		leader.Follow(t.fixture)
		holder := *live(lease).Spec.HolderIdentity
		failure := leader.After(1+seeded(s.name).IntN(midst), func() bool { fail(leader); return true })
		before := len(standby.Writes())
		s.act()
		Eventually(failure.Caught).ShouldNot(BeNil())
		Expect(standby.Writes()[before:]).To(BeEmpty(), "only the leader writes")
		awaitObject(lease, HaveField("Spec.HolderIdentity", HaveValue(Not(Equal(holder)))))
		s.await()
		revive(leader)
		t.Settle(s)
		leader, standby = standby, leader
	})
}
