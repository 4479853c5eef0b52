package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// managerAgent is in the user agent of the manager's requests to Azure.
const managerAgent = "capaks"

// creation is what it took to bring clusters to Ready. The counts run on until the manager's writes have stopped.
type creation struct {
	seconds  float64
	requests requests
	azure    []azuresim.Request
	// cpuMs is for each cluster, by program.
	cpuMs map[string]float64
}

func (b *bench) measureCreation(ctx context.Context, clusters []cluster) (creation, error) {
	say("Creating %d clusters", len(clusters))
	var c creation
	if _, err := b.audit.untilQuiet(ctx); err != nil {
		return c, err
	}
	stopProfiling, err := b.startProfiling(ctx)
	if err != nil {
		return c, err
	}
	start := time.Now()
	c.cpuMs, err = b.cpuMsDuring(busyPrograms, len(clusters), func() (err error) {
		if err := b.apply(ctx, clusters); err != nil {
			return err
		}
		if err := b.awaitReady(ctx, clusters); err != nil {
			return err
		}
		c.seconds = time.Since(start).Seconds()
		c.requests, err = b.audit.untilQuiet(ctx)
		return err
	})
	if err := errors.Join(err, stopProfiling()); err != nil {
		return c, err
	}
	c.azure, err = b.azureSince(ctx, start)
	return c, err
}

func (b *bench) azureSince(ctx context.Context, start time.Time) ([]azuresim.Request, error) {
	all, err := b.azure.Requests(ctx, "")
	return slices.DeleteFunc(all, func(r azuresim.Request) bool { return r.Time.Before(start) }), err
}

func count[T any](items []T, matches func(T) bool) float64 {
	var n float64
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

func isPut(r azuresim.Request) bool { return r.Method == http.MethodPut }

func isOurRead(r azuresim.Request) bool { return strings.Contains(r.UserAgent, managerAgent) }

// azureByKind returns how many requests of each sender, method and type there are for each of so many clusters.
func azureByKind(requests []azuresim.Request, clusters int) map[string]float64 {
	counts := map[string]float64{}
	for _, r := range requests {
		sender, kind := "ASO", path.Base(path.Dir(r.Path))
		if isOurRead(r) {
			sender = "manager"
		}
		if r.Method == http.MethodPost {
			kind = path.Base(r.Path)
		}
		counts[strings.Join([]string{sender, r.Method, strings.ToLower(kind)}, " ")] += 1 / float64(clusters)
	}
	return counts
}

// measureScaling adds a Node to the last pool of each cluster in turn, and returns the median time from just before
// the edit until Azure has the request.
func (b *bench) measureScaling(ctx context.Context, clusters []cluster) (float64, error) {
	say("Scaling a pool of each")
	var seconds []float64
	for _, c := range clusters {
		took, err := b.scale(ctx, c, c.Pools[len(c.Pools)-1])
		if err != nil {
			return 0, err
		}
		seconds = append(seconds, took)
	}
	return median(seconds), nil
}

func (b *bench) scale(ctx context.Context, c cluster, pool render.Pool) (float64, error) {
	*pool.MachinePool.Spec.Replicas++
	start := time.Now()
	edit := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, pool.Replicas()))
	if err := b.client.Patch(ctx, pool.MachinePool.DeepCopy(), edit); err != nil {
		return 0, err
	}
	if err := until(ctx, func() error { return b.poolIsReady(ctx, pool) }); err != nil {
		return 0, err
	}
	puts, err := b.azure.Requests(ctx, c.AgentPoolID(pool.Name()), http.MethodPut)
	for _, put := range puts {
		if put.Time.After(start) && put.Body.Int("properties.count") == pool.Replicas() {
			return put.Time.Sub(start).Seconds(), nil
		}
	}
	return 0, errors.Join(err, fmt.Errorf("%s has scaled, but Azure saw no such request", pool.Infra.Name))
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// idleness is what a restarted manager did with clusters that needed nothing.
type idleness struct {
	// writes went to Kubernetes or to Azure.
	writes   float64
	requests requests
}

