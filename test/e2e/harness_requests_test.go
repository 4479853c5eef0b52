package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// requestLog is calls that programs made to Azure, oldest first. Narrow it, then match it:
//
//	Expect(c.Requests().Under(c.VnetID()).Writes()).To(BeEmpty())
type requestLog []azuresim.Request

// requestsUnder returns the calls to a resource and to all that is under it.
func requestsUnder(scope string) requestLog {
	GinkgoHelper()
	requests, err := azure.Requests(ctx, scope)
	Expect(err).NotTo(HaveOccurred())
	return requests
}

// Requests returns the calls, whoever made them, to the cluster's resource group and to those from NewGroup.
func (c *fixture) Requests() requestLog {
	GinkgoHelper()
	log := requestsUnder(c.GroupID())
	for _, group := range c.otherGroups {
		if group != c.Group() {
			log = append(log, requestsUnder(azuresim.GroupID(group))...)
		}
	}
	slices.SortStableFunc(log, func(a, b azuresim.Request) int { return a.Time.Compare(b.Time) })
	return log
}

// AwaitQuiet waits until the manager has read the AKS cluster twice since this call and since the last
// write, so that one whole pass over an up-to-date view has led to no write. Count the writes after it.
func (c *fixture) AwaitQuiet() {
	GinkgoHelper()
	start := time.Now()
	Eventually(func() requestLog {
		log := c.Requests().Since(start)
		if writes := log.Writes(); len(writes) > 0 {
			log = log.Since(writes.Last().Time)
		}
		return log.To(c.ID()).Method(http.MethodGet).ByManager()
	}).Should(WithTransform(func(reads requestLog) int { return len(reads) }, BeNumerically(">=", 2)),
		"the manager's reads of the cluster since the last write")
}

// AwaitResyncs restarts ASO with a short period, and waits until it has resynced so many times each resource that it
// has an object for. It is for specs that may restart programs.
func (c *fixture) AwaitResyncs(times int) {
	GinkgoHelper()
	const period = 4 * time.Second
	DeferCleanup(func() { Expect(programs.RestartProgram(ctx, sandbox.ASO)).To(Succeed()) })
	Expect(programs.RestartProgramWithEnv(ctx, sandbox.ASO, "AZURE_SYNC_PERIOD="+period.String())).To(Succeed())
	start, objects := time.Now(), asoObjectsIn(c.Namespace)
	Expect(objects).NotTo(BeEmpty())
	// The first round may be the one with which ASO starts.
	for round := 1; round <= times+1; round++ {
		for _, object := range objects {
			id := object.GetAnnotations()[asoResourceID]
			Expect(id).NotTo(BeEmpty(), "the Azure ID of %s", nameOf(object))
			Eventually(func() int {
				return c.Requests().Since(start).To(id).Method(http.MethodGet).ByASO().Bursts(period / 2)
			}).Should(BeNumerically(">=", round), "ASO's resyncs of %s", id)
		}
	}
}

// AwaitPolls waits until the manager has come back so many times to read the AKS cluster, whatever is written meanwhile.
func (c *fixture) AwaitPolls(times int) {
	GinkgoHelper()
	start := time.Now()
	Eventually(func() int {
		return c.Requests().Since(start).To(c.ID()).Method(http.MethodGet).ByManager().Bursts(time.Second)
	}).Should(BeNumerically(">=", times), "the manager's polls of the cluster")
}

// Bursts counts the calls, taking as one those that come within a span of the first.
func (l requestLog) Bursts(span time.Duration) int {
	var count int
	var first time.Time
	for _, r := range l {
		if r.Time.After(first.Add(span)) {
			count, first = count+1, r.Time
		}
	}
	return count
}

func (l requestLog) Where(keep func(azuresim.Request) bool) requestLog {
	return slices.DeleteFunc(slices.Clone(l), func(r azuresim.Request) bool { return !keep(r) })
}

// To keeps the calls to one resource.
func (l requestLog) To(id string) requestLog {
	return l.Where(func(r azuresim.Request) bool { return strings.EqualFold(r.Path, id) })
}

// Under keeps the calls to a resource and to all that is under it.
func (l requestLog) Under(id string) requestLog {
	return l.Where(func(r azuresim.Request) bool {
		return strings.HasPrefix(strings.ToLower(r.Path)+"/", strings.ToLower(id)+"/")
	})
}

// Since keeps the calls after a moment, which a spec marks with time.Now.
func (l requestLog) Since(moment time.Time) requestLog {
	return l.Where(func(r azuresim.Request) bool { return r.Time.After(moment) })
}

// By keeps the calls made with a fixture's identity.
func (l requestLog) By(c *fixture) requestLog {
	return l.Where(func(r azuresim.Request) bool { return r.ClientID == c.Principal.ClientID })
}

// ByManager keeps the calls that did not come from ASO.
func (l requestLog) ByManager() requestLog {
	return l.Where(func(r azuresim.Request) bool { return !isFromASO(r) })
}

// ByASO keeps the calls that came from ASO.
func (l requestLog) ByASO() requestLog { return l.Where(isFromASO) }

func isFromASO(r azuresim.Request) bool { return strings.Contains(r.UserAgent, "aso-controller") }

func (l requestLog) Method(method string) requestLog {
	return l.Where(func(r azuresim.Request) bool { return r.Method == method })
}

func (l requestLog) Puts() requestLog { return l.Method(http.MethodPut) }

func (l requestLog) Deletes() requestLog { return l.Method(http.MethodDelete) }

// Writes keeps the calls that asked for a change, whether or not it was accepted.
func (l requestLog) Writes() requestLog { return l.Where(azuresim.Request.IsWrite) }

// Refused keeps the calls that got an error, except for reads that found nothing.
func (l requestLog) Refused() requestLog { return l.Where(isRefused) }

func isRefused(r azuresim.Request) bool {
	return r.Status >= http.StatusBadRequest && (r.Method != http.MethodGet || r.Status != http.StatusNotFound)
}

// Last returns the newest call, which must exist.
func (l requestLog) Last() azuresim.Request {
	GinkgoHelper()
	Expect(l).NotTo(BeEmpty())
	return l[len(l)-1]
}

// Bodies returns what the calls sent, for haveAt.
func (l requestLog) Bodies() []azuresim.Object {
	var bodies []azuresim.Object
	for _, r := range l {
		bodies = append(bodies, r.Body)
	}
	return bodies
}

// GomegaString gives a line for each call.
func (l requestLog) GomegaString() string {
	var text strings.Builder
	for _, r := range l {
		path := strings.TrimPrefix(r.Path, azuresim.SubscriptionScope)
		fmt.Fprintf(&text, "\n  %s %-6s %d %s %s", r.Time.Format("15:04:05.000"), r.Method, r.Status, path, r.Code)
	}
	return text.String()
}
