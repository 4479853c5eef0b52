package main

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/capaks/cluster-api-provider-aks/azure/support"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/kustomize"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

const filenameFlag = "filename"

var errNoFiles = errors.New("name files or folders with -f, or standard input with -f -")

// manifestFlags say which manifests to read, and what they leave unsaid.
type manifestFlags struct {
	pathFlags
	namespace, subscription string
}

func (f *manifestFlags) register(cmd *cobra.Command) {
	f.add(cmd, filenameFlag, "f", "files or folders of manifests; - is standard input")
	cmd.Flags().StringVarP(&f.namespace, "namespace", "n", "", "the namespace of objects that name none")
	cmd.Flags().StringVar(&f.subscription, "subscription", "", "the manager's default subscription (default $AZURE_SUBSCRIPTION_ID)")
}

// load reads the manifests that a flag names.
func (f *manifestFlags) load(cmd *cobra.Command, flag string) (*manifest.Set, input.Problems, error) {
	paths := f.of(flag)
	if len(paths) == 0 {
		return nil, nil, errNoFiles
	}
	files, aside, problems, err := readManifests(cmd, paths)
	if err != nil {
		return nil, nil, err
	}
	now, err := currentTime()
	if err != nil {
		return nil, nil, err
	}
	documents, unparsed := input.Parse(files...)
	set, invalid := manifest.Load(cmd.Context(), documents, cmp.Or(f.namespace, "default"))
	set.DefaultSubscriptionID = cmp.Or(f.subscription, os.Getenv("AZURE_SUBSCRIPTION_ID"))
	set.JudgedAt, set.Aside = now, aside
	problems = slices.Concat(problems, unparsed, invalid)
	// Between two sets of files, an empty side stands for a creation or a deletion.
	if comparesFiles := len(f.of(fromFlag)) > 0; !comparesFiles && set.Len()+set.Skipped+problems.Errors() == 0 {
		return nil, nil, errors.New("found no Kubernetes objects in " + strings.Join(paths, ", "))
	}
	return set, problems, nil
}

// currentTime returns the real time, or the start of the day that the environment names.
func currentTime() (time.Time, error) {
	fixed, err := support.ParseToday(os.Getenv(support.TodayVariable))
	return fixed.StartOr(time.Now()), err
}

// readManifests also finds the files that stand for clusters in another form, so that those are not passed over.
func readManifests(cmd *cobra.Command, paths []string) ([]input.File, []input.Aside, input.Problems, error) {
	files, err := input.Read(paths, cmd.InOrStdin(), append(input.SourceExtensions(), ".yaml", ".yml", ".json", ".tfstate", "Kustomization")...)
	if err != nil {
		return nil, nil, nil, err
	}
	files, aside, unbuilt := kustomize.Build(files)
	files, charts := input.WithoutCharts(files)
	return files, aside, append(unbuilt, charts...), nil
}
