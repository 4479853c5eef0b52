package e2e

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/rest"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox/relay"
)

// onlyAdmit makes the sandbox's own manager serve the webhooks, and reconcile nothing.
const onlyAdmit = "--watch-filter=nobody"

// chaosRun tells `make chaos` from `make test-e2e`, which takes only those chaos specs that are also labelled "brief".
func chaosRun() bool { return GinkgoLabelFilter() == "chaos" }

func chaosSeed() string { return cmp.Or(os.Getenv("CAPAKS_SEED"), "1") }

// seeded returns numbers that depend only on the seed, the running spec's name and the purpose.
func seeded(purpose string) *rand.Rand {
	return rand.New(rand.NewPCG(hashOf(chaosSeed()), hashOf(CurrentSpecReport().FullText()+purpose)))
}

func hashOf(text string) uint64 {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(text)) // A hash never fails.
	return sum.Sum64()
}

var _ = JustAfterEach(func() {
	if report := CurrentSpecReport(); report.Failed() && slices.Contains(report.Labels(), "chaos") {
		AddReportEntry("SEED=" + chaosSeed())
	}
})

// ownManager is a manager that reconciles one namespace, through a relay. Like a Pod, it is started again if it ends.
type ownManager struct {
	Namespace string

	name sandbox.Program
	args []string
	// toManagement and toWorkloads lead to the API servers.
	toManagement, toWorkloads *relay.Relay
	// writing lets the faults hear of one write at a time.
	writing sync.Mutex

	mu      sync.Mutex
	process *os.Process
	// ended is closed once process has gone.
	ended chan struct{}
	// loggedEarlier is the length of the log when process started.
	loggedEarlier int
	// killed says that its end was our doing, and stopped that it is not to start again.
	killed, stopped bool
	exits           []string
	writes          []relay.Write
	faults          managerFaults
}

// newManagedCluster is newCluster, with a manager of its own.
func newManagedCluster(args ...string) (*fixture, *ownManager) {
	GinkgoHelper()
	m := startManager(newNamespace(), args...)
	c := newClusterIn(m.Namespace)
	m.Follow(c)
	return c, m
}

// startManager runs a manager until the spec ends and its Clusters have gone. Call it before newClusterIn.
func startManager(namespace string, args ...string) *ownManager {
	GinkgoHelper()
	if !chaosRun() {
		Expect(ownManagerArgs).To(ContainElement(onlyAdmit), "the shared manager would reconcile the namespace too: call useOwnSandbox with onlyAdmit first")
	}
	m := &ownManager{
		Namespace: namespace,
		name:      sandbox.Program("manager-" + namespace + "-" + utilrand.String(3)),
		args:      append([]string{"--namespace=" + namespace, "--watch-filter="}, args...),
	}
	config, err := box.ManagerConfig()
	Expect(err).NotTo(HaveOccurred())
	m.toManagement, m.toWorkloads = m.startRelay(config), m.startRelay(&rest.Config{Host: box.Azure.DetourEnd})
	m.Start()
	DeferCleanup(m.finish)
	return m
}

func (m *ownManager) startRelay(to *rest.Config) *relay.Relay {
	GinkgoHelper()
	started, err := relay.Start(to, relay.Hooks{Applied: m.applied, Lag: m.lag})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(started.Close)
	return started
}

// Follow extends the count of writes, and the faults, to a workload cluster's API server.
func (m *ownManager) Follow(c *fixture) {
	GinkgoHelper()
	Expect(box.Detour(c.ID(), m.toWorkloads.URL)).To(Succeed())
}

// finish sees the namespace's deletions through on a shared sandbox, or they would keep Cluster API busy.
func (m *ownManager) finish() {
	defer m.Stop()
	m.Calm()
	if chaosRun() && !CurrentSpecReport().Failed() {
		Eventually(func() ([]clusterv1.Cluster, error) {
			var clusters clusterv1.ClusterList
			err := management.List(ctx, &clusters, client.InNamespace(m.Namespace))
			return clusters.Items, err
		}).Should(BeEmpty())
	}
	Expect(m.TakeExits()).To(BeEmpty(), "the manager ended by itself:\n%s", m.Log())
}

// Start undoes Stop, without waiting.
func (m *ownManager) Start() {
	GinkgoHelper()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopped = false
	Expect(m.spawn()).To(Succeed())
}

// spawn needs the lock.
func (m *ownManager) spawn() error {
	if log, err := os.Stat(box.LogPath(m.name)); err == nil {
		m.loggedEarlier = int(log.Size())
	}
	cmd, err := box.SpawnManager(m.name, m.toManagement.URL, m.args...)
	if err == nil {
		m.process, m.ended, m.killed = cmd.Process, make(chan struct{}), false
		go m.supervise(cmd, m.ended)
	}
	return err
}

func (m *ownManager) supervise(cmd *exec.Cmd, ended chan struct{}) {
	defer close(ended)
	_ = cmd.Wait() // The state says the same.
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.killed {
		m.exits = append(m.exits, cmd.ProcessState.String())
		time.Sleep(time.Second) // One that cannot start would otherwise take a whole core.
	}
	if m.stopped {
		return
	}
	if err := m.spawn(); err != nil {
		m.exits = append(m.exits, err.Error())
	}
}

// Kill is a crash, after which the manager starts again.
func (m *ownManager) Kill() {
	m.mu.Lock()
	m.killed = true
	ended := m.ended
	_ = m.process.Kill() // It fails only if the process has ended.
	m.mu.Unlock()
	<-ended
}

// Stop is a crash, after which the manager stays away until Start.
func (m *ownManager) Stop() {
	m.mu.Lock()
	m.stopped = true
	m.mu.Unlock()
	m.Kill()
}

// Freeze stalls the manager, as a paused VM would.
func (m *ownManager) Freeze() { m.signal(syscall.SIGSTOP) }

// WakeDeposed lets a frozen manager go on whose lease has passed to another.
func (m *ownManager) WakeDeposed() {
	GinkgoHelper()
	before := len(m.Log())
	m.signal(syscall.SIGCONT)
	Eventually(m.TakeExits).ShouldNot(BeEmpty(), "a manager that has lost its lease ends")
	Expect(m.Log()[before:]).To(ContainSubstring("leader election lost"))
}

func (m *ownManager) signal(signal syscall.Signal) {
	GinkgoHelper()
	m.mu.Lock()
	defer m.mu.Unlock()
	Expect(m.process.Signal(signal)).To(Succeed())
}

// Leads reports whether the manager has taken the lease since it last started.
func (m *ownManager) Leads() bool {
	GinkgoHelper()
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.Contains(m.Log()[m.loggedEarlier:], "acquired lease")
}

// TakeExits returns how the manager has ended by itself since the last call. Any that are not taken fail the spec.
func (m *ownManager) TakeExits() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	exits := m.exits
	m.exits = nil
	return exits
}

// Writes returns those that Kubernetes has accepted from the manager, oldest first.
func (m *ownManager) Writes() []relay.Write {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.writes)
}

// Log returns the output of all of the manager's runs.
func (m *ownManager) Log() string {
	GinkgoHelper()
	log, err := os.ReadFile(box.LogPath(m.name))
	Expect(err).NotTo(HaveOccurred())
	return string(log)
}
