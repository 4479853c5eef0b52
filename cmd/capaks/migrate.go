package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/management"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/migrate"
)

type migrateOptions struct {
	migrate.Options
	cluster    clusterFlags
	clusterctl migrate.Clusterctl
	undo       bool
}

func migrateCommand() *cobra.Command {
	var o migrateOptions
	cmd := &cobra.Command{
		Use:   "migrate",
		Short: "Take a management cluster over from CAPZ, with its clusters running",
		Long: `Take a management cluster over from cluster-api-provider-azure (CAPZ), with its clusters running.

It first checks every object, and changes nothing if the provider could not run one as it is. It then pauses the clusters,
removes CAPZ, installs the provider with clusterctl, and unpauses them. If it is interrupted, run it again. Until the
clusters are unpaused, --undo brings CAPZ back.

The installation takes its variables, such as CAPAKS_ALLOW_OTHER_CLOUDS, from the environment.`,
		Example: `  capaks migrate --dry-run
  capaks migrate --keep-paused
  capaks migrate --undo`,
		Args:              onlyFlags,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	o.cluster.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&o.DryRun, "dry-run", false, "only show each cluster's plan and the steps")
	flags.BoolVar(&o.KeepPaused, "keep-paused", false, "stop before the clusters are unpaused, while the migration can be undone")
	flags.BoolVar(&o.undo, "undo", false, "give the management cluster back to CAPZ")
	flags.BoolVar(&o.Federated, "federated", false, "say that each workload identity trusts the provider's service accounts")
	flags.BoolVar(&o.Manual, "manual-install", false, "wait while you remove CAPZ and install the provider, in place of running clusterctl")
	flags.StringVar(&o.clusterctl.Provider, "infrastructure", "aks", "the release that clusterctl installs, as in aks:v1.2.3")
	flags.StringVar(&o.clusterctl.Config, "clusterctl-config", "", "clusterctl's configuration file (default clusterctl's own)")
	flags.DurationVar(&o.Timeout, "timeout", 30*time.Minute, "the longest wait for each step")
	cmd.MarkFlagsMutuallyExclusive("undo", "keep-paused")
	return cmd
}

// onlyFlags refuses arguments, and names the flag if one is written as an argument.
func onlyFlags(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && cmd.Flags().Lookup(args[0]) != nil {
		return fmt.Errorf("%[1]s is a flag: use %[2]s --%[1]s", args[0], cmd.CommandPath())
	}
	return cobra.NoArgs(cmd, args)
}

func (o *migrateOptions) run(cmd *cobra.Command) (err error) {
	if o.Timeout <= 0 {
		return errors.New("--timeout must be above zero, such as 30m")
	}
	if o.JudgedAt, err = currentTime(); err != nil {
		return err
	}
	kubeconfig, err := o.cluster.config()
	if err != nil {
		return err
	}
	config, err := management.ConfigOf(kubeconfig)
	if err != nil {
		return err
	}
	c, err := client.New(config, client.Options{FieldOwner: "capaks-migrate"})
	if err != nil {
		return err
	}
	// clusterctl reads the kubeconfig again later, when its current context may be another.
	raw, err := kubeconfig.RawConfig()
	if err != nil {
		return err
	}
	o.clusterctl.Kubeconfig, o.clusterctl.Context = o.cluster.kubeconfig, cmp.Or(o.cluster.context, raw.CurrentContext)
	o.Out, o.Installer, o.Limits, o.Now, o.Interval = cmd.OutOrStdout(), o.clusterctl, limitsInEnvironment(), time.Now(), time.Second
	if o.undo {
		return migrate.Undo(cmd.Context(), c, o.Options)
	}
	return migrate.Run(cmd.Context(), c, o.Options)
}

// limitsInEnvironment returns the limits that the release's variables give the manager.
func limitsInEnvironment() identity.Limits {
	list := func(name string) []string {
		return strings.FieldsFunc(os.Getenv(name), func(r rune) bool { return r == ',' })
	}
	return identity.Limits{
		CredentialDirs:            list("CAPAKS_ALLOWED_CREDENTIAL_DIRS"),
		OtherClouds:               os.Getenv("CAPAKS_ALLOW_OTHER_CLOUDS") == "true",
		CrossNamespaceSecrets:     os.Getenv("CAPAKS_ALLOW_CROSS_NAMESPACE_SECRETS") == "true",
		ManagerIdentityNamespaces: list("CAPAKS_WORKLOAD_IDENTITY_NAMESPACES"),
	}
}
