package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/management"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// clusterFlags say which management cluster to read.
type clusterFlags struct {
	kubeconfig, context string
}

func (f *clusterFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.kubeconfig, "kubeconfig", "", "the management cluster's kubeconfig (default $KUBECONFIG, or ~/.kube/config)")
	cmd.Flags().StringVar(&f.context, "context", "", "the kubeconfig's context")
}

// config never falls back to a Pod's service account or to a local port.
func (f *clusterFlags) config() (clientcmd.ClientConfig, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.kubeconfig
	config, err := rules.Load()
	if err != nil {
		return nil, err
	}
	if f.context == "" && config.CurrentContext == "" {
		return nil, errNoKubeconfig
	}
	return clientcmd.NewNonInteractiveClientConfig(*config, f.context, &clientcmd.ConfigOverrides{}, rules), nil
}

var errNoKubeconfig = errors.New("no kubeconfig names a management cluster: set KUBECONFIG or --kubeconfig")

// namespaceFlags say in which management cluster, and in which namespace of it, a command looks for Clusters.
type namespaceFlags struct {
	cluster   clusterFlags
	namespace string
}

func (f *namespaceFlags) register(cmd *cobra.Command) {
	f.cluster.register(cmd)
	cmd.Flags().StringVarP(&f.namespace, "namespace", "n", "", "the namespace (default the context's)")
}

// connect also fills in the namespace.
func (f *namespaceFlags) connect() (management.Cluster, error) {
	reader, err := f.client()
	return management.Cluster{Reader: reader}, err
}

// client is connect for a command that writes.
func (f *namespaceFlags) client() (client.Client, error) {
	config, err := f.cluster.config()
	if err != nil {
		return nil, err
	}
	namespace, _, err := config.Namespace()
	if err != nil {
		return nil, err
	}
	f.namespace = cmp.Or(f.namespace, namespace)
	return management.NewClient(config)
}

func (f *namespaceFlags) completeClusters(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	return f.completeNames(cmd, args, rules.ClusterKind)
}

// completeNames offers the names of a kind's objects for a command's only argument.
func (f *namespaceFlags) completeNames(cmd *cobra.Command, args []string, kind string) ([]string, cobra.ShellCompDirective) {
	var names []string
	set := &manifest.Set{}
	if source, err := f.connect(); len(args) == 0 && err == nil && source.Load(cmd.Context(), set, f.namespace, kind) == nil {
		for _, o := range set.Objects() {
			names = append(names, o.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
