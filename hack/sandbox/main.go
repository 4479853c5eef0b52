// Command sandbox keeps a sandbox running in .sandbox/ until it is interrupted.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

const dir = ".sandbox"

const welcome = `
The sandbox is ready. Azure is simulated, at %[1]s. In another terminal:

    . %[2]s/env
    clusterctl generate cluster my-cluster | kubectl apply -f -
    clusterctl describe cluster my-cluster

Logs are in %[2]s/logs. Ctrl-C stops the sandbox and removes %[2]s.
`

func main() {
	options := sandbox.Options{Dir: dir, CLI: true, Kubeadm: true}
	flag.StringVar(&options.Manager, "manager", "", "A manager binary to run in place of one built from this checkout.")
	flag.Func("azure-speed", `"brisk", the default, or "instant", for no simulated delays or throttling.`, func(name string) error {
		speed, ok := map[string]azuresim.Speed{"brisk": azuresim.Brisk, "instant": azuresim.Instant}[name]
		if !ok {
			return fmt.Errorf("choose %q or %q", "brisk", "instant")
		}
		options.AzureSpeed = speed
		return nil
	})
	flag.Func("aso-sync-period", "How often ASO resyncs each resource, such as 20s. The default is the release's.", func(text string) error {
		period, err := time.ParseDuration(text)
		if err != nil || period <= 0 {
			return errors.New("give a positive duration, such as 20s")
		}
		options.ASOSyncPeriod = period
		return nil
	})
	flag.Parse()
	if err := run(options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(options sandbox.Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	// The lock tells a running sandbox from the remains of one that a power cut ended.
	checkout, err := os.Open(".")
	if err != nil {
		return err
	}
	defer checkout.Close() //nolint:errcheck // It is only locked.
	if err := syscall.Flock(int(checkout.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return fmt.Errorf("a sandbox is already running in this checkout; source %s/env to use it, or stop it first: %w", dir, err)
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}

	box, err := sandbox.Start(ctx, options)
	if err != nil {
		return err
	}
	defer box.Stop()
	if _, err := box.WriteEnv(); err != nil {
		return err
	}
	fmt.Printf(welcome, box.Azure.URL, dir)

	select {
	case <-ctx.Done():
		return nil
	case <-box.Alive().Done():
		return context.Cause(box.Alive())
	}
}
