package controllers

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
)

// migrateStoredVersions has the leader migrate ASO's stored versions once, as an upgrade that changes them also restarts the
// manager. A kind that fails is tried again, and holds up nothing else.
func migrateStoredVersions(mgr ctrl.Manager, missing kinds.Missing, retryInterval time.Duration) error {
	uncached, err := client.New(mgr.GetConfig(), client.Options{Scheme: aso.MigrationScheme(), Mapper: mgr.GetRESTMapper(), HTTPClient: mgr.GetHTTPClient()})
	if err != nil {
		return err
	}
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		left := slices.Clone(missing.Installed(kinds.All))
		// The only error is that the manager is stopping.
		_ = wait.PollUntilContextCancel(ctx, retryInterval, true, func(ctx context.Context) (bool, error) {
			left = slices.DeleteFunc(left, func(kind *kinds.Kind) bool {
				err := aso.MigrateStorage(ctx, uncached, kind)
				if err != nil && ctx.Err() == nil {
					ctrl.LoggerFrom(ctx).Error(err, "Cannot migrate ASO's stored versions yet")
				}
				return err == nil
			})
			return len(left) == 0, nil
		})
		return nil
	}))
}
