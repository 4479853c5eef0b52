package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/topology"
)

func validateCommand() *cobra.Command {
	var flags manifestFlags
	cmd := &cobra.Command{
		Use:   "validate -f FILE...",
		Short: "Check manifests offline, against the schemas and every rule",
		Example: `  capaks validate -f clusters/
  kustomize build overlays/prod | capaks validate -f -`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			set, problems, err := flags.load(cmd, filenameFlag)
			if err != nil {
				return err
			}
			checked := fmt.Sprintf("No errors in %s", input.Count(set.Len(), "object"))
			if set.Skipped > 0 {
				checked += fmt.Sprintf("; skipped %d of other kinds", set.Skipped)
			}
			if err := report(cmd, append(problems, validate(cmd, set, true)...).Sorted()); err != nil {
				return err
			}
			return write(cmd, checked+".\n")
		},
	}
	flags.register(cmd)
	return cmd
}

// validate adds the objects of topologies to a set, and checks the whole. If lenient, a topology that cannot be
// followed is only a warning.
func validate(cmd *cobra.Command, set *manifest.Set, lenient bool) input.Problems {
	problems := topology.Expand(cmd.Context(), set, &manifest.Set{})
	findings := set.Check()
	for _, cluster := range set.Clusters() {
		if why := cluster.Unexpanded(); why != "" {
			problem := cluster.ClusterObject().Problemf("spec.topology", "cannot be followed, as %s", why)
			problem.Warning = lenient
			problems = append(problems, problem)
		} else {
			findings.CheckCreation(cluster)
		}
	}
	return append(problems, findings.All()...)
}
