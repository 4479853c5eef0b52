package rollout

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

const (
	// The objects of one commit arrive one by one. So a change that an earlier stage has not had waits, in case it is still on its
	// way there, until no cluster has got a new change for that stage's soak, within these bounds. A revert arrives in the
	// same way, so after one no cluster begins for as long.
	shortestCommitWait = time.Minute
	longestCommitWait  = 10 * time.Minute

	// pauseWait is how long no cluster begins after one has been paused or unpaused. clusterctl move does that to all of them, one
	// by one, and the first stage must not count as skipped meanwhile.
	pauseWait = 10 * time.Second
)

// stage is a stage with its clusters.
type stage struct {
	infrav1.RolloutStage
	members []*member
}

func (s stage) soak() time.Duration {
	return ptr.Deref(s.Soak, metav1.Duration{}).Duration
}

// commitWait is the time that the rest of a commit gets to arrive.
func (s stage) commitWait() time.Duration {
	return min(max(s.soak(), shortestCommitWait), longestCommitWait)
}

// pass is one decision in the making.
type pass struct {
	rollout *infrav1.AzureRollout
	record
	// approvals and listed are the entries of the annotations approved and members.
	approvals, listed []render.RolloutEntry
	stages            []stage
	now               time.Time
	// after is the time until the decision changes by itself. Zero means never.
	after time.Duration
}

func newPass(rollout *infrav1.AzureRollout, others []*infrav1.AzureRollout, clusters []render.Manifests, now time.Time) *pass {
	p := &pass{rollout: rollout, record: recordOf(rollout), now: now}
	p.approvals = slices.Collect(render.RolloutEntries(rollout, infrav1.ApprovedAnnotation))
	p.listed = slices.Collect(render.RolloutEntries(rollout, infrav1.MembersAnnotation))
	for _, declared := range render.StagesOf(rollout) {
		p.stages = append(p.stages, stage{RolloutStage: declared})
	}
	for _, m := range slices.SortedFunc(slices.Values(clusters), func(a, b render.Manifests) int { return cmp.Compare(a.Cluster.Name, b.Cluster.Name) }) {
		name := render.StageOf(rollout, m.Cluster).Name
		s := &p.stages[slices.IndexFunc(p.stages, func(s stage) bool { return s.Name == name })]
		s.members = append(s.members, memberOf(rollout, others, m))
	}
	return p
}

func (p *pass) members() (all []*member) {
	for _, s := range p.stages {
		all = append(all, s.members...)
	}
	return all
}

// isBefore reports whether a time is still to come, and then has the next pass come at that time.
func (p *pass) isBefore(at time.Time) bool {
	wait := at.Sub(p.now)
	if wait > 0 && (p.after == 0 || wait < p.after) {
		p.after = wait
	}
	return wait > 0
}

// find returns the first cluster of some stages that is not skipped and meets a condition, and its stage.
func find(stages []stage, meets func(*member) bool) (*member, string) {
	return findAmongAll(stages, func(c *member) bool { return c.skipped() == "" && meets(c) })
}

// findAmongAll also looks at the clusters that are skipped.
func findAmongAll(stages []stage, meets func(*member) bool) (*member, string) {
	for _, s := range stages {
		for _, c := range s.members {
			if meets(c) {
				return c, s.Name
			}
		}
	}
	return nil, ""
}