// measureIdleness restarts the manager with short periods, and lets it run through a resync and a read of each cluster.
func (b *bench) measureIdleness(ctx context.Context, clusters []cluster) (idleness, error) {
	say("Idling through a restart and a resync")
	var idle idleness
	if _, err := b.audit.untilQuiet(ctx); err != nil {
		return idle, err
	}
	start := time.Now()
	period := max(10*time.Second, time.Duration(len(clusters))*100*time.Millisecond)
	if err := b.box.RestartProgram(ctx, sandbox.Manager, fmt.Sprint("--sync-period=", period), fmt.Sprint("--azure-poll-interval=", period)); err != nil {
		return idle, err
	}
	reconciled, err := b.awaitReconciles(ctx, clusters, nil)
	if err != nil {
		return idle, err
	}
	select {
	case <-ctx.Done():
	case <-time.After(period + period/5): // Each kind's resync comes within a tenth of the period.
	}
	if _, err := b.awaitReconciles(ctx, clusters, reconciled); err != nil {
		return idle, err
	}
	err = untilEach(ctx, clusters, func(c cluster) error {
		reads, err := b.azure.Requests(ctx, c.ClusterID(), http.MethodGet)
		if slices.ContainsFunc(reads, func(r azuresim.Request) bool { return isOurRead(r) && r.Time.After(start) }) {
			return nil
		}
		return errors.Join(err, fmt.Errorf("the manager has not read %s", c.Cluster.Name))
	})
	if err != nil {
		return idle, err
	}
	if idle.requests, err = b.audit.untilQuiet(ctx); err != nil {
		return idle, err
	}
	azure, err := b.azureSince(ctx, start)
	idle.writes = float64(len(idle.requests.writes())) + count(azure, azuresim.Request.IsWrite)
	return idle, err
}

// awaitReconciles waits until the queues are empty, after at least one reconcile for each object beyond those counted
// before. It returns the new counts.
func (b *bench) awaitReconciles(ctx context.Context, clusters []cluster, before map[string]float64) (map[string]float64, error) {
	objects := map[string]int{"azuremanagedcontrolplane": len(clusters), "azuremanagedmachinepool": len(clusters) * len(clusters[0].Pools)}
	var done map[string]float64
	err := until(ctx, func() (err error) {
		time.Sleep(time.Second / 4) // A scrape costs the manager too.
		done, err = b.managerCounts(ctx, "controller_runtime_reconcile_total")
		queued, queueErr := b.managerCounts(ctx, "workqueue_depth")
		for controller, n := range objects {
			if done[controller] < before[controller]+float64(n) || queued[controller] > 0 {
				return fmt.Errorf("the %s controller has not been through its objects", controller)
			}
		}
		return errors.Join(err, queueErr)
	})
	return done, err
}

// measureDeletion returns the time until the Clusters have gone. It fails if Azure has kept anything of theirs.
func (b *bench) measureDeletion(ctx context.Context, clusters []cluster) (float64, error) {
	say("Deleting them")
	remaining := &metav1.PartialObjectMetadata{}
	remaining.SetGroupVersionKind(clusterv1.GroupVersion.WithKind(clusterv1.ClusterKind))
	start := time.Now()
	if err := each(clusters, func(c cluster) error { return b.client.Delete(ctx, c.Cluster) }); err != nil {
		return 0, err
	}
	err := untilEach(ctx, clusters, func(c cluster) error {
		if err := b.seen.Get(ctx, client.ObjectKeyFromObject(c.Cluster), remaining.DeepCopy()); !apierrors.IsNotFound(err) {
			return errors.Join(err, fmt.Errorf("%s has not gone", c.Cluster.Name))
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return time.Since(start).Seconds(), each(clusters, func(c cluster) error {
		if exists, err := b.azure.Exists(ctx, c.groupID()); err != nil || !exists {
			return err
		}
		return fmt.Errorf("%s has gone, but its resource group has not", c.Cluster.Name)
	})
}
