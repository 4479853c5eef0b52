// Command manager runs the controllers and webhooks of cluster-api-provider-aks.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"os"
	"path"
	"slices"
	"time"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-base/featuregate"
	"k8s.io/component-base/logs"
	logsv1 "k8s.io/component-base/logs/api/v1"
	_ "k8s.io/component-base/logs/json/register" // Offers --logging-format=json.
	"k8s.io/klog/v2"
	"k8s.io/utils/clock"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/flags"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/support"
	"github.com/capaks/cluster-api-provider-aks/controllers"
	"github.com/capaks/cluster-api-provider-aks/controllers/webhooks"
	"github.com/capaks/cluster-api-provider-aks/exp/karpenter"
	"github.com/capaks/cluster-api-provider-aks/exp/rollout"
)

type settings struct {
	manager     ctrl.Options
	controllers controllers.Options
	webhook     webhook.Options
	diagnostics flags.ManagerOptions
	logging     *logs.Options
	gates       featuregate.MutableVersionedFeatureGate
	namespace   string
	syncPeriod  time.Duration
	qps         float32
	burst       int
}

func main() {
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		klog.Background().Error(err, "The manager cannot run")
		klog.FlushAndExit(klog.ExitFlushTimeout, 1)
	}
}

func run(ctx context.Context) error {
	s, err := parseFlags()
	if err != nil {
		return err
	}
	ctrl.SetLogger(klog.Background())
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	config.QPS, config.Burst, config.UserAgent = s.qps, s.burst, path.Join("capaks-manager", s.controllers.WatchFilter)
	config.DisableCompression = true // Each watch would keep a decompressor.
	fence := &controllers.Fence{Lease: *s.manager.LeaseDuration, Clock: clock.RealClock{}}
	config.Wrap(fence.Wrap)
	s.controllers.CheckLease = fence.Check
	mgr, err := newManager(ctx, config, s)
	if err != nil {
		return err
	}
	serving := mgr.GetWebhookServer().StartedChecker()
	if err := errors.Join(mgr.AddReadyzCheck("webhook", serving), mgr.AddHealthzCheck("webhook", serving)); err != nil {
		return err
	}
	if err := controllers.Setup(ctx, mgr, s.controllers); err != nil {
		return err
	}
	if err := mgr.Add(controllers.StopBesideCAPZ(mgr.GetAPIReader(), time.Minute)); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func parseFlags() (*settings, error) {
	s := &settings{logging: logs.NewOptions(), gates: featuregate.NewFeatureGate()}
	ours := map[featuregate.Feature]featuregate.FeatureSpec{karpenter.Gate: {PreRelease: featuregate.Alpha}, rollout.Gate: {PreRelease: featuregate.Alpha}}
	if err := errors.Join(s.gates.Add(ours), logsv1.AddFeatureGates(s.gates)); err != nil {
		return nil, err
	}
	fs, m, c := pflag.CommandLine, &s.manager, &s.controllers
	fs.SetNormalizeFunc(cliflag.WordSepNormalizeFunc)
	fs.AddGoFlagSet(flag.CommandLine)
	logsv1.AddFlags(s.logging, fs)
	flags.AddManagerOptions(fs, &s.diagnostics)
	s.gates.AddFlag(fs)

	fs.BoolVar(&m.LeaderElection, "leader-elect", false, "Elect one active manager among the replicas.")
	m.LeaseDuration = fs.Duration("leader-elect-lease-duration", 15*time.Second, "How long others wait before they take over from a silent leader.")
	m.RenewDeadline = fs.Duration("leader-elect-renew-deadline", 10*time.Second, "How long the leader tries to renew its lease before it gives up.")
	m.RetryPeriod = fs.Duration("leader-elect-retry-period", 2*time.Second, "Time between attempts to take or renew the lease.")
	fs.StringVar(&m.HealthProbeBindAddress, "health-addr", ":9440", "Address of the health and readiness endpoints.")
	fs.StringVar(&m.PprofBindAddress, "profiler-address", "", "Address of an unauthenticated profiler, such as localhost:6060.")
	fs.StringVar(&s.webhook.Host, "webhook-host", "", "Address that the webhook server listens on. Empty means all.")
	fs.IntVar(&s.webhook.Port, "webhook-port", webhook.DefaultPort, "Port of the webhook server.")
	fs.StringVar(&s.webhook.CertDir, "webhook-cert-dir", "/tmp/k8s-webhook-server/serving-certs/", "Folder with the webhook server's tls.crt and tls.key.")
	fs.StringVar(&s.namespace, "namespace", "", "The one namespace to watch. Empty means all.")
	fs.StringVar(&c.WatchFilter, "watch-filter", "", "Reconcile only objects whose label "+clusterv1.WatchLabel+" has this value.")
	fs.BoolVar(&c.Recover, "recover", false, "Take back every Azure resource that carries the ownership tag of a Cluster here, as after losing a management cluster.")
	fs.DurationVar(&s.syncPeriod, "sync-period", 10*time.Minute, "Time between resyncs of the watched objects.")
	fs.Float32Var(&s.qps, "kube-api-qps", 100, "Requests a second to the management cluster.")
	fs.IntVar(&s.burst, "kube-api-burst", 200, "Requests in one burst to the management cluster.")
	fs.IntVar(&c.Concurrency, "concurrency", 10, "Clusters to reconcile at once.")
	fs.DurationVar(&c.PollInterval, "azure-poll-interval", 3*time.Minute, "Time between reads of each AKS cluster, and of each identity's Secret.")
	fs.DurationVar(&c.RetryInterval, "azure-retry-interval", 2*time.Minute, "The longest wait before a request that has failed is made again.")
	fs.DurationVar(&c.StartDelay, "start-delay", 15*time.Minute, "The least time between a cluster's stop and its start. AKS asks for 15 to 30 minutes.")
	fs.StringSliceVar(&c.IdentityLimits.Endpoints, "allowed-azure-endpoints", nil, "Addresses, besides the known clouds', that spec.cloudEndpoints may send credentials to.")
	fs.StringSliceVar(&c.IdentityLimits.CredentialDirs, "allowed-credential-dirs", nil, "Folders whose files identities may name. {namespace} stands for the identity's.")
	fs.BoolVar(&c.IdentityLimits.OtherClouds, "allow-other-clouds", false, "Allow clouds other than the public one. ASO needs ALLOW_MULTI_ENV_MANAGEMENT for them.")
	fs.BoolVar(&c.IdentityLimits.CrossNamespaceSecrets, "allow-cross-namespace-secrets", false, "Let an identity name a Secret in any namespace.")
	fs.StringSliceVar(&c.IdentityLimits.ManagerIdentityNamespaces, "workload-identity-namespaces", nil,
		"Namespaces that may have identities of type WorkloadIdentity or UserAssignedMSI. Empty means all.")
	earlierConcurrency := addDeprecatedFlags(fs)
	pflag.Parse()
	if !fs.Changed("concurrency") {
		c.Concurrency = cmp.Or(slices.Max(earlierConcurrency), c.Concurrency)
	}

	if c.PollInterval < time.Second || c.RetryInterval < time.Second {
		return nil, errors.New("--azure-poll-interval and --azure-retry-interval must be at least 1s")
	}
	if c.Concurrency < 1 {
		return nil, errors.New("--concurrency must be at least 1")
	}
	// The release writes an empty list as "", which the flag takes for one empty name.
	c.IdentityLimits.ManagerIdentityNamespaces = slices.DeleteFunc(c.IdentityLimits.ManagerIdentityNamespaces, func(name string) bool { return name == "" })
	c.DefaultSubscriptionID = os.Getenv("AZURE_SUBSCRIPTION_ID")
	c.Karpenter = karpenter.New(s.gates.Enabled(karpenter.Gate), clock.RealClock{})
	c.Rollout = rollout.Feature{Enabled: s.gates.Enabled(rollout.Gate)}
	var err error
	c.FixedDay, err = support.ParseToday(os.Getenv(support.TodayVariable))
	return s, errors.Join(err, logsv1.ValidateAndApply(s.logging, s.gates))
}

// addDeprecatedFlags accepts the flags that the manual of v0.1.0 shows, and returns where its concurrencies are stored.
func addDeprecatedFlags(fs *pflag.FlagSet) []int {
	names := []string{"azurecluster-concurrency", "azuremanagedcontrolplane-concurrency", "azuremanagedmachinepool-concurrency"}
	values := make([]int, len(names))
	for i, name := range names {
		fs.IntVar(&values[i], name, 0, "")
		fs.Lookup(name).Deprecated, fs.Lookup(name).Hidden = "use --concurrency", true
	}
	fs.Float64("progress-rate", 0, "")
	fs.Lookup("progress-rate").Deprecated, fs.Lookup("progress-rate").Hidden = "status is now written at once, so remove it", true
	fs.Bool("own-aso", false, "")
	fs.Lookup("own-aso").Deprecated, fs.Lookup("own-aso").Hidden = "clusterctl move needs no warning, so remove it", true
	return values
}

func newManager(ctx context.Context, config *rest.Config, s *settings) (ctrl.Manager, error) {
	options := s.manager
	options.Scheme = runtime.NewScheme()
	schemes := runtime.NewSchemeBuilder(corev1.AddToScheme, clusterv1.AddToScheme, infrav1.AddToScheme, kinds.AddToScheme)
	if err := schemes.AddToScheme(options.Scheme); err != nil {
		return nil, err
	}
	probe, err := client.New(config, client.Options{Scheme: options.Scheme})
	if err != nil {
		return nil, err
	}
	if err := controllers.CheckAlone(ctx, probe); err != nil {
		return nil, err
	}
	if err := controllers.CheckNothingLeft(ctx, probe, s.namespace); err != nil {
		return nil, err
	}
	if err := controllers.CheckInstalled(probe); err != nil {
		return nil, err
	}

	if s.controllers.MissingKinds, err = controllers.MissingKinds(probe); err != nil {
		return nil, err
	}
	tlsOptions, metrics, err := flags.GetManagerOptions(s.diagnostics)
	if err != nil {
		return nil, err
	}
	options.Metrics, s.webhook.TLSOpts = *metrics, tlsOptions
	options.WebhookServer = webhooks.NewServer(s.webhook)

	options.NewCache, options.Cache.SyncPeriod = controllers.NewCache(s.namespace, s.controllers.MissingKinds), &s.syncPeriod
	options.Client.Cache = &client.CacheOptions{EnableReadYourWritesConsistency: new(true)}

	options.LeaderElectionID = resource.LeaseName(s.namespace, s.controllers.WatchFilter)
	options.LeaderElectionNamespace = os.Getenv("POD_NAMESPACE")
	options.LeaderElectionReleaseOnCancel = true
	return ctrl.NewManager(config, options)
}
