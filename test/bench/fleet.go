package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// referenceFleet is the number of clusters that the targets are for, and that larger fleets are compared with.
const referenceFleet = 50

// targets for a larger fleet depend on the latest results of the reference fleet, if there are any.
func (b *bench) targets() (map[string]float64, error) {
	const mostGrowth, largest = 1.3, 500
	switch {
	case b.clusters == referenceFleet:
		return map[string]float64{
			"createOverFloor": 2, "kubeWritesPerCluster": 40, "kubeReadsPerCluster": 3, "azurePutsPerCluster": 7,
			"cpuMsPerCluster": 150, "peakMiB": 100, "scaleMedianSeconds": 0.18, "idleWrites": 0,
		}, nil
	case b.clusters < referenceFleet || b.clusters > largest:
		return nil, nil
	}
	targets := map[string]float64{"peakMiB": 300, "idleWrites": 0}
	content, err := os.ReadFile(b.resultFile("fleet", referenceFleet))
	if errors.Is(err, fs.ErrNotExist) {
		say("Run %d clusters first, to have the cost of each compared", referenceFleet)
		return targets, nil
	}
	var reference map[string]any
	err = errors.Join(err, json.Unmarshal(content, &reference))
	for key, value := range reference {
		if cost, ok := value.(float64); ok && strings.HasSuffix(key, "PerCluster") {
			targets[key] = cost * mostGrowth
		}
	}
	return targets, err
}

// runFleet takes two-pool clusters through their life. The floor comes last, when every program is warm.
func runFleet(ctx context.Context, b *bench) (r report, err error) {
	if err := b.measureLife(ctx, &r, shape{}.clusters("fleet", b.clusters)); err != nil {
		return r, err
	}
	err = b.compareWithFloor(ctx, &r)
	return r, err
}

// runCreation is the part of runFleet that is worth profiling.
func runCreation(ctx context.Context, b *bench) (r report, err error) {
	if err := b.reportCreation(ctx, &r, shape{}.clusters("fleet", b.clusters)); err != nil {
		return r, err
	}
	err = b.compareWithFloor(ctx, &r)
	return r, err
}

// runPools takes one cluster of AKS's greatest size through its life.
func runPools(ctx context.Context, b *bench) (r report, err error) {
	const pools, nodes = 100, 5000
	c := shape{pools: pools, nodes: nodes / pools}.cluster("wide")
	c.ControlPlane.Spec.NetworkPluginMode = "overlay" // The subnet has no room for so many Pods.
	r.add("pools", pools)
	r.add("nodes", nodes)
	err = b.measureLife(ctx, &r, []cluster{c})
	return r, err
}

func (b *bench) compareWithFloor(ctx context.Context, r *report) error {
	seconds, cpuMs, err := b.measureFloor(ctx, shape{}.clusters("floor", b.clusters))
	if err != nil {
		return err
	}
	r.add("floorSeconds", seconds)
	r.add("createOverFloor", r.figure("createSeconds").value/seconds)
	r.addBreakdown("floorCPUMsPerCluster", cpuMs)
	r.targets, err = b.targets()
	return err
}

func (b *bench) reportCreation(ctx context.Context, r *report, clusters []cluster) error {
	created, err := b.measureCreation(ctx, clusters)
	if err != nil {
		return err
	}
	n := float64(len(clusters))
	r.add("clusters", n)
	r.add("createSeconds", created.seconds)
	r.add("kubeWritesPerCluster", float64(len(created.requests.writes()))/n)
	r.add("kubeReadsPerCluster", float64(len(created.requests.reads()))/n)
	r.add("azurePutsPerCluster", count(created.azure, isPut)/n)
	r.add("azureReadsPerCluster", count(created.azure, isOurRead)/n)
	r.add("cpuMsPerCluster", created.cpuMs[string(sandbox.Manager)])
	r.figures = append(r.figures, figure{key: "peakMiB"})
	r.addBreakdown("createCPUMsPerCluster", created.cpuMs)
	r.addBreakdown("createRequestsPerCluster", created.requests.byKind(len(clusters)))
	r.addBreakdown("createAzureRequestsPerCluster", azureByKind(created.azure, len(clusters)))
	reconciles, err := b.managerCounts(ctx, "controller_runtime_reconcile_total")
	for controller := range reconciles {
		reconciles[controller] /= n
	}
	r.addBreakdown("createReconcilesPerCluster", reconciles)
	return errors.Join(err, b.notePeak(r, "creation"))
}

// notePeak raises peakMiB to what the running manager has had.
func (b *bench) notePeak(r *report, phase string) error {
	peak, err := b.peakMiB(sandbox.Manager)
	say("  peakMiB after %s: %v", phase, rounded(peak))
	r.figure("peakMiB").value = max(r.figure("peakMiB").value, peak)
	r.addBreakdown("peakMiBAfter", map[string]float64{phase: peak})
	return err
}

// measureLife creates, scales, idles and deletes clusters.
func (b *bench) measureLife(ctx context.Context, r *report, clusters []cluster) error {
	if err := b.reportCreation(ctx, r, clusters); err != nil {
		return err
	}
	scaleSeconds, err := b.measureScaling(ctx, clusters)
	if err := errors.Join(err, b.notePeak(r, "scaling")); err != nil {
		return err
	}
	r.add("scaleMedianSeconds", scaleSeconds)

	idle, err := b.measureIdleness(ctx, clusters)
	if err := errors.Join(err, b.notePeak(r, "restart")); err != nil {
		return err
	}
	r.add("idleWrites", idle.writes)
	r.addBreakdown("idleWritesByKind", idle.requests.writes().byKind(1))

	deleteSeconds, err := b.measureDeletion(ctx, clusters)
	r.add("deleteSeconds", deleteSeconds)
	return errors.Join(err, b.notePeak(r, "deletion"))
}
