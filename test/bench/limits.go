package main

import (
	"maps"
	"math"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// limit is one of Azure's allowances that all the clusters of a subscription share.
// The rates are those at which its documented token buckets refill.
type limit struct {
	name      string
	perSecond float64
}

var (
	// ARM's are for each principal, and the manager shares a cluster's with ASO.
	armReads   = limit{"ARM reads", 25}
	armWrites  = limit{"ARM writes", 10}
	armDeletes = limit{"ARM deletes", 10}

	networkReads  = limit{"Network reads", 10000.0 / 300}
	networkWrites = limit{"Network writes", 1000.0 / 300}

	aksPolls = limit{"AKS operation polls", 2}
	aksLists = limit{"AKS cluster lists", 1}
	aksOther = limit{"AKS other calls", 1}
)

// limitsOf returns the limits that a request counts against.
func limitsOf(r azuresim.Request) []limit {
	arm, network := armWrites, networkWrites
	switch r.Method {
	case http.MethodGet, http.MethodHead:
		arm, network = armReads, networkReads
	case http.MethodDelete:
		arm = armDeletes
	}
	// The last provider answers: a role assignment on a network is not the network's business.
	scopes := strings.Split(strings.ToLower(r.Path), "/providers/")
	provider, rest, _ := strings.Cut(scopes[len(scopes)-1], "/")
	collection := path.Base(path.Dir(rest))
	switch {
	case provider == "microsoft.network":
		return []limit{arm, network}
	case provider != "microsoft.containerservice":
		return []limit{arm}
	case collection == "operations" || collection == "operationresults":
		return []limit{arm, aksPolls}
	case rest == "managedclusters":
		return []limit{arm, aksLists}
	case collection == "managedclusters" && (r.Method == http.MethodGet || r.Method == http.MethodPut),
		collection == "agentpools" && r.Method == http.MethodPut:
		return []limit{arm} // AKS limits these for each cluster or pool, whatever the size of the fleet.
	}
	return []limit{arm, aksOther}
}

// recurring is a request that comes again and again while nothing changes.
type recurring struct {
	azuresim.Request
	// share is how many it stands for, for one cluster and one period of its sender.
	share float64
}

// capacity is how many clusters at rest a subscription has room for.
type capacity struct {
	clusters float64
	// binding names the limit that allows the fewest. byLimit has the number for each limit that is drawn on.
	binding string
	byLimit map[string]float64
}

// capacityOf sets the load of one cluster, sent at the given periods, against Azure's limits.
func capacityOf(load []recurring, every periods) capacity {
	perSecond := map[limit]float64{}
	for _, r := range load {
		period := every.resync
		if isManagers(r.Request) {
			period = every.poll
		}
		if period == never {
			continue
		}
		for _, l := range limitsOf(r.Request) {
			perSecond[l] += r.share / period.Seconds()
		}
	}
	c := capacity{byLimit: map[string]float64{}}
	for l, used := range perSecond {
		c.byLimit[l.name] = math.Round(l.perSecond / used)
	}
	for _, name := range slices.Sorted(maps.Keys(c.byLimit)) {
		if c.binding == "" || c.byLimit[name] < c.clusters {
			c.binding, c.clusters = name, c.byLimit[name]
		}
	}
	return c
}
