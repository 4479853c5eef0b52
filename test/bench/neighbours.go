package main

import (
	"context"
	"errors"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// sickPools is more than the manager has workers, so that one sick cluster has the objects to occupy them all.
const sickPools = 12

// runNeighbours creates and scales clusters twice: on their own, and then beside three that are in trouble.
func runNeighbours(ctx context.Context, b *bench) (report, error) {
	var r report
	sick := shape{pools: sickPools, nodes: 1}.clusters("sick", 3)
	if _, err := b.measureCreation(ctx, sick); err != nil {
		return r, err
	}
	measure := func(name string) (createSeconds, scaleSeconds float64, err error) {
		clusters := shape{}.clusters(name, b.clusters)
		start := time.Now()
		if err := b.apply(ctx, clusters); err != nil {
			return 0, 0, err
		}
		if err := b.awaitReady(ctx, clusters); err != nil {
			return 0, 0, err
		}
		createSeconds = time.Since(start).Seconds()
		scaleSeconds, err = b.measureScaling(ctx, clusters)
		r.add(name+"CreateSeconds", createSeconds)
		r.add(name+"ScaleMedianSeconds", scaleSeconds)
		return createSeconds, scaleSeconds, err
	}
	if err := b.restartEager(ctx); err != nil {
		return r, err
	}
	createAlone, scaleAlone, err := measure("alone")
	if err != nil {
		return r, err
	}
	if err := b.sicken(ctx, sick[0], sick[1], sick[2]); err != nil {
		return r, err
	}
	createBeside, scaleBeside, err := measure("beside")
	if err != nil {
		return r, err
	}
	for _, c := range sick {
		if b.poolIsReady(ctx, c.Pools[1]) == nil {
			return r, errors.New(c.Cluster.Name + " has scaled, so it was not in trouble")
		}
	}
	r.add("createRatio", createBeside/createAlone)
	r.add("scaleRatio", scaleBeside/scaleAlone)
	return r, nil
}

// restartEager starts a manager that has to connect anew, and that is at the sick clusters all the time.
func (b *bench) restartEager(ctx context.Context) error {
	return b.box.RestartProgram(ctx, sandbox.Manager, "--azure-poll-interval=15s", "--azure-retry-interval=15s")
}

// sicken makes Azure stop answering about one cluster and refuse all about another, and cuts off the API server of a
// third. It then asks each of their pools to grow.
func (b *bench) sicken(ctx context.Context, silent, refused, cutOff cluster) error {
	say("Making three clusters fail")
	_, silenceErr := b.azure.Inject(ctx, azuresim.Delay("", silent.groupID()+"*", time.Hour))
	_, refusalErr := b.azure.Inject(ctx, azuresim.Refuse("", refused.groupID()+"*", http.StatusInternalServerError, "InternalServerError", ""))
	if err := errors.Join(silenceErr, refusalErr, b.azure.SetSwitch(ctx, cutOff.groupID(), azuresim.APIServersUnreachable, true)); err != nil {
		return err
	}
	if err := b.restartEager(ctx); err != nil {
		return err
	}
	for _, c := range []cluster{silent, refused, cutOff} {
		err := each(c.Pools[1:], func(pool render.Pool) error {
			*pool.MachinePool.Spec.Replicas = 2
			return b.client.Patch(ctx, pool.MachinePool.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"spec":{"replicas":2}}`)))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
