package main

import (
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/yaml"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

func renderCommand() *cobra.Command {
	var flags manifestFlags
	cmd := &cobra.Command{
		Use:     "render -f FILE...",
		Short:   "Print the ASO objects that would create the clusters in manifests",
		Example: `  capaks render -f cluster.yaml`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			set, problems, err := flags.load(cmd, filenameFlag)
			if err != nil {
				return err
			}
			if err := report(cmd, append(problems, validate(cmd, set, false)...).Sorted()); err != nil {
				return err
			}
			var documents []string
			for _, cluster := range set.Clusters() {
				rendered, err := renderCluster(cluster)
				if err != nil {
					return err
				}
				documents = append(documents, rendered...)
			}
			if len(documents) == 0 {
				return report(cmd, input.Problems{{Message: "nothing to render: name the files of a whole cluster, its Cluster included"}})
			}
			return write(cmd, strings.Join(documents, "---\n"))
		},
	}
	flags.register(cmd)
	return cmd
}

func renderCluster(cluster *manifest.Cluster) ([]string, error) {
	if !cluster.Renderable() {
		return nil, nil
	}
	resources, err := render.All(cluster.Manifests)
	if err != nil {
		return nil, err
	}
	documents := make([]string, len(resources))
	for i, r := range resources {
		if documents[i], err = yamlOf(r); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

func yamlOf(r resource.Resource) (string, error) {
	object, err := r.FirstCreation()
	if err != nil {
		return "", err
	}
	kind, err := apiutil.GVKForObject(object, manifest.Scheme)
	if err != nil {
		return "", err
	}
	object.GetObjectKind().SetGroupVersionKind(kind)
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return "", err
	}
	delete(fields, "status")
	text, err := yaml.Marshal(fields)
	return "# " + input.Printable(r.ID) + "\n" + string(text), err
}
