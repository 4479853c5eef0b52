package preflight

import (
	"cmp"
	"fmt"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
)

// demand is what changes take of one quota or one subnet, besides what is in use now. What one of them frees does not count
// for another, as nothing makes it go first.
type demand struct {
	// lasting is what all of them take for good.
	lasting int
	// brief holds, by Cluster, what its changes take on top of that while they run.
	brief map[string]briefDemand
	// pools and clusters name those that take some, or may.
	pools, clusters []string
	// parts has what each of those pools takes.
	parts []part
	// doubt, if set, says why more may be needed.
	doubt string
}

// briefDemand is what one cluster gives back when its changes are over.
type briefDemand struct {
	// surge is that of all its pools. overlap is the most that an agent pool and its successor hold twice, as a cluster replaces
	// one pool at a time.
	surge, overlap int
	stage          Stage
}

// part is what one pool's change takes: some for good, and some more while it runs.
type part struct {
	lasting, brief int
	// less is a way to need less while it runs.
	less string
}

// add takes what a pool holds before and after its change, and what its surge adds.
func (d *demand) add(c PoolChange, before, after, surge int) {
	if c.Unread != nil {
		d.addDoubt(c, "agent pool "+c.Name+" cannot be read")
		return
	}
	if c.Unsized {
		d.addDoubt(c, "Azure does not show how many Nodes agent pool "+c.Name+" starts with")
	}
	growth, overlap := max(0, after+surge-before), 0
	if c.Replacement == infrav1.CreateBeforeDelete {
		overlap = after - growth
	}
	if growth+overlap == 0 {
		return
	}
	d.pools, d.clusters = append(d.pools, c.Name), append(d.clusters, c.Cluster)
	lasting, less := max(0, after-before), "lower spec.upgradeSettings.maxSurge"
	if d.brief == nil {
		d.brief = map[string]briefDemand{}
	}
	others := d.brief[c.Cluster]
	d.lasting += lasting
	d.brief[c.Cluster] = briefDemand{surge: others.surge + growth - lasting, overlap: max(others.overlap, overlap), stage: c.Stage}
	if overlap > 0 {
		less = "set spec.replacement.strategy to DeleteBeforeCreate"
	}
	d.parts = append(d.parts, part{lasting: lasting, brief: growth + overlap - lasting, less: less})
}

// less returns a way to make do with what is free. Steps help only if the pools fit in the end, and each change on its way there.
func (d *demand) less(free int) string {
	// Those that need the most room for a while go first, when there is the most.
	parts := slices.SortedStableFunc(slices.Values(d.parts), func(a, b part) int { return b.brief - a.brief })
	less := ""
	for _, p := range parts {
		if free -= p.lasting; less == "" && p.brief > free {
			less = p.less
		}
	}
	if free < 0 {
		return "ask for fewer Nodes"
	}
	return cmp.Or(less, "make the changes in steps")
}

func (d *demand) addDoubt(c PoolChange, why string) {
	d.doubt, d.clusters = why, append(d.clusters, c.Cluster)
}

// peak counts, for each rollout, only those clusters of one stage that need the most and may change at once.
func (d *demand) peak() int {
	byStage := map[Stage][]int{}
	for _, cluster := range d.brief {
		byStage[cluster.stage] = append(byStage[cluster.stage], cluster.surge+cluster.overlap)
	}
	byRollout := map[string]int{}
	for stage, needs := range byStage {
		if slices.Sort(needs); stage.MaxConcurrent > 0 {
			needs = needs[max(0, len(needs)-stage.MaxConcurrent):]
		}
		atOnce := 0
		for _, need := range needs {
			atOnce += need
		}
		byRollout[stage.Rollout] = max(byRollout[stage.Rollout], atOnce)
	}
	peak := d.lasting
	for _, atOnce := range byRollout {
		peak += atOnce
	}
	return peak
}

// against ends a finding by comparing the peak with what is free. subject names the quota or the subnet.
func (d *demand) against(f Finding, usage Usage, subject, unit, remedy string) Finding {
	f.Numbers = &Numbers{Needed: d.peak(), Used: usage.Used, Limit: usage.Limit}
	free := max(0, usage.Limit-usage.Used)
	text := fmt.Sprintf("%s has %d of %d %s free", subject, free, usage.Limit, unit)
	if pools := slices.Compact(slices.Sorted(slices.Values(d.pools))); len(pools) > 0 {
		text += fmt.Sprintf(", and the peak takes %d (for %s)", f.Needed, lifecycle.Some(pools, ", "))
	}
	switch {
	case f.Needed > free:
		return f.failed(remedy+", or "+d.less(free), "%s", text)
	case d.doubt != "":
		return f.with(Unknown, "%s, but %s", text, d.doubt)
	}
	return f.with(Pass, "%s", text)
}

// demands holds a demand for each key, in the order in which they came.
type demands[Key comparable] struct {
	keys []Key
	all  map[Key]*demand
}

func (d *demands[Key]) of(key Key) *demand {
	if d.all == nil {
		d.all = map[Key]*demand{}
	}
	if d.all[key] == nil {
		d.keys, d.all[key] = append(d.keys, key), &demand{}
	}
	return d.all[key]
}

// findings makes one for each demand to which some change adds.
func (d *demands[Key]) findings(check Check, judge func(Finding, Key, *demand) Finding) (findings Findings) {
	for _, key := range d.keys {
		if one := d.all[key]; len(one.clusters) > 0 {
			findings = append(findings, judge(Finding{Check: check, Clusters: one.clusters}, key, one))
		}
	}
	return findings
}
