package migrate

import (
	"io"
	"time"

	"github.com/capaks/cluster-api-provider-aks/azure/identity"
)

// Options say how to migrate.
type Options struct {
	// Out hears of each step, and of what it waits for.
	Out       io.Writer
	Installer Installer
	// Manual leaves it to the user to remove CAPZ and to install the provider.
	Manual bool
	// Federated is the user's word that workload identities trust the provider's service accounts.
	Federated bool
	// Limits are those that the manager will have.
	Limits identity.Limits
	// DryRun changes nothing, and KeepPaused stops at the last point from which the migration can be undone.
	DryRun, KeepPaused bool
	// Timeout bounds each step, and Interval is the time between two attempts at it.
	Timeout, Interval time.Duration
	Now               time.Time
	// JudgedAt is Now, unless the environment names another day.
	JudgedAt time.Time
}
