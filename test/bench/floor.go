package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"
	"github.com/Azure/azure-service-operator/v2/pkg/common/config"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

const floorCredential = "floor"

// measureFloor stops the manager, and applies the ASO objects that it would make: all groups, then all virtual
// networks, and so on. It returns the time until the last is Ready, and each program's CPU for each cluster.
func (b *bench) measureFloor(ctx context.Context, clusters []cluster) (float64, map[string]float64, error) {
	say("Applying the same ASO objects with no provider")
	b.box.StopProgram(sandbox.Manager)
	stages, err := stagesOf(clusters)
	if err != nil {
		return 0, nil, err
	}
	err = b.client.Create(ctx, &corev1.Secret{
		ObjectMeta: shape{}.meta(floorCredential),
		StringData: map[string]string{
			config.AzureSubscriptionID: azuresim.SubscriptionID, config.AzureTenantID: azuresim.TenantID, config.AzureClientID: azuresim.ClientID,
		},
	})
	for _, stage := range stages {
		if err == nil {
			err = client.IgnoreNotFound(b.asoIsReady(ctx, stage[0])) // Starts the watch before the clock.
		}
	}
	if err != nil {
		return 0, nil, err
	}
	start := time.Now()
	running := slices.DeleteFunc(slices.Clone(busyPrograms), func(p sandbox.Program) bool { return p == sandbox.Manager })
	cpuMs, err := b.cpuMsDuring(running, len(clusters), func() error {
		for _, stage := range stages {
			if err := b.create(ctx, stage); err != nil {
				return err
			}
			if err := untilEach(ctx, stage, func(o client.Object) error { return b.asoIsReady(ctx, o) }); err != nil {
				return err
			}
		}
		return nil
	})
	return time.Since(start).Seconds(), cpuMs, err
}

// stagesOf groups the clusters' ASO objects by type, parents first.
func stagesOf(clusters []cluster) ([][]client.Object, error) {
	var stages [][]client.Object
	stageOf := map[string]int{}
	for _, c := range clusters {
		declared, err := render.All(c.Manifests)
		if err != nil {
			return nil, err
		}
		for _, r := range declared {
			object, err := r.FirstCreation()
			if err != nil {
				return nil, err
			}
			object.SetAnnotations(map[string]string{
				annotations.PerResourceSecret: floorCredential, annotations.ReconcilePolicy: string(annotations.ReconcilePolicyManage),
			})
			if _, known := stageOf[object.GetType()]; !known {
				stageOf[object.GetType()], stages = len(stages), append(stages, nil)
			}
			stage := &stages[stageOf[object.GetType()]]
			*stage = append(*stage, object)
		}
	}
	return stages, nil
}

func (b *bench) asoIsReady(ctx context.Context, object client.Object) error {
	stored := resource.Blank(object.(resource.Object))
	if err := b.seen.Get(ctx, client.ObjectKeyFromObject(object), stored); err != nil {
		return err
	}
	if ready := genruntime.GetReadyCondition(stored); ready == nil || ready.Status != metav1.ConditionTrue {
		return fmt.Errorf("%s is not Ready: %v", object.GetName(), ready)
	}
	return nil
}
