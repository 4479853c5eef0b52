package e2e

import (
	"os/exec"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

var _ = Describe("The manager", func() {
	It("stops at start-up, naming the cause, where ASO's CRDs are missing", func() {
		cmd := exec.Command(box.ManagerPath, "--leader-elect=false", "--health-addr=0", "--diagnostics-address=0", "--webhook-port=-1")
		// The server behind the simulated clusters has no CRDs at all.
		cmd.Env = []string{"KUBECONFIG=" + box.KubeconfigOf(sandbox.WorkloadAPIServer)}
		manager, err := gexec.Start(cmd, GinkgoWriter, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(func() { manager.Kill().Wait() })

		Eventually(manager).Should(gexec.Exit(1))
		Expect(manager.Err).To(gbytes.Say(`Azure Service Operator.*containerservice\.azure\.com`))
	})
})
