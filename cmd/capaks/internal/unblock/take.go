package unblock

import (
	"context"
	"io"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// Read returns the cluster's objects as they are now.
type Read func(context.Context) (render.Manifests, error)

// Take carries the steps out, and tells out of any that have become necessary meanwhile. If it is cut short, the steps that
// are worked out anew finish the job.
func (s Steps) Take(ctx context.Context, c client.Client, read Read, out io.Writer) error {
	if len(s.restore) > 0 {
		if err := restore(ctx, c, s.cluster, s.restore); err != nil {
			return err
		}
	}
	// A run that was cut short leaves the checks off.
	if len(s.edits) == 0 && s.cluster.Annotations[skipChecks] != ours {
		return nil
	}
	return withoutChecks(ctx, c, s.cluster, func() error { return s.editVersions(ctx, c, read, out) })
}
