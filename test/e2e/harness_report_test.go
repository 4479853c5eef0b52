package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// reportedLines bounds each of a report's logs.
const reportedLines = 30

// fixturesInUse are those of the spec that this process is running.
var fixturesInUse []*fixture

func reportOnFailure(c *fixture) {
	fixturesInUse = append(fixturesInUse, c)
	DeferCleanup(func() {
		fixturesInUse = slices.DeleteFunc(fixturesInUse, func(other *fixture) bool { return other == c })
	})
}

// This runs before any clean-up, so it shows what the spec saw.
var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for _, c := range fixturesInUse {
		GinkgoWriter.Printf("\n=== Cluster %s/%s\n", c.Namespace, c.Name)
		reportConditions(c)
		reportEvents(c)
		onSimulator(func() { reportRequests(c) })
		reportManagerLog(c)
	}
})

func reportConditions(c *fixture) {
	GinkgoWriter.Println("--- Conditions")
	objects := append(c.Objects(), c.Identity)
	for _, object := range asoObjectsIn(c.Namespace) {
		objects = append(objects, object)
	}
	for _, declared := range objects {
		object, err := fetch(declared)
		if err != nil {
			GinkgoWriter.Printf("%s: %v\n", nameOf(declared), err)
			continue
		}
		GinkgoWriter.Printf("%s generation=%d deleting=%t %s\n", nameOf(object), object.GetGeneration(),
			object.GetDeletionTimestamp() != nil, object.GetAnnotations()[reconcilePolicy])
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
		Expect(err).NotTo(HaveOccurred())
		conditions, _, _ := unstructured.NestedSlice(content, "status", "conditions")
		for _, item := range conditions {
			condition := azuresim.Object(item.(map[string]any))
			// Cluster API has a dozen conditions, and those with no message say little.
			if oneOfMain := slices.Contains([]string{"Ready", "Available"}, condition.Text("type")); oneOfMain || condition.Text("message") != "" {
				GinkgoWriter.Printf("  %s=%s (%s, generation %v) %s\n", condition["type"], condition["status"], condition["reason"],
					condition["observedGeneration"], strings.Join(strings.Fields(condition.Text("message")), " "))
			}
		}
	}
}

func reportEvents(c *fixture) {
	GinkgoWriter.Println("--- Events")
	var events corev1.EventList
	Expect(management.List(ctx, &events, client.InNamespace(c.Namespace))).To(Succeed())
	telling := slices.DeleteFunc(events.Items, func(e corev1.Event) bool {
		return e.Type == corev1.EventTypeNormal && strings.Contains(e.InvolvedObject.APIVersion, ".azure.com/")
	})
	slices.SortStableFunc(telling, func(a, b corev1.Event) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	for _, e := range tail(telling) {
		GinkgoWriter.Printf("%s %s/%s %s: %.300s\n", e.CreationTimestamp.Format("15:04:05"), e.InvolvedObject.Kind, e.InvolvedObject.Name, e.Reason, e.Message)
	}
}

func reportRequests(c *fixture) {
	log := c.Requests()
	telling := log.Where(func(r azuresim.Request) bool { return r.IsWrite() || isRefused(r) })
	GinkgoWriter.Printf("--- Azure's writes and refusals, of %d requests%s\n", len(log), tail(telling).GomegaString())
}

func reportManagerLog(c *fixture) {
	GinkgoWriter.Println("--- The manager's log")
	own := slices.DeleteFunc(strings.Split(managerLog(), "\n"), func(line string) bool { return !strings.Contains(line, c.Name) })
	for _, line := range tail(own) {
		GinkgoWriter.Printf("%.400s\n", line)
	}
}

func managerLog() string {
	if box.LogDir == "" {
		return kubectl("logs", "--namespace=capaks-system", "deployment/capaks-controller-manager")
	}
	// Chaos specs run managers of their own.
	paths, err := filepath.Glob(box.LogPath(sandbox.Manager + "*"))
	Expect(err).NotTo(HaveOccurred())
	var all []byte
	for _, path := range paths {
		log, err := os.ReadFile(path)
		Expect(err).NotTo(HaveOccurred())
		all = append(all, log...)
	}
	return string(all)
}

func tail[S ~[]E, E any](items S) S { return items[max(0, len(items)-reportedLines):] }
