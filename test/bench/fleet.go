package main

import (
	"context"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// fleetTargets are by the number of clusters. Those for 500 that depend on the figures at 50 are in docs/performance.md.
var fleetTargets = map[int]map[string]float64{
	50: {
		"createOverFloor": 2, "kubeWritesPerCluster": 40, "kubeReadsPerCluster": 3, "azurePutsPerCluster": 7,
		"cpuMsPerCluster": 150, "peakMiB": 100, "scaleMedianSeconds": 0.18, "idleWrites": 0,
	},
	500: {"peakMiB": 300, "idleWrites": 0},
}

// runFleet takes two-pool clusters through their life. The floor comes last, when every program is warm.
func runFleet(ctx context.Context, b *bench) (report, error) {
	clusters := shape{}.clusters("fleet", b.clusters)
	r, createSeconds, err := b.measureLife(ctx, clusters)
	if err != nil {
		return r, err
	}
	floorSeconds, floorCPU, err := b.measureFloor(ctx, shape{}.clusters("floor", b.clusters))
	if err != nil {
		return r, err
	}
	r.add("floorSeconds", floorSeconds)
	r.add("createOverFloor", createSeconds/floorSeconds)
	r.addBreakdown("floorCPUMsPerCluster", floorCPU)
	r.setTargets(fleetTargets[b.clusters])
	return r, nil
}

// runPools takes one cluster of AKS's greatest size through its life.
func runPools(ctx context.Context, b *bench) (report, error) {
	const pools, nodes = 100, 5000
	c := shape{pools: pools, nodes: nodes / pools}.cluster("wide")
	c.ControlPlane.Spec.NetworkPluginMode = "overlay" // The subnet has no room for so many Pods.
	r, _, err := b.measureLife(ctx, []cluster{c})
	r.add("pools", pools)
	r.add("nodes", nodes)
	return r, err
}

// measureLife creates, scales, idles and deletes clusters. It also returns how long creation took.
func (b *bench) measureLife(ctx context.Context, clusters []cluster) (report, float64, error) {
	var r report
	created, err := b.measureCreation(ctx, clusters)
	if err != nil {
		return r, 0, err
	}
	scaleSeconds, err := b.measureScaling(ctx, clusters)
	if err != nil {
		return r, 0, err
	}
	peakBeforeRestart, err := b.peakMiB(sandbox.Manager)
	if err != nil {
		return r, 0, err
	}
	idle, err := b.measureIdleness(ctx, clusters)
	if err != nil {
		return r, 0, err
	}
	deleteSeconds, err := b.measureDeletion(ctx, clusters)
	if err != nil {
		return r, 0, err
	}
	peakAfterRestart, err := b.peakMiB(sandbox.Manager)

	n := float64(len(clusters))
	r.add("clusters", n)
	r.add("kubeWritesPerCluster", float64(len(created.requests.writes()))/n)
	r.add("kubeReadsPerCluster", float64(len(created.requests.reads()))/n)
	r.add("azurePutsPerCluster", count(created.azure, isPut)/n)
	r.add("azureReadsPerCluster", count(created.azure, isOurRead)/n)
	r.add("cpuMsPerCluster", created.cpuMs[string(sandbox.Manager)])
	r.add("peakMiB", max(peakBeforeRestart, peakAfterRestart))
	r.add("scaleMedianSeconds", scaleSeconds)
	r.add("idleWrites", idle.writes)
	r.add("restartSeconds", idle.restartSeconds)
	r.add("deleteSeconds", deleteSeconds)
	r.add("createSeconds", created.seconds)
	r.addBreakdown("createCPUMsPerCluster", created.cpuMs)
	r.addBreakdown("createRequestsPerCluster", created.requests.byKind(len(clusters)))
	r.addBreakdown("idleWritesByKind", idle.requests.writes().byKind(1))
	r.addBreakdown("peakMiBByRun", map[string]float64{"before the restart": peakBeforeRestart, "after it": peakAfterRestart})
	return r, created.seconds, err
}
