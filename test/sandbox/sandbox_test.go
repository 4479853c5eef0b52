package sandbox_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// bareCluster needs only ASO, so a failure here is the sandbox's and not the provider's.
const bareCluster = `apiVersion: v1
kind: Secret
metadata:
  name: aso-credential
stringData:
  AZURE_SUBSCRIPTION_ID: ` + azuresim.SubscriptionID + `
  AZURE_TENANT_ID: ` + azuresim.TenantID + `
  AZURE_CLIENT_ID: ` + azuresim.ClientID + `
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  name: bare
  annotations: {serviceoperator.azure.com/reconcile-policy: manage}
spec:
  location: ` + azuresim.Location + `
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  name: bare
  annotations: {serviceoperator.azure.com/reconcile-policy: manage}
spec:
  owner: {name: bare}
  location: ` + azuresim.Location + `
  dnsPrefix: bare
  identity: {type: SystemAssigned}
  agentPoolProfiles:
  - {name: system, mode: System, count: 2, vmSize: ` + azuresim.VMSize + `}
  operatorSpec:
    secrets:
      adminCredentials: {name: bare-kubeconfig, key: value}
`

func TestSandbox(t *testing.T) {
	g := NewWithT(t)
	box, err := sandbox.Start(t.Context(), sandbox.Options{AzureSpeed: azuresim.Instant, AuditLog: true})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(box.Stop)

	// Use it as another process would.
	var handle sandbox.Handle
	encoded, err := json.Marshal(box.Handle)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(json.Unmarshal(encoded, &handle)).To(Succeed())
	run := func(g Gomega, input, tool string, args ...string) string {
		var problems strings.Builder
		cmd := handle.Command(t.Context(), tool, args...)
		cmd.Stdin, cmd.Stderr = strings.NewReader(input), &problems
		out, err := cmd.Output()
		g.Expect(err).NotTo(HaveOccurred(), problems.String())
		return string(out)
	}

	t.Run("reaches a simulated cluster that a restarted ASO made", func(t *testing.T) {
		g := NewWithT(t)
		box.KillProgram(sandbox.ASO)
		g.Expect(box.StartProgram(t.Context(), sandbox.ASO)).To(Succeed())

		run(g, bareCluster, "kubectl", "create", "--validate=false", "--filename=-")
		run(g, "", "kubectl", "wait", "managedcluster/bare", "--for=condition=Ready", "--timeout=3m")
		kubeconfig := t.TempDir() + "/kubeconfig"
		g.Expect(os.WriteFile(kubeconfig, []byte(run(g, "", "clusterctl", "get", "kubeconfig", "bare")), 0o600)).To(Succeed())
		g.Eventually(func(g Gomega) {
			g.Expect(strings.Fields(run(g, "", "kubectl", "--kubeconfig", kubeconfig, "get", "nodes", "--output=name"))).To(HaveLen(2))
		}, "1m", "1s").Should(Succeed())

		g.Expect(os.ReadFile(handle.LogPath(sandbox.Audit))).To(ContainSubstring(`"username":"system:serviceaccount:capaks-system:capaks-aso-manager"`))
	})

	t.Run("accepts the default template, filled in from its variables", func(t *testing.T) {
		g := NewWithT(t)
		manifests := run(g, "", "clusterctl", "generate", "cluster", "trial")
		g.Expect(run(g, manifests, "kubectl", "create", "--dry-run=server", "--filename=-")).To(ContainSubstring("azuremanagedcontrolplane"))
	})

	t.Run("restarts the manager with other arguments", func(t *testing.T) {
		g := NewWithT(t)
		g.Expect(box.RestartProgram(t.Context(), sandbox.Manager, "--no-such-flag")).To(MatchError(ContainSubstring("no-such-flag")))
		g.Expect(box.StartProgram(t.Context(), sandbox.Manager, "--namespace=default")).To(Succeed())
		g.Expect(box.Alive().Err()).To(Succeed())
	})

	box.Stop()
	g.Expect(handle.Dir).NotTo(BeAnExistingFile())
}
