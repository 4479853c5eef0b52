package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// referenceFleet is the number of clusters that the targets are for, and that larger fleets are compared with.
const referenceFleet = 50

// targets for a larger fleet depend on the latest results of the reference fleet, if there are any.
func (b *bench) targets() (map[string]target, error) {
	const mostGrowth, largest = 1.3, 500
	// These hold for a fleet of any size.
	targets := map[string]target{
		"idleWrites": atMost(0), "idleAzureWrites": atMost(0), "aksWritesInSeries": atMost(2), "azurePutsPerCluster": atMost(5),
		"clustersPerSubscription": atLeast(3000),
	}
	switch {
	case b.clusters == referenceFleet:
		maps.Copy(targets, map[string]target{
			"firstConditionSeconds": atMost(10), "createOverFloor": atMost(2.3), "scaleMedianSeconds": atMost(0.18),
			"kubeWritesPerCluster": atMost(38), "kubeReadsPerCluster": atMost(3), "cpuMsPerCluster": atMost(130), "peakMiB": atMost(130),
		})
		return targets, nil
	case b.clusters < referenceFleet || b.clusters > largest:
		return targets, nil
	}
	targets["peakMiB"] = atMost(300)
	content, err := os.ReadFile(b.resultFile("fleet", referenceFleet))
	if errors.Is(err, fs.ErrNotExist) {
		say("Run %d clusters first, to have the cost of each compared", referenceFleet)
		return targets, nil
	}
	var reference map[string]any
	err = errors.Join(err, json.Unmarshal(content, &reference))
	for key, value := range reference {
		if cost, ok := value.(float64); ok && strings.HasSuffix(key, "PerCluster") {
			targets[key] = atMost(cost * mostGrowth)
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
	r.add("firstConditionSeconds", created.firstConditionSeconds)
	r.add("kubeWritesPerCluster", float64(len(created.requests.writes()))/n)
	r.add("kubeReadsPerCluster", float64(len(created.requests.reads()))/n)
	r.add("azurePutsPerCluster", count(created.azure, isResourcePut)/n)
	var inSeries int
	for _, c := range clusters {
		inSeries = max(inSeries, aksWritesInSeries(created.azure, c.ClusterID()))
	}
	r.add("aksWritesInSeries", float64(inSeries))
	r.add("azureReadsPerCluster", count(created.azure, isManagersRead)/n)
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
	settings, settingsErr := b.goSettings(sandbox.Manager)
	r.addNote("managerGoSettings", settings)
	return errors.Join(err, settingsErr, b.notePeak(r, "creation"))
}

func (b *bench) reportIdleness(ctx context.Context, r *report, clusters []cluster) error {
	idle, err := b.measureIdleness(ctx, clusters)
	if err := errors.Join(err, b.notePeak(r, "restart")); err != nil {
		return err
	}
	r.add("idleWrites", float64(len(idle.kubeWrites)))
	r.addBreakdown("idleWritesByKind", idle.kubeWrites.byKind(1))
	r.add("idleAzureWrites", float64(len(idle.azureWrites)))
	r.addBreakdown("idleAzureWritesByKind", azureByKind(idle.azureWrites, 1))

	room := capacityOf(idle.load, b.released)
	r.add("clustersPerSubscription", room.clusters)
	r.addNote("bindingLimit", room.binding)
	r.addBreakdown("clustersPerSubscriptionByLimit", room.byLimit)
	r.addBreakdown("idleAzureRequestsPerClusterAndPeriod", loadByKind(idle.load))
	return b.restoreReleasedPeriods(ctx, clusters)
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

	if err := b.reportIdleness(ctx, r, clusters); err != nil {
		return err
	}
	deleteSeconds, err := b.measureDeletion(ctx, clusters)
	r.add("deleteSeconds", deleteSeconds)
	return errors.Join(err, b.notePeak(r, "deletion"))
}
