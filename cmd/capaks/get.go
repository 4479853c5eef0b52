package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/capaks/cluster-api-provider-aks/azure/support"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/fleet"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

type getOptions struct {
	namespaceFlags
	allNamespaces bool
	selector      string
	output        *choice
}

func getCommand() *cobra.Command {
	var o getOptions
	clusters := &cobra.Command{
		Use:     "clusters",
		Aliases: []string{"cluster"},
		Short:   "Show each cluster's state, power, version, support, upgrades, image age, drift and what blocks it",
		Example: `  capaks get clusters -A
  capaks get clusters -n team-a -l env=prod -o json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	o.register(clusters)
	clusters.Flags().BoolVarP(&o.allNamespaces, "all-namespaces", "A", false, "show the clusters of every namespace")
	clusters.Flags().StringVarP(&o.selector, "selector", "l", "", "show only the Clusters with these labels, such as env=prod,tier!=free")
	o.output = outputFlag(clusters, "text", formatJSON)
	cmd := &cobra.Command{
		Use:   "get",
		Short: "Show the fleet at a glance",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return errors.New("say what to get: capaks get clusters") },
	}
	cmd.AddCommand(clusters)
	return cmd
}

func (o *getOptions) run(cmd *cobra.Command) error {
	selector, err := labels.Parse(o.selector)
	if err != nil {
		return fmt.Errorf("--selector is %q: use labels such as env=prod,tier!=free: %w", o.selector, err)
	}
	now, err := currentTime()
	if err != nil {
		return err
	}
	source, err := o.connect()
	if err != nil {
		return err
	}
	where := "in namespace " + o.namespace + ". Use -A for all namespaces"
	if o.allNamespaces {
		o.namespace, where = "", "in any namespace"
	}
	clusters, err := fleet.Clusters(cmd.Context(), source, o.namespace, selector, support.DayOf(now))
	switch {
	case err != nil:
		return err
	case o.output.value == formatJSON:
		return writeJSON(cmd, map[string][]fleet.Cluster{"clusters": clusters})
	case len(clusters) == 0:
		cmd.PrintErrf("Found no clusters %s.\n", where)
		return nil
	}
	return write(cmd, input.Table(fleet.Rows(clusters, o.allNamespaces)))
}
