// Package rollout decides when each cluster of an AzureRollout may make its upgrades, rolls, replacements and node image upgrades.
//
// It only opens a gate. Each cluster lists those changes in its control plane's status, and holds them back until the rollout's
// status allows them. The package is pure: controllers/rollout does its input and output.
package rollout

import (
	"slices"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// decide follows each cluster's progress, and then gives out turns.
func (p *pass) decide() {
	for _, s := range p.stages {
		for _, c := range s.members {
			if c.progress = p.Clusters[c.name]; c.Paused != c.paused && c.holder == "" {
				c.Paused, p.PausedAt = c.paused, p.now
			}
			edited, reverted := c.follow(s.soak(), p.now)
			if edited {
				p.EditedAt = p.now
			}
			if end := p.now.Add(s.commitWait()); reverted && end.After(p.RevertWaitEnds) {
				p.RevertWaitEnds = end
			}
			if c.isSoaking() {
				p.isBefore(c.HealthySince.Add(s.soak()))
			}
		}
	}
	left := p.release()
	for i, s := range p.stages {
		// A cluster that has begun goes on before another begins.
		for _, halfway := range []bool{true, false} {
			for _, c := range slices.DeleteFunc(slices.Clone(s.members), func(c *member) bool { return c.isHalfway() != halfway }) {
				p.giveTurn(i, c)
			}
		}
	}
	p.remember(left)
}

// remember updates the record, and forgets the changes and the approvals that are no longer pending, and the clusters that have left.
func (p *pass) remember(released []string) {
	var pending []string
	for _, c := range p.members() {
		if c.skipped() == "" {
			pending = append(pending, c.Seen...)
		}
	}
	byName := map[string]*member{}
	for _, c := range p.members() {
		c.keepMade(func(id string) bool { return slices.Contains(c.Seen, id) || slices.Contains(pending, id) })
		byName[c.name], p.Clusters[c.name] = c, c.progress
	}
	// During a move the rollout can be there before its clusters are. None of them reports until all have arrived.
	reporting, _ := find(p.stages, (*member).hasReported)
	hasLeft := func(name string) bool {
		return byName[name] == nil && (reporting != nil || slices.Contains(released, name))
	}
	for name := range p.Clusters {
		if hasLeft(name) {
			delete(p.Clusters, name)
		}
	}
	p.listed = slices.DeleteFunc(p.listed, func(entry render.RolloutEntry) bool {
		name, _ := entry.Split()
		return hasLeft(name) || byName[name] != nil && byName[name].isOursAlone()
	})
	// A second rollout of the same clusters gets no members, so that deleting it gives them back to the first.
	for _, s := range p.stages {
		for _, c := range s.members {
			if c.isOursAlone() {
				p.listed = append(p.listed, render.NewRolloutEntry(c.name, s.Name))
			}
		}
	}
	slices.Sort(p.listed)
	p.approvals = slices.DeleteFunc(p.approvals, func(approval render.RolloutEntry) bool {
		name, id := approval.Split()
		c := byName[name]
		return hasLeft(name) || c != nil && c.hasReported() && !slices.Contains(c.Seen, id)
	})
}
