package plan

import (
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// withoutRoll returns the Input of an existing agent pool less all for which AKS would replace its Nodes: a later version, a
// setting that takes a roll, or another VM size. changed and drift are the Input's Differences. It also returns the part of drift
// that is then no longer compared.
func withoutRoll(in lifecycle.Input, changed []string, drift []lifecycle.Drift) (_ lifecycle.Input, _ []lifecycle.Drift, err error) {
	pinned := rolledPaths(changed, render.PoolRollPaths)
	if version, _ := in.Resource.Declared()[versionPath].(string); render.Newer(version, in.Live.Text("currentOrchestratorVersion")) {
		pinned = append(pinned, versionPath)
	}
	if exchangesVMs(in, changed) {
		in.Resource, err = render.WithoutExchange(in.Resource, in.Live.Settings)
	}
	in, drift = withPinned(in, pinned, drift)
	return in, drift, err
}

// exchangesVMs reports whether a write that changes some paths gives a pool of type VirtualMachines another VM size.
func exchangesVMs(in lifecycle.Input, changed []string) bool {
	return render.ExchangesVMs(in.Live.Settings, in.Resource.Declared()) &&
		slices.ContainsFunc(changed, func(path string) bool { return resource.Within(path, render.VMSizesPath) })
}
