package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// creation is what it took to bring clusters to Ready. The counts run on until the manager's writes have stopped.
type creation struct {
	seconds  float64
	requests requests
	azure    []azuresim.Request
	// cpuMs is for each cluster, by program.
	cpuMs map[string]float64
	// firstConditionSeconds is the longest that a control plane went without a Ready condition.
	firstConditionSeconds float64
}

func (b *bench) measureCreation(ctx context.Context, clusters []cluster) (creation, error) {
	say("Creating %d clusters", len(clusters))
	var c creation
	if _, err := b.audit.untilQuiet(ctx); err != nil {
		return c, err
	}
	conditions, err := b.watchFirstConditions(ctx)
	if err != nil {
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
	if c.firstConditionSeconds, err = conditions.worstSeconds(ctx, clusters); err != nil {
		return c, err
	}
	c.azure, err = b.azureSince(ctx, start)
	return c, err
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
