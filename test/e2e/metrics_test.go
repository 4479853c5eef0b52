package e2e

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// troubleInMetrics returns the manager's series about a fixture's namespace.
func troubleInMetrics(c *fixture) []string {
	GinkgoHelper()
	response, err := http.Get(box.Metrics[sandbox.Manager])
	Expect(err).NotTo(HaveOccurred())
	text, err := io.ReadAll(response.Body)
	Expect(err).NotTo(HaveOccurred())
	Expect(response.Body.Close()).To(Succeed())
	lines := strings.Split(string(text), "\n")
	// A failed scrape must not pass for one with no trouble.
	Expect(lines).To(ContainElements(HavePrefix("capaks_objects{"), MatchRegexp(`^capaks_azure_requests_total{result="not_found"} [1-9]`)))
	return slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, fmt.Sprintf("namespace=%q", c.Namespace)) })
}

func notReadyInMetrics(c *fixture, object client.Object, reason string) types.GomegaMatcher {
	return HavePrefix("capaks_not_ready_since_timestamp_seconds{cluster=%q,kind=%q,name=%q,namespace=%q,reason=%q} ",
		c.Name, kindOf(object), object.GetName(), object.GetNamespace(), reason)
}
