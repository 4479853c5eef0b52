package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/management"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/unblock"
)

type unblockOptions struct {
	namespaceFlags
	version string
	dryRun  bool
}

func unblockCommand() *cobra.Command {
	var o unblockOptions
	cmd := &cobra.Command{
		Use:   "unblock CLUSTER",
		Short: "Free a Cluster of a ClusterClass whose topology Cluster API will not let you correct",
		Long: `Free a Cluster of a ClusterClass whose topology Cluster API will not let you correct. The control plane's condition
TopologyBlocked has the command to run.

With --version, it sets the topology's version, and has the generated objects ask for what Azure runs. It also restores
generated objects that were deleted under Hold. It changes only the management cluster, and says what follows in Azure.`,
		Example: `  capaks unblock prod --version "$KUBERNETES_VERSION" --dry-run`,
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.register(cmd)
	cmd.Flags().StringVar(&o.version, "version", "", "the Kubernetes version that the topology is to have")
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "only say what would be done")
	return cmd
}

func (o *unblockOptions) run(cmd *cobra.Command, name string) error {
	client, err := o.client()
	if err != nil {
		return err
	}
	read := func(ctx context.Context) (render.Manifests, error) {
		return readCluster(ctx, management.Cluster{Reader: client}, manifest.Key{Kind: rules.ClusterKind, Namespace: o.namespace, Name: name})
	}
	m, err := read(cmd.Context())
	if err != nil {
		return err
	}
	steps, err := unblock.For(m, o.version)
	if err != nil {
		return err
	}
	if o.dryRun {
		return write(cmd, steps.String()+"This was a dry run: nothing was changed.\n")
	}
	if err := write(cmd, steps.String()); err != nil {
		return err
	}
	// An interrupt ends the waiting, and leaves time to unpause the Cluster and to turn its checks on again.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return steps.Take(ctx, client, read, cmd.OutOrStdout())
}

func readCluster(ctx context.Context, from management.Cluster, key manifest.Key) (render.Manifests, error) {
	set, err := from.LoadClusters(ctx, key.Namespace)
	if err != nil {
		return render.Manifests{}, err
	}
	clusters := set.Clusters()
	i := slices.IndexFunc(clusters, func(c *manifest.Cluster) bool { return c.Key == key && c.Cluster != nil })
	if i < 0 {
		return render.Manifests{}, fmt.Errorf("there is no Cluster %s of this provider in namespace %s", key.Name, key.Namespace)
	}
	return clusters[i].Manifests, nil
}
