package unblock

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	skipChecks = clusterv1.ClusterTopologyUnsafeUpdateVersionAnnotation
	// ours is that annotation's value where this command has set it, so that one of the user's stays.
	ours = "capaks unblock"
)

// withoutChecks runs do while Cluster API's checks of the topology's version are off.
func withoutChecks(ctx context.Context, c client.Client, cluster *clusterv1.Cluster, do func() error) (err error) {
	annotate := func(ctx context.Context, value any) error {
		return patch(ctx, c, cluster, at(value, "metadata", "annotations", skipChecks))
	}
	if !metav1.HasAnnotation(cluster.ObjectMeta, skipChecks) {
		if err := annotate(ctx, ours); err != nil {
			return err
		}
	}
	if cluster.Annotations[skipChecks] == ours {
		defer func() { err = errors.Join(err, annotate(context.WithoutCancel(ctx), nil)) }()
	}
	return do()
}

// editVersions edits the Cluster, and then the generated objects. It reads those again in between, because Cluster API passes
// the topology's old version on to them until it has seen the new one.
func (s Steps) editVersions(ctx context.Context, c client.Client, read Read, out io.Writer) error {
	if s.version == "" {
		return nil
	}
	if i := slices.IndexFunc(s.edits, edit.isOfCluster); i >= 0 {
		if err := s.edits[i].apply(ctx, c); err != nil {
			return err
		}
	}
	if err := awaitTopology(ctx, c, s.cluster); err != nil {
		return err
	}
	m, err := read(ctx)
	if err != nil {
		return err
	}
	if version := m.Cluster.Spec.Topology.Version; version != s.version {
		return fmt.Errorf("something has set spec.topology.version back to %s: if a GitOps tool applies the Cluster, suspend it, and run this again", version)
	}
	left, err := For(m, s.version)
	if err != nil {
		return fmt.Errorf("spec.topology.version is now %s, but the cluster has changed meanwhile: %w", s.version, err)
	}
	for _, e := range left.edits {
		if !slices.ContainsFunc(s.edits, func(announced edit) bool { return announced.String() == e.String() }) {
			if _, err := fmt.Fprintf(out, "%s, as that object has changed meanwhile\n", e); err != nil {
				return err
			}
		}
		if err := e.apply(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// apply tries for some seconds, because admission judges by a cache that may not yet have the edits before this one.
func (e edit) apply(ctx context.Context, c client.Client) error {
	err := retry.OnError(wait.Backoff{Duration: 50 * time.Millisecond, Factor: 2, Steps: 8}, apierrors.IsInvalid, func() error {
		return patch(ctx, c, e.object, at(e.to, strings.Split(e.path, ".")...))
	})
	if err != nil {
		return fmt.Errorf("changing %s of %s %s: %w", e.path, e.kind, e.object.GetName(), err)
	}
	return nil
}

// awaitTopology waits until the topology controller has seen the Cluster's spec.
func awaitTopology(ctx context.Context, c client.Client, cluster *clusterv1.Cluster) error {
	edited := cluster.Generation
	return await(ctx, c, cluster, "Cluster API to see the new version", func() bool {
		seen := conditions.Get(cluster, clusterv1.ClusterTopologyReconciledCondition)
		return seen != nil && seen.ObservedGeneration >= edited
	})
}
