package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// How often ASO resyncs each resource. It writes the object twice each time, so a short period keeps the API server
// busy in proportion to the number of live clusters, and the slower the machine, the more work there is.
const (
	// asoSyncPeriod is one that only the long specs outlast.
	asoSyncPeriod = 3 * time.Minute
	// chaosASOSyncPeriod lets resyncs meet each kind of fault.
	chaosASOSyncPeriod = 20 * time.Second
)

// startFirst is for the longest specs, so that the run does not end with one of them alone.
const startFirst = SpecPriority(1)

var (
	ctx = context.Background()
	// box is the shared sandbox.
	box sandbox.Handle
	// programs stops and starts the sandbox's programs. It is for Serial specs, and for those that have a sandbox of their own.
	programs *sandbox.Sandbox
	// management administers the management cluster, with no cache.
	management client.Client
	// azure acts as a person in the portal does. Its calls are not in the request log.
	azure *azuresim.Client
)

func TestE2E(t *testing.T) {
	RegisterFailHandler(Fail)
	// The limit is for busy machines: no spec that passes waits for it. Gomega's variable can shorten it.
	if os.Getenv("GOMEGA_DEFAULT_EVENTUALLY_TIMEOUT") == "" {
		SetDefaultEventuallyTimeout(5 * time.Minute)
	}
	SetDefaultEventuallyPollingInterval(500 * time.Millisecond)
	ctrllog.SetLogger(GinkgoLogr)
	suite, _ := GinkgoConfiguration()
	suite.LabelFilter = cmp.Or(suite.LabelFilter, "(!chaos || brief) && !migrate")
	RunSpecs(t, "e2e", suite)
}

var _ = SynchronizedBeforeSuite(func(ctx SpecContext) []byte {
	if dir := os.Getenv("CAPAKS_CLUSTER_DIR"); dir != "" {
		handle, err := sandbox.LoadHandle(dir)
		Expect(err).NotTo(HaveOccurred())
		return []byte(asJSON(handle))
	}
	if migrationRun() {
		return nil
	}
	options := sandbox.Options{
		Progress: GinkgoWriter, LogDir: os.Getenv("CAPAKS_LOG_DIR"),
		AzureSpeed: azuresim.Instant, ASOSyncPeriod: asoSyncPeriod, Kubeadm: true, CLI: true,
	}
	if chaosRun() {
		options.ManagerArgs, options.ASOSyncPeriod = []string{onlyAdmit}, chaosASOSyncPeriod
	}
	var err error
	if upgradeFrom != "" {
		// That release's ASO writes at each resync, which would hide what the upgrade writes.
		options.ASOSyncPeriod, options.Kubeadm, options.CLI = 0, false, false
		options.Release, options.Manager, err = sandbox.BuildCommit(ctx, GinkgoWriter, upgradeFrom)
		Expect(err).NotTo(HaveOccurred())
	}
	programs, err = sandbox.Start(ctx, options)
	Expect(err).NotTo(HaveOccurred())
	return []byte(asJSON(programs.Handle))
}, func(handle []byte) {
	if migrationRun() {
		return
	}
	Expect(json.Unmarshal(handle, &box)).To(Succeed())
	azure = azuresim.NewClient(box.Azure.URL)
	if !box.Simulated() {
		useRealAzure()
	}
	management = administer(box)
})

func administer(cluster sandbox.Handle) client.Client {
	GinkgoHelper()
	scheme := runtime.NewScheme()
	kinds := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, clusterv1.AddToScheme, infrav1.AddToScheme)
	Expect(kinds.AddToScheme(scheme)).To(Succeed())
	config, err := cluster.RESTConfig()
	Expect(err).NotTo(HaveOccurred())
	administrator, err := client.New(config, client.Options{Scheme: scheme})
	Expect(err).NotTo(HaveOccurred())
	return administrator
}

var _ = SynchronizedAfterSuite(func() {}, func() {
	if programs != nil {
		defer programs.Stop()
		Expect(context.Cause(programs.Alive())).To(Succeed(), "a program of the sandbox died")
	}
})
