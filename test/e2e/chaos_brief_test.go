package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("A cluster is made and deleted through crashes, lost replies and lagging watches", Label("chaos", "brief"), Serial, func() {
	c, manager := newManagedCluster()
	manager.LagWatches(seeded("lag"), 200*time.Millisecond)
	lost := manager.LoseReplies(seeded("losses"), 0.3)
	crash := manager.KillAfter(1 + seeded("crash").IntN(20))
	c.Apply()
	c.AwaitReady()
	Expect(crash.Caught()).NotTo(BeNil())
	Expect(lost.Load()).NotTo(BeZero())
	c.Delete()
	Expect(existsInAzure(c.GroupID())).To(BeFalse())
})
