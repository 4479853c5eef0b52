package rollout

import "slices"

// release takes out of their stages the clusters that none selects any more, and returns their names. Each stays until it is known
// to have no changes, and for as long as the rest of the commit that changed its label may take to arrive.
func (p *pass) release() (names []string) {
	for i := range p.stages {
		p.stages[i].members = slices.DeleteFunc(p.stages[i].members, func(c *member) bool {
			done := c.observed || c.hasReported() && !c.hasChanges() && !c.isSoaking()
			if !c.unselected || !done || p.isBefore(c.UnselectedAt.Add(shortestCommitWait)) {
				return false
			}
			names = append(names, c.name)
			return true
		})
	}
	return names
}

// mayGo reports whether a deleted rollout can go without letting its clusters change all at once.
func (p *pass) mayGo() bool {
	active, _ := find(p.stages, func(*member) bool { return true })
	unfinished, _ := find(p.stages, func(c *member) bool { return c.hasChanges() || c.stale })
	if slices.ContainsFunc(p.members(), func(c *member) bool { return c.skipped() != "" && !c.observed && len(c.Seen) > 0 }) {
		return false
	}
	return active == nil || unfinished == nil && !p.isBefore(p.rollout.DeletionTimestamp.Add(shortestCommitWait))
}
