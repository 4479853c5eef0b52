package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

// firstConditions times each control plane from its appearance in a watch to its first Ready condition, of any status.
type firstConditions struct {
	mu       sync.Mutex
	appeared map[client.ObjectKey]time.Time
	waited   map[client.ObjectKey]time.Duration
}

// watchFirstConditions returns once the watch is running. It lasts as long as the benchmark.
func (b *bench) watchFirstConditions(ctx context.Context) (*firstConditions, error) {
	f := &firstConditions{appeared: map[client.ObjectKey]time.Time{}, waited: map[client.ObjectKey]time.Duration{}}
	informer, err := b.seen.GetInformer(ctx, &infrav1.AzureManagedControlPlane{})
	if err != nil {
		return nil, err
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: f.note, UpdateFunc: func(_, object any) { f.note(object) },
	})
	return f, err
}

func (f *firstConditions) note(object any) {
	controlPlane, now := object.(*infrav1.AzureManagedControlPlane), time.Now()
	key := client.ObjectKeyFromObject(controlPlane)
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, known := f.appeared[key]; !known {
		f.appeared[key] = now
	}
	if _, known := f.waited[key]; !known && meta.FindStatusCondition(controlPlane.Status.Conditions, infrav1.ReadyCondition) != nil {
		f.waited[key] = now.Sub(f.appeared[key])
	}
}

// worstSeconds returns the longest that any of the clusters waited.
func (f *firstConditions) worstSeconds(ctx context.Context, clusters []cluster) (float64, error) {
	var worst time.Duration
	err := untilEach(ctx, clusters, func(c cluster) error {
		f.mu.Lock()
		defer f.mu.Unlock()
		waited, known := f.waited[client.ObjectKeyFromObject(c.ControlPlane)]
		if !known {
			return fmt.Errorf("%s has no Ready condition", c.ControlPlane.Name)
		}
		worst = max(worst, waited)
		return nil
	})
	return worst.Seconds(), err
}
