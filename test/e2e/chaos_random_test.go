package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
)

// sequence is a run of random steps. Its choices depend on the seed and on earlier choices, and never on what the
// product has done by then, so a seed always gives the same steps.
type sequence struct {
	*world
	random *rand.Rand
	story  []string
	// names counts those given out, so that none is used twice.
	names int
	// These limit what may happen before the world has settled again.
	upgraded, lostAny, unfinished bool
	shrunk                        map[*pool]bool
}

// move does something and says what, or says nothing if it does not apply now.
type move struct {
	weight int
	do     func(*sequence) string
}

func pick[T any](s *sequence, among ...T) T { return among[s.random.IntN(len(among))] }

func (s *sequence) newName(prefix string) string {
	s.names++
	return fmt.Sprintf("%s%d", prefix, s.names)
}

func newSequence(w *world) *sequence {
	s := &sequence{world: w, random: seeded("steps"), shrunk: map[*pool]bool{}}
	DeferCleanup(func() {
		if CurrentSpecReport().Failed() {
			AddReportEntry("The steps of SEED="+chaosSeed(), strings.Join(s.story, "\n"))
		}
	})
	return s
}

func (s *sequence) tell(step string) {
	s.story = append(s.story, time.Now().Format("15:04:05.0 ")+strings.ReplaceAll(step, strings.ToLower(s.GroupID()), "GROUP"))
}

// step makes one of the moves, lets it take some of its effect, and checks the invariants.
func (s *sequence) step(moves []move) {
	var urn []move
	for _, m := range moves {
		for range m.weight {
			urn = append(urn, m)
		}
	}
	var done string
	for done == "" {
		done = pick(s, urn...).do(s)
	}
	s.tell(done)
	time.Sleep(pick[time.Duration](s, 0, 0, 100, 300, 1000, 2500) * time.Millisecond)
	s.Check()
}

func (s *sequence) start() {
	s.tell("apply the manifests")
	s.Start()
	s.Check() // So that the model knows what was declared before the next edit.
	s.unfinished = true
}

func (s *sequence) settle() {
	s.tell("end the faults, and settle")
	s.Settle()
	s.upgraded, s.lostAny, s.unfinished = false, false, false
	clear(s.shrunk)
}

// run has rounds of steps, each of which ends in the world settling. Every third round ends in a deletion, as does the last.
func (s *sequence) run(rounds, steps int) {
	for round := 1; round <= rounds; round++ {
		if s.applied {
			s.step(plantings)
		}
		s.step(faults)
		if !s.applied {
			s.start()
		}
		for range steps {
			s.step(pick(s, edits, edits, faults))
		}
		if round%3 == 0 || round == rounds {
			s.step(deletions)
			s.step(faults)
			s.step(faults)
		}
		s.settle()
	}
}

var _ = Describe("Random edits among faults keep the invariants", func() {
	It("in a short sequence", func() {
		s := newSequence(newWorld(newCluster()))
		s.start()
		for range 4 {
			s.step(faults)
			s.step(edits)
		}
		s.settle()
		s.step(plantings)
		s.step(faults)
		s.step(deletions)
		s.settle()
	})

	DescribeTable("in a long sequence", Label("chaos"), func(newWorld func() *world, withNetwork bool) {
		w := newWorld()
		if withNetwork {
			w.withNetwork()
		}
		newSequence(w).run(4, 10)
	},
		Entry("on the simple network", newHastyWorld, false),
		Entry("on the simple network, with changes of leader", newElectingWorld, false),
		Entry("on an AzureCluster", newHastyWorld, true),
		Entry("on an AzureCluster, with changes of leader", newElectingWorld, true),
		Entry("on an AzureCluster, with restarts of ASO and the API server", Serial, newHastyWorld, true),
	)
})
