// Command demo takes a cluster through its life on a sandbox, showing each step as it happens.
// It succeeds only if simulated Azure saw every step through.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

func main() {
	ctrllog.SetLogger(logr.Discard())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "\nThe demo failed:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	fmt.Print("Kubernetes, Cluster API, Azure Service Operator and this provider are real, and run as local\n" +
		"processes. Azure is simulated: nothing is sent to it, and no account is needed.\n\n")
	box, err := sandbox.Start(ctx, sandbox.Options{Progress: os.Stdout})
	if err != nil {
		return err
	}
	defer box.Stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(box.Alive(), func() { cancel(context.Cause(box.Alive())) })()

	azure := azuresim.NewClient(box.Azure.URL)
	story, err := newNarrator(box.Handle, azure)
	if err != nil {
		return err
	}
	d := demo{box: box.Handle, azure: azure, story: story}
	start := time.Now()
	steps := d.steps()
	for i, step := range steps {
		story.begin(fmt.Sprintf("%d/%d  %s", i+1, len(steps), step.title))
		if err := step.run(ctx); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	fmt.Printf("\nCreated, scaled, upgraded and deleted in %s, with %d writes to simulated Azure.\n"+
		"To try it by hand: make sandbox\n", time.Since(start).Round(time.Second), story.writesShown)
	return nil
}
