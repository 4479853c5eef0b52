package sandbox

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim/workload"
)

// identity is what cluster templates commonly declare, so applying one of those leaves it unchanged.
const identity = `apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  name: ` + IdentityName + `
  namespace: default
  labels:
    clusterctl.cluster.x-k8s.io/move-hierarchy: "true"
spec:
  type: WorkloadIdentity
  allowedNamespaces: {}
  clientID: ` + azuresim.ClientID + `
  tenantID: ` + azuresim.TenantID + `
`

func (s *Sandbox) startAzure(ctx context.Context, etcd string) error {
	if s.options.SharedAzure == nil {
		return s.startSimulator(ctx, etcd)
	}
	s.Azure = *s.options.SharedAzure
	return nil
}

func (s *Sandbox) startSimulator(ctx context.Context, etcd string) error {
	// These two plugins count on controllers that are not running: one to make service accounts,
	// one to take the not-ready taint off a new Node.
	config, err := s.startAPIServer(ctx, WorkloadAPIServer, etcd, "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition")
	if err != nil {
		return err
	}
	if err := s.startControllerManager(ctx, WorkloadControllerManager, WorkloadAPIServer, "disruption-controller"); err != nil {
		return err
	}
	clusters, err := workload.New(config)
	if err != nil {
		return err
	}
	s.onStop(clusters.Close)
	detoured := detours{Clusters: clusters, handle: Handle{Azure: Azure{DetourDir: s.path("detours")}, ManagerPath: s.ManagerPath}}
	end := httptest.NewServer(detoured)
	s.onStop(func() { end.CloseClientConnections(); end.Close() })
	azure, err := azuresim.Start(azuresim.Options{Speed: s.options.AzureSpeed, Clusters: detoured})
	if err != nil {
		return err
	}
	s.onStop(azure.Close)
	s.Azure = Azure{URL: azure.URL(), ProxyURL: azure.ProxyURL(), CACert: azure.CACert(), FederatedToken: azure.FederatedToken()}
	s.Azure.DetourDir, s.Azure.DetourEnd = detoured.handle.Azure.DetourDir, end.URL
	return nil
}

// azureEnvironment makes a program take the simulator for Azure, and its date for today.
func (h Handle) azureEnvironment() []string {
	if !h.Simulated() {
		return nil
	}
	return append(proxyEnvironment(h.Azure.ProxyURL, h.path("azure", "ca.crt")), "CAPAKS_TODAY="+azuresim.DefaultDate)
}

func (s *Sandbox) createIdentity(ctx context.Context) error {
	apply := s.Command(ctx, "kubectl", "apply", "--validate=false", "--filename=-")
	apply.Stdin = strings.NewReader(identity)
	if out, err := apply.CombinedOutput(); err != nil {
		return fmt.Errorf("creating the AzureClusterIdentity: %w\n%s", err, out)
	}
	return nil
}
