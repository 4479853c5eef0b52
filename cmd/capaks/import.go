package main

import (
	"fmt"
	"os"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/spf13/cobra"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/convert"
)

func importCommand() *cobra.Command {
	var options convert.Options
	var environment string
	cmd := &cobra.Command{
		Use:   "import AKS_RESOURCE_ID",
		Short: "Write manifests that adopt a live cluster and its pools",
		Long: `Write manifests that adopt a live cluster and its pools as they are. It only reads Azure.

It signs in with AZURE_TENANT_ID, AZURE_CLIENT_ID and the first that is set of AZURE_CLIENT_SECRET,
AZURE_CLIENT_CERTIFICATE_PATH and AZURE_FEDERATED_TOKEN_FILE, or else as whoever ran "az login".`,
		Example:           `  capaks import "$(az aks show -g prod -n prod --query id -o tsv)" --identity platform > prod.yaml`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := convert.ParseClusterID(args[0])
			if err != nil {
				return err
			}
			named, ok := identity.CloudNamed(environment)
			if !ok {
				return fmt.Errorf("--azure-environment is %q: use %s, %s or %s", environment,
					infrav1.AzurePublicCloud, infrav1.AzureUSGovernmentCloud, infrav1.AzureChinaCloud)
			}
			credential, err := signIn(named.Configuration())
			if err != nil {
				return fmt.Errorf("signing in to Azure: %w", err)
			}
			azure, err := arm.NewClient(credential, named.Configuration())
			if err != nil {
				return err
			}
			result, err := convert.Import(cmd.Context(), azure, id, environment, withEnvironment(options))
			return deliver(cmd, result, err)
		},
	}
	registerOptions(cmd, &options)
	cmd.Flags().StringVar(&environment, "azure-environment", "", "the cloud that the cluster is in (default AzurePublicCloud)")
	completeWith(cmd, "azure-environment", infrav1.AzurePublicCloud, infrav1.AzureUSGovernmentCloud, infrav1.AzureChinaCloud)
	return cmd
}

// signIn picks one credential. The SDK's default chain would also probe the instance metadata address.
func signIn(azure cloud.Configuration) (azcore.TokenCredential, error) {
	options := azcore.ClientOptions{Cloud: azure}
	switch {
	case os.Getenv("AZURE_CLIENT_SECRET") != "", os.Getenv("AZURE_CLIENT_CERTIFICATE_PATH") != "":
		return azidentity.NewEnvironmentCredential(&azidentity.EnvironmentCredentialOptions{ClientOptions: options})
	case os.Getenv("AZURE_FEDERATED_TOKEN_FILE") != "":
		return azidentity.NewWorkloadIdentityCredential(&azidentity.WorkloadIdentityCredentialOptions{ClientOptions: options})
	}
	return azidentity.NewAzureCLICredential(&azidentity.AzureCLICredentialOptions{TenantID: os.Getenv("AZURE_TENANT_ID")})
}
