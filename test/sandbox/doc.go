// Package sandbox runs a whole management cluster as local processes: etcd, kube-apiserver, kube-controller-manager,
// Cluster API, Azure Service Operator (ASO) and the provider's manager. Only Azure is simulated. A second API server
// holds the Nodes of the simulated clusters.
//
//	box, err := sandbox.Start(ctx, sandbox.Options{AzureSpeed: azuresim.Instant, LogDir: "logs"})
//	defer box.Stop()
//	config, err := box.RESTConfig()
//	azure := azuresim.NewClient(box.Azure.URL)
//	out, err := box.Command(ctx, "clusterctl", "describe", "cluster", "one").CombinedOutput()
//	err = box.RestartProgram(ctx, sandbox.Manager, "--namespace=one")
//
// A [Handle] can be passed as JSON to other processes, but only the process that started the sandbox can stop and start
// its programs. However that process ends, even by SIGKILL, the programs end and the sandbox's folder is removed. Any
// number of sandboxes can run at once.
//
// The sandbox depends on Go honouring SSL_CERT_FILE, and has been tried only on Linux.
//
// # How it differs from a real cluster
//
// "clusterctl init" installs the release files. Each Deployment's program then runs with that Deployment's arguments,
// environment and service account, with these differences:
//
//   - The sandbox issues the webhook certificates in place of cert-manager, for the names in each Certificate.
//   - The API server's HTTPS proxy leads Services to local ports. It passes on each call over a connection of its
//     own, so the API server never meets a webhook's idle timeout.
//   - The projected service account token comes from the simulator.
//   - Leader election is off, and metrics need no token.
//   - The manager polls Azure every 5 seconds and retries at least every 10, where the release has 3 and 2 minutes. Its
//     start delay is 5 seconds.
//   - Self-hosted Karpenter and clouds other than the public one are allowed.
//   - CAPAKS_TODAY gives programs the simulator's date, so that no test depends on the real one.
//   - Of Kubernetes' controllers, only those for garbage collection, namespace deletion, role aggregation and
//     disruption budgets run.
//   - The API servers have no watch cache, unless [Options] asks for one.
//   - ASO and Cluster API are built from patched copies, whose webhook servers listen on loopback, as neither has a
//     flag for that. ASO has only the API groups in azure/kinds/table.go, because the others are most of its compile
//     time.
package sandbox
