package slips

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	utilrand "k8s.io/apimachinery/pkg/util/rand"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/oracle"
)

// sequence is one user's steps, all about one resource group.
type sequence struct {
	target
	ctx                context.Context
	azure              *azuresim.Client
	managementClusters []*managementCluster
	random             *rand.Rand
	oracle             *oracle.Oracle

	// clusters are all that have been applied, the oldest first.
	clusters []*cluster
	// numbers counts those given out, so that none is used twice.
	numbers int
	// judged is the time of the last request that the oracle has had.
	judged  time.Time
	stopped bool

	story  []string
	counts map[string]int
	rests  int
}

// step is a kind of step. do says what it did, or nothing if the step does not apply now.
type step struct {
	kind   string
	weight int
	do     func(*sequence) string
}

// steps are weighted so that the cheap ones fill the time between those that make or delete a whole cluster.
var steps = []step{
	{"edit a tag or label", 18, (*sequence).editTeam},
	{"scale a pool", 2, (*sequence).scale},
	{"widen the node subnet", 4, (*sequence).widen},
	{"turn monitoring on or off", 3, (*sequence).toggleMonitoring},
	{"add or drop a subnet", 10, (*sequence).toggleSubnet},
	{"add a pool", 5, (*sequence).addPool},
	{"edit onDelete", 16, (*sequence).editOnDelete},
	{"edit the mode", 8, (*sequence).editMode},
	{"edit the recover annotation", 10, (*sequence).editRecover},

	{"copy a Cluster or MachinePool with its references", 6, (*sequence).copyReferrer},
	{"copy the manifests under other names", 1, (*sequence).copyAll},
	{"apply the manifests again, or in another namespace", 1, (*sequence).applyNamesake},
	{"apply the manifests in the other management cluster", 2, (*sequence).applyInOther},
	{"restore a backup elsewhere", 2, (*sequence).restore},
	{"rename an object", 5, (*sequence).rename},
	{"prune a renamed object", 10, (*sequence).prune},
	{"apply a deleted object again", 12, (*sequence).reapply},

	{"delete a pool's objects", 7, (*sequence).deletePool},
	{"delete a control plane or infrastructure object", 2, (*sequence).deleteReferent},
	{"delete a Cluster", 3, (*sequence).deleteCluster},
	{"delete a namespace", 1, (*sequence).deleteNamespace},
	{"delete an identity", 1, (*sequence).deleteIdentity},
	{"delete an ASO object", 8, (*sequence).deleteASOObject},
	{"strip finalizers", 4, (*sequence).stripFinalizers},

	{"portal: edit a setting", 50, (*sequence).editInPortal},
	{"portal: add a resource", 6, (*sequence).plant},
	{"portal: wipe tags", 8, (*sequence).wipeTags},
	{"portal: stop or start", 3, (*sequence).stopOrStart},
}

func newSequence(ctx context.Context, azure *azuresim.Client, managementClusters []*managementCluster, random *rand.Rand) *sequence {
	s := &sequence{ctx: ctx, azure: azure, managementClusters: managementClusters, random: random, oracle: oracle.New(), counts: map[string]int{}}
	s.target = target{name: "slips-" + utilrand.String(6), fullNetwork: !s.oneIn(3), monitored: s.oneIn(4)}
	return s
}

// pick returns the zero value if there is nothing to pick from.
func pick[T any](s *sequence, among ...T) (picked T) {
	if len(among) > 0 {
		picked = among[s.random.IntN(len(among))]
	}
	return picked
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

func (s *sequence) oneIn(n int) bool { return s.random.IntN(n) == 0 }

func (s *sequence) newNumber() int {
	s.numbers++
	return s.numbers
}

// broken ends a sequence that cannot go on.
type broken struct{ error }

func must(err error) {
	if err != nil {
		panic(broken{err})
	}
}

func attempt(do func()) (faults []string) {
	defer func() {
		if cause := recover(); cause != nil {
			failure, expected := cause.(broken)
			if !expected {
				panic(cause)
			}
			faults = []string{"the sequence cannot go on: " + failure.Error()}
		}
	}()
	do()
	return nil
}

// run takes so many steps, of which the first makes a cluster and the last deletes all Clusters. It returns the faults.
func (s *sequence) run(length int) []string {
	faults := attempt(func() {
		s.take(step{kind: "start", do: (*sequence).start})
		for taken := 2; taken < length && len(s.oracle.Faults()) == 0; {
			if s.take(s.draw()) {
				taken++
			}
		}
		if len(s.oracle.Faults()) == 0 {
			s.take(step{kind: "delete every Cluster", do: (*sequence).end})
		}
	})
	return slices.Concat(s.oracle.Faults(), faults, attempt(s.cleanUp))
}

// draw seldom chooses the portal while no Cluster is live, as nothing would follow from it.
func (s *sequence) draw() step {
	var urn []step
	for _, candidate := range steps {
		if s.liveClusters() == 0 && strings.HasPrefix(candidate.kind, "portal") && !s.oneIn(20) {
			continue
		}
		urn = append(urn, slices.Repeat([]step{candidate}, candidate.weight)...)
	}
	return pick(s, urn...)
}

func (s *sequence) liveClusters() int {
	return len(where(s.clusters, func(c *cluster) bool { return c.latest[clusterKind].live() }))
}

// take reports whether the step applied. One step in five is followed at once by the next, so that they race.
func (s *sequence) take(next step) bool {
	must(s.ctx.Err())
	start := time.Now()
	done := next.do(s)
	if done == "" {
		return false
	}
	s.counts[next.kind]++
	s.story = append(s.story, start.Format("15:04:05.0 ")+strings.NewReplacer(s.group(), "GROUP", s.name, "NAME").Replace(done))
	if !s.oneIn(5) {
		s.awaitQuiet()
	}
	if s.check() {
		s.rests++
	}
	return true
}

// check has the oracle judge all that has happened, and reports whether all was at rest.
func (s *sequence) check() bool {
	s.forgetGone()
	moment := time.Now()
	atRest := !s.look().writing
	s.judge()
	held := map[string]azuresim.Object{}
	for _, id := range s.oracle.Existing() {
		resource, err := s.azure.Get(s.ctx, id)
		if !azuresim.IsNotFound(err) {
			must(err)
			held[id] = resource
		}
	}
	if written := s.judge(); written {
		return false // What was read may be from before that write or after, so the next step's check compares.
	}
	s.oracle.Compare(held)
	if atRest {
		s.oracle.Rest(moment)
	}
	return atRest
}

// judge hands the oracle the requests that Azure has answered, and reports whether there was a new write.
func (s *sequence) judge() bool {
	requests, err := s.azure.RequestsAfter(s.ctx, s.group(), s.judged)
	must(err)
	written := slices.ContainsFunc(requests, azuresim.Request.IsWrite)
	if open := slices.IndexFunc(requests, func(r azuresim.Request) bool { return r.Status == 0 }); open >= 0 {
		requests = requests[:open]
	}
	if len(requests) > 0 {
		s.oracle.Judge(requests)
		s.judged = requests[len(requests)-1].Time
	}
	return written
}

// tell gives the oracle a Cluster's manifests as they now are.
func (s *sequence) tell(c *cluster) { s.oracle.Declare(c.declared(), time.Now()) }

func describe(m oracle.Management) string {
	return fmt.Sprintf("mode=%q onDelete=%q recover=%t", m.Mode, m.OnDelete, m.Recover)
}
