package relay

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/client-go/rest"
)

func relayTo(t *testing.T, server http.HandlerFunc, hooks Hooks) string {
	t.Helper()
	backend := httptest.NewServer(server)
	t.Cleanup(backend.Close)
	r, err := Start(&rest.Config{Host: backend.URL}, hooks)
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(r.Close)
	return r.URL
}

func TestOnlyRepliesToAppliedWritesAreLost(t *testing.T) {
	g := gomega.NewWithT(t)
	writes := make(chan Write, 10)
	url := relayTo(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/secrets") {
			w.WriteHeader(http.StatusConflict)
		}
	}, Hooks{Applied: func(w Write) bool { writes <- w; return false }})

	g.Expect(http.Get(url + "/api/v1/nodes/a")).To(gomega.HaveHTTPStatus(http.StatusOK))
	g.Expect(http.Post(url+"/api/v1/namespaces/a/secrets", "", nil)).To(gomega.HaveHTTPStatus(http.StatusConflict))
	g.Expect(http.Post(url+"/apis/coordination.k8s.io/v1/namespaces/a/leases", "", nil)).To(gomega.HaveHTTPStatus(http.StatusOK))
	g.Expect(writes).To(gomega.BeEmpty())

	g.Expect(http.Post(url+"/api/v1/namespaces/a/pods/b/eviction", "", nil)).Error().To(gomega.HaveOccurred())
	g.Expect(writes).To(gomega.Receive(gomega.Equal(Write{Verb: "create", Resource: "pods/eviction", Name: "b"})))
}

func TestWatchIsHeldBackUntilItsLagEnds(t *testing.T) {
	g := gomega.NewWithT(t)
	var asked atomic.Int64
	const asksWhileBehind = 5
	url := relayTo(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "event\n") }, Hooks{Lag: func(resource string) time.Duration {
		if resource == "nodes" && asked.Add(1) <= asksWhileBehind {
			return time.Hour
		}
		return 0
	}})

	response, err := http.Get(url + "/api/v1/nodes?watch=true")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(bufio.NewReader(response.Body).ReadString('\n')).To(gomega.Equal("event\n"))
	g.Expect(asked.Load()).To(gomega.BeNumerically(">", asksWhileBehind))
	g.Expect(response.Body.Close()).To(gomega.Succeed())
}
