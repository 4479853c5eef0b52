package rollout

import "slices"

// release takes the clusters that leave the rollout out of their stages, and returns their names. A stage that has been removed from
// the spec goes with its last cluster.
func (p *pass) release() (names []string) {
	for i := range p.stages {
		p.stages[i].members = slices.DeleteFunc(p.stages[i].members, func(c *member) bool {
			leaves := p.leaves(c)
			if leaves {
				names = append(names, c.name)
			}
			return leaves
		})
	}
	declared := len(p.rollout.Spec.Stages)
	p.stages = slices.Concat(p.stages[:declared], slices.DeleteFunc(p.stages[declared:], func(s stage) bool { return len(s.members) == 0 }))
	return names
}

// leaves reports whether a cluster leaves the rollout now. One that another rollout has taken leaves at once. One that is merely no
// longer selected first finishes its changes, and stays for at least a minute, in case the commit that changed its label brings more.
func (p *pass) leaves(c *member) bool {
	if c.holder != "" {
		return c.unselected || p.rollout.DeletionTimestamp != nil
	}
	finished := c.observed || c.hasReported() && !c.hasChanges() && !c.isSoaking() && !c.halts()
	return c.unselected && finished && !p.isBefore(c.UnselectedAt.Add(shortestCommitWait))
}

// mayGo reports whether a deleted rollout can go without letting its clusters change all at once. Paused and stopped clusters do not
// report their changes, so they keep it only if they had some before, or if no other cluster can tell.
func (p *pass) mayGo() bool {
	if managed, _ := findAmongAll(p.stages, func(c *member) bool { return !c.observed }); managed == nil {
		return true
	}
	reporting, _ := find(p.stages, (*member).hasReported)
	unfinished, _ := find(p.stages, func(c *member) bool { return c.hasChanges() || c.stale })
	interrupted, _ := findAmongAll(p.stages, func(c *member) bool { return !c.observed && len(c.Seen) > 0 })
	return reporting != nil && unfinished == nil && interrupted == nil && !p.isBefore(p.rollout.DeletionTimestamp.Add(shortestCommitWait))
}
