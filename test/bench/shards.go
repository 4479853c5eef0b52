package main

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// runShards has two managers create half of a fleet each. Both watch every namespace: each half has its own only so
// that the audit log shows whose objects a write was to.
func runShards(ctx context.Context, b *bench) (report, error) {
	var r report
	managers := map[string]sandbox.Program{"east": sandbox.Manager, "west": "second-manager"}
	if err := b.box.RestartProgram(ctx, managers["east"], "--watch-filter=east", "--leader-elect"); err != nil {
		return r, err
	}
	if _, err := b.box.AddManager(ctx, managers["west"], "--watch-filter=west", "--leader-elect", "--profiler-address="); err != nil {
		return r, err
	}
	shards, half := []string{"east", "west"}, max(b.clusters/2, 1)
	var clusters []cluster
	for _, shard := range shards {
		if err := b.client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: shard}}); err != nil {
			return r, err
		}
		clusters = append(clusters, shape{namespace: shard, labels: map[string]string{clusterv1.WatchLabel: shard}}.clusters(shard, half)...)
	}

	say("Creating %d clusters for each of two managers", half)
	start := time.Now()
	cpuMs, err := b.cpuMsDuring([]sandbox.Program{managers["east"], managers["west"]}, half, func() error {
		if err := b.apply(ctx, clusters); err != nil {
			return err
		}
		return b.awaitReady(ctx, clusters)
	})
	if err != nil {
		return r, err
	}
	r.add("createSeconds", time.Since(start).Seconds())
	all, err := b.audit.untilQuiet(ctx)
	if err != nil {
		return r, err
	}
	writes := all.writes().where(func(w auditv1.Event) bool {
		return w.ObjectRef != nil && slices.Contains(shards, w.ObjectRef.Namespace)
	})
	byItsManager := func(w auditv1.Event) bool { return strings.HasSuffix(w.UserAgent, "/"+w.ObjectRef.Namespace) }
	for _, shard := range shards {
		peak, err := b.peakMiB(managers[shard])
		if err != nil {
			return r, err
		}
		r.add(shard+"WritesPerCluster", count(writes, func(w auditv1.Event) bool { return w.ObjectRef.Namespace == shard && byItsManager(w) })/float64(half))
		r.add(shard+"CPUMsPerCluster", cpuMs[string(managers[shard])])
		r.add(shard+"PeakMiB", peak)
	}
	r.add("writesToTheOtherHalf", float64(len(writes))-count(writes, byItsManager))
	r.targets = map[string]target{"writesToTheOtherHalf": atMost(0)}
	return r, nil
}
