package azuresim

import (
	"net/http"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func (f *fixture) inject(fault Fault) *Injection {
	injection, err := f.Inject(f.ctx, fault)
	f.ExpectWithOffset(1, err).NotTo(HaveOccurred())
	return injection
}

func TestFaultsStayInTheirScopeAndRunOut(t *testing.T) {
	f := newFixture(t)
	p := f.programAs(ClientID, ClientSecret)
	refusal := f.inject(Refuse(http.MethodGet, strings.ToUpper(testGroup)+"/*", http.StatusServiceUnavailable, "ServerBusy", "").Times(2))

	f.get(testVnet)
	f.Expect(p.status(http.MethodGet, testGroup, nil)).To(Equal(http.StatusOK))
	f.Expect(p.status(http.MethodPut, GroupID("rg2"), located(nil))).To(Equal(http.StatusCreated))
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusServiceUnavailable, http.StatusOK} {
		f.Expect(p.status(http.MethodGet, testSubnet, nil)).To(Equal(status))
	}
	f.Expect(refusal.Hits(f.ctx)).To(Equal(2))
	f.Expect(f.Requests(f.ctx, testGroup)).To(HaveExactElements(
		HaveField("Path", testGroup), HaveField("Code", "ServerBusy"), HaveField("Status", 503), HaveField("ClientID", ClientID)))
	f.Expect(f.Requests(f.ctx, "", http.MethodPut)).To(ConsistOf(HaveField("Path", GroupID("rg2"))))
}

func TestAFailedPoolRecoversOnItsNextWrite(t *testing.T) {
	f := newFixture(t)
	f.put(testCluster, clusterBody(nil))
	p := f.programAs(ClientID, ClientSecret)
	quota := f.inject(Fail(http.MethodPut, userPool, "QuotaExceeded", "No cores are left."))

	f.Expect(p.complete(http.MethodPut, userPool, poolBody(nil))).To(MatchError(ContainSubstring("No cores are left.")))
	f.Expect(f.get(userPool).State()).To(Equal(stateFailed))
	f.Expect(f.get(userPool).Text("properties.status.provisioningError.code")).To(Equal("QuotaExceeded"))
	f.Expect(f.clusters.pools(testCluster)).To(HaveLen(1))

	f.Expect(quota.Remove(f.ctx)).To(Succeed())
	f.Expect(p.complete(http.MethodPut, userPool, poolBody(nil))).To(Succeed())
	f.Expect(f.get(userPool).Has("properties.status")).To(BeFalse())
	f.Expect(f.SetFailed(f.ctx, userPool, "VMExtensionProvisioningError", "")).To(Succeed())
	f.Expect(f.get(userPool).State()).To(Equal(stateFailed))
	f.Expect(f.Lose(f.ctx, userPool)).To(Succeed())
	f.Expect(f.clusters.pools(testCluster)).To(HaveLen(1))
}

func TestAHeldPoolHasNoNodesYet(t *testing.T) {
	f := newFixture(t)
	f.put(testCluster, clusterBody(nil))
	hold := f.inject(Hold(http.MethodPut, userPool))
	f.Expect(f.programAs(ClientID, ClientSecret).status(http.MethodPut, userPool, poolBody(nil))).To(Equal(http.StatusCreated))
	f.Expect(f.SetNodesReady(f.ctx, userPool, false)).To(Succeed())
	f.Expect(f.get(userPool).State()).To(Equal(stateCreating))
	f.Expect(f.clusters.pools(testCluster)).To(HaveLen(1))

	f.Expect(hold.Remove(f.ctx)).To(Succeed())
	f.Eventually(func() string { return f.get(userPool).State() }, time.Minute).Should(Equal(stateSucceeded))
	f.Expect(f.clusters.pools(testCluster)[1].NotReady).To(BeTrue())
}

func TestDelayedThrottledAndLostReplies(t *testing.T) {
	f := newFixture(t)
	p := f.programAs(ClientID, ClientSecret)
	f.inject(Throttle("", testCluster).Times(1))
	f.Expect(p.send(http.MethodGet, testCluster, nil)).To(And(HaveHTTPStatus(http.StatusTooManyRequests), HaveHTTPHeaderWithValue("Retry-After", "1")))

	f.inject(LoseReply(http.MethodDelete, testSubnet))
	f.Expect(p.status(http.MethodDelete, testSubnet, nil)).To(Equal(http.StatusGatewayTimeout))
	f.Expect(f.Exists(f.ctx, testSubnet)).To(BeFalse())

	delay, done := f.inject(Delay(http.MethodDelete, testVnet, time.Hour)), make(chan error, 1)
	go func() { done <- p.complete(http.MethodDelete, testVnet, nil) }()
	f.Eventually(delay.Hits, time.Minute).WithContext(f.ctx).Should(Equal(1))
	f.Expect(f.Exists(f.ctx, testVnet)).To(BeTrue())
	f.Expect(delay.Remove(f.ctx)).To(Succeed())
	f.Expect(<-done).To(Succeed())
}

func TestAKSLimitsPutsAtBriskSpeed(t *testing.T) {
	f := newFixture(t)
	p := f.programAs(ClientID, ClientSecret)
	put := func() int { return p.status(http.MethodPut, testCluster, located(nil)) }
	for range 30 {
		f.Expect(put()).To(Equal(http.StatusBadRequest))
	}
	f.Expect(f.SetSpeed(f.ctx, "", Brisk)).To(Succeed())
	for range 20 {
		f.Expect(put()).To(Equal(http.StatusBadRequest))
	}
	f.Eventually(put, time.Minute).Should(Equal(http.StatusTooManyRequests))
}

func TestTagPoliciesAndPages(t *testing.T) {
	f := newFixture(t)
	f.Expect(f.SetTagPolicy(f.ctx, testGroup, map[string]string{"cost": "42"})).To(Succeed())
	f.Expect(f.put(testGroup, located(nil)).Tags()).To(HaveKeyWithValue("cost", "42"))
	f.Expect(f.put(GroupID("rg2"), located(nil)).Tags()).To(BeEmpty())

	f.Expect(f.SetSwitch(f.ctx, testGroup, SmallPages, true)).To(Succeed())
	for _, name := range []string{"a", "b"} {
		f.put(ResourceID("rg", typeRouteTable, name), located(nil))
	}
	f.Expect(f.get(testGroup + "/resources").Objects("value")).To(HaveLen(2))
	f.Expect(f.List(f.ctx, testGroup+"/resources")).To(HaveLen(3))
}

func TestControlsNameWhatIsWrong(t *testing.T) {
	f := newFixture(t)
	f.Expect(f.SetSpeed(f.ctx, "", "slow")).To(MatchError(ContainSubstring(`use "brisk" or "instant"`)))
	f.Expect(f.SetSwitch(f.ctx, "rg", SmallPages, true)).To(MatchError(ContainSubstring("not a resource ID")))
	f.Expect(f.SetSwitch(f.ctx, testGroup, "Typo", true)).To(MatchError(ContainSubstring("SmallPages")))
	f.Expect(f.Inject(f.ctx, Refuse("", "*", http.StatusOK, "Code", ""))).Error().To(MatchError(ContainSubstring("status")))
	f.Expect(f.Autoscale(f.ctx, testVnet, 1)).To(MatchError(ContainSubstring(typePool)))
}
