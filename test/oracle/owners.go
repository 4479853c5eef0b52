package oracle

import (
	"maps"
	"slices"
	"time"
)

// person stands for whoever acts in the portal, where a ClientID is wanted.
const person = "a person"

type resource struct {
	exists bool
	// owners has, by ClientID, those that may own it and those from which it was taken. There can be several, as
	// the one that takes a resource over cannot always mark it at once.
	owners map[string]*ownership
	// askedAgain is when each Cluster last gained a mode or an annotation that asks to take it over.
	askedAgain map[string]time.Time
	// recoverable has the namespace and name of each Cluster that may have marked it last.
	recoverable map[string]bool
	capzCluster string

	// created, edited and writers are cleared once nothing can be racing with them.
	created, edited time.Time
	writers         map[string]bool
	lastWrite       time.Time

	// settings are what Compare last saw, and writtenBy who has written since.
	settings  map[string]string
	writtenBy map[string]bool
}

type ownership struct {
	adopted bool
	// marked says that this owner has written the resource.
	marked bool
	// taken is when takenBy marked the resource, and noticed when this former owner first read it afterwards.
	taken, noticed time.Time
	takenBy        string
	// vacant says that takenBy's mark is no reason any more to stay away.
	vacant bool
}

func (own *ownership) holds() bool { return own != nil && own.taken.IsZero() }

func (r *resource) noteWrite(who string, at time.Time) {
	r.writers[who] = true
	if at.After(r.lastWrite) {
		r.lastWrite = at
	}
}

// create starts a resource's life. Whoever owned an earlier resource of that ID has lost it.
func (o *Oracle) create(id, who string, at time.Time) *resource {
	r := &resource{
		exists: true, created: at, owners: map[string]*ownership{}, askedAgain: map[string]time.Time{},
		recoverable: map[string]bool{}, writers: map[string]bool{}, writtenBy: map[string]bool{},
	}
	if earlier := o.resources[id]; earlier != nil && who != person {
		for former := range earlier.owners {
			r.owners[former] = &ownership{taken: at, takenBy: who, vacant: true}
		}
	}
	if who != person {
		r.owners[who] = &ownership{}
		o.mark(r, who, at)
	}
	o.resources[id] = r
	return r
}

func (o *Oracle) mark(r *resource, who string, at time.Time) {
	r.owners[who].marked, r.recoverable[o.latest(who).key()] = true, true
	r.noteWrite(who, at)
}

// takeOver gives each resource to every Cluster that has asked for it and may have it.
func (o *Oracle) takeOver() {
	for id, r := range o.resources {
		for who := range o.manifests {
			if r.exists {
				o.offer(id, r, who)
			}
		}
	}
}

func (o *Oracle) offer(id string, r *resource, who string) {
	asks := func(how func(Management) bool) bool {
		return o.anyVersion(who, func(c Cluster) bool {
			return c.has(func(object Object, m Management) bool { return object.declares(id) && how(m) })
		})
	}
	c, own := o.latest(who), r.owners[who]
	adopts := typeOf(id) != "resourcegroups" && asks(func(m Management) bool { return m.Mode == Adopt })
	recovers := (r.recoverable[c.key()] || r.capzCluster == c.Name) && asks(func(m Management) bool { return m.Recover })
	switch {
	case !adopts && !recovers:
	case own.holds():
		// Objects that have lost their records cannot know that what they recover was once adopted.
		own.adopted = own.adopted && (!recovers || own.marked && !c.Disturbed)
	case o.isHeldBeside(id, r, who):
	case own == nil || own.vacant || c.Disturbed || r.askedAgain[who].After(own.taken.Add(-Lag)) || adopts && !r.owners[own.takenBy].holds():
		r.owners[who] = &ownership{adopted: !recovers}
		if isSubnet(id) {
			r.recoverable[c.key()] = true // A subnet is marked on its network, with no write of its own.
		}
	}
}

// isHeldBeside reports whether a resource is beyond doubt a live Cluster's, in the same management cluster as who.
func (o *Oracle) isHeldBeside(id string, r *resource, who string) bool {
	for holder, own := range r.owners {
		if len(r.owners) == 1 && own.holds() && own.marked && o.livesBeside(holder, who, id) {
			return true
		}
	}
	return false
}

// livesBeside reports whether another Cluster of who's management cluster has long declared a resource.
func (o *Oracle) livesBeside(other, who, id string) bool {
	return other != who && o.everyVersion(other, func(c Cluster) bool {
		return c.ManagementCluster == o.latest(who).ManagementCluster && !c.Disturbed && c.keeps(id)
	})
}

// settleOwner takes a resource from its former owners, if one Cluster has written it with nobody racing.
func (o *Oracle) settleOwner(id string, r *resource) {
	writers := slices.Collect(maps.Keys(r.writers))
	clear(r.writers)
	if len(writers) != 1 || writers[0] == person || isSubnet(id) {
		return
	}
	taker := writers[0]
	r.recoverable = map[string]bool{o.latest(taker).key(): true}
	for former, own := range r.owners {
		if former == taker || !own.holds() || !own.marked {
			continue
		}
		own.taken, own.takenBy = r.lastWrite, taker
		for childID, child := range o.resources {
			if isSubnet(childID) && parentOf(childID) == id && child.owners[taker].holds() && child.owners[former].holds() {
				child.owners[former].taken, child.owners[former].takenBy = r.lastWrite, taker
			}
		}
	}
}

// forgetTakeover gives a resource back to the former owners that did not read it while it had the taker's mark.
func (r *resource) forgetTakeover(now time.Time) {
	for _, own := range r.owners {
		own.vacant = !own.holds()
		if own.noticed.IsZero() || own.noticed.After(now.Add(-Lag)) {
			own.taken, own.noticed, own.vacant = time.Time{}, time.Time{}, false
		}
	}
}
