package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// profiled is a program that serves /debug/pprof.
type profiled struct {
	program sandbox.Program
	client  *http.Client
	url     string
}

// startProfiling stores CPU profiles of the manager and the API server until it is stopped, and then their heaps.
func (b *bench) startProfiling(ctx context.Context) (stop func() error, err error) {
	var stopped atomic.Bool
	var profiling errgroup.Group
	stop = func() error {
		stopped.Store(true)
		return profiling.Wait()
	}
	if !b.profile {
		return stop, nil
	}
	config, err := b.box.RESTConfig()
	if err != nil {
		return nil, err
	}
	administrator, err := rest.HTTPClientFor(config)
	dir := filepath.Join(b.out, "bench-profiles")
	if err := errors.Join(err, os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return nil, err
	}
	for _, p := range []profiled{{sandbox.Manager, http.DefaultClient, "http://" + b.profiler}, {sandbox.APIServer, administrator, config.Host}} {
		profiling.Go(func() (err error) {
			// A profile's length must be named beforehand, so there are several, which pprof adds up.
			for i := 0; err == nil && !stopped.Load(); i++ {
				err = p.save(ctx, "profile?seconds=10", dir, fmt.Sprint("cpu-", i))
			}
			return errors.Join(err, p.save(ctx, "heap?gc=1", dir, "heap"))
		})
	}
	return stop, nil
}

func (p profiled) save(ctx context.Context, query, dir, name string) error {
	profile, err := fetch(ctx, p.client, p.url+"/debug/pprof/"+query)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%s.pprof", p.program, name)), profile, 0o644)
}
