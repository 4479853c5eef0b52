// Command capaks checks and plans the manifests of AKS clusters, and writes them for clusters that already exist.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/crash"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/memory"
)

func main() {
	ctrllog.SetLogger(logr.Discard())
	go func() {
		memory.Watch()
		fmt.Fprintf(os.Stderr, "error: this input takes capaks past its limit of %d GiB of memory: name fewer files, or look for a template or a kustomization that multiplies them\n", memory.Limit>>30)
		os.Exit(1)
	}()
	crash.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "capaks",
		Short:         "Check, plan, import and follow AKS clusters that Cluster API runs",
		Version:       thisBuild().Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		validateCommand(), renderCommand(), planCommand(), importCommand(), convertCommand(), versionCommand(),
		describeCommand(), getCommand(), kubeconfigCommand(), rolloutCommand(), unblockCommand(), migrateCommand(),
	)
	root.SetVersionTemplate(thisBuild().String())
	root.SetArgs(args)
	root.SetIn(stdin)
	out, errOut := &redactor{to: stdout}, &redactor{to: stderr}
	root.SetOut(out)
	root.SetErr(errOut)

	err := root.ExecuteContext(ctx)
	err = cmp.Or(out.flush(), errOut.flush(), err)
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return int(code)
	}
	root.PrintErrln("error:", input.WithoutCommands(err.Error()))
	return 1
}
