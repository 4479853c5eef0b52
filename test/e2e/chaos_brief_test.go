package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

var _ = It("A cluster is made through a crash, lost replies and lagging watches", Label("chaos", "brief"), startFirst, func(ctx SpecContext) {
	if !chaosRun() {
		useOwnSandbox(ctx, "brief", onlyAdmit)
	}
	c, manager := newManagedCluster()
	manager.LagWatches(seeded("lag"), 100*time.Millisecond)
	lost := manager.LoseReplies(seeded("losses"), 0.3)

	crash := manager.KillAfter(1 + seeded("create").IntN(15))
	c.Apply()
	c.AwaitReady()
	awaitCondition(c.ControlPlane, infrav1.RolesAssignedCondition, beTrue())
	Expect(crash.Caught()).NotTo(BeNil())
	Expect(lost.Load()).NotTo(BeZero())
	Expect(historyOf(c.Requests())).To(ConsistOf(
		HaveSuffix("/resourcegroups/"+c.Name+" was created"),
		HaveSuffix("/virtualnetworks/"+c.Name+" was created"),
		HaveSuffix("/subnets/"+c.Name+" was created"),
		MatchRegexp("/subnets/"+c.Name+"/providers/microsoft.authorization/roleassignments/[-0-9a-f]+ was created$"),
		HaveSuffix("/managedclusters/"+c.Name+" was created")))
})
