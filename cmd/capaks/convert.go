package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/convert"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
)

func convertCommand() *cobra.Command {
	var files pathFlags
	var options convert.Options
	cmd := &cobra.Command{
		Use:   "convert -f FILE...",
		Short: "Write manifests from a Rancher AKSClusterConfig, AVM variables or agent pool JSON",
		Long: `Write manifests from a Rancher AKSClusterConfig, from the .tfvars or .tfvars.json of the AVM node pool module, or
from an agent pool as the REST API or the Azure CLI prints it.

Each field that is not converted is named on standard error, and so is whatever you must fill in.`,
		Example: `  capaks convert -f aksclusterconfig.yaml --identity platform > cluster.yaml
  capaks convert -f pool.tfvars --cluster prod
  az aks nodepool show -g prod --cluster-name prod -n batch | capaks convert -f - --cluster prod`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			paths := files.of(filenameFlag)
			if len(paths) == 0 {
				return errNoFiles
			}
			sources, err := input.Read(paths, cmd.InOrStdin(), convert.Extensions...)
			if err != nil {
				return err
			}
			result, err := convert.Files(cmd.Context(), sources, withEnvironment(options))
			return deliver(cmd, result, err)
		},
	}
	files.add(cmd, filenameFlag, "f", "files or folders to convert; - is standard input")
	registerOptions(cmd, &options)
	cmd.Flags().StringVar(&options.SubscriptionID, "subscription", "", "the cluster's subscription (default $AZURE_SUBSCRIPTION_ID)")
	return cmd
}

func registerOptions(cmd *cobra.Command, options *convert.Options) {
	cmd.Flags().StringVar(&options.Cluster, "cluster", "", "the name of the Cluster (default the AKS cluster's)")
	cmd.Flags().StringVarP(&options.Namespace, "namespace", "n", "", "the namespace to write in the manifests (default none)")
	cmd.Flags().StringVar(&options.Identity, "identity", "", "the AzureClusterIdentity to name (default $CLUSTER_IDENTITY_NAME)")
}

func withEnvironment(options convert.Options) convert.Options {
	options.Identity = cmp.Or(options.Identity, os.Getenv("CLUSTER_IDENTITY_NAME"))
	options.SubscriptionID = cmp.Or(options.SubscriptionID, os.Getenv("AZURE_SUBSCRIPTION_ID"))
	return options
}

func deliver(cmd *cobra.Command, result convert.Result, err error) error {
	if err := cmp.Or(report(cmd, result.Notes), err); err != nil {
		return err
	}
	return write(cmd, result.YAML)
}
